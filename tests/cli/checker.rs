//! The checker in `docs/recipes`, against our own verdicts.

use crate::programs::compile_with;
use crate::sources::LANGUAGES;
use crate::{Folder, nqueens};

/// The right output, other right ones, and ones with a slip.
fn variations(answer: &str) -> Vec<String> {
    let mut blocks: Vec<&str> = answer.split_inclusive("\n\n").collect();
    blocks.reverse();
    let lines: Vec<&str> = answer.split_inclusive('\n').collect();
    let mirrored = |line: &&str| line.trim_end().split(' ').rev().collect::<Vec<_>>().join(" ") + "\n";
    let mut outputs = vec![
        answer.to_owned(),
        blocks.concat(),
        lines.iter().map(mirrored).collect(),
        answer.repeat(2),
        "-1\n".to_owned(),
    ];
    outputs.extend([
        String::new(),
        answer.trim_end().to_owned(),
        lines[lines.len().min(1)..].concat(),
        blocks[blocks.len().min(1)..].concat(),
    ]);
    let changes = [
        ("\n", " \r\n"),
        ("\n\n", "\n"),
        (" ", "\n"),
        (" ", "  "),
        ("2", "02"),
        ("1", "2"),
        ("Q.", ".Q"),
        ("Q.", "QQ"),
        (".", ". "),
    ];
    outputs.extend(
        changes.into_iter().flat_map(|(old, new)| [answer.replace(old, new), answer.replacen(old, new, 1)]),
    );
    outputs
}

#[test]
#[ignore = "slow"]
fn it_gives_our_verdicts_under_both_conventions() {
    if !LANGUAGES.contains("cpp") {
        return;
    }
    let checker = compile_with(
        &["g++", "-std=c++11", "-Wall", "-Wextra", "-x", "c++"],
        "checker",
        &["docs/recipes/checker.cpp"],
    );
    let mut seen = std::collections::BTreeSet::new();
    for (format, input) in [
        ("acwing843", "3\n"),
        ("acwing843", "5\n"),
        ("partial", "5\n0 0 3 0 0\n"),
        ("partial", "4\n1 0 0 0\n6\n0 0 0 0 0 0\n"),
    ] {
        let answer = nqueens(&format!("--format {format}"), input).quietly();
        for output in variations(&answer) {
            let folder = Folder::with(&[("1.in", input), ("answer", &answer), ("output", &output)]);
            let ours = folder.nqueens(&format!("check 1.in --format {format} --answers output")).code;
            let theirs = ["1.in output answer", "1.in answer . < output"]
                .map(|arguments| folder.shell(&format!("{checker} {arguments}")).code);
            assert_eq!(theirs, [ours, 42 + ours], "{input:?} {output:?}");
            seen.insert(ours);
        }
    }
    assert_eq!(Vec::from_iter(seen), [0, 1]);
}

#[test]
fn gen_says_when_a_suite_needs_it() {
    for (flags, is_needed) in [
        ("--format partial -n 5", true),
        ("--problem acwing843", true),
        ("--format aizu", false),
        ("--format p1219", false),
    ] {
        let ran = Folder::with(&[]).nqueens(&format!("gen --suite --files 3 --save t {flags}"));
        assert_eq!(ran.exits(0).stderr.contains("checker.cpp"), is_needed, "{flags}");
    }
}
