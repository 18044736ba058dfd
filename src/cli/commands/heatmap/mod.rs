//! `nqueens heatmap`

mod scale;
mod svg;
mod text;

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use nqueens::internal::input::{Advance, Input};
use nqueens::{Board, CountError, Counter, Heatmap};

use self::svg::Picture;
use super::for_each_input;
use crate::cli::Exit;
use crate::cli::flags::{Origins, Reading, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::progress::Progress;
use crate::cli::print::say;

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
    output: Style,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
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
    let (origins, options) = (args.origins.list()?, args.reading.options()?);
    let mut mapper = Mapper {
        style: args.output,
        counter: args.searching.counter(None)?,
        out: Out::new(),
        progress: Progress::new(args.searching.quiet, "boards"),
        picture: Picture::default(),
        boards: 0,
        exit: Exit::Success,
    };
    mapper.out.print(if args.output == Style::Csv { text::CSV_HEADER } else { "" })?;
    let exit = for_each_input(&origins, |origin| {
        let mut input = origin.input(&options)?;
        let mapped = mapper.input(&mut input);
        input.finish(mapped).map(|()| mapper.exit)
    })?;
    if args.output == Style::Svg && (exit == Exit::Success || !mapper.picture.is_empty()) {
        mapper.out.print(&mapper.picture.text())?;
    }
    Ok(exit)
}

struct Mapper {
    style: Style,
    counter: Counter,
    out: Out,
    progress: Progress,
    picture: Picture,
    /// Of all inputs so far.
    boards: u64,
    exit: Exit,
}

impl Mapper {
    fn input(&mut self, input: &mut Input) -> Result<()> {
        while let Some(board) = input.next_board()?.cloned() {
            input.say_opening_notes();
            if self.style == Style::Svg && !self.picture.has_room() {
                self.picture.has_more = true;
                continue;
            }
            let heatmap = self.heatmap(&board).with_context(|| input.locate())?;
            input.meaning.zeros.see(heatmap.as_ref().is_some_and(|heatmap| heatmap.count() == 0));
            self.boards += 1;
            let (file, case, size) = (&input.name, input.boards, board.size());
            let text = match (self.style, heatmap) {
                (Style::Plain, heatmap) => {
                    format!("{}{}", if self.boards > 1 { "\n" } else { "" }, text::table(heatmap.as_ref()))
                }
                (Style::Json, heatmap) => text::json(file, case, size, heatmap.as_ref()),
                (Style::Csv, heatmap) => text::csv(file, case, size, heatmap.as_ref()),
                (Style::Svg, Some(heatmap)) => {
                    self.picture.add(case, board, heatmap);
                    continue;
                }
                (Style::Svg, None) => {
                    say::warning(format_args!("{}: {}", input.locate(), CountError::GaveUp));
                    continue;
                }
            };
            self.out.print(&text)?;
        }
        Ok(())
    }

    /// `None` if the time runs out.
    fn heatmap(&mut self, board: &Board) -> Result<Option<Heatmap>> {
        self.progress.restart();
        let heatmap = self.counter.heatmap_with(board, |progress| {
            self.progress.show(Advance { share: progress.share, start: 0.0, of_all: true, done: 0 });
            ControlFlow::Continue(())
        });
        if heatmap == Err(CountError::GaveUp) {
            self.exit = Exit::GaveUp;
            return Ok(None);
        }
        Ok(Some(heatmap?))
    }
}
