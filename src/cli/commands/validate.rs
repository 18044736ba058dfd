//! `nqueens validate`

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::flags::{Judge, Origin, wildcards};
use crate::cli::interrupt;
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::format::{Violation, validate};
use crate::problem::Problem;
use crate::testset::{find_in_order, is_archive};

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
    let problem = args.judge.choice().for_any_board();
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
        let source = origin.open_for_boards()?;
        let faults = validate(
            BufReader::new(source),
            problem.format,
            &problem.bounds(),
            problem.writer.line_ends,
            MOST_FAULTS + 1,
            drop,
        )
        .context(name.clone())?;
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

/// The inputs that `paths` stand for, in their order.
fn inputs(paths: &[PathBuf]) -> Result<Vec<Origin>> {
    let is_stored = |path: &Path| path != Path::new("-") && (path.is_dir() || path.is_file());
    // A file that is named alone is meant, even if its name is an answer's.
    if paths.len() <= 1 && !paths.iter().any(|path| is_stored(path) && (path.is_dir() || is_archive(path))) {
        return Ok(Origin::of_paths(paths));
    }
    let stored: Vec<PathBuf> = paths.iter().filter(|path| is_stored(path)).cloned().collect();
    let mut found = find_in_order(&stored, say::remark)?.into_iter();
    let inputs = paths.iter().flat_map(|path| match is_stored(path) {
        true => found.next().into_iter().flatten().map(Origin::Test).collect(),
        false => vec![Origin::of_path(path)],
    });
    let inputs: Vec<Origin> = inputs.collect();
    ensure!(!inputs.is_empty(), "no inputs found; they are files such as NAME.in or input0.txt");
    Ok(inputs)
}
