//! The flags that name the program under test, and its limits.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use nqueens::internal::program::{IoFiles, Settings};
use nqueens::internal::quoting::quoted;
use nqueens::internal::words;

use super::values;

const USUAL_SECONDS: &str = "2";
const USUAL_MEGABYTES: usize = 256;

#[derive(clap::Args)]
pub struct Running {
    /// The time that the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = USUAL_SECONDS, value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,
    /// The memory that the program may use
    #[arg(long, value_name = "MB", default_value_t = USUAL_MEGABYTES, value_parser = values::at_least_one())]
    memory_limit: usize,
    /// The program reads the file IN and writes the file OUT; `-` for either means the standard stream
    #[arg(long, value_names = ["IN", "OUT"], num_args = 2, action = clap::ArgAction::Set)]
    io_files: Vec<String>,
    /// Compare byte for byte. Without it, spaces at the end of a line, final newlines and CRLF do not matter
    #[arg(long)]
    pub strict: bool,
    /// After `--`: a source file, or a command and its arguments. It runs with your rights: this is no sandbox
    #[arg(last = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

impl Running {
    pub fn settings(&self) -> Result<Settings> {
        let name = |index: usize| self.io_files.get(index).filter(|&name| name != IoFiles::STANDARD).cloned();
        let io_files = IoFiles { input: name(0), output: name(1) };
        for name in io_files.input.iter().chain(&io_files.output) {
            ensure!(
                IoFiles::is_plain_name(name),
                "--io-files takes names without a folder, not `{}`",
                words::printable(name)
            );
        }
        ensure!(!io_files.are_one_file(), "--io-files takes two different names");
        let memory_bytes = (self.memory_limit as u64) << 20;
        let environment = std::env::vars_os().collect();
        Ok(Settings { time_limit: self.time_limit, memory_bytes, io_files, environment })
    }

    /// The flags that differ from the defaults, each after a space.
    pub fn for_shell(&self) -> String {
        let mut flags = String::new();
        if Ok(self.time_limit) != values::seconds(USUAL_SECONDS) {
            flags += &format!(" --time-limit {}", self.time_limit.as_secs_f64());
        }
        if self.memory_limit != USUAL_MEGABYTES {
            flags += &format!(" --memory-limit {}", self.memory_limit);
        }
        if let [input, output] = &self.io_files[..] {
            flags += &format!(" --io-files {} {}", quoted(input), quoted(output));
        }
        flags + if self.strict { " --strict" } else { "" }
    }
}
