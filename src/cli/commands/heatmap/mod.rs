//! `nqueens heatmap`

mod scale;
mod svg;
mod text;

use anyhow::Result;

use super::{answer, for_each_input};
use crate::board::Board;
use crate::cli::exit::Exit;
use crate::cli::flags::{Origins, Reading, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::cli::progress::ProgressMeter;
use crate::format::Printer;
use crate::question::heatmap::{Heatmap, Heatmaps};
use crate::question::{Batch, Slot};
use crate::run::CountError::GaveUp;
use crate::support::words;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens heatmap -n 8
  nqueens heatmap --output svg puzzle.in > heatmap.svg")]
pub struct Args {
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    reading: Reading,
    /// How to print the numbers
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: HeatmapOutput,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum HeatmapOutput {
    /// A table, which is shaded on a terminal
    #[default]
    Plain,
    /// One object a line
    Json,
    /// A header, and one row a square
    Csv,
    /// One picture, of at most 24 boards
    Svg,
}

pub fn run(args: &Args) -> Result<Exit> {
    let origins = args.origins.list()?;
    let options = args.reading.options()?;
    let mut counter = args.searching.counter()?;
    let progress = ProgressMeter::new(args.searching.quiet, "boards");
    let mut out = Out::new();
    let mut page = HeatmapPrinter { style: args.output, ..HeatmapPrinter::default() };
    out.print(if args.output == HeatmapOutput::Csv { text::CSV_HEADER } else { "" })?;
    let exit = for_each_input(&origins, |origin| {
        page.file = origin.name();
        answer(&mut origin.input(&options)?, &out, &progress, |answering, input| {
            answering.ask(input, &mut counter, &mut Heatmaps, &mut page)
        })
    })?;
    if args.output == HeatmapOutput::Svg && (exit == Exit::Success || !page.pictured.is_empty()) {
        out.print(&svg::picture(&page.pictured, page.printed < page.seen))?;
    }
    Ok(exit)
}

/// The heat maps of all inputs.
#[derive(Default)]
struct HeatmapPrinter {
    style: HeatmapOutput,
    /// The name of the current input.
    file: String,
    pictured: Vec<(u64, Board, Heatmap)>,
    seen: usize,
    printed: usize,
}

impl Printer<Heatmap> for HeatmapPrinter {
    fn begin(&mut self, batch: &Batch) {
        self.seen += batch.window.len();
    }

    fn wanted(&self) -> u64 {
        u64::from(self.style != HeatmapOutput::Svg || self.pictured.len() < svg::MOST_BOARDS)
    }

    fn print(&mut self, lines: &mut Vec<u8>, board: Slot, heatmap: Option<&Heatmap>) -> Result<()> {
        let (case, size) = (board.case(), board.size());
        self.printed += 1;
        let gap = if self.printed > 1 { "\n" } else { "" };
        match (self.style, heatmap) {
            (HeatmapOutput::Plain, _) => lines.extend(format!("{gap}{}", text::table(heatmap)).bytes()),
            (HeatmapOutput::Json, _) => lines.extend(text::json(&self.file, case, size, heatmap).bytes()),
            (HeatmapOutput::Csv, _) => lines.extend(text::csv(&self.file, case, size, heatmap).bytes()),
            (HeatmapOutput::Svg, Some(map)) => self.pictured.push((case, board.board(), map.clone())),
            (HeatmapOutput::Svg, None) => {
                say::warning(format_args!("{}: board {case}: {GaveUp}", words::printable(&self.file)));
            }
        }
        Ok(())
    }
}
