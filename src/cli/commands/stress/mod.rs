//! `nqueens stress`

mod ending;
mod failed;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use self::ending::{Conclusion, fix_json, fix_line, not_failed};
use self::failed::Failed;
use super::{DIAGNOSING, with_host};
use crate::board::Board;
use crate::cases::Scope;
use crate::cli::exit::Exit;
use crate::cli::flags::{Judge, Running, Searching, without_engines_in_short_help};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, lang, shell};
use crate::cli::{interrupt, progress};
use crate::execute::{Program, Submission};
use crate::explain::{Diagnosis, Occasion, Subject, diagnose, fix};
use crate::format::LineEnds;
use crate::grade::{Report, Stress, StressOutcome};
use crate::problem::Problem;
use crate::support::host::Host;
use crate::verdict::Tester;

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
    with_host(args.searching.quiet, "inputs", |host| interrupt::deferred(|| args.stress(host)))
}

impl Args {
    fn command(&self) -> &[OsString] {
        if self.source.is_empty() { &self.running.command } else { &self.source }
    }

    fn stress(&self, host: Host) -> Result<Exit> {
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
            Err(error) => {
                let ending = Conclusion::of(&Report::of_failed_build(submission.name(), error)?);
                return self
                    .print(&if self.output == Style::Json {
                        format!("{}\n", ending.json)
                    } else {
                        ending.text
                    })
                    .map(|()| ending.exit);
            }
        };

        let test_run =
            |tester: &mut Tester, boards: &[Board], limit| tester.test(&program, problem, boards, limit);
        let mut outcome = Stress::run(&test_run, program.time_limit(), &scope, self.rounds, &mut tester)?;
        let subject = Subject {
            program: &program,
            problem,
            scope: scope.clone(),
            start_up: outcome.start_up,
            failure: None,
            format_in_doubt: false,
            occasion: Occasion::Stress,
        };
        let failure = outcome.failure.as_ref().map(|failure| &failure.run);
        let mut diagnosis = diagnose(&Subject { failure, ..subject.clone() }, host.busy(DIAGNOSING, 0.0))?;
        if let Some(witness) = diagnosis.witness.take() {
            // Its board shows the bug better than the smallest failing one, so the whole report is about that.
            let run = test_run(&mut tester, std::slice::from_ref(&witness.board), program.time_limit())?;
            if let Some(run) = run.filter(|run| run.culprit().is_some()) {
                outcome.replace_failure(run);
                diagnosis.witness = Some(witness);
            }
        }

        let StressOutcome { passed, skipped, failure, right_up_to, slowest, not_tried, .. } = outcome;
        let (mut ending, report) = match failure {
            Some(failure) => {
                let replay = self.replay(&failure.scope, failure.round);
                let failed = Failed::new(&subject, failure, right_up_to, &diagnosis, replay, &mut tester)?;
                (failed.ending(self.save.as_deref()), Some(failed.report))
            }
            None => (not_failed(&scope, passed, skipped, slowest, &not_tried), None),
        };
        let format = problem.format.name();
        let sizes = [scope.sizes.start(), scope.sizes.end()];
        ending.add("", json!({ "file": submission.name(), "format": format, "sizes": sizes }));
        ending.add("", json!({ "problem": self.judge.preset().map(|preset| preset.name) }));
        ending.add("", json!({ "passed": passed, "ungraded": skipped, "right_up_to_size": right_up_to }));
        ending.add("", diagnosis::json(&diagnosis));
        let failure =
            report.as_ref().and_then(|report| report.run.as_ref()).filter(|_| diagnosis.may_be_a_slip());
        self.finish(ending, &diagnosis, &Subject { failure, ..subject }, host)
    }

    /// Prints the report, and then looks for a fix. JSON is one object, and so has to wait for that.
    fn finish(
        &self,
        mut ending: Conclusion,
        diagnosis: &Diagnosis,
        subject: &Subject,
        host: Host,
    ) -> Result<Exit> {
        host.tick()?;
        if self.output == Style::Plain {
            self.print(&ending.text)?;
        }
        diagnosis::warn(diagnosis, &subject.program.submission.name());
        let fix = interrupt::skippable(|| {
            fix::find(subject, host.busy("trying small edits; Ctrl-C skips this", 0.0))
        });
        // The verdict stands, whatever goes wrong with a fix.
        let fix = fix.and_then(|fix| fix.ok()?);
        ending.add("", json!({ "fix": fix.as_ref().map(fix_json) }));
        match self.output {
            Style::Plain => _ = fix.map(|fix| self.print(&fix_line(&fix))),
            Style::Json => self.print(&format!("{}\n", ending.json))?,
        }
        Ok(ending.exit)
    }

    fn print(&self, text: &str) -> Result<()> {
        progress::clear();
        // A pipe takes this much without blocking, so Ctrl-C can wait.
        if text.len() <= 4096 {
            Out::new().print(text)
        } else {
            interrupt::undeferred(|| Out::new().print(text))
        }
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
