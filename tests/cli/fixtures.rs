//! Every `x.in` under `fixtures` through the real binary. It must print `x.out`, unless it is in `fixtures/bad`.
//!
//! A folder that is named after a format is read in that format, as is a file that starts with `FORMAT--`.

use std::fs;
use std::path::{Path, PathBuf};

use nqueens::{Board, Format, ReadOptions, Reader};

use crate::{Folder, ROOT, Ran, command, nqueens, slashed};

/// The bad inputs, or the others, relative to the root.
fn inputs(are_bad: bool) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(Path::new(ROOT).join("fixtures")).sort_by_file_name();
    let inputs: Vec<PathBuf> = (files.into_iter())
        .map(|entry| entry.unwrap().path().strip_prefix(ROOT).unwrap().to_owned())
        .filter(|path| path.extension() == Some("in".as_ref()) && path.starts_with("fixtures/bad") == are_bad)
        .collect();
    assert!(inputs.len() > 40);
    inputs
}

fn format_of(path: &Path) -> Format {
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    let prefix = name(path).split_once("--").and_then(|(prefix, _)| prefix.parse().ok());
    prefix.or(name(path.parent().unwrap()).parse().ok()).unwrap_or(Format::Auto)
}

fn run(path: &Path, flags: &str) -> Ran {
    let mut command = command(ROOT, &format!("--format {} {flags}", format_of(path)));
    Ran::of(command.arg(slashed(path.to_str().unwrap())), "")
}

/// However an editor has saved them.
fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{FEFF}').trim_end().lines().collect()
}

/// Why `path` does not give its answer file with these `flags`.
fn fault(path: &Path, flags: &str) -> Option<String> {
    let Ok(answers) = fs::read(Path::new(ROOT).join(path).with_extension("out")) else {
        return Some(format!("{}: there is no .out file beside it", path.display()));
    };
    let (answers, ran) = (String::from_utf8_lossy(&answers), run(path, flags));
    let (expected, got) = (lines(&answers), lines(&ran.stdout));
    if ran.code != 0 && ran.code != 124 {
        return Some(format!("{}: exit code {}\n{}", path.display(), ran.code, ran.stderr));
    }
    let differs = |&line: &usize| expected.get(line) != got.get(line);
    let line = (0..expected.len().max(got.len())).find(differs)?;
    let shown = |lines: &[&str]| lines.get(line).map_or("nothing".to_owned(), |text| format!("`{text}`"));
    let fault = || {
        let board = board_at(path, line);
        format!(
            "{}: board {board}: expected {}, got {} {flags}",
            path.display(),
            shown(&expected),
            shown(&got)
        )
    };
    (!got.get(line).is_some_and(|text| text.ends_with("timeout"))).then(fault)
}

/// The board, from 1, whose answer has this `line` of the output, from 0.
fn board_at(path: &Path, line: usize) -> usize {
    let format = format_of(path);
    if !format.answers_with_placements() {
        return line + 1;
    }
    let file = fs::File::open(Path::new(ROOT).join(path)).unwrap();
    let reader = Reader::with_options(file, &ReadOptions::default().format(format)).unwrap();
    let boards: Vec<Board> = reader.map(Result::unwrap).collect();
    let output =
        |first| nqueens(&format!("--format {format}"), &format.write(&boards[..first]).unwrap()).stdout;
    (1..boards.len()).find(|&first| output(first).lines().count() > line).unwrap_or(boards.len())
}

#[test]
fn each_input_gives_its_answers() {
    // The time limit passes over a board that is too large for the plain searches.
    let engines = ["", "--engine classic --give-up-after 1", "--engine lowbit --give-up-after 1"];
    let first_fault = |path: &PathBuf| engines.iter().find_map(|flags| fault(path, flags));
    let faults: Vec<String> = inputs(false).iter().filter_map(first_fault).collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn a_wrong_answer_names_its_file_and_its_board() {
    let folder = Folder::with(&[
        ("a b.in", "4\n5\n6\n0\n"),
        ("a b.out", "2\r\n11\r\n4"),
        ("right.in", "4\n5\n0\n"),
        ("right.out", "2\r\n10"),
        ("acwing843/c.in", "1\n4\n1\n"),
        ("acwing843/c.out", "Q\n\n.Q..\n..Q.\n"),
    ]);
    let fault = |name: &str| fault(&folder.0.path().join(name), "");
    assert!(fault("a b.in").unwrap().contains("a b.in: board 2: expected `11`, got `10`"));
    assert!(fault("acwing843/c.in").unwrap().contains("c.in: board 2: expected `..Q.`, got `...Q`"));
    assert_eq!(fault("right.in"), None);
}

/// The messages about bad inputs.
#[test]
fn snapshots() {
    for path in inputs(true) {
        let ran = run(&path, "");
        let name = slashed(path.strip_prefix("fixtures").unwrap().to_str().unwrap());
        let shown =
            format!("exit code {}\n--- stdout\n{}--- stderr\n{}", ran.exits(2).code, ran.stdout, ran.stderr);
        insta::with_settings!({ snapshot_suffix => name }, { insta::assert_snapshot!(shown) });
    }
}

#[test]
fn check_passes_each_folder() {
    for format in Format::explicit().map(Format::name) {
        nqueens(&format!("check --format {format} fixtures/{format}"), "").prints(0, &[" passed, 0 failed"]);
    }
}
