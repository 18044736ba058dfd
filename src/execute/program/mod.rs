//! The program under test: building it and running it. This is no sandbox.

mod builds;
mod io_files;
mod submission;
pub mod text_mode;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use tempfile::TempDir;

pub use self::io_files::IoFiles;
pub use self::submission::Submission;
use super::languages::{Built, SourceNames};
use super::process::{CannotRun, Capture, Environment, has_folder, starts_by_itself, without_suspension};
use super::{languages, process};
use crate::explain::Finding;
use crate::problem::{ExtraTime, Site};
use crate::support::host::Host;
use crate::support::text::text;
use crate::support::words;
use crate::testset::Limits;
use crate::verdict::{Allowance, Run, Verdict};

/// A stack trace or a sanitizer's report must fit whole.
const STDERR_TAIL: usize = 256 << 10;
/// The sanitizers keep a map of the program's memory, and hold on to what it frees.
const SANITIZER_BYTES: u64 = 1 << 30;
/// Linux gives any program this much.
const USUAL_STACK: u64 = 8 << 20;
/// Java and a program of 32 bits do not start with more.
const LARGEST_STACK: u64 = 1 << 30;
const LONGEST_JUDGES_LIMIT: Duration = Duration::from_secs(10);

/// The contest's rules, and the tools at hand.
#[derive(Clone, Debug)]
pub struct Settings {
    pub time_limit: Duration,
    pub extra_time: &'static [ExtraTime],
    pub memory_bytes: u64,
    pub io_files: IoFiles,
    pub site: Option<&'static Site>,
    /// The method to call for each size, where a source is no whole program.
    pub method: Option<&'static str>,
    pub environment: Environment,
}

impl Settings {
    /// How long to look into a failure. Whoever allows one run more than any judge does has a slow program or machine.
    pub fn patience(&self, usual: Duration) -> Duration {
        if self.time_limit > LONGEST_JUDGES_LIMIT { self.time_limit } else { usual }
    }

    pub fn stack_bytes(&self) -> u64 {
        self.memory_bytes.clamp(USUAL_STACK, LARGEST_STACK)
    }
}

/// A submission that is ready to run.
pub struct Program<'a> {
    pub submission: &'a Submission,
    pub settings: &'a Settings,
    pub built: Built,
    /// For a source: the folder of its build, and what the tools call it.
    source: Option<Arc<(TempDir, SourceNames)>>,
    /// The most CPU time of a run that was in time.
    most_cpu_time: Mutex<Duration>,
    is_sanitized: bool,
    sanitized: OnceLock<Option<Box<Self>>>,
}

/// The name and the content of each of some files.
pub type Files = Vec<(String, Vec<u8>)>;

impl<'a> Program<'a> {
    /// With what the judge adds for its language.
    pub fn time_limit(&self) -> Duration {
        self.allowance(0).time
    }

    /// What it may use on an input whose answer takes `expected` bytes.
    pub fn allowance(&self, expected: u64) -> Allowance {
        self.allowance_within(Limits::default(), expected)
    }

    /// The same for a test that has `limits` of its own.
    pub fn allowance_within(&self, limits: Limits, expected: u64) -> Allowance {
        let Settings { time_limit, extra_time, memory_bytes, .. } = *self.settings;
        let language = self.submission.language;
        let extension = language.map(|language| language.extensions[0]);
        let extra = extra_time.iter().find(|extra| Some(extra.extension) == extension);
        let time = limits.time.unwrap_or(time_limit);
        let runtime = if self.is_sanitized {
            SANITIZER_BYTES
        } else {
            language.map_or(0, |language| language.runtime_bytes)
        };
        Allowance {
            time: extra.map_or(time, |extra| time * extra.factor + extra.plus),
            memory_bytes: limits.memory_bytes.unwrap_or(memory_bytes).saturating_add(runtime),
            stack_bytes: self.settings.stack_bytes(),
            output_bytes: Allowance::far_more_than(expected),
        }
    }

    /// Runs it on what `input` opens. That may be called again, if the run has to be repeated.
    pub fn run(&self, input: &dyn Fn() -> Result<File>, allowance: Allowance, host: Host) -> Result<Run> {
        let io_files = &self.settings.io_files;
        let needs_folder = self.source.is_some() || !io_files.are_standard();
        let mut run = without_suspension(host, || {
            let folder = needs_folder.then(temporary_folder).transpose()?;
            self.run_once(input()?, folder.as_ref().map(TempDir::path), io_files, allowance, host)
        })?;
        let out_of_memory = self.submission.language.and_then(|language| language.out_of_memory);
        if matches!(run.verdict, Verdict::RuntimeError(_))
            && out_of_memory.is_some_and(|message| run.stderr_tail.contains_str(message))
        {
            run.verdict = Verdict::MemoryLimit;
        }
        if run.verdict == Verdict::Ungraded && run.time.real <= self.time_limit() {
            let mut most = self.most_cpu_time.lock().expect("its holders do not panic");
            *most = run.time.cpu.max(*most);
        }
        Ok(run)
    }

