//! `nqueens heatmap`

mod scale;
mod svg;
mod text;

use anyhow::Result;

use self::svg::HeatmapPicture;
use super::{answer, for_each_input};
use crate::cli::exit::Exit;
use crate::cli::flags::{Origins, Reading, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::cli::progress::ProgressMeter;
use crate::format::Printer;
use crate::question::Batch;
use crate::question::heatmap::{Heatmap, Heatmaps};
use crate::run::CountError;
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum HeatmapOutput {
    /// A table, which is shaded on a terminal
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
    let mut counter = args.searching.counter(None)?;
    let progress = ProgressMeter::new(args.searching.quiet, "boards");
    let mut out = Out::new();
    let mut page = HeatmapPrinter {
        style: args.output,
        file: String::new(),
        picture: HeatmapPicture::default(),
        seen: 0,
        printed: 0,
    };
    out.print(if args.output == HeatmapOutput::Csv { text::CSV_HEADER } else { "" })?;
    let exit = for_each_input(&origins, |origin| {
        page.file = origin.name();
        answer(&mut origin.input(&options)?, &out, &progress, |answering, input| {
            answering.ask(input, &mut counter, &mut Heatmaps, &mut page)
        })
    })?;
    if args.output == HeatmapOutput::Svg && (exit == Exit::Success || !page.picture.is_empty()) {
        page.picture.has_more = page.printed < page.seen;
        out.print(&page.picture.text())?;
    }
    Ok(exit)
}

/// The heat maps of all inputs.
struct HeatmapPrinter {
    style: HeatmapOutput,
    /// The name of the current input.
    file: String,
    picture: HeatmapPicture,
    seen: usize,
    printed: usize,
}

impl Printer<Heatmap> for HeatmapPrinter {
    fn begin(&mut self, batch: &Batch) {
        self.seen += batch.window.len();
    }

    fn wanted(&self) -> u64 {
        u64::from(self.style != HeatmapOutput::Svg || self.picture.has_room())
    }

    fn print(
        &mut self,
        lines: &mut Vec<u8>,
        batch: &Batch,
        index: usize,
        heatmap: Option<&Heatmap>,
    ) -> Result<()> {
        let case = batch.case(index);
        let size = batch.window.rows(index).len();
        self.printed += 1;
        let gap = if self.printed > 1 { "\n" } else { "" };
        match (self.style, heatmap) {
            (HeatmapOutput::Plain, _) => lines.extend(format!("{gap}{}", text::table(heatmap)).bytes()),
            (HeatmapOutput::Json, _) => lines.extend(text::json(&self.file, case, size, heatmap).bytes()),
            (HeatmapOutput::Csv, _) => lines.extend(text::csv(&self.file, case, size, heatmap).bytes()),
            (HeatmapOutput::Svg, Some(heatmap)) => {
                self.picture.add(case, batch.window.board(index), heatmap.clone())
            }
            (HeatmapOutput::Svg, None) => say::warning(format_args!(
                "{}: board {case}: {}",
                words::printable(&self.file),
                CountError::GaveUp
            )),
        }
        Ok(())
    }
}
