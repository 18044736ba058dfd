//! `nqueens list`

mod svg;
mod text;

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use self::svg::PlacementPicture;
use self::text::Sheet;
use super::{answer, for_each_input};
use crate::board::Board;
use crate::cli::exit::Exit;
use crate::cli::flags::{Hardware, Origins, Reading, headings, values};
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::cli::progress::ProgressMeter;
use crate::engine::Engine;
use crate::format::Printer;
use crate::question::list::{Ending, List, Listed};
use crate::question::{Batch, Slot};
use crate::run::Counter;
use crate::support::words;

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Classic, Engine::Lowbit, Engine::Constrained];
/// The most boards of a run that get a note that they have no placement.
const MOST_NOTES: usize = 10;
/// An ordered listing that finds nothing for this long gets a hint.
const LONG_SILENCE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens list -n 4
  nqueens list -n 6 --output columns --first 3 --total
  nqueens list -n 64 --any-order --first 1
  nqueens list --output svg boards.in > placements.svg")]
pub struct Args {
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    reading: Reading,
    /// How to print each placement
    #[arg(long = "output", visible_alias = "style", value_name = "NAME", default_value = "stars")]
    style: ListOutput,
    /// Stop after K placements of each board
    #[arg(long, value_name = "K")]
    first: Option<u64>,
    /// End each board with the number of all its placements
    #[arg(long)]
    total: bool,
    /// List only the first of the placements that a rotation or reflection of the board maps onto each other
    #[arg(long)]
    unique: bool,
    /// Give up the lexicographic order, which is far faster on large boards
    #[arg(long)]
    any_order: bool,
    /// Give up on listing any board that takes this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    give_up_after: Option<Duration>,
    /// The search to list with; `constrained` goes with --any-order
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = values::one_of(ENGINES))]
    #[arg(help_heading = headings::ENGINES)]
    engine: Engine,
    #[command(flatten)]
    hardware: Hardware,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ListOutput {
    /// `Q`, `*` and `.` with spaces, and a line of `=`
    #[value(alias = "plain")]
    Stars,
    /// Rows of `Q` and `.`, and an empty line
    Dots,
    /// One line of columns, from 1
    Columns,
    /// One object a line
    Json,
    /// A header, and one row a placement
    Csv,
    /// One picture, of at most 24 placements unless --first is given
    Svg,
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(
        !(args.total && matches!(args.style, ListOutput::Svg | ListOutput::Csv)),
        "--total does not go with svg or csv"
    );
    let engine = match (args.engine, args.any_order) {
        (Engine::Auto, true) => Engine::Constrained,
        (Engine::Constrained, false) => {
            bail!("the constrained engine lists in an order of its own; add --any-order")
        }
        (engine, _) => engine,
    };
    let origins = args.origins.list()?;
    let options = args.reading.options()?;
    let mut list = List { engine, is_unique: args.unique, has_total: args.total, is_by_columns: false };
    let mut counter = Counter::new(&args.hardware.options()?.give_up_after(args.give_up_after))?;
    let mut out = Out::new();
    out.print(if args.style == ListOutput::Csv { "file,case,size,columns\n" } else { "" })?;
    let mut page = ListPrinter {
        args,
        out: &out,
        file: String::new(),
        names_cases: origins.len() > 1,
        sheet: None,
        picture: PlacementPicture::new(args.first),
        notes_left: if io::stderr().is_terminal() { MOST_NOTES } else { 0 },
        last_news: Instant::now(),
    };
    let exit = for_each_input(&origins, |origin| {
        page.file = origin.name();
        answer(&mut origin.input(&options)?, &out, &ProgressMeter::new(true, "boards"), |answering, input| {
            answering.ask(input, &mut counter, &mut list, &mut page)
        })
    })?;
    if args.style == ListOutput::Svg && (exit != Exit::Trouble || page.picture.tiles > 0) {
        page.picture.print(&mut Out::new())?;
    }
    Ok(exit)
}

/// The placements of all inputs.
struct ListPrinter<'a> {
    args: &'a Args,
    out: &'a Out,
    /// The name of the current input.
    file: String,
    /// There are several boards, so each gets a `Case` line.
    names_cases: bool,
    /// For the current board, unless it goes into the picture.
    sheet: Option<Sheet>,
    picture: PlacementPicture,
    notes_left: usize,
    /// When the latest placement was found.
    last_news: Instant,
}

impl Printer<Listed> for ListPrinter<'_> {
    fn waits_for_second_board(&self) -> bool {
        !self.names_cases && !matches!(self.args.style, ListOutput::Json | ListOutput::Csv)
    }

    fn begin(&mut self, batch: &Batch) {
        self.names_cases |= batch.window.len() > 1;
    }

    fn wanted(&self) -> u64 {
        let is_picture = self.args.style == ListOutput::Svg;
        if is_picture { self.picture.wanted() } else { self.args.first.unwrap_or(u64::MAX) }
    }

    fn print(&mut self, text: &mut Vec<u8>, board: Slot, part: Option<&Listed>) -> Result<()> {
        let case = board.case();
        let Some(part) = part else {
            self.end(text, None);
            return self.say(text, say::warning, format!("board {case}: gave up at the time limit"));
        };
        if part.is_first {
            self.start(text, board.board(), case);
        }
        match &self.sheet {
            Some(sheet) => {
                part.queens.chunks(board.size()).for_each(|columns| sheet.placement(text, columns))
            }
            None => self.picture.add(&part.queens),
        }
        self.watch(part);
        let Some(ending) = part.ending else { return Ok(()) };
        self.end(text, Some(ending));
        if ending.has_none && self.notes_left > 0 {
            self.notes_left -= 1;
            self.say(text, say::note, format!("board {case} has no placement"))?;
        }
        Ok(())
    }
}

impl ListPrinter<'_> {
    fn start(&mut self, text: &mut Vec<u8>, board: Board, case: u64) {
        let title = |end: &str| if self.names_cases { format!("Case {case}:{end}") } else { String::new() };
        match self.args.style {
            ListOutput::Svg => return self.picture.start(title(" "), board),
            ListOutput::Json | ListOutput::Csv => {}
            ListOutput::Stars | ListOutput::Dots | ListOutput::Columns => text.extend(title("\n").bytes()),
        }
        self.sheet = Some(Sheet::new(self.args.style, &board, &self.file, case));
    }

    /// A board that was given up on has no `ending`.
    fn end(&mut self, text: &mut Vec<u8>, ending: Option<Ending>) {
        match &self.sheet {
            Some(sheet) if self.args.total => sheet.total(text, ending.and_then(|ending| ending.total)),
            Some(_) => {}
            None => self.picture.end(ending.is_some_and(|ending| ending.has_none)),
        }
    }

    fn watch(&mut self, part: &Listed) {
        static HINT: Once = Once::new();
        if part.is_first || !part.queens.is_empty() {
            self.last_news = Instant::now();
        } else if part.ending.is_none() && !self.args.any_order && self.last_news.elapsed() > LONG_SILENCE {
            let hint = "hint: the next placement in order is hard to find; `--any-order` may be far faster";
            HINT.call_once(|| _ = io::stderr().is_terminal().then(|| say::line(hint)));
        }
    }

    /// Says a `message` about the current input, after the `text` so far.
    fn say(&self, text: &mut Vec<u8>, say: fn(String), message: String) -> Result<()> {
        self.out.write(&std::mem::take(text))?;
        say(format!("{}: {message}", words::printable(&self.file)));
        Ok(())
    }
}