    /// What its build and its runs so far have shown, that a judge may hold against it.
    pub fn warnings(&self) -> Vec<Finding> {
        let used = self.most_cpu_time.lock().expect("its holders do not panic").as_secs_f64();
        let limit = self.time_limit().as_secs_f64();
        let threads = text!(
            "its threads used {used:.3} s of CPU time together, and the limit is {limit} s. Most judges add them up, and give TLE",
            "它的各个线程一共用了 {used:.3} 秒 CPU 时间，而时限是 {limit} 秒。多数评测机会把它们加起来，判为 TLE"
        );
        let threads = (used > limit && !self.is_sanitized).then(|| Finding::new("threads", threads));
        self.built.warnings.iter().cloned().chain(threads).collect()
    }

    /// Runs it in an empty folder, with the input in the file of that name if there is one.
    /// Returns the run, and the files that the program made.
    pub fn run_and_list_files(
        &self,
        input: File,
        name: Option<&str>,
        allowance: Allowance,
        host: Host,
    ) -> Result<(Run, Files)> {
        let folder = temporary_folder()?;
        let io_files = IoFiles { input: name.map(str::to_owned), output: None };
        let run = self.run_once(input, Some(folder.path()), &io_files, allowance, host)?;
        host.tick()?;
        let mut files = Vec::new();
        for entry in fs::read_dir(&folder)?
            .flatten()
            .filter(|entry| Some(&*entry.file_name()) != name.map(AsRef::as_ref))
        {
            let content = io_files::read_output(&entry.path(), allowance.output_bytes).unwrap_or_default();
            files.push((entry.file_name().to_string_lossy().into_owned(), content.start));
        }
        files.sort_unstable();
        Ok((run, files))
    }

    fn run_once(
        &self,
        input: File,
        folder: Option<&Path>,
        io_files: &IoFiles,
        allowance: Allowance,
        host: Host,
    ) -> Result<Run> {
        let mut command = self.command_in(folder);
        let input = text_mode::input_for(self.submission.language, input).context("cannot copy the input")?;
        let stdin = match folder {
            Some(folder) => io_files.provide(input, folder).context("cannot write a temporary file")?,
            None => Some(input),
        };
        command.stdin(stdin.map_or_else(Stdio::null, Stdio::from));
        if self.is_sanitized {
            // A solution need not free its memory.
            command
                .env("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:halt_on_error=0")
                .env("UBSAN_OPTIONS", "print_stacktrace=1");
        }
        let stop = || {
            host.tick().is_err()
                || folder.is_some_and(|folder| io_files.written(folder) > allowance.output_bytes)
        };
        let capture = if io_files.output.is_some() {
            Capture::OnlyStderrTail(STDERR_TAIL)
        } else {
            Capture::StderrTail(STDERR_TAIL)
        };
        let mut run =
            process::run(command, allowance, capture, &stop).map_err(|error| self.cannot_run(&error))?;
        if let (Some(folder), Some(name)) = (folder, &io_files.output) {
            let written = io_files::read_output(&folder.join(name), allowance.output_bytes + 1);
            run = run.with_output(written.unwrap_or_default(), allowance);
        }
        // An output that was cut off at the limit must stay over it.
        if cfg!(windows) && run.stdout.length <= allowance.output_bytes {
            run.stdout = text_mode::as_written(&run.stdout).context("cannot write a temporary file")?;
        }
        if let Some((_, names)) = self.source.as_deref() {
            run.stderr_tail = names.restore(&run.stderr_tail);
        }
        Ok(run)
    }

    /// In another `folder`, the words that name files here must do so by their whole paths. The contest's own
    /// files are in that folder, whatever lies here under their names.
    fn command_in(&self, folder: Option<&Path>) -> Command {
        let anchored = |(index, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_ours =
                if index == 0 { has_folder(path) } else { !self.settings.io_files.are_named_by(path) };
            let is_path = folder.is_some() && is_ours && path.exists();
            is_path
                .then(|| std::path::absolute(path).ok())
                .flatten()
                .map_or_else(|| word.clone(), OsString::from)
        };
        let words: Vec<OsString> =
            self.built.command.iter().chain(&self.submission.arguments).enumerate().map(anchored).collect();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command
    }

    fn cannot_run(&self, error: &io::Error) -> CannotRun {
        let path = Path::new(&self.built.command[0]);
        let is_other_file = self.source.is_none() && path.is_file() && !starts_by_itself(path);
        let reason = match error.kind() {
            io::ErrorKind::NotFound if cfg!(unix) && path.is_file() => {
                format!(
                    "{error}; the file is there, so its `#!` line ends in CRLF or names a missing program"
                )
            }
            _ if is_other_file => languages::advice(path),
            _ => error.to_string(),
        };
        CannotRun(format!("cannot run {}: {reason}", words::path(path)))
    }
}

fn temporary_folder() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("nqueens-").tempdir();
    folder.map_err(|error| CannotRun(format!("cannot make a temporary folder: {error}")).into())
}
