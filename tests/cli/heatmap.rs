use std::process::Command;

use crate::{BINARY, Folder, SAMPLE, nqueens};

#[test]
fn each_output_has_its_layout() {
    assert_eq!(nqueens("heatmap", "1\n4\n0\n").quietly(), "1\n\n0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n");
    assert!(nqueens("heatmap -n 8", "").quietly().starts_with(" 4  8 16 18 18 16  8  4\n"));
    assert_eq!(
        nqueens("heatmap --output json", SAMPLE).quietly(),
        "{\"file\":\"<stdin>\",\"case\":1,\"size\":4,\"count\":1,\"squares\":[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]}\n"
    );
    let csv = Folder::with(&[("=a.in", SAMPLE)]).nqueens("heatmap --output csv =a.in").quietly();
    assert!(
        csv.starts_with("file,case,size,row,column,count\n'=a.in,1,4,1,1,0\n'=a.in,1,4,1,2,1\n")
            && csv.lines().count() == 17
    );
}

#[test]
fn the_table_is_shaded_unless_no_color_is_set() {
    for no_color in ["", "1"] {
        let mut command = Command::new(BINARY);
        let output = command
            .args(["heatmap", "-n", "5"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap();
        assert_eq!(output.stdout.contains(&0x1B), no_color.is_empty());
    }
}

#[test]
fn a_picture_marks_each_kind_of_square() {
    let svg = nqueens("heatmap --output svg", "4\n*Q.*\n****\n****\n****\n").quietly();
    // The legend has one more of each.
    let marks = ["given", "forced", "blocked", "unused"]
        .map(|id| svg.matches(&format!("href=\"#{id}\"")).count() - 1);
    assert_eq!(marks, [1, 3, 1, 11]);
    let many = nqueens("heatmap --output svg", &SAMPLE.repeat(25)).quietly();
    assert!(many.contains("Case 24:") && !many.contains("Case 25:") && many.contains("more boards"));
}

#[test]
fn giving_up_on_one_board_leaves_the_rest() {
    // The first is counted square by square, and the second by visiting its placements.
    assert_eq!(
        nqueens("heatmap --give-up-after 0.2", "22\n40\n1\n0\n").exits(124).stdout,
        "timeout\n\ntimeout\n\n1\n"
    );
    nqueens("heatmap --give-up-after 0.1 -n 30 --output json", "").prints(124, &["\"squares\":null"]);
}
