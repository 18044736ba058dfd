//! The program under test: building it and running it.

mod builds;
mod io_files;
mod submission;
pub mod text_mode;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use tempfile::TempDir;

pub use self::io_files::IoFiles;
pub use self::submission::{OwnFiles, Submission};
use super::languages::{Built, DRIVER_NAME, SourceNames};
use super::process::{
    Allowance, CannotRun, Capture, Environment, Execution, Sandbox, has_folder, starts_by_itself,
    without_suspension,
};
use super::{languages, process};
use crate::problem::{Limits, Problem, Site};
use crate::support::host::Host;
use crate::support::spool::temporary_folder;
use crate::support::words;

/// The sanitizers keep a map of the program's memory, and hold on to what it frees.
const SANITIZER_BYTES: u64 = 1 << 30;
const LONGEST_JUDGES_LIMIT: Duration = Duration::from_secs(10);

/// The contest's rules, and the tools at hand.
#[derive(Clone, Debug)]
pub struct Settings {
    pub problem: Problem,
    /// Whose rules a source is built by.
    pub site: &'static Site,
    pub io_files: IoFiles,
    pub environment: Environment,
    /// What every program may read, unless none is confined.
    pub sandbox: Option<Sandbox>,
}

impl Settings {
    /// The same files and tools, under all the rules of `problem`.
    pub fn for_problem(&self, problem: Problem) -> Self {
        Self { problem, site: problem.site, ..self.clone() }
    }

    /// How long to look into a failure. Whoever allows one run more than any judge does has a slow program or machine.
    pub fn patience(&self, usual: Duration) -> Duration {
        let limit = self.problem.fixed_limits.time.unwrap_or_default();
        usual.mul_f64(limit.div_duration_f64(LONGEST_JUDGES_LIMIT).clamp(1.0, 100.0))
    }

    fn stack_bytes(&self) -> u64 {
        self.problem.stack_bytes().min(process::largest_stack())
    }
}

/// A submission that is ready to run.
pub struct Program {
    pub submission: Submission,
    pub settings: Settings,
    pub built: Built,
    pub sandbox: Option<Sandbox>,
    source: Option<BuildFolder>,
    is_sanitized: bool,
    sanitized: OnceLock<Option<Box<Self>>>,
}

/// The folder in which a source was built, and what the tools call that source.
type BuildFolder = Arc<(TempDir, SourceNames)>;
/// The name and the content of each of some files.
pub type Files = Vec<(String, Vec<u8>)>;

/// It is called again if a run has to be repeated.
type OpenInput<'a> = &'a dyn Fn() -> Result<File>;

impl Program {
    /// With what the judge adds for its language.
    pub fn time_limit(&self) -> Duration {
        self.submission.limits(self.settings.problem).0
    }

    /// What it may use on an input whose answer takes `expected` bytes, and that may have `limits` of its own.
    pub fn allowance(&self, limits: Limits, expected: u64) -> Allowance {
        let problem = self.settings.problem;
        let (time, memory_bytes) =
            self.submission.limits(Problem { limits: limits.or(problem.limits), ..problem });
        let runtime = self.submission.language.map_or(0, |language| language.runtime_bytes);
        let extra = if self.is_sanitized { SANITIZER_BYTES } else { runtime };
        Allowance {
            time,
            cpu_time: time,
            memory_bytes: memory_bytes.saturating_add(extra),
            stack_bytes: self.settings.stack_bytes(),
            output_bytes: Allowance::far_more_than(expected),
        }
    }

