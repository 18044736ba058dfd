use crate::{SAMPLE, nqueens};

#[test]
fn each_style_has_its_layout() {
    let list = |flags: &str| nqueens(&format!("list {flags}"), SAMPLE).quietly();
    assert_eq!(list(""), "* Q . * \n* * * Q \nQ * * * \n* * Q * \n=======\n");
    assert_eq!(list("--style dots"), ".Q..\n...Q\nQ...\n..Q.\n\n");
    assert_eq!(list("--style columns -n 5 --first 2 --total"), "1 3 5 2 4\n1 4 2 5 3\n10\n");
    assert_eq!(list("--style columns --first 0 --total"), "1\n");
    assert_eq!(list("--output plain"), list(""));
    assert_eq!(list("--output csv"), "file,case,size,columns\n<stdin>,1,4,2 4 1 3\n");
    assert_eq!(list("--output json"), list("--style json"));
    let head = "{\"file\":\"<stdin>\",\"case\":1,\"size\":4,";
    assert_eq!(list("--style json --total"), format!("{head}\"columns\":[2,4,1,3]}}\n{head}\"total\":1}}\n"));
}

#[test]
fn several_boards_get_case_lines() {
    assert_eq!(
        nqueens("list --style columns --total", "1\n2\n4\n0\n").quietly(),
        "Case 1:\n1\n1\nCase 2:\n0\nCase 3:\n2 4 1 3\n3 1 4 2\n2\n"
    );
    assert_eq!(
        nqueens("list --style columns", &format!("{SAMPLE}x")).warns(2, &["board 2"]).stdout,
        "2 4 1 3\n"
    );
}

#[test]
fn placed_queens_leave_the_other_squares_as_given() {
    assert_eq!(
        nqueens("list", "4\n*Q**\n.***\n****\n****\n").quietly(),
        "* Q * * \n. * * Q \nQ * * * \n* * Q * \n=======\n"
    );
}

#[test]
fn the_engines_list_the_same_placements() {
    let list = |flags: &str| nqueens(&format!("list --style columns -n 8 {flags}"), "").quietly();
    assert_eq!(list("--engine classic"), list("--engine lowbit"));
    let mut any_order: Vec<String> = list("--any-order").lines().map(|line| format!("{line}\n")).collect();
    any_order.sort();
    assert_eq!(any_order.concat(), list(""));
    nqueens("list -n 8 --engine constrained", "").warns(2, &["--any-order"]);
}

#[test]
fn a_picture_says_when_there_is_more() {
    let picture = |flags: &str| {
        let svg = nqueens(&format!("list --style svg {flags}"), "").quietly();
        (svg.matches("href=\"#queen\"").count(), svg.contains("More placements exist"))
    };
    assert_eq!(picture("-n 8"), (24 * 8, true));
    assert_eq!(picture("-n 8 --first 92"), (92 * 8, false));
    assert_eq!(picture("-n 8 --first 91"), (91 * 8, true));
    assert_eq!(picture("-n 3"), (0, false));
}

#[test]
fn giving_up_on_one_listing_leaves_the_rest() {
    let ran = nqueens("list --style columns --first 1 --total --give-up-after 0.3", "64\n4\n0\n");
    ran.warns(124, &["board 1: gave up"]);
    assert_eq!(ran.stdout, "Case 1:\ntimeout\nCase 2:\n2 4 1 3\n2\n");
    nqueens("list -n 40 --any-order --style json --first 1 --total --give-up-after 0.1", "")
        .prints(124, &["\"total\":null"]);
    nqueens("list -n 64 --style svg --give-up-after 0.1", "").prints(124, &["</svg>"]);
}

#[test]
fn the_first_placement_of_a_large_open_board_is_found() {
    // Model-computed with `--engine lowbit`.
    let first = "1 3 5 2 4 9 11 13 15 7 23 26 28 25 22 24 30 27 29 16 12 10 8 6 18 20 17 14 21 19\n";
    assert_eq!(nqueens("list -n 30 --style columns --first 1", "").quietly(), first);
}

#[test]
fn threads_and_vectors_reach_the_listing() {
    let absent = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    nqueens(&format!("list -n 8 --simd {absent}"), "").warns(2, &[absent]);
    let list = |flags: &str| nqueens(&format!("list -n 11 --style columns {flags}"), "").quietly();
    assert!(list("--threads 1 --simd baseline") == list("--threads 3"));
    for threads in [1, 3] {
        let ran = nqueens(&format!("--format p1219 --threads {threads} --simd baseline --stats"), "14\n");
        ran.warns(0, &[&format!("threads: {threads}"), "baseline"]);
    }
}
