//! `nqueens validate`

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result};
use nqueens::internal::{Violation, validate};

use super::for_each_input;
use crate::cli::Exit;
use crate::cli::flags::{Judge, Origin};
use crate::cli::print::out::Out;

const MOST_FAULTS: usize = 20;

// Kattis appends a test group's own flags to those of the validator.
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(after_help = "\
Examples:
  nqueens validate tests/*.in
  nqueens validate --format uva --size 4..12 --boards 5 1.in
  nqueens validate --format holes --kattis < 1.in")]
pub struct Args {
    /// Files of boards; none, or `-`, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
    /// Act as a Kattis input validator: read standard input, and exit 42 if it is valid and 43 if not
    #[arg(long, conflicts_with = "files")]
    kattis: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (limits, mut out) = (args.judge.limits()?, Out::new());
    let exit = for_each_input(&Origin::of_paths(&args.files), |origin| {
        let (name, source) = (origin.printable_name(), origin.open_for_boards()?);
        let faults = validate(
            BufReader::new(source),
            args.judge.format,
            &limits,
            args.judge.line_ends,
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
