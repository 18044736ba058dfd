//! Runs `stress` on a closure in place of a process, under a clock that stands still.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use crate::execute::process::{Allowance, Capture, Execution, Sandbox, Termination};
use crate::execute::{Environment, IoFiles, Times};
use crate::grade::{StressReport, StressRequest, Testing};
use crate::input::is_regular;
use crate::problem::{Problem, ProblemFlags};
use crate::run::CountOptions;
use crate::support::host::{Advance, Host};
use crate::support::spool::Spool;

pub fn host() -> Host<'static> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Host {
        say: drop,
        complain: |error| panic!("{error:#}"),
        is_interrupted: || false,
        show: &|_| (),
        now: || *START,
        advance: Advance::default(),
        step: 0.0,
        deadline: None,
        budget: None,
    }
}

/// How a simulated program ends, if not well.
pub enum Stop {
    WaitsForInput,
    Exit(i32),
}

/// What a simulated program has of the world.
pub struct Console {
    /// Its source, with any edit that is being tried.
    pub source: String,
    pub output: String,
    /// The time that it claims to have taken.
    pub seconds: f64,
    unread: String,
    is_open: bool,
}

impl Console {
    /// As `cin >> word`. Only a space or LF ends a word if it `keeps_cr`.
    pub fn word(&mut self, keeps_cr: bool) -> Result<Option<String>, Stop> {
        let is_space = |next: char| next == ' ' || next == '\n' || (next == '\r' && !keeps_cr);
        let rest = self.unread.trim_start_matches(is_space);
        let (word, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
        let word = (!word.is_empty()).then(|| word.to_owned());
        self.unread = rest.to_owned();
        if word.is_none() && self.is_open { Err(Stop::WaitsForInput) } else { Ok(word) }
    }

    /// As `cin >> number`, after whose failure nothing more is read.
    pub fn number(&mut self) -> Result<Option<usize>, Stop> {
        let number = self.word(false)?.and_then(|word| word.parse().ok());
        if number.is_none() {
            (self.unread, self.is_open) = (String::new(), false);
        }
        Ok(number)
    }

    pub fn all(&mut self) -> Result<String, Stop> {
        if self.is_open { Err(Stop::WaitsForInput) } else { Ok(std::mem::take(&mut self.unread)) }
    }

    pub fn print(&mut self, line: impl std::fmt::Display) {
        self.output += &format!("{line}\n");
    }
}

pub trait Behaviour: Fn(&mut Console) -> Result<(), Stop> + Send + Sync + 'static {}
impl<F: Fn(&mut Console) -> Result<(), Stop> + Send + Sync + 'static> Behaviour for F {}

/// A command or a source names its behaviour by its index in here.
static BEHAVIOURS: Mutex<Vec<Arc<dyn Behaviour>>> = Mutex::new(Vec::new());

fn launch(
    command: Command,
    stdin: Option<File>,
    _: Option<&Sandbox>,
    allowance: Allowance,
    _: Capture,
    _: &dyn Fn() -> bool,
) -> io::Result<Execution> {
    let mut console = Console {
        source: String::new(),
        output: String::new(),
        seconds: 0.001,
        unread: String::new(),
        is_open: false,
    };
    let mut outcome = Ok(());
    // Only the check of the syntax has no input.
    if let Some(mut stdin) = stdin {
        console.source = match command.get_args().last() {
            Some(path) => fs::read_to_string(path)?,
            None => command.get_program().to_string_lossy().into_owned(),
        };
        console.is_open = !is_regular(&stdin);
        let mut input = vec![0; if console.is_open { 99 } else { stdin.metadata()?.len() as usize }];
        let length = stdin.read(&mut input)?;
        // As the text mode of Windows reads it.
        console.unread = String::from_utf8_lossy(&input[..length]).replace("\r\r", "\r");
        let index: usize = console.source.rsplit('#').next().unwrap().parse().unwrap();
        let behaviour = Arc::clone(&BEHAVIOURS.lock().unwrap()[index]);
        outcome = behaviour(&mut console);
    }
    let too_long = allowance.time + Duration::from_millis(1);
    let (time, code) = match outcome {
        Ok(()) => (Duration::from_secs_f64(console.seconds).min(too_long), 0),
        Err(Stop::Exit(code)) => (Duration::from_millis(1), code),
        Err(Stop::WaitsForInput) => (too_long, 0),
    };
    Ok(Execution {
        ending: Termination::Code(code),
        time: Times { real: time, cpu: time, ..Times::default() },
        memory_bytes: (0, 0),
        stdout: Spool::copy_of(console.output.as_bytes())?,
        stderr_tail: Vec::new(),
        allowance,
    })
}

/// A `problem` may be empty.
pub fn flags(problem: &str, sizes: std::ops::RangeInclusive<usize>) -> ProblemFlags {
    ProblemFlags { problem: Problem::named(problem).ok(), sizes: Some(sizes), ..ProblemFlags::default() }
}

pub fn stress(flags: ProblemFlags, behaviour: impl Behaviour) -> StressReport {
    stress_source(flags, None, behaviour)
}

/// With a `source`, the program passes for one in Python.
pub fn stress_source(flags: ProblemFlags, source: Option<&str>, behaviour: impl Behaviour) -> StressReport {
    stress_on(host(), flags, source, behaviour)
}

pub fn stress_on(
    host: Host,
    flags: ProblemFlags,
    source: Option<&str>,
    behaviour: impl Behaviour,
) -> StressReport {
    with_request(flags, source, behaviour, |request| {
        crate::grade::stress(request, host, &mut |_| Ok(())).unwrap()
    })
}

pub fn with_request<T>(
    flags: ProblemFlags,
    source: Option<&str>,
    behaviour: impl Behaviour,
    work: impl FnOnce(&StressRequest) -> T,
) -> T {
    let name = {
        let mut behaviours = BEHAVIOURS.lock().unwrap();
        behaviours.push(Arc::new(behaviour));
        format!("#{}", behaviours.len() - 1)
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.py");
    source.inspect(|source| fs::write(&path, format!("{source}\n{name}")).unwrap());
    let mut environment =
        Environment::from_iter([("PYTHON".into(), std::env::current_exe().map(quoted).unwrap())]);
    environment.launch = launch;
    let request = StressRequest {
        command: vec![if source.is_some() { path.into() } else { name.into() }],
        flags,
        io_files: IoFiles::default(),
        environment,
        is_confined: false,
        counting: CountOptions::default().threads(1),
        seed: 1,
        rounds: Some(10),
        save: None,
    };
    work(&request)
}

fn quoted(path: std::path::PathBuf) -> std::ffi::OsString {
    if cfg!(windows) { path.into() } else { crate::support::quoting::quoted(path).into() }
}

impl StressReport {
    pub fn tested(&self) -> &Testing {
        self.testing.as_ref().unwrap()
    }

    pub fn verdict(&self) -> &'static str {
        self.tested().report.as_ref().map_or("AC", |report| report.label())
    }

    /// The key of the cause, or `-`.
    pub fn cause(&self) -> &'static str {
        self.tested().diagnosis.cause.as_ref().map_or("-", |cause| cause.key)
    }

    pub fn explanation(&self) -> &str {
        self.tested().diagnosis.cause.as_ref().map_or("", |cause| &cause.explanation.en)
    }
}
