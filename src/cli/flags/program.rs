//! The program under test: its flags, and running it.

use std::ffi::OsString;
use std::fs::File;
use std::time::Duration;

use anyhow::Result;
use nqueens::internal::verdict::{Allowance, Run};
use nqueens::internal::words;

use super::values;

#[derive(clap::Args)]
pub struct Program {
    /// The wall-clock time that the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,
    /// The peak resident memory that the program may use, in units of 2^20 bytes
    #[arg(long, value_name = "MB", default_value = "256", value_parser = values::at_least_one())]
    memory_limit: usize,
    /// Compare bytes, where by default trailing spaces, final newlines and CRLF do not matter
    #[arg(long)]
    pub strict: bool,
    /// The program and its arguments, after `--`. It runs with your rights: this is no sandbox
    #[arg(last = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

/// No other input would fare better, so this ends the run.
#[derive(Debug, thiserror::Error)]
#[error("cannot run {0}")]
pub struct CannotRun(String);

impl Program {
    /// What it may use on an input whose answer takes `expected` bytes.
    pub fn allowance(&self, expected: usize) -> Allowance {
        let (time, memory_bytes) = (self.time_limit, (self.memory_limit as u64) << 20);
        Allowance { time, memory_bytes, output_bytes: Allowance::far_more_than(expected) }
    }

    /// Runs it on `input`, calling `tick` every few milliseconds.
    #[cfg(unix)]
    pub fn run(&self, input: File, allowance: Allowance, tick: &dyn Fn()) -> Result<Run> {
        use crate::cli::interrupt;
        let stop = || {
            tick();
            interrupt::is_pending()
        };
        let run = interrupt::deferred(|| nqueens::internal::run::run(&self.command, input, allowance, &stop));
        run.map_err(|error| {
            let name = words::printable(&self.command[0].to_string_lossy());
            let help = match std::path::Path::new(&self.command[0]).is_file() {
                true if !name.contains('/') => format!("; for the file in this folder, write ./{name}"),
                true if error.kind() == std::io::ErrorKind::NotFound => {
                    "; the file is there, so its `#!` line ends in CRLF or names a missing program".to_owned()
                }
                _ => String::new(),
            };
            CannotRun(format!("{name}: {error}{help}")).into()
        })
    }

    #[cfg(not(unix))]
    pub fn run(&self, _: File, _: Allowance, _: &dyn Fn()) -> Result<Run> {
        Err(CannotRun("programs on this system; save the output and grade it with --answers".to_owned())
            .into())
    }

    /// The flags that differ from the defaults, and the command, as a shell would take them.
    pub fn for_shell(&self) -> (String, String) {
        let mut flags = String::new();
        if self.time_limit != Duration::from_secs(2) {
            flags += &format!(" --time-limit {}", self.time_limit.as_secs_f64());
        }
        if self.memory_limit != 256 {
            flags += &format!(" --memory-limit {}", self.memory_limit);
        }
        flags += if self.strict { " --strict" } else { "" };
        (flags, self.command.iter().map(|word| quoted(&word.to_string_lossy())).collect::<Vec<_>>().join(" "))
    }
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| words::printable(word), String::from)
}
