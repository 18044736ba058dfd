//! `nqueens stress`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use nqueens::internal::diagnosis::{Diagnosis, Subject, diagnose};
use nqueens::internal::host::Host;
use nqueens::internal::problem::Problem;
use nqueens::internal::program::{Program, Submission};
use nqueens::internal::report::{Culprit, Outcome, Report};
use nqueens::internal::stress::{self, Failure, Scope, Stress};
use nqueens::internal::tester::{Tester, Trial};
use nqueens::internal::tests::save::Saver;
use nqueens::internal::verdict::Verdict;
use nqueens::internal::{LineEnds, words};
use nqueens::{ReadOptions, Reader};
use serde_json::{Value, json};

use super::{DIAGNOSING, with_host};
use crate::cli::flags::{Judge, Running, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::report::{self, merged, painted};
use crate::cli::print::{diagnosis, progress, say, shell};
use crate::cli::{Exit, interrupt};

/// No search is slow on a board of this size.
const TRIVIAL_SIZE: usize = 5;
const COUNTING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(
    override_usage = "nqueens stress [OPTIONS] <SOURCE>\n       nqueens stress [OPTIONS] -- <PROGRAM>..."
)]
#[command(mut_arg("give_up_after", |flag| flag.help("Skip an input that we take this long to count [default: 5]")))]
#[command(after_help = "\
Examples:
  nqueens stress a.cpp
  nqueens stress a.py --format uva --size 4..10 --rounds 500
  nqueens stress --save failures -- ./solution --its-own-flag")]
pub struct Args {
    /// Your program: a .cpp, .c, .rs, .java or .py file, or an executable
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    source: Vec<OsString>,
    #[command(flatten)]
    judge: Judge,
    /// How many random inputs follow the fixed ones [default: up to 1000 quick ones]
    #[arg(long, value_name = "K")]
    rounds: Option<u32>,
    /// The same arguments give the same inputs
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Write the shrunk failure into this folder, as a test
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How to print the verdict
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: Style,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// The verdict, the failing input and its cause
    Plain,
    /// One object
    Json,
}

/// What there is to print, in both styles.
struct Ending {
    text: String,
    json: Value,
    exit: Exit,
    /// The program's name and diagnosis. Its warnings come last, where they are seen.
    warnings: Option<(String, Diagnosis)>,
}

impl Ending {
    fn of(report: &Report) -> Self {
        Self {
            text: report::text(report),
            json: report::json(report),
            exit: report::exit(report),
            warnings: None,
        }
    }

    fn add(&mut self, text: &str, json: Value) {
        self.text += text;
        self.json = merged(self.json.take(), json);
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let ending = with_host(args.searching.quiet, "inputs", |host| interrupt::deferred(|| args.stress(host)))?;
    progress::clear();
    let text = if args.output == Style::Json { format!("{}\n", ending.json) } else { ending.text };
    Out::new().print(&text)?;
    if let Some((name, diagnosis)) = &ending.warnings {
        diagnosis::warn(diagnosis, name);
    }
    Ok(ending.exit)
}

impl Args {
    fn command(&self) -> &[OsString] {
        if self.source.is_empty() { &self.running.command } else { &self.source }
    }

    fn stress(&self, host: Host) -> Result<Ending> {
        let ((sizes, most_boards), writer) = (self.judge.to_make()?, self.judge.writer());
        let problem = Problem { format: self.judge.format, writer, strict: self.running.strict };
        let scope = Scope::new(writer, sizes, most_boards, self.seed);
        let mut tester = Tester::new(self.searching.counter(Some(COUNTING_TIME))?, host);
        let settings = self.running.settings()?;
        let submission = Submission::new(self.command(), &settings.environment)?;
        let program = match Program::build_both(&submission, &settings, host) {
            Ok(program) => program,
            Err(error) => return Ok(Ending::of(&Report::of_failed_build(submission.name(), error)?)),
        };

        let stress::Outcome { passed, skipped, failure, right_up_to, start_up } =
            Stress::run(&program, problem, &scope, self.rounds, &mut tester)?;
        let trial = failure.as_ref().map(|failure| &failure.trial);
        let subject = Subject {
            program: &program,
            problem,
            scope: scope.clone(),
            start_up,
            failure: trial,
            format_in_doubt: false,
            thorough: true,
        };
        let diagnosis = diagnose(&subject, host.busy(DIAGNOSING, 1.0))?;
        let mut ending = match failure {
            Some(failure) => self.failed(&program, problem, failure, right_up_to, &diagnosis, &mut tester)?,
            None => not_failed(&scope, passed, skipped),
        };
        let (format, sizes) = (problem.format.name(), [scope.sizes.start(), scope.sizes.end()]);
        ending.add("", json!({ "file": submission.name(), "format": format, "sizes": sizes }));
        ending.add("", json!({ "passed": passed, "ungraded": skipped, "right_up_to_size": right_up_to }));
        ending.add("", diagnosis::json(&diagnosis));
        ending.warnings = Some((submission.name(), diagnosis));
        Ok(ending)
    }

