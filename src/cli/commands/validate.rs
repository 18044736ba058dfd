//! `nqueens validate`

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::flags::{Judge, Origin, wildcards};
use crate::cli::interrupt;
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::format::{Violation, validate};
use crate::problem::Problem;
use crate::testset::is_archive;

const MOST_FAULTS: usize = 20;

// Kattis appends a test group's own flags to those of the validator.
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(after_help = "\
Examples:
  nqueens validate tests
  nqueens validate --format uva --size 4..12 --boards 5 1.in
  nqueens validate --format holes --kattis < 1.in")]
pub struct Args {
    /// Files of boards, and folders and zip files of tests; none, or `-`, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
    /// Act as a Kattis input validator: read standard input, and exit 42 if it is valid and 43 if not
    #[arg(long, conflicts_with = "files")]
    kattis: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = args.judge.flags().for_any_board();
    problem.writer.check_sizes(&problem.sizes())?;
    let paths = wildcards::expanded(&args.files)?;
    // An unpacked zip file is removed also after Ctrl-C.
    let work = || validate_all(args, problem, &paths);
    if paths.iter().any(|path| is_archive(path)) { interrupt::deferred(work) } else { work() }
}

fn validate_all(args: &Args, problem: Problem, paths: &[PathBuf]) -> Result<Exit> {
    let mut out = Out::new();
    let exit = for_each_input(&inputs(paths)?, |origin| {
        let name = origin.printable_name();
        let (source, line_ends) = (BufReader::new(origin.open_for_boards()?), problem.writer.line_ends);
        let faults = validate(source, problem.format, &problem.bounds(), line_ends, MOST_FAULTS + 1, drop);
        let faults = faults.context(name.clone())?;
        for Violation { place, message } in faults.iter().take(MOST_FAULTS) {
            out.push(&format!("{name}:{}:{}: {message}\n", place.line, place.column));
        }
        out.print(&match faults.len() {
            0 => format!("{name}: valid\n"),
            1..=MOST_FAULTS => String::new(),
            _ => format!("{name}: more faults follow; only the first {MOST_FAULTS} are shown\n"),
        })?;
        Ok(if faults.is_empty() { Exit::Success } else { Exit::Failure })
    })?;
    Ok(match exit {
        Exit::Success if args.kattis => Exit::KattisValid,
        Exit::Failure if args.kattis => Exit::KattisInvalid,
        exit => exit,
    })
}

/// The inputs that `paths` stand for. A file that is named alone is meant, even if its name is an answer's.
fn inputs(paths: &[PathBuf]) -> Result<Vec<Origin>> {
    let is_set = |path: &PathBuf| path.is_dir() || is_archive(path) || (paths.len() > 1 && path.is_file());
    let (stored, others): (Vec<PathBuf>, _) = paths.iter().cloned().partition(is_set);
    if stored.is_empty() {
        return Ok(Origin::of_paths(paths));
    }
    let tests = crate::testset::find(&stored, false, say::remark)?.tests.into_iter();
    let others = others.iter().map(|path| Origin::of_path(path));
    Ok(tests.map(|test| Origin::Test(test.input)).chain(others).collect())
}
