//! `nqueens problems`

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::print::out::Out;
use crate::problem::ALL;
use crate::problem::Preset;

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
    let table: String = [heading].into_iter().chain(ALL.iter().map(cells)).map(line).collect();
    Out::new().print(&table).map(|()| Exit::Success)
}

fn cells(preset: &Preset) -> [String; 8] {
    let unknown = || "-".to_owned();
    [
        preset.name.to_owned(),
        preset.full_title(),
        if preset.method.is_some() { "a method" } else { preset.format.name() }.to_owned(),
        format!("{}..{}", preset.sizes.start(), preset.sizes.end()),
        preset.boards.to_string(),
        format!("{} s", preset.seconds),
        preset.megabytes.map_or_else(unknown, |megabytes| format!("{megabytes} MB")),
        preset.site.cpp_standards.first().map_or_else(unknown, u8::to_string),
    ]
}
