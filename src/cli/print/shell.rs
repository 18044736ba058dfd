//! Commands for the user to paste into a POSIX shell.

use std::ffi::OsString;

use anyhow::Result;
use nqueens::internal::program::Program;
use nqueens::internal::words::quoted;

pub fn command(words: &[OsString]) -> String {
    words.iter().map(|word| quoted(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
}

/// What builds `program`, runs it on `input` and shows its output.
pub fn run_by_hand(program: &Program, input: &str) -> Result<String> {
    let (submission, settings) = (program.submission, program.settings);
    let mut build = match submission.language {
        Some(language) => language.by_hand(&submission.path, &settings.environment)?,
        None => vec![vec![submission.path.clone().into()]],
    };
    let run = command(&[build.pop().unwrap_or_default(), submission.arguments.clone()].concat());
    // Our own formats hold no quote, backslash or percent sign.
    let print = format!("printf '{}'", input.replace('\n', "\\n").replace('\r', "\\r"));
    let mut steps = Vec::from_iter(build.iter().map(|words| command(words)));
    match &settings.io_files.input {
        Some(name) => steps.extend([format!("{print} > {}", quoted(name)), run]),
        None => steps.push(format!("{print} | {run}")),
    }
    steps.extend(settings.io_files.output.as_ref().map(|name| format!("cat < {}", quoted(name))));
    Ok(steps.join(" && "))
}
