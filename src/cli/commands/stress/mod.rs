//! `nqueens stress`

mod ending;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use nqueens::Board;
use nqueens::internal::LineEnds;
use nqueens::internal::diagnosis::{Diagnosis, Occasion, Subject, diagnose};
use nqueens::internal::host::Host;
use nqueens::internal::problem::Problem;
use nqueens::internal::program::{Program, Submission};
use nqueens::internal::report::Report;
use nqueens::internal::stress::{self, Failure, Scope, Stress};
use nqueens::internal::tester::Tester;
use nqueens::internal::testset::save::Saver;
use nqueens::internal::verdict::Verdict;
use serde_json::json;

use self::ending::{Ending, first_lines, not_failed, report_of, slowness};
use super::{DIAGNOSING, with_host};
use crate::cli::flags::{Judge, Running, Searching, without_engines_in_short_help};
use crate::cli::print::lang::Local;
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, lang, report, say, shell};
use crate::cli::{Exit, interrupt, progress};
use nqueens::internal::text::text;

const COUNTING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(mut_args(without_engines_in_short_help))]
#[command(
    override_usage = "nqueens stress [OPTIONS] <SOURCE>\n       nqueens stress [OPTIONS] -- <PROGRAM>..."
)]
#[command(mut_arg("give_up_after", |flag| flag.help("Skip an input that we take this long to count [default: 5]")))]
#[command(mut_arg("boards", |flag| flag.help("The most boards in one input [default: the judge's]")))]
#[command(after_help = "\
Examples:
  nqueens stress a.cpp
  nqueens stress a.java --problem leetcode52
  nqueens stress a.py --format uva --size 4..10 --rounds 500
  nqueens stress --save failures -- ./solution --its-own-flag")]
pub struct Args {
    /// Your program: a .cpp, .c, .java, .py, .js, .go, .rs or .pas file, or an executable
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    source: Vec<OsString>,
    #[command(flatten)]
    judge: Judge,
    #[command(flatten)]
    running: Running,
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
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// The verdict, the failing input and its cause
    Plain,
    /// One object
    Json,
}

pub fn run(args: &Args) -> Result<Exit> {
    lang::choose(args.running.lang, args.output == Style::Plain);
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
        let (sizes, most_boards) = self.judge.to_make()?;
        let writer = self.judge.writer();
        let problem = Problem { format: self.judge.format(), writer, strict: self.running.strict };
        let scope =
            Scope { preset: self.judge.preset(), ..Scope::new(writer, sizes, most_boards, self.seed) };
        let mut tester = Tester::new(self.searching.counter(Some(COUNTING_TIME))?, host);
        let settings = self.running.settings(self.judge.preset(), problem.format)?;
        let submission = Submission::new(self.command(), &settings.environment)?;
        let program = match Program::build_both(&submission, &settings, host) {
            Ok(program) => program,
            Err(error) => return Ok(Ending::of(&Report::of_failed_build(submission.name(), error)?)),
        };

        let test_run =
            |tester: &mut Tester, boards: &[Board], limit| tester.test(&program, problem, boards, limit);
        let stress::Outcome { passed, skipped, failure, right_up_to, start_up, slowest, not_tried } =
            Stress::run(&test_run, program.time_limit(), &scope, self.rounds, &mut tester)?;
        let run = failure.as_ref().map(|failure| &failure.run);
        let subject = Subject {
            program: &program,
            problem,
            scope: scope.clone(),
            start_up,
            failure: run,
            format_in_doubt: false,
            occasion: Occasion::Stress,
        };
        let diagnosis = diagnose(&subject, host.busy(DIAGNOSING, 1.0))?;
        let mut ending = match failure {
            Some(failure) => self.failed(&program, problem, failure, right_up_to, &diagnosis, &mut tester)?,
            None => not_failed(&scope, passed, skipped, slowest, &not_tried),
        };
        let format = problem.format.name();
        let sizes = [scope.sizes.start(), scope.sizes.end()];
        ending.add("", json!({ "file": submission.name(), "format": format, "sizes": sizes }));
        ending.add("", json!({ "problem": self.judge.preset().map(|preset| preset.name) }));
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
        let Failure { run, round, scope } = failure;
        let input = run.input.clone();
        let expected = tester.expected(problem, &run.boards)?;
        let slowness =
            (run.verdict == Verdict::TimeLimit).then(|| slowness(&run, right_up_to, program.time_limit()));
        let mut ending = Ending::of(&report_of(run, round, problem)?);
        ending.text.extend(slowness.map(|lines| report::indented(&lines)));
        ending.text += &diagnosis::cause(diagnosis);

        let shown = String::from_utf8_lossy(&input);
        let is_long = shell::is_long(program, &shown);
        let abridged = |text: &str| if is_long { first_lines(text, 10) } else { text.to_owned() };
        ending.add(
            &(text!("input:\n", "输入：\n").local() + &abridged(&shown)),
            json!({ "input": shown, "expected_output": null }),
        );
        if let Some(expected) = expected.as_deref().map(String::from_utf8_lossy) {
            ending.add(
                &(text!("expected output:\n", "正确输出：\n").local() + &abridged(&expected)),
                json!({ "expected_output": expected }),
            );
        }
        let by_hand = shell::run_by_hand(program, &shown)?;
        let replay = self.replay(&scope, round);
        ending.add(
            &text!("run it yourself: {by_hand}\nreplay: {replay}\n", "自己运行：{by_hand}\n重现：{replay}\n")
                .local(),
            json!({ "run_it_yourself": by_hand, "replay": replay }),
        );
        let save = |folder: &PathBuf| match &expected {
            Some(expected) => Saver::new(folder).save("stress", &input, expected),
            None => bail!("the failure is not saved, because our own count of it gave up"),
        };
        match self.save.as_ref().map(save) {
            Some(Ok(path)) => ending
                .add(&(report::saved_as(&path).local() + "\n"), json!({ "saved": path.to_string_lossy() })),
            Some(Err(error)) => ending.exit = say::error(&error),
            None => {}
        }
        Ok(ending)
    }

    fn replay(&self, Scope { sizes, most_boards, seed, .. }: &Scope, round: u32) -> String {
        let format = self.judge.format();
        let first = sizes.start();
        let last = sizes.end();
        let mut flags = self.running.for_shell();
        let problem =
            self.judge.preset().map(|preset| format!(" --problem {}", preset.name)).unwrap_or_default();
        let command = shell::command(self.command());
        if self.judge.line_ends != LineEnds::default() {
            flags += &format!(" --line-ends {}", self.judge.line_ends.name());
        }
        shell::line(format!(
            "{} stress{problem} --format {format} --size {first}..{last} --boards {most_boards} \
             --seed {seed} --rounds {round}{flags} -- {command}",
            shell::own_command()
        ))
    }
}