    pub fn run(&self, input: OpenInput, allowance: Allowance, host: Host) -> Result<Execution> {
        let io_files = &self.settings.io_files;
        let needs_folder =
            self.source.is_some() || self.submission.student.is_some() || !io_files.are_standard();
        let attempt = |program: &Self| {
            let folder = needs_folder.then(temporary_folder).transpose()?;
            program.run_once(input()?, folder.as_ref().map(TempDir::path), io_files, allowance, host)
        };
        let mut run = without_suspension(host, || match attempt(self) {
            // Outside the sandbox, a program can delete its own executable.
            Err(_) if self.source.is_some() && !Path::new(&self.built.command[0]).exists() => {
                attempt(&Self::build(&self.submission, &self.settings, host)?)
            }
            run => run,
        })?;
        // A runtime ends by itself when its heap reaches the limit.
        let out_of_memory = self.submission.language.and_then(|language| language.out_of_memory);
        if !run.ended_well() && out_of_memory.is_some_and(|message| run.stderr_tail.contains_str(message)) {
            run.allowance.memory_bytes = 0;
            run.memory_bytes.0 = run.memory_bytes.0.max(1);
        }
        Ok(run)
    }

    /// Runs it on a pipe that holds a short `input` and stays open, so that it is stopped if it waits for more.
    pub fn run_on_open_pipe(&self, input: &[u8], allowance: Allowance, host: Host) -> Result<Execution> {
        let (reader, mut writer) = io::pipe()?;
        io::Write::write_all(&mut writer, input)?;
        self.run(&|| Ok(crate::input::file_of(&reader)?), allowance, host)
    }

    /// Runs it in an empty folder, with the input in the file of that name if there is one.
    /// Returns the run, and the files that the program made.
    pub fn run_and_list_files(
        &self,
        input: File,
        name: Option<&str>,
        allowance: Allowance,
        host: Host,
    ) -> Result<(Execution, Files)> {
        let folder = temporary_folder()?;
        let io_files = IoFiles { input: name.map(str::to_owned), output: None };
        let run = self.run_once(input, Some(folder.path()), &io_files, allowance, host)?;
        host.tick()?;
        let mut files = Vec::new();
        let is_new = |entry: &fs::DirEntry| Some(&*entry.file_name()) != name.map(AsRef::as_ref);
        for entry in fs::read_dir(&folder)?.flatten().filter(is_new) {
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
    ) -> Result<Execution> {
        let mut command = self.command_in(folder);
        let input = text_mode::input_for(self.submission.language, input).context("cannot copy the input")?;
        let stdin = match folder {
            Some(folder) => io_files.provide(input, folder).context("cannot write a temporary file")?,
            None => Some(input),
        };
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
        let capture = if io_files.output.is_some() { Capture::OnlyStderr } else { Capture::Both };
        let launch = self.settings.environment.launch;
        let run = launch(command, stdin, self.sandbox.as_ref(), allowance, capture, &stop);
        let mut run = run.map_err(|error| self.cannot_run(&error))?;
        if let (Some(folder), Some(name)) = (folder, &io_files.output) {
            let written = io_files::read_output(&folder.join(name), allowance.output_bytes + 1);
            run.stdout = written.unwrap_or_default();
        }
        // An output that was cut off at the limit must stay over it.
        if cfg!(windows) && run.stdout.length <= allowance.output_bytes {
            run.stdout = text_mode::as_written(&run.stdout).context("cannot write a temporary file")?;
        }
        if let Some((_, names)) = self.source.as_deref() {
            let lines =
                run.stderr_tail.lines_with_terminator().filter(|line| !line.contains_str(DRIVER_NAME));
            run.stderr_tail = names.restore(&Vec::from_iter(lines).concat());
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
            let whole =
                std::path::absolute(path).ok().filter(|_| folder.is_some() && is_ours && path.exists());
            whole.map_or_else(|| word.clone(), OsString::from)
        };
        let words: Vec<OsString> =
            self.built.command.iter().chain(&self.submission.arguments).enumerate().map(anchored).collect();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if let Some(folder) = folder {
            command.current_dir(folder).envs(self.sandbox.as_ref().map(|_| ("TMPDIR", folder)));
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
        let path = self.submission.student.as_ref().map_or(path, |student| &student.shown_path);
        CannotRun(format!("cannot run {}: {reason}", words::path(path)))
    }
}
