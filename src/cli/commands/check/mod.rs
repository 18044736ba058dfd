//! `nqueens check`

mod each_test;
mod feedback;
mod summary;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::feedback::Feedback;
use self::table::Table;
use super::with_host;
use crate::cli::exit::Exit;
use crate::cli::flags::{
    ProblemName, Reading, Running, Searching, values, wildcards, without_engines_in_short_help,
};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, lang, say};
use crate::cli::{interrupt, progress};
use crate::execute::Settings;
use crate::explain::Occasion;
use crate::format::{Format, LineEnds};
use crate::grade::{Class, Grader, GradingRules, Roster};
use crate::support::host::Host;
use crate::support::words;
use crate::testset;
use crate::testset::{Scoring, Test};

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
    /// Grade each of these sources and executables, or of those in these folders and zip files, and print one table
    #[arg(long, value_name = "PATH", num_args = 1.., group = "graded")]
    #[arg(conflicts_with_all = ["answers", "write_missing", "save"])]
    programs: Vec<PathBuf>,
    /// From each student's folder, grade only NAME.cpp or NAME/NAME.cpp, or the same in another language
    #[arg(long, value_name = "NAME", requires = "programs")]
    source_name: Option<String>,
    /// Write a text file for each student into this folder, with the score and what went wrong. None is overwritten
    #[arg(long, value_name = "DIR", requires = "programs")]
    feedback: Option<PathBuf>,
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
}

/// The tests, and the rules under which programs run on them.
struct Contest {
    tests: Vec<Test>,
    settings: Settings,
    scoring: Option<Scoring>,
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(args.output != Style::Csv || !args.programs.is_empty(), "--output csv goes with --programs");
    lang::choose(args.running.lang, args.output == Style::Plain);
    let has_programs = !args.programs.is_empty() || !args.running.command.is_empty();
    let (mut tests, config) = testset::find(&wildcards::expanded(&args.paths)?, has_programs, say::remark)?;
    let mut settings = args.running.settings(args.problem.preset, args.format())?;
    args.running.follow(&config, &mut tests, &mut settings);
    let contest = &Contest { tests, settings, scoring: config.scoring };
    let rules = &GradingRules {
        reading: args.reading.options()?.format(args.format()),
        strict: args.running.strict,
        line_ends: args.line_ends,
    };
    if !args.programs.is_empty() {
        return with_host(args.searching.quiet, "runs", |host| grade_class(args, contest, rules, host));
    }
    with_host(args.searching.quiet, "files", |host| each_test::run(args, contest, rules, host))
}

fn grade_class(
    args: &Args,
    Contest { tests, settings, scoring }: &Contest,
    rules: &GradingRules,
    host: Host,
) -> Result<Exit> {
    if scoring.is_none() && testset::suggests_subtasks(tests) {
        say::note(
            "the names of the tests suggest subtasks, but each test is worth the same; a config.yaml beside them would set the points",
        );
    }
    // An unpacked zip file is removed also after Ctrl-C.
    let (entrants, feedback, (rows, graded)) = interrupt::deferred(|| -> Result<_> {
        let roster = Roster::find(&wildcards::expanded(&args.programs)?, args.source_name.as_deref())?;
        roster.notes.iter().for_each(say::note);
        let feedback =
            args.feedback.as_deref().map(|folder| Feedback::plan(folder, &roster.entrants)).transpose()?;
        let occasion = if feedback.is_some() { Occasion::Check } else { Occasion::Class };
        let class = Class {
            entrants: &roster.entrants,
            tests,
            settings,
            occasion,
            host,
            complain: |error| _ = say::error(error),
        };
        let results = class.grade(&mut Grader::new(rules, &args.searching.options(None)?, host)?)?;
        Ok((roster.entrants, feedback, results))
    })?;
    progress::clear();
    let graded = graded.iter().filter(|&&graded| graded).count();
    let scores: Vec<_> = rows.iter().map(|row| row.score(scoring.as_ref(), tests.len(), graded)).collect();
    let table = Table { entrants: &entrants, rows: &rows, scores: &scores, tests };
    // A closed pipe costs no feedback, and a full disk no table.
    let written = feedback.map(|feedback| interrupt::deferred(|| feedback.write(&table)));
    Out::new().print(&match args.output {
        Style::Plain => table.text(),
        Style::Json => table.json(),
        Style::Csv => table.csv(),
    })?;
    for (entrant, row) in entrants.iter().zip(&rows) {
        if let Some(reason) =
            table::reason(row).filter(|_| args.output == Style::Plain || row.has_no_program())
        {
            say::note(words::printable(&format!("{}: {reason}", entrant.name)));
        }
        diagnosis::warn(&row.diagnosis, &entrant.name);
    }
    written.transpose().map(|_| table.exit())
}