    fn failed(
        &self,
        program: &Program,
        problem: Problem,
        failure: Failure,
        right_up_to: Option<usize>,
        diagnosis: &Diagnosis,
        tester: &mut Tester,
    ) -> Result<Ending> {
        let Failure { trial, round, scope } = failure;
        let (input, expected) = (trial.input.clone(), tester.expected(problem, &trial.boards)?);
        let slowness = (trial.verdict == Verdict::TimeLimit)
            .then(|| slowness(&trial, right_up_to, program.settings.time_limit));
        let mut ending = Ending::of(&report_of(trial, round, problem)?);
        ending.text.extend(slowness);
        ending.text += &diagnosis::text(diagnosis);

        let shown = String::from_utf8_lossy(&input);
        ending.add(&format!("input:\n{shown}"), json!({ "input": shown, "expected_output": null }));
        if let Some(expected) = expected.as_deref().map(String::from_utf8_lossy) {
            ending.add(&format!("expected output:\n{expected}"), json!({ "expected_output": expected }));
        }
        let (by_hand, replay) = (shell::run_by_hand(program, &shown)?, self.replay(&scope, round));
        ending.add(
            &format!("run it yourself: {by_hand}\nreplay: {replay}\n"),
            json!({ "run_it_yourself": by_hand, "replay": replay }),
        );
        let save = |folder: &PathBuf| match &expected {
            Some(expected) => Saver::new(folder).save("stress", &input, expected),
            None => bail!("the failure is not saved, because our own count of it gave up"),
        };
        match self.save.as_ref().map(save) {
            Some(Ok(path)) => ending.add(
                &format!("saved as {}\n", words::path(&path)),
                json!({ "saved": path.to_string_lossy() }),
            ),
            Some(Err(error)) => ending.exit = say::error(&error),
            None => {}
        }
        Ok(ending)
    }

    fn replay(&self, Scope { sizes, most_boards, seed, .. }: &Scope, round: u32) -> String {
        let (format, first, last) = (self.judge.format, sizes.start(), sizes.end());
        let (mut flags, command) = (self.running.for_shell(), shell::command(self.command()));
        if self.judge.line_ends != LineEnds::default() {
            flags += &format!(" --line-ends {}", self.judge.line_ends.name());
        }
        format!(
            "nqueens stress --format {format} --size {first}..{last} --boards {most_boards} \
             --seed {seed} --rounds {round}{flags} -- {command}"
        )
    }
}

fn not_failed(scope: &Scope, passed: u64, skipped: u64) -> Ending {
    let (label, exit) = if skipped == 0 { ("AC", Exit::Success) } else { ("TIMEOUT", Exit::GaveUp) };
    if skipped > 0 {
        say::warning(format_args!(
            "{} not graded, because our own count gave up",
            words::several(skipped, "input")
        ));
    }
    let (passed, first, last) = (words::several(passed, "input"), scope.sizes.start(), scope.sizes.end());
    let text = format!("{}  right on {passed}, with sizes {first}..{last}\n", painted(label, exit));
    Ending { text, json: json!({ "verdict": label }), exit, warnings: None }
}

/// The report of the failure of a random `round`, where 0 stands for an edge case.
fn report_of(Trial { boards, input, run, verdict }: Trial, round: u32, problem: Problem) -> Result<Report> {
    let mut culprit = None;
    if let Verdict::WrongAnswer(mismatch) = &verdict {
        let mut reader =
            Reader::with_options(input.as_slice(), &ReadOptions::default().format(problem.format))?;
        let board = reader.nth(mismatch.index).transpose()?;
        culprit =
            board.map(|board| Culprit { board, line: reader.line(), writer: problem.writer, saved: None });
    }
    let found = if round == 0 { "an edge case".to_owned() } else { format!("round {round}") };
    let name = format!("on {found}, shrunk to {}", words::several(boards.len(), "board"));
    let (seconds, boards) = (Some(run.time.as_secs_f64()), boards.len() as u64);
    Ok(Report { seconds, run: Some(run), boards, culprit, ..Report::new(name, Outcome::Graded(verdict)) })
}

/// The lines that go under a TLE.
fn slowness(trial: &Trial, right_up_to: Option<usize>, limit: Duration) -> String {
    let largest = trial.boards.iter().map(nqueens::Board::size).max().unwrap_or(0);
    let right = match right_up_to {
        Some(size) if size >= largest => {
            format!("it was right and in time up to size {size}, on inputs with few boards")
        }
        Some(size) => format!("it was right and in time up to size {size}"),
        None => "it was not in time even at the smallest size".to_owned(),
    };
    let boards = match trial.boards.len() {
        1 => format!("this board of size {largest}"),
        boards => format!("these {boards} boards of sizes up to {largest}"),
    };
    let advice = match largest <= TRIVIAL_SIZE && trial.boards.len() == 1 {
        true => "that is so small that it probably never ends, whatever the `--time-limit`",
        false => "if the judge allows more, say so with `--time-limit SECONDS`",
    };
    format!("    {right}\n    it took over {} s on {boards}; {advice}\n", limit.as_secs_f64())
}
