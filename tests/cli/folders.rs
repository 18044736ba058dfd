//! Many files, whose boards are counted together.

use crate::{Folder, SAMPLE};

const OPEN_12: &str = "12\n";

#[test]
fn each_file_keeps_its_format_its_numbers_and_its_errors() {
    let long = SAMPLE.repeat(7000);
    let files = [
        ("a.in", SAMPLE),
        ("b.in", "2\n..\n..\n4\n....\n....\n....\n....\n0\n"),
        ("c.in", "1\n*\n2\n*\n"),
        ("d.in", &long),
        ("e.in", "1\n*\n"),
    ];
    let folder = Folder::with(&files);
    for flags in ["", "--output csv", "--unique --output json", "--format luogu"] {
        let names = ["a.in", "absent.in", "b.in", "c.in", "d.in", "-", "e.in", "a.in"];
        let run = |names: &str| folder.shell(&format!("nqueens {flags} {names} < e.in 2>&1")).stdout;
        let is_kept = |line: &&str| !line.starts_with("note: ") && !line.starts_with("file,");
        let apart: String = names.map(run).concat();
        assert!(run(&names.join(" ")).lines().filter(is_kept).eq(apart.lines().filter(is_kept)), "{flags}");
    }
    folder.nqueens("c.in b.in").prints(2, &["1\nCase 1: 0\nCase 2: 2\n"]).warns(2, &["c.in:4:"]);
    folder.write("slow.in", "30\n");
    folder.nqueens("--give-up-after 0.01 a.in slow.in e.in").prints(124, &["1\ntimeout\n1\n"]);
}

#[test]
fn the_files_of_a_folder_or_a_zip_file_share_a_sieve() {
    let folder = Folder::with(&[]);
    for place in ["t", "t.zip"] {
        folder.nqueens(&format!("gen -n 12 --density 0.05 --files 12 --save {place}")).exits(0);
        let answers: String = (1..=12).map(|test| folder.read(&format!("t/{test}.out")).unwrap()).collect();
        assert_eq!(
            folder.nqueens(&format!("--stats {place}")).warns(0, &["sieve (12 boards)"]).stdout,
            answers
        );
    }
}

#[test]
fn answers_that_are_worked_out_together_go_to_their_own_tests() {
    let folder = Folder::with(&[
        ("1.in", OPEN_12),
        ("2.in", "4\n*\n"),
        ("3.in", "5\n"),
        ("4.in", OPEN_12),
        ("4.out", "1\n"),
    ]);
    folder.nqueens("check . --format sizes --write-missing").prints(2, &["2 passed, 1 failed, 1 not graded"]);
    assert_eq!(
        ["1.out", "2.out", "3.out"].map(|name| folder.read(name)),
        [Some("14200\n".into()), None, Some("10\n".into())]
    );
}

#[test]
fn merge_takes_a_folder() {
    let folder = Folder::with(&[("r/claim", "2\n"), ("r/1.jsonl.err", "")]);
    folder.nqueens("merge r").warns(2, &["no .jsonl file"]);
    for shard in 1..=2 {
        folder.write(&format!("r/{shard}.jsonl"), &folder.nqueens(&format!("-n 8 --shard {shard}/2")).stdout);
    }
    assert_eq!(folder.nqueens("merge r").quietly(), "92\n");
}
