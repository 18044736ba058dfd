//! The flags that name the program under test, and its limits.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::values;
use crate::execute::{IoFiles, Settings};
use crate::format::Format;
use crate::problem::Preset;
use crate::support::quoting::quoted;
use crate::support::text::Lang;
use crate::support::words;
use crate::testset::{Config, Limits, Test};

const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MEGABYTES: usize = 256;

#[derive(clap::Args)]
pub struct Running {
    /// The time that the program may take on one input [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// The memory that the program may use [default: the problem's, or 256]
    #[arg(long, value_name = "MB", value_parser = values::at_least_one())]
    memory_limit: Option<usize>,
    /// The program reads the file IN and writes the file OUT; `-` for either means the standard stream
    #[arg(long, value_names = ["IN", "OUT"], num_args = 2, action = clap::ArgAction::Set)]
    io_files: Vec<String>,
    /// Compare byte for byte. Without it, spaces at the end of a line, final newlines and CRLF do not matter
    #[arg(long)]
    pub strict: bool,
    /// The language of the report: English or Chinese [default: on a terminal the system's, otherwise en]
    #[arg(long, value_name = "NAME", value_parser = values::lang())]
    pub lang: Option<Lang>,
    /// After `--`: a source file, or a command and its arguments. It runs with your rights: this is no sandbox
    #[arg(last = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

impl Running {
    pub fn settings(&self, preset: Option<&'static Preset>, format: Format) -> Result<Settings> {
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
        let megabytes =
            self.memory_limit.or(preset.and_then(|preset| preset.megabytes)).unwrap_or(USUAL_MEGABYTES);
        let time_limit = self.time_limit.or(preset.map(|preset| Duration::from_secs_f64(preset.seconds)));
        Ok(Settings {
            time_limit: time_limit.unwrap_or(USUAL_TIME),
            extra_time: preset
                .filter(|_| self.time_limit.is_none())
                .map_or(&[], |preset| preset.site.extra_time),
            memory_bytes: (megabytes as u64) << 20,
            io_files,
            site: preset.map(|preset| preset.site),
            method: preset.filter(|preset| preset.format == format).and_then(|preset| preset.method),
            environment: std::env::vars_os().collect(),
        })
    }

    /// Lets the `config` of the `tests` set what no flag does. A program is built for the largest of their limits.
    pub fn follow(&self, config: &Config, tests: &mut [Test], settings: &mut Settings) {
        for Test { limits, .. } in tests.iter_mut() {
            limits.time = limits.time.filter(|_| self.time_limit.is_none()).or(Some(settings.time_limit));
            limits.memory_bytes =
                limits.memory_bytes.filter(|_| self.memory_limit.is_none()).or(Some(settings.memory_bytes));
        }
        let largest = tests.iter().map(|test| test.limits).fold(Limits::default(), Limits::loosest);
        settings.time_limit = largest.time.unwrap_or(settings.time_limit);
        settings.memory_bytes = largest.memory_bytes.unwrap_or(settings.memory_bytes);
        if let Some(io_files) = config.io_files.as_ref().filter(|_| self.io_files.is_empty()) {
            settings.io_files = io_files.clone();
        }
    }

    /// The flags that were given, each after a space.
    pub fn for_shell(&self) -> String {
        let mut flags = String::new();
        flags.extend(self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())));
        flags.extend(self.memory_limit.map(|limit| format!(" --memory-limit {limit}")));
        if let [input, output] = &self.io_files[..] {
            flags += &format!(" --io-files {} {}", quoted(input), quoted(output));
        }
        flags.extend((self.lang == Some(Lang::Chinese)).then_some(" --lang zh"));
        flags + if self.strict { " --strict" } else { "" }
    }
}
