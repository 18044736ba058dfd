//! The flags that name the program under test, and its limits.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::values;
use crate::execute::IoFiles;
use crate::problem::{Expect, Limits, ProblemFlags};
use crate::support::quoting::quoted;
use crate::support::text::{LANG, Lang};
use crate::support::words;

#[derive(clap::Args)]
pub struct Running {
    /// The time that the program may take on one input [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// The memory that the program may use [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = values::at_least_one())]
    memory_limit: Option<usize>,
    /// The program reads the file IN and writes the file OUT; `-` for either means the standard stream
    #[arg(long, value_names = ["IN", "OUT"], num_args = 2, action = clap::ArgAction::Set)]
    io_files: Vec<String>,
    /// Compare byte for byte. Without it, spaces at the end of a line, final newlines and CRLF do not matter
    #[arg(long)]
    strict: bool,
    /// What a program for the problem `textbook` must print [default: any of these]
    #[arg(long, value_name = "WHAT")]
    expect: Option<Expect>,
    /// The language of the report: English or Chinese [default: on a terminal the system's, otherwise en]
    #[arg(long, value_name = "NAME")]
    lang: Option<Lang>,
    /// Let programs do all that you may do, such as read the tests and change your files
    #[arg(long)]
    pub no_sandbox: bool,
    /// After `--`: a source file, or a command and its arguments. A command runs with your rights, outside the sandbox
    #[arg(last = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

impl Running {
    /// Unless one is asked for, only a report that a person reads on a terminal follows the system.
    pub fn choose_language(&self, is_plain: bool) {
        let is_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
        let follows_system = || is_plain && io::stdout().is_terminal() && is_chinese();
        LANG.get_or_init(|| {
            self.lang.unwrap_or(if follows_system() { Lang::Chinese } else { Lang::English })
        });
    }

    pub fn added_to(&self, flags: ProblemFlags) -> Result<ProblemFlags> {
        let memory_bytes = self.memory_limit.map(|megabytes| (megabytes as u64) << 20);
        let limits = Limits { time: self.time_limit, memory_bytes };
        ProblemFlags { limits, strict: self.strict, expect: self.expect, ..flags }.checked()
    }

    pub fn io_files(&self) -> Result<Option<IoFiles>> {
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
        Ok((!self.io_files.is_empty()).then_some(io_files))
    }

    /// The flags that were given, each after a space.
    pub fn for_shell(&self) -> String {
        let mut flags = String::new();
        flags.extend(self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())));
        flags.extend(self.memory_limit.map(|limit| format!(" --memory-limit {limit}")));
        if let [input, output] = &self.io_files[..] {
            flags += &format!(" --io-files {} {}", quoted(input), quoted(output));
        }
        flags.extend(
            self.expect
                .and_then(|expect| Some(format!(" --expect {}", expect.to_possible_value()?.get_name()))),
        );
        flags.extend((self.lang == Some(Lang::Chinese)).then_some(" --lang zh"));
        flags.extend(self.no_sandbox.then_some(" --no-sandbox"));
        flags + if self.strict { " --strict" } else { "" }
    }
}
