//! `nqueens list`

mod svg;
mod text;
mod watch;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use nqueens::internal::input::Input;
use nqueens::internal::{Step, Symmetry, list, words};
use nqueens::{Board, CountOptions, Counter, Engine};

use self::svg::Picture;
use self::text::Sheet;
use self::watch::Watch;
use super::for_each_input;
use crate::cli::Exit;
use crate::cli::flags::{Origins, Reading, headings, values};
use crate::cli::print::out::Out;
use crate::cli::print::say;

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Classic, Engine::Lowbit, Engine::Constrained];
const USUAL_TILES: u64 = 24;
/// So many boards of a run get a note that they have no placement.
const MOST_NOTES: usize = 10;
/// A placement is printed no later than this after it is found.
const LONGEST_HOLD: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens list -n 4
  nqueens list -n 6 --style columns --first 3 --total
  nqueens list -n 64 --any-order --first 1
  nqueens list --style svg boards.in > placements.svg")]
pub struct Args {
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    reading: Reading,
    /// How to draw each placement
    #[arg(long, value_name = "NAME", default_value = "stars")]
    style: Style,
    /// Stop after so many placements of each board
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
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// `Q`, `*` and `.` with spaces, and a line of `=`
    Stars,
    /// Rows of `Q` and `.`, and an empty line
    Dots,
    /// One line of columns, from 1
    Columns,
    /// One object a line
    Json,
    /// One picture, of at most 24 placements unless --first is given
    Svg,
}

pub fn run(args: &Args) -> Result<Exit> {
    ensure!(!(args.total && args.style == Style::Svg), "--total does not go with --style svg");
    let engine = match (args.engine, args.any_order) {
        (Engine::Auto, true) => Engine::Constrained,
        (Engine::Constrained, false) => {
            bail!("the constrained engine lists in an order of its own; add --any-order")
        }
        (engine, _) => engine,
    };
    let (origins, options) = (args.origins.list()?, args.reading.options()?);
    let mut lister = Lister {
        args,
        engine,
        out: Out::new(),
        counter: Counter::default(),
        picture: Picture::default(),
        notes_left: if io::stderr().is_terminal() { MOST_NOTES } else { 0 },
        exit: Exit::Success,
    };
    let exit = for_each_input(&origins, |origin| {
        let mut input = origin.input(&options)?;
        let listed = lister.input(&mut input, origins.len() > 1);
        input.finish(listed).map(|()| lister.exit)
    })?;
    if args.style == Style::Svg && (exit != Exit::Trouble || lister.picture.tiles > 0) {
        lister.picture.print(&mut lister.out)?;
    }
    Ok(exit)
}

struct Lister<'a> {
    args: &'a Args,
    engine: Engine,
    out: Out,
    counter: Counter,
    picture: Picture,
    notes_left: usize,
    exit: Exit,
}

