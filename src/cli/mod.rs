//! The command line: arguments, one module for each subcommand, and all printing.

mod commands;
mod exit;
mod flags;
mod interrupt;
mod print;
mod progress;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::commands::{
    check, completions, convert, count, generate, heatmap, list, merge, problems, stress, validate,
};
use crate::cli::exit::Exit;
use crate::cli::flags::mistakes;
use crate::cli::print::{out, say};

/// Counts the ways to place N queens on boards of `*` (free) and `.` (blocked).
///
/// With no subcommand it does what `count` does.
#[derive(Parser)]
#[command(name = "nqueens", bin_name = "nqueens", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Args,
}

#[derive(Parser)]
struct OnlyCount {
    #[command(flatten)]
    count: count::Args,
}

const EXAMPLES: &str = "\
Examples:
  nqueens boards.in                  count each board of a file
  nqueens -n 8                       count an open board
  nqueens stress a.cpp               find an input on which your program fails
  nqueens check tests a.cpp          grade a program on a folder of tests
  nqueens help stress                the flags and examples of one command";

#[derive(Subcommand)]
enum Command {
    /// Print how many placements each board has
    Count(count::Args),
    /// Find a small input on which your program fails, and say why
    Stress(stress::Args),
    /// Grade a program, a class, saved outputs or test data
    Check(check::Args),
    /// List the judges' problems that --problem knows
    Problems(problems::Args),
    /// Write random boards, or a whole test set
    Gen(generate::Args),
    /// Check that files have exactly a judge's layout and limits
    Validate(validate::Args),
    /// Print the placements themselves
    List(list::Args),
    /// Print, for each square, how many placements have a queen on it
    Heatmap(heatmap::Args),
    /// Rewrite boards in another format
    Convert(convert::Args),
    /// Add up the results of `count --shard`
    Merge(merge::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// Setting up the flags of every subcommand takes far longer than counting a small board, so only the needed ones are.
fn parse() -> Command {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let first = words.first().and_then(|first| first.to_str()).unwrap_or_default();
    if first != "help" && !Command::has_subcommand(first) {
        if !words.iter().any(|word| word.is_empty() || word.as_encoded_bytes()[0] == b'-') {
            let mut count = count::Args::default();
            count.origins.files = words.into_iter().map(PathBuf::from).collect();
            return Command::Count(count);
        }
        if let Ok(OnlyCount { count }) = OnlyCount::try_parse() {
            return Command::Count(count);
        }
    }
    let Cli { command, count } = Cli::parse();
    command.unwrap_or(Command::Count(count))
}

pub fn run() -> ExitCode {
    let mut grades = false;
    let outcome = mistakes::refuse::<Command>().and_then(|()| {
        let command = parse();
        grades = matches!(command, Command::Check(_) | Command::Stress(_) | Command::Validate(_));
        match command {
            Command::Count(args) => count::run(&args),
            Command::List(args) => list::run(&args),
            Command::Heatmap(args) => heatmap::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Stress(args) => stress::run(&args),
            Command::Problems(args) => problems::run(&args),
            Command::Gen(args) => generate::run(&args),
            Command::Validate(args) => validate::run(&args),
            Command::Merge(args) => merge::run(&args),
            Command::Completions(args) => completions::run(&args, Cli::command()),
        }
    });
    progress::clear();
    let exit = outcome.unwrap_or_else(|error| match error.downcast_ref::<out::WriteFailed>() {
        Some(failed) if failed.is_closed_pipe() && say::said_error() => Exit::Trouble,
        Some(failed) if failed.is_closed_pipe() && grades => Exit::OutputClosed,
        Some(failed) if failed.is_closed_pipe() => Exit::Success,
        _ => say::error(&error),
    });
    exit.into()
}
