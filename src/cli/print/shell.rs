//! Commands for the user to paste: into a POSIX shell, or on Windows into cmd or PowerShell.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::lang::Local;
use crate::execute::{ByHand, Program, text_mode};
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

/// What builds `program`, runs it on `input` and shows its output.
pub fn run_by_hand(program: &Program, input: &str) -> Result<String> {
    let Program { submission, settings, .. } = program;
    if let Some(method) = settings.method.filter(|_| submission.language.is_some()) {
        let sizes = input.split_whitespace().filter(|&size| size != "0");
        let calls: Vec<String> = sizes.map(|size| format!("{method}({size})")).collect();
        let calls = calls.join(&text!(", and in the same process ", "，再在同一个进程里调用 ").local());
        return Ok(text!("call {calls}", "调用 {calls}").local());
    }
    let ByHand { copy, compile, run, run_on_crlf } = &program.built.by_hand;
    let run = run_on_crlf.as_ref().filter(|_| input.contains('\r')).unwrap_or(run);
    let mut steps = Vec::new();
    if let Some((from, to)) = copy {
        steps.extend([make_folder(to.parent().unwrap_or(to)), copy_file(from, to)]);
    }
    steps.extend(compile.as_deref().map(command));

    let run = command(&[&run[..], &submission.arguments].concat());
    // Our own formats hold no quote, backslash or percent sign.
    let print = format!("printf '{}'", input.replace('\n', "\\n").replace('\r', "\\r"));
    let file = (cfg!(windows) || is_long(program, input)).then(|| keep(program, input)).transpose()?;
    match (&settings.io_files.input, file) {
        (Some(name), Some(file)) => steps.extend([copy_file(&file, name.as_ref()), run]),
        (None, Some(file)) => steps.push(format!("{run} < {}", path(file))),
        (Some(name), None) => steps.extend([format!("{print} > {}", quoted(name)), run]),
        (None, None) => steps.push(format!("{print} | {run}")),
    }
    let show = if cfg!(windows) { "type" } else { "cat <" };
    steps.extend(settings.io_files.output.as_ref().map(|name| format!("{show} {}", quoted(name))));
    Ok(line(steps.join(" && ")))
}

/// Whether `input` is too long to be printed. Without `--problem`, scripts rely on finding all of it.
pub fn is_long(program: &Program, input: &str) -> bool {
    program.settings.site.is_some() && input.lines().count() > MOST_INPUT_LINES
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
fn keep(program: &Program, input: &str) -> Result<PathBuf> {
    let bytes = text_mode::bytes_for(program.submission.language, input.as_bytes());
    let digest: String = Sha256::digest(&bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = env::temp_dir().join(format!("nqueens-{digest}.in"));
    fs::write(&path, bytes).context("cannot write a temporary file")?;
    Ok(path)
}