impl Lister<'_> {
    fn input(&mut self, input: &mut Input, several_inputs: bool) -> Result<()> {
        let Some(first) = input.next_board()?.cloned() else { return Ok(()) };
        // Only a second board tells whether the first needs a `Case` line. JSON has none, so it need not wait.
        let second = (!several_inputs && self.args.style != Style::Json)
            .then(|| input.next_board().map(Option::<&Board>::cloned));
        let several = second.as_ref().is_none_or(|second| matches!(second, Ok(Some(_))));
        self.board(input, &first, 1, several)?;
        let mut next = second.unwrap_or_else(|| input.next_board().map(Option::<&Board>::cloned))?;
        while let Some(board) = next {
            self.board(input, &board, input.boards, true)?;
            next = input.next_board()?.cloned();
        }
        Ok(())
    }

    fn board(&mut self, input: &mut Input, board: &Board, case: u64, several: bool) -> Result<()> {
        input.say_opening_notes();
        let mut watch = Watch::new(self.args.give_up_after, !self.args.any_order);
        let has_none = match self.args.style {
            Style::Svg => {
                self.draw(board, &mut watch, if several { format!("Case {case}: ") } else { String::new() })
            }
            style => {
                if several && style != Style::Json {
                    self.out.push(&format!("Case {case}:\n"));
                }
                self.print(board, &mut watch, &Sheet::new(style, board, &input.name, case))?
            }
        };
        input.meaning.zeros.see(has_none);
        let board = || format!("{}: board {case}", words::printable(&input.name));
        if watch.gave_up {
            self.exit = Exit::GaveUp;
            say::warning(format_args!("{}: gave up at the time limit", board()));
        } else if has_none && self.notes_left > 0 {
            self.notes_left -= 1;
            say::note(format_args!("{} has no placement", board()));
        }
        Ok(())
    }

    /// Returns whether the board proved to have no placement.
    fn print(&mut self, board: &Board, watch: &mut Watch, sheet: &Sheet) -> Result<bool> {
        let (most, mut found) = (self.args.first.unwrap_or(u64::MAX), 0);
        let (mut written, mut flushed) = (Ok(()), Instant::now());
        let visit = |step: Step| {
            written = match step {
                Step::Found(columns) => {
                    found += 1;
                    sheet.placement(&mut self.out.buffer, columns);
                    self.out.flush_if_full()
                }
                Step::Working if flushed.elapsed() < LONGEST_HOLD => Ok(()),
                Step::Working => {
                    flushed = Instant::now();
                    watch.look(found);
                    self.out.flush()
                }
            };
            if written.is_ok() && found < most && !watch.gave_up {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let complete = most > 0 && list_wanted(board, self.engine, self.args.unique, visit).is_continue();
        written.and_then(|()| self.out.flush())?;
        if self.args.total {
            let total = if complete { Some(found.into()) } else { self.total(board, watch)? };
            sheet.total(&mut self.out.buffer, total);
        }
        self.out.flush().map(|()| complete && found == 0)
    }

    /// The count of a board that was not listed to its end. `None` if the time runs out.
    fn total(&mut self, board: &Board, watch: &mut Watch) -> Result<Option<u128>> {
        if let Some(left) = watch.time_left() {
            self.counter = Counter::new(&CountOptions::default().give_up_after(left))?;
        }
        let count = if self.args.unique { Counter::count_unique } else { Counter::count };
        let total = if watch.gave_up { None } else { count(&mut self.counter, board).ok() };
        watch.gave_up = total.is_none();
        Ok(total)
    }

    /// Returns whether the board proved to have no placement.
    fn draw(&mut self, board: &Board, watch: &mut Watch, title: String) -> bool {
        let room = self.args.first.unwrap_or(USUAL_TILES.saturating_sub(self.picture.tiles));
        if room == 0 && self.picture.has_more {
            return false;
        }
        let mut placements = Vec::new();
        let flow = list_wanted(board, self.engine, self.args.unique, |step| {
            match step {
                Step::Found(_) if (placements.len() / board.size()) as u64 == room => {
                    return ControlFlow::Break(());
                }
                Step::Found(columns) => placements.extend_from_slice(columns),
                Step::Working => watch.look(placements.len() as u64),
            }
            if watch.gave_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let has_none = flow.is_continue() && placements.is_empty();
        self.picture.has_more |= flow.is_break() && !watch.gave_up;
        // A board with no tiles is drawn as one that has no placement.
        if room > 0 && !(watch.gave_up && placements.is_empty()) {
            self.picture.add(title, board, placements);
        }
        has_none
    }
}

/// Visits all the placements, or if they must be `unique`, the first of each class.
fn list_wanted(
    board: &Board,
    engine: Engine,
    unique: bool,
    mut visit: impl FnMut(Step) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let symmetry = unique.then(|| Symmetry::of(board));
    list(board, engine, |step| match (step, &symmetry) {
        (Step::Found(columns), Some(symmetry)) if !symmetry.is_first(columns) => ControlFlow::Continue(()),
        _ => visit(step),
    })
}
