//! `--problem` and `nqueens problems`.

use nqueens::internal::problems::ALL;

use crate::programs::PLANTED;
use crate::{Folder, nqueens};

#[test]
fn the_table_has_every_problem_and_a_wrong_name_lists_them() {
    let table = nqueens("problems", "").quietly();
    assert_eq!(table.lines().count(), 15);
    let row = table.lines().find(|line| line.starts_with("boj30242")).unwrap();
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>().join(" "),
        "boj30242 BOJ 30242 partial 1..20 1 0.5 s 512 MB 17"
    );
    nqueens("gen --problem boj1", "").warns(2, &["`nqueens problems`", "boj9663"]);
}

#[test]
fn what_gen_writes_for_a_problem_is_valid_for_it() {
    for (name, seed) in ALL.iter().flat_map(|preset| (1..=5).map(|seed| (preset.name, seed))) {
        let text = nqueens(&format!("gen --problem {name} --seed {seed}"), "").quietly();
        nqueens(&format!("validate --problem {name} --kattis"), &text).exits(42);
    }
}

#[test]
fn a_problem_has_its_own_rules_and_any_flag_overrides_them() {
    assert_eq!(nqueens("gen --problem 'BOJ 9663' -n 14", "").quietly(), "14\n");
    assert_eq!(nqueens("gen --problem 2553 -n 12 --boards 1", "").quietly(), "12\n0\n");
    assert_eq!(nqueens("gen --problem boj9663 -n 4 --boards 2 --format swea2806", "").quietly(), "2\n4\n4\n");
    nqueens("validate --problem boj9663", "8\n0\n").prints(1, &["no closing 0"]);
    nqueens("validate --problem hdu2553", "8\n").prints(1, &["closing `0`"]);
    nqueens("validate --problem boj30242", "4\n2 4 1 3\n").prints(1, &["must be left open"]);
    let blocked = |size: usize| {
        nqueens(&format!("gen --problem uva11195 -n {size} --boards 1"), "").quietly().matches('*').count()
    };
    assert_eq!([14, 15].map(blocked), [20, 90]);

    let folder = Folder::with(&[("1.in", "4\n..*.\n....\n....\n....\n0\n")]);
    let check =
        |flags: &str| folder.nqueens(&format!("check 1.in --time-limit 60 {flags} -- {} hog uva", *PLANTED));
    check("--problem uva11195").prints(0, &["AC "]);
    check("--problem p1562 --format uva").prints(1, &["MLE"]);
    check("--problem p1562 --format uva --memory-limit 200").prints(0, &["AC "]);
}
