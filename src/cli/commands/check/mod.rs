//! `nqueens check`

mod each_test;
mod summary;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use nqueens::Format;
use nqueens::internal::class::{self, Class};
use nqueens::internal::grade::{Grader, Rules};
use nqueens::internal::host::Host;
use nqueens::internal::program::Settings;
use nqueens::internal::testset::{self, Test};
use nqueens::internal::{LineEnds, words};

use self::table::Table;
use super::with_host;
use crate::cli::flags::{
    ProblemName, Reading, Running, Searching, values, wildcards, without_engines_in_short_help,
};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, lang, say};
use crate::cli::{Exit, interrupt, progress};

#[derive(clap::Args)]
#[command(mut_args(without_engines_in_short_help))]
#[command(mut_arg("command", |program| program.group("graded")))]
#[command(after_help = "\
Examples:
  nqueens check tests -- a.cpp                 compile a program and run it on each input
  nqueens check tests --programs class         one table for all the programs in a folder
  nqueens check tests                          recount the inputs and compare with the answer files
  nqueens check boards.in --answers a.txt b.txt")]
pub struct Args {
    /// Tests: files, folders and zip files, with inputs such as NAME.in and answers such as NAME.out
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Grade each of these sources and executables, or of those in these folders, and print one table
    #[arg(long, value_name = "PATH", num_args = 1.., group = "graded")]
    #[arg(conflicts_with_all = ["answers", "write_missing", "save"])]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemName,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
    /// Write the first wrong board of each input into this folder, as a test of its own
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Give the program each input with these line ends [default: those that the file has]
    #[arg(long, value_name = "NAME", value_parser = values::line_ends(), requires = "graded")]
    line_ends: Option<LineEnds>,
    /// How to print the verdicts
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: Style,
    /// Grade these saved outputs for the one input, instead of a program; `-` means standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "command")]
    answers: Vec<PathBuf>,
    /// Write the answer files that are absent. None is ever overwritten
    #[arg(long, conflicts_with_all = ["command", "answers"])]
    write_missing: bool,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// A line for each file, with the details of failures
    Plain,
    /// One object a line, and a summary as the last; with --programs, one object a program
    Json,
    /// The table of --programs, for a spreadsheet
    Csv,
}

impl Args {
    fn format(&self) -> Format {
        self.problem
            .preset
            .filter(|_| self.reading.format == Format::Auto)
            .map_or(self.reading.format, |preset| preset.format)
    }

    fn settings(&self) -> Result<Settings> {
        self.running.settings(self.problem.preset, self.format())
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(args.output != Style::Csv || !args.programs.is_empty(), "--output csv goes with --programs");
    lang::choose(args.running.lang, args.output == Style::Plain);
    let tests = testset::find(&wildcards::expanded(&args.paths)?, say::remark)?;
    let rules = Rules {
        reading: args.reading.options()?.format(args.format()),
        strict: args.running.strict,
        line_ends: args.line_ends,
    };
    if !args.programs.is_empty() {
        return with_host(args.searching.quiet, "runs", |host| grade_class(args, &tests, &rules, host));
    }
    with_host(args.searching.quiet, "files", |host| each_test::run(args, &tests, &rules, host))
}

fn grade_class(args: &Args, tests: &[Test], rules: &Rules, host: Host) -> Result<Exit> {
    let entrants = &class::find(&wildcards::expanded(&args.programs)?)?;
    let settings = &args.settings()?;
    let class = Class { entrants, tests, settings, host, complain: |error| _ = say::error(error) };
    let (rows, graded) =
        interrupt::deferred(|| class.grade(&mut Grader::new(rules, &args.searching.options(None)?, host)?))?;
    progress::clear();
    let table =
        Table { entrants, rows: &rows, tests, graded: graded.iter().filter(|&&graded| graded).count() };
    Out::new().print(&match args.output {
        Style::Plain => table.text(),
        Style::Json => table.json(),
        Style::Csv => table.csv(),
    })?;
    for (entrant, row) in entrants.iter().zip(&rows) {
        if let Some(reason) = table::reason(row).filter(|_| args.output == Style::Plain) {
            say::note(words::printable(&format!("{}: {reason}", entrant.name)));
        }
        diagnosis::warn(&row.diagnosis, &entrant.name);
    }
    Ok(table.exit())
}
