//! The experiment for a program that reads or writes other files than the judge provides.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::lab::{Lab, watched_run};
use crate::board::Board;
use crate::execute::{Execution, Files, IoFiles, Termination};
use crate::support::spool::temporary_file;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::support::words::printable;
use crate::verdict::{Checker, Run, allowance};

const INPUT_EXTENSIONS: [&str; 4] = ["in", "txt", "inp", "dat"];
const MOST_NAMES: usize = 6;

/// Offers the input under each name that the program may know, and looks for the right answer everywhere.
pub(super) fn uses_files(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    if !lab.fails_every_probe()? {
        return Ok(None);
    }
    let probes = lab.probes();
    let given = &lab.program.settings.io_files;
    let (run, files) = run_in_folder(lab, &probes[0], given.input.as_deref())?;
    let mentioned = mentioned_inputs(lab);
    let names = input_names(&mentioned, &files).into_iter().map(Some);
    for input in names.chain((!given.are_standard() || !files.is_empty()).then_some(None)) {
        let mut places: Option<Vec<Option<String>>> = None;
        for probe in probes.iter().take(3) {
            if places.as_ref().is_none_or(|places| !places.is_empty()) {
                let right = places_with_answer(lab, probe, input.as_deref())?;
                places.get_or_insert_with(|| right.clone()).retain(|place| right.contains(place));
            }
        }
        let working = places.into_iter().flatten().next().map(|output| IoFiles { input, output });
        if let Some(working) = working.filter(|working| working != given) {
            return Ok(Some(explanation(&working, given)));
        }
    }
    // Its answers may be wrong as well, or the file may be one on its author's computer.
    if let Some(name) = mentioned.first().filter(|_| given.input.is_none())
        && !reads_standard_input(lab, &probes[0])?
        && failed_on_missing_file(lab, &probes[0], name, &run)?
    {
        let name = printable(name);
        return Ok(Some(text!(
            "it never reads the standard input, and its code names the file `{name}`. Remove the line that opens \
             that file; if your contest uses files, name them with `--io-files IN OUT`",
            "它没有读标准输入，而代码里提到了文件 `{name}`。请删掉打开这个文件的那一行；如果比赛要求用文件，就加上 `--io-files 输入 输出`"
        )));
    }
    let is_silent = run.ending == Termination::Code(0) && run.stdout.start.trim_ascii().is_empty();
    let written = files.first().filter(|_| is_silent && given.output.is_none());
    Ok(written.map(|(name, _)| printable(name)).map(|name| {
        text!(
            "it printed nothing, and wrote the file `{name}`. If your contest uses files, name them with \
             `--io-files IN OUT`; otherwise print the answers to the standard output",
            "它没有输出，却写了文件 `{name}`。如果比赛要求用文件，就加上 `--io-files 输入 输出`；否则请把答案写到标准输出"
        )
    }))
}

fn explanation(working: &IoFiles, given: &IoFiles) -> Text {
    let file = |name: &String| {
        let name = printable(name);
        text!("the file `{name}`", "文件 `{name}`")
    };
    let input = working.input.as_ref().map_or_else(|| text!("the standard input", "标准输入"), file);
    let output = working.output.as_ref().map_or_else(|| text!("the standard output", "标准输出"), file);
    let advice = match (working.are_standard(), given.are_standard()) {
        (true, _) => text!(
            "If your contest uses files, open them in your code; otherwise leave out `--io-files`",
            "如果比赛要求用文件，请在代码里打开它们；否则去掉 `--io-files`"
        ),
        (false, true) => text!(
            "If your contest wants that, add `--io-files {working}`; otherwise use the standard input and output",
            "如果比赛这样要求，就加上 `--io-files {working}`；否则请改用标准输入输出"
        ),
        (false, false) => text!(
            "If your contest wants that, use `--io-files {working}`; otherwise correct the names in your code",
            "如果比赛这样要求，就改用 `--io-files {working}`；否则请改正代码里的文件名"
        ),
    };
    text!([input, output] "it reads {input} and writes to {output}", "它读的是{input}，写的是{output}")
        .then(advice)
}

