//! Commands for the user to paste: into a POSIX shell, or on Windows into cmd or PowerShell.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::execute::{ByHand, IoFiles, Submission, text_mode};
use crate::grade::StressReport;
use crate::problem::Problem;
use crate::support::quoting;
use crate::support::quoting::quoted;
use crate::support::text::text;

const MOST_INPUT_LINES: usize = 200;

/// With the shell's own slashes, without which it would not take the word for the path of a command.
fn path(path: impl AsRef<OsStr>) -> String {
    let path = path.as_ref().to_string_lossy();
    if cfg!(windows) { quoted(path.replace('/', "\\")) } else { quoted(&*path) }
}

pub fn command(words: &[impl AsRef<OsStr>]) -> String {
    let word = |(index, word)| if index == 0 { path(word) } else { quoted(word) };
    words.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Makes a whole line ready to be pasted.
pub fn line(line: String) -> String {
    if cfg!(windows) { quoting::for_cmd_and_powershell(line) } else { line }
}

/// The command that starts us. On Windows we are often unpacked into a folder, and not installed.
pub fn own_command() -> String {
    let is_installed = || which::which_global("nqueens").is_ok();
    match env::current_exe() {
        Ok(own) if cfg!(windows) && !is_installed() => {
            let below = env::current_dir().ok().and_then(|here| own.strip_prefix(here).ok());
            path(Path::new(".").join(below.unwrap_or(&own)))
        }
        _ => "nqueens".to_owned(),
    }
}

/// Whether it was our own code that read the input, and called the solution's method.
pub fn has_driver(report: &StressReport) -> bool {
    report.problem.method.is_some() && report.submission.language.is_some()
}

/// The calls of a method that an `input` stands for.
pub fn calls(problem: Problem, input: &str) -> String {
    let method = problem.method.unwrap_or_default();
    let calls: Vec<String> = input.split_whitespace().map(|size| format!("{method}({size})")).collect();
    let calls = calls.join(&text!(", and in the same process ", "，再在同一个进程里调用 ").local());
    text!("call {calls}", "调用 {calls}").local()
}

/// What builds the program of a `report`, runs it on `input` and shows its output.
pub fn run_by_hand(
    report: &StressReport,
    by_hand: &ByHand,
    io_files: &IoFiles,
    input: &str,
) -> Result<String> {
    if has_driver(report) {
        return Ok(calls(report.problem, input));
    }
    let (submission, ByHand { copy, compile, run, run_on_crlf }) = (&report.submission, by_hand);
    let run = run_on_crlf.as_ref().filter(|_| input.contains('\r')).unwrap_or(run);
    let mut steps = Vec::new();
    if let Some((from, to)) = copy {
        steps.extend([make_folder(to.parent().unwrap_or(to)), copy_file(from, to)]);
    }
    steps.extend(compile.as_deref().map(command));

    let run = command(&[&run[..], &submission.arguments].concat());
    // Our own formats hold no quote, backslash or percent sign.
    let print = format!("printf '{}'", input.replace('\n', "\\n").replace('\r', "\\r"));
    let file = (cfg!(windows) || input.lines().count() > MOST_INPUT_LINES)
        .then(|| keep(submission, input))
        .transpose()?;
    match (&io_files.input, file) {
        (Some(name), Some(file)) => steps.extend([copy_file(&file, name.as_ref()), run]),
        (None, _) if input.is_empty() => steps.push(run),
        (None, Some(file)) => steps.push(format!("{run} < {}", path(file))),
        (Some(name), None) => steps.extend([format!("{print} > {}", quoted(name)), run]),
        (None, None) => steps.push(format!("{print} | {run}")),
    }
    let show = if cfg!(windows) { "type" } else { "cat <" };
    steps.extend(io_files.output.as_ref().map(|name| format!("{show} {}", quoted(name))));
    Ok(line(steps.join(" && ")))
}

fn make_folder(folder: &Path) -> String {
    let folder = path(folder);
    if cfg!(windows) {
        format!("(if not exist {folder} mkdir {folder})")
    } else {
        format!("mkdir -p {folder}")
    }
}

fn copy_file(from: &Path, to: &Path) -> String {
    let files = format!("{} {}", path(from), path(to));
    if cfg!(windows) { format!("copy /y {files} > nul") } else { format!("cp {files}") }
}

/// Leaves `input` in the temporary folder. No command of Windows can print given bytes: `echo` adds a CRLF, and in
/// a pipe also a space.
fn keep(submission: &Submission, input: &str) -> Result<PathBuf> {
    let bytes = text_mode::bytes_for(submission.language, input.as_bytes());
    let digest: String = Sha256::digest(&bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = env::temp_dir().join(format!("nqueens-{digest}.in"));
    fs::write(&path, bytes).context("cannot write a temporary file")?;
    Ok(path)
}
