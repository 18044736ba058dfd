//! `nqueens problems`

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::print::out::Out;
use crate::problem::{PROBLEMS, Problem};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens problems
  nqueens stress --problem boj9663 a.py")]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit> {
    let heading =
        ["name", "problem", "format", "sizes", "boards", "time", "memory", "C++"].map(str::to_owned);
    let line = |[name, title, format, sizes, boards, time, memory, standard]: [String; 8]| {
        format!("{name:20}{title:23}{format:11}{sizes:6}{boards:>6}{time:>7}{memory:>9}{standard:>5}\n")
    };
    let table: String = [heading].into_iter().chain(PROBLEMS.iter().map(cells)).map(line).collect();
    Out::new().print(&table).map(|()| Exit::Success)
}

fn cells(problem: &Problem) -> [String; 8] {
    let own_format = problem.method.and(Some("a method")).or(problem.textbook.and(Some("its own")));
    let unknown = || "-".to_owned();
    [
        problem.name.to_owned(),
        problem.full_title(),
        own_format.unwrap_or(problem.format.name()).to_owned(),
        format!("{}..{}", problem.smallest, problem.largest),
        problem.boards.to_string(),
        format!("{} s", problem.limits_for(None).0.as_secs_f64()),
        problem.limits.memory_bytes.map_or_else(unknown, |bytes| format!("{} MB", bytes >> 20)),
        problem.site.cpp_standards.first().map_or_else(unknown, u8::to_string),
    ]
}
