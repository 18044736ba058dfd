//! `nqueens check`

mod cases;
mod grader;
mod saved;
mod suspect;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use nqueens::internal::words;
use serde_json::json;

use self::cases::Case;
use self::grader::Grader;
use super::carry_on;
use crate::cli::flags::{Program, Reading, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::progress;
use crate::cli::print::report::{Outcome, Report, painted};
use crate::cli::{Exit, save};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens check tests                          recount the inputs and compare with the answer files
  nqueens check tests -- ./solution            run a program on each input
  nqueens check boards.in --answers a.txt b.txt")]
pub struct Args {
    /// Inputs, and folders to search for NAME.in. The answers are NAME.out or NAME.ans
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Grade these saved outputs for the one input, instead of a program; `-` means standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "command")]
    answers: Vec<PathBuf>,
    /// Write the answer files that are absent. None is ever overwritten
    #[arg(long, conflicts_with_all = ["command", "answers"])]
    write_missing: bool,
    /// Write the first wrong board of each input into this folder, as a test of its own
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How to print the verdicts
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: Style,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// A line for each file, with the details of failures
    Plain,
    /// One object a line, and a summary as the last
    Json,
}

pub fn run(args: &Args) -> Result<Exit> {
    let cases = cases::find(&args.paths)?;
    let mut grader = Grader::new(args, cases.len())?;
    let mut summary = Summary { style: args.output, out: Out::new(), exits: Vec::new(), slowest: None };
    if !args.answers.is_empty() {
        let [case] = &cases[..] else {
            bail!("--answers grades outputs for one input, and there are {}", cases.len())
        };
        let survey = grader.survey(&case.input, true)?;
        for path in &args.answers {
            summary.add(&or_trouble(path, grader.saved_output(case, &survey, path))?)?;
        }
    } else if args.write_missing {
        write_missing(&cases, &mut grader, &mut summary)?;
    } else {
        let running = !args.program.command.is_empty();
        ensure!(
            running || cases.iter().any(|case| case.answer.is_some()),
            "no cases found: no input has a NAME.out or NAME.ans. \
             `--write-missing` writes them, and `-- PROGRAM` needs none"
        );
        for case in &cases {
            let report = if running {
                grader.run_program(case)
            } else {
                grader.recount(case).map(|(report, _)| report)
            };
            summary.add(&or_trouble(&case.input, report)?)?;
            grader.done += 1;
        }
    }
    summary.finish().map(|exit| exit.max(grader.exit))
}

/// Writes only after every input has been seen, because any of them may cast doubt on the format.
fn write_missing(cases: &[Case], grader: &mut Grader, summary: &mut Summary) -> Result<()> {
    let mut reports = Vec::new();
    for case in cases {
        let mut missing = None;
        let report = grader.recount(case).map(|(report, answer)| {
            missing = answer;
            report
        });
        reports.push((or_trouble(&case.input, report)?, missing));
        grader.done += 1;
    }
    for (case, (report, missing)) in cases.iter().zip(reports) {
        let Some(answer) = missing else {
            summary.add(&report)?;
            continue;
        };
        let path = case.input.with_extension("out");
        let written = match grader.doubted {
            true => {
                Err(anyhow::anyhow!("{} is not written: name the format with --format first", path.display()))
            }
            false => save::new_files(&mut [(&path, &mut answer.as_slice())]),
        };
        summary.add(&or_trouble(
            &case.input,
            written.map(|()| Report { outcome: Outcome::Written(path), ..report }),
        )?)?;
    }
    Ok(())
}

fn or_trouble(path: &std::path::Path, report: Result<Report>) -> Result<Report> {
    report.or_else(|error| {
        let outcome = Outcome::Trouble(format!("{error:#}"));
        carry_on(error).map(|_| Report::new(path.display().to_string(), outcome))
    })
}

struct Summary {
    style: Style,
    out: Out,
    exits: Vec<Exit>,
    slowest: Option<(f64, String)>,
}

impl Summary {
    fn add(&mut self, report: &Report) -> Result<()> {
        self.exits.push(report.exit());
        if let Some(seconds) =
            report.seconds.filter(|&seconds| self.slowest.as_ref().is_none_or(|slowest| seconds > slowest.0))
        {
            self.slowest = Some((seconds, report.name.clone()));
        }
        self.out.print(&if self.style == Style::Json {
            format!("{}\n", report.json())
        } else {
            report.text()
        })
    }

    fn finish(mut self) -> Result<Exit> {
        progress::clear();
        let worst = self.exits.iter().copied().max().unwrap_or(Exit::Success);
        let tally = |wanted: Exit| self.exits.iter().filter(|&&exit| exit == wanted).count();
        let (passed, failed, ungraded) =
            (tally(Exit::Success), tally(Exit::Failure), tally(Exit::Trouble) + tally(Exit::GaveUp));
        let line = if self.style == Style::Json {
            let slowest = self.slowest.map(|(seconds, file)| json!({ "file": file, "seconds": seconds }));
            let summary =
                json!({ "passed": passed, "failed": failed, "ungraded": ungraded, "slowest": slowest });
            json!({ "summary": summary }).to_string()
        } else {
            let ungraded = if ungraded > 0 { format!(", {ungraded} not graded") } else { String::new() };
            let slowest = self
                .slowest
                .map(|(seconds, file)| format!("; slowest: {} ({seconds:.3} s)", words::printable(&file)));
            painted(&format!("{passed} passed, {failed} failed{ungraded}"), worst)
                + &slowest.unwrap_or_default()
        };
        self.out.print(&(line + "\n")).map(|()| worst)
    }
}
