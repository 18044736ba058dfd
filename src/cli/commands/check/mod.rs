//! `nqueens check`

mod feedback;
mod summary;
mod table;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::feedback::FeedbackFiles;
use self::summary::Summary;
use super::with_host;
use crate::cli::exit::Exit;
use crate::cli::flags::{
    Origin, Reading, Running, Searching, values, wildcards, without_engines_in_short_help,
};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, say};
use crate::cli::{interrupt, progress};
use crate::execute::{languages, starts_by_itself};
use crate::format::{Format, LineEnds};
use crate::grade::{CheckRequest, ClassRequest, Graded, Student, StudentResult, TestReport, grade_class};
use crate::problem::ProblemFlags;
use crate::support::spool::Spool;
use crate::support::text::text;
use crate::support::words;

#[derive(clap::Args)]
#[command(mut_args(without_engines_in_short_help))]
#[command(after_help = "\
Examples:
  nqueens check tests a.cpp                    compile a program and run it on each input
  nqueens check tests --programs class         one table for all the programs in a folder
  nqueens check --problem textbook --programs class
  nqueens check tests                          recount the inputs and compare with the answer files
  nqueens check boards.in --answers a.txt b.txt")]
pub struct Args {
    /// Tests: files, folders and zip files, with inputs such as NAME.in and answers such as NAME.out. A source file at the end is the program
    #[arg(value_name = "PATH", required_unless_present_any = ["problem", "expect"])]
    paths: Vec<PathBuf>,
    /// Grade each of these sources and executables, or of those in these folders and zip files, and print one table
    #[arg(long, value_name = "PATH", num_args = 1..)]
    #[arg(conflicts_with_all = ["command", "answers", "write_missing", "save"])]
    programs: Vec<PathBuf>,
    /// From each student's folder, grade only NAME.cpp or NAME/NAME.cpp, or the same in another language
    #[arg(long, value_name = "NAME", requires = "programs")]
    source_name: Option<String>,
    /// Write a text file for each student into this folder, with the score and what went wrong. Only unchanged files of an earlier grading are replaced
    #[arg(long, value_name = "DIR", requires = "programs")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
    /// The size, or the sizes, that a program for the problem `textbook` must solve
    #[arg(short = 'n', long, value_name = "A..B", value_parser = values::sizes)]
    size: Option<RangeInclusive<usize>>,
    /// Write the first wrong board of each input into this folder, as a test of its own
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Give the program each input with these line ends [default: those that the file has]
    #[arg(long, value_name = "NAME")]
    line_ends: Option<LineEnds>,
    /// How to print the verdicts
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: CheckOutput,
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
enum CheckOutput {
    /// A line for each file, with the details of failures
    Plain,
    /// One object a line, and a summary as the last; with --programs, one object a program
    Json,
    /// The table of --programs, for a spreadsheet
    Csv,
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(
        args.output != CheckOutput::Csv || !args.programs.is_empty(),
        "--output csv goes with --programs"
    );
    args.running.choose_language(args.output == CheckOutput::Plain);
    let mut paths = wildcards::expanded(&args.paths)?.into_owned();
    let mut command = args.running.command.clone();
    let (problem, format) =
        (args.reading.problem.problem, Some(args.reading.format).filter(|&format| format != Format::Auto));
    let flags = args.running.added_to(ProblemFlags {
        problem,
        format,
        sizes: args.size.clone(),
        ..ProblemFlags::default()
    })?;
    ensure!(flags.sizes.is_none() || flags.is_textbook(), "--size goes only with `--problem textbook`");
    // A shell's pattern may sweep in a source that lies among the tests, but then it names their answers too.
    let is_answer = |path: &PathBuf| path.extension().is_some_and(|own| own == "out" || own == "ans");
    if let Some((last, tests)) = paths.split_last()
        && (!tests.is_empty() || flags.is_textbook())
        && (languages::of(last).is_some() || starts_by_itself(last))
        && !tests.iter().any(|test| is_answer(test) && test.parent() == last.parent())
        && command.is_empty()
        && args.programs.is_empty()
        && args.answers.is_empty()
        && !args.write_missing
    {
        command.extend(paths.pop().map(OsString::from));
    }
    ensure!(
        args.line_ends.is_none() || !command.is_empty() || !args.programs.is_empty(),
        "--line-ends goes with a program"
    );
    let request = &CheckRequest {
        paths,
        flags,
        reading: args.reading.options()?,
        line_ends: args.line_ends,
        io_files: args.running.io_files()?,
        environment: std::env::vars_os().collect(),
        is_confined: !args.running.no_sandbox,
        counting: args.searching.options(None)?,
    };
    let read = |origin: Origin| (origin.name(), origin.open().and_then(|output| Ok(Spool::copy_of(output)?)));
    let graded = match wildcards::expanded(&args.answers)? {
        _ if !command.is_empty() => Graded::Program(command),
        outputs if outputs.is_empty() => Graded::AnswerFiles { write_missing: args.write_missing },
        outputs => Graded::Outputs(Origin::of_paths(&outputs).into_iter().map(read).collect()),
    };
    // Temporary folders are removed also after Ctrl-C.
    let exit = interrupt::deferred(|| {
        if args.programs.is_empty() { each_test(args, request, graded) } else { class(args, request) }
    })?;
    Ok(if say::said_error() { Exit::Trouble } else { exit })
}

fn each_test(args: &Args, request: &CheckRequest, graded: Graded) -> Result<Exit> {
    let mut summary = Summary::new(args.output);
    let show = &mut |report: &TestReport| summary.add(report);
    let report = with_host(args.searching.quiet, "files", |host| {
        crate::grade::check(request, graded, args.save.as_deref(), host, show)
    })?;
    summary.finish(&report)
}

fn class(args: &Args, request: &CheckRequest) -> Result<Exit> {
    let programs = wildcards::expanded(&args.programs)?.into_owned();
    let class = ClassRequest {
        programs,
        source_name: args.source_name.clone(),
        is_for_feedback: args.feedback.is_some(),
    };
    let mut feedback = None;
    let plan = &mut |students: &[Student]| {
        feedback =
            args.feedback.as_deref().map(|folder| FeedbackFiles::plan(folder, students)).transpose()?;
        Ok(())
    };
    let report = &with_host(args.searching.quiet, "runs", |host| grade_class(request, &class, host, plan))?;
    progress::clear();
    // A closed pipe costs no feedback, and a full disk no table.
    let written = feedback.map(|feedback| feedback.write(report));
    Out::new().print_interruptibly(&match args.output {
        CheckOutput::Plain => table::text(report),
        CheckOutput::Json => table::json(report),
        CheckOutput::Csv => table::csv(report),
    })?;
    for row @ StudentResult { student, diagnosis, .. } in &report.rows {
        if let Some(cause) =
            diagnosis.cause.as_ref().filter(|_| args.output == CheckOutput::Plain || row.has_no_program())
        {
            let reason = (cause.explanation.clone() + text!(".", "。")).local();
            say::note(words::printable(&format!("{}: {reason}", student.name)));
        }
        diagnosis::warn(diagnosis, &student.name);
    }
    written.transpose().map(|_| table::exit(report))
}
