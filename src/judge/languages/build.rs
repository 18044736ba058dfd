//! Runs a compiler in a temporary folder, within limits.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::judge::host::Host;
use crate::judge::process::{self, CannotRun, Capture, Environment, without_suspension};
use crate::judge::run::Allowance;
use crate::judge::verdict::{Ending, Verdict};
use crate::support::words;

const COMPILER: Allowance =
    Allowance { memory_bytes: 2 << 30, output_bytes: 1 << 20, ..Allowance::of_time(Duration::from_secs(30)) };
const MESSAGE_LINES: usize = 12;

/// The source does not compile. That is a verdict, not our own trouble.
#[derive(Debug, thiserror::Error)]
#[error("{messages}")]
pub struct CompileError {
    /// The compiler's first messages.
    pub messages: String,
    /// How the compiler ended, unless it reached a limit.
    pub(super) ending: Option<Ending>,
}

impl CompileError {
    pub(super) fn new(messages: String) -> Self {
        Self { messages, ending: Some(Ending::Code(0)) }
    }
}

/// One source on its way to a program.
pub(in crate::judge) struct Build<'a> {
    /// The file that the compiler reads, as an absolute path.
    pub source: PathBuf,
    /// What messages call it.
    pub name: &'a str,
    pub folder: &'a Path,
    pub sanitized: bool,
    /// The program's limit, for a runtime that must be told.
    pub memory_bytes: u64,
    pub environment: &'a Environment,
    pub host: Host<'a>,
}

impl Build<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Where a compiled program is to go.
    pub fn executable(&self) -> OsString {
        self.path(&format!("program{EXE_SUFFIX}")).into()
    }

    /// Makes a file of this `name` in the folder the source.
    pub fn copy_source(&mut self, name: &str, content: &[u8]) -> Result<PathBuf> {
        self.source = self.path(name);
        fs::write(&self.source, content).context("cannot write a temporary file")?;
        Ok(self.source.clone())
    }

    /// Runs the command that `pieces` make up, and returns what it printed. Fails with a [`CompileError`].
    pub fn compile(&self, pieces: &[Vec<OsString>]) -> Result<String> {
        let command_line = pieces.concat();
        let run = without_suspension(self.host, || {
            let mut command = Command::new(&command_line[0]);
            // A compiler that is killed leaves its own temporary files behind.
            command
                .args(&command_line[1..])
                .current_dir(self.folder)
                .envs(["TMPDIR", "TMP"].map(|name| (name, self.folder)))
                .stdin(Stdio::null());
            if cfg!(windows) {
                // The parts of MinGW look for their DLLs on the search path, and the compiler may not be on it.
                let own_folder = Path::new(&command_line[0]).parent().map(Path::to_owned);
                let search_path =
                    std::env::join_paths(own_folder.into_iter().chain(self.environment.search_path()));
                command.envs(search_path.map(|search_path| ("PATH", search_path)));
            }
            process::run(command, COMPILER, Capture::Merged, &|| self.host.tick().is_err()).map_err(|error| {
                CannotRun(format!("cannot run {}: {error}", words::path(command_line[0].as_ref()))).into()
            })
        })?;
        let printed = String::from_utf8_lossy(&run.stdout.start).into_owned();
        let limit = match run.verdict {
            Verdict::Ungraded => return Ok(printed),
            Verdict::TimeLimit => Some(format!("{} seconds", COMPILER.time.as_secs())),
            Verdict::MemoryLimit => Some(format!("{} MB of memory", COMPILER.memory_bytes >> 20)),
            Verdict::OutputLimit => Some(format!("{} MB of messages", COMPILER.output_bytes >> 20)),
            _ => None,
        };
        let printed = printed.replace(&*self.source.to_string_lossy(), self.name);
        let mut lines: Vec<String> = first_messages(&printed).map(str::to_owned).collect();
        lines.extend(limit.as_ref().map(|limit| format!("the compiler was stopped at its limit of {limit}")));
        if lines.is_empty() {
            lines.push("the compiler failed without a message".to_owned());
        }
        Err(CompileError { messages: lines.join("\n"), ending: limit.is_none().then_some(run.ending) }.into())
    }
}

/// The lines from the first error on, since warnings may come before it.
fn first_messages(printed: &str) -> impl Iterator<Item = &str> {
    let is_error = |line: &str| line.starts_with("error") || line.contains(" error: ");
    let first = printed.lines().position(is_error).filter(|&first| first > MESSAGE_LINES / 2).unwrap_or(0);
    printed.trim_end().lines().skip(first).take(MESSAGE_LINES)
}