/// For a program that prints an answer all the same.
pub(super) fn ignores_input(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let is_like_failure = |run: &Run| run.ended_well() && run.stdout.start == failure.stdout.start;
    let baseline = lab.baseline()?;
    let shown = !failure.stdout.start.trim_ascii().is_empty()
        && lab.program.settings.io_files.input.is_none()
        && baseline.iter().chain([failure]).all(is_like_failure)
        && !reads_standard_input(lab, &baseline[0].boards[0])?;
    Ok(shown.then(|| {
        text!(
            "it does not read its input, and so prints the same for every board. Read the board from the standard input",
            "它没有读输入，所以对任何棋盘输出都一样。请从标准输入读入数据"
        )
    }))
}

fn reads_standard_input(lab: &mut Lab, board: &Board) -> Result<bool> {
    // C puts back what it cannot parse, but it gets past a blank line first.
    let input = [b"\n", &lab.problem.input(std::slice::from_ref(board))?[..]].concat();
    let (run, has_read) = watched_run(lab.program, &input, lab.limit, lab.tester.host)?;
    // One that was stopped may not have come so far.
    Ok(has_read || run.exceeded().is_some())
}

/// Whether the lack of the file `name` explains how the `run` ended. A program may also crash before it
/// reads anything, and name a file only for tests at home.
fn failed_on_missing_file(lab: &mut Lab, board: &Board, name: &str, run: &Execution) -> Result<bool> {
    let said = run.stderr();
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let is_no_crash = matches!(run.ending, Termination::Code(code) if code == 0 || said.is_empty());
    let misses_it = ["No such file", "NotFound"].iter().any(|words| said.contains(words))
        || (file.contains('.') && said.contains(file));
    Ok(is_no_crash
        || misses_it
        || (IoFiles::is_plain_name(name) && run_in_folder(lab, board, Some(name))?.0.ending != run.ending))
}

fn run_in_folder(lab: &mut Lab, board: &Board, name: Option<&str>) -> Result<(Execution, Files)> {
    let input = temporary_file(lab.problem.input(std::slice::from_ref(board))?.as_slice())?;
    lab.may_run()?;
    let ran =
        lab.program.run_and_list_files(input, name, allowance(lab.program, lab.limit), lab.tester.host)?;
    lab.note(&ran.0);
    Ok(ran)
}

/// The files that hold the right answer after a run, where `None` is the standard output.
fn places_with_answer(lab: &mut Lab, board: &Board, input_name: Option<&str>) -> Result<Vec<Option<String>>> {
    let (run, files) = run_in_folder(lab, board, input_name)?;
    let expected = lab.expected(board)?;
    let is_right = |text: &[u8]| Checker::of(lab.problem).agree(std::slice::from_ref(board), &expected, text);
    let files = files.into_iter().filter(|(_, text)| is_right(text)).map(|(name, _)| Some(name));
    Ok(is_right(&run.stdout.start).then_some(None).into_iter().chain(files).collect())
}

/// Names under which to offer the input: like those of the files `written`, or as the program's text has them.
fn input_names(mentioned: &[String], written: &Files) -> Vec<String> {
    let beside =
        |name: &str| Path::new(name).with_extension(INPUT_EXTENSIONS[0]).to_string_lossy().into_owned();
    let plain = mentioned.iter().filter(|name| !name.contains(['/', '\\'])).cloned();
    let (names, mut seen) = (written.iter().map(|(name, _)| beside(name)).chain(plain), HashSet::new());
    names.filter(|name| seen.insert(name.clone())).take(MOST_NAMES).collect()
}

/// The strings in the source that look like the path of an input.
fn mentioned_inputs(lab: &Lab) -> Vec<String> {
    let submission = &lab.program.submission;
    let source = submission.language.and_then(|_| fs::read(&submission.path).ok()).unwrap_or_default();
    let source = words::decoded(&source);
    let paths = source.split(['"', '\'']).filter(|string| is_input_path(string));
    paths.map(|path| path.trim_start_matches("./").to_owned()).collect()
}

fn is_input_path(text: &str) -> bool {
    let name = text.rsplit(['/', '\\']).next().unwrap_or(text).to_lowercase();
    let is_plain = name.chars().all(|next| next.is_alphanumeric() || "._-".contains(next));
    let is_usual = match name.rsplit_once('.') {
        Some((stem, extension)) => !stem.is_empty() && INPUT_EXTENSIONS.contains(&extension),
        None => matches!(text, "in" | "input"),
    };
    is_plain && is_usual && text.len() < 200 && !text.contains(char::is_control)
}
