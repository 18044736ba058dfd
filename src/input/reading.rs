//! One input, read board by board, with its notes and errors put into the user's terms.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::stars::StarCheck;
use super::{BadInput, Remark, Source};
use crate::board::symmetry::Position;
use crate::board::{Board, Window};
use crate::engine::Engine;
use crate::format::{Format, Note, Poll, ReadError, ReadOptions, Reader, Writer};
use crate::support::words;

/// A pipe that is silent for this long has paused.
const SILENCE: Duration = Duration::from_millis(2);
/// Boards that trickle in without a pause are held no longer than this.
const LONGEST_HOLD: Duration = Duration::from_millis(100);

pub struct Input {
    pub name: String,
    pub stars: StarCheck,
    reader: Reader<Source>,
    /// How many boards have been read.
    pub boards: u64,
    /// Their sizes, as one bit each from bit 1 on.
    pub sizes: u128,
    /// When the oldest board arrived that the caller may still hold.
    held_since: Option<Instant>,
    say: fn(Remark),
    notes_said: usize,
    has_named_attack: bool,
    guessed_among_digits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Board,
    /// The next call may block, so this is the time to deal with the boards so far.
    Pause,
    End,
}

impl Input {
    /// Notes, warnings and hints about the input go to `say`.
    pub fn new(name: String, source: Source, options: &ReadOptions, say: fn(Remark)) -> Result<Self> {
        let mut named_squares = options.free.iter().chain(&options.blocked).flat_map(|set| set.chars());
        Ok(Self {
            name,
            stars: StarCheck::new(options),
            reader: Reader::with_options(source, options)?,
            boards: 0,
            sizes: 0,
            held_since: None,
            say,
            notes_said: 0,
            has_named_attack: false,
            guessed_among_digits: options.format == Format::Auto && named_squares.any(char::is_numeric),
        })
    }

    #[inline(always)]
    pub fn next_event(&mut self) -> Result<Event> {
        loop {
            match self.reader.poll().map_err(|error| self.bad(error))? {
                Poll::Board => {
                    self.boards += 1;
                    self.sizes |= 1 << self.reader.board().size();
                    self.stars.see_board(self.reader.board());
                    if !self.has_named_attack
                        && let Some(queens) = self.reader.board().attacking_queens()
                    {
                        self.name_attack(queens);
                    }
                    self.held_since.get_or_insert_with(Instant::now);
                    return Ok(Event::Board);
                }
                Poll::End => return Ok(Event::End),
                // Someone who types the closing 0 expects that to be the end.
                Poll::Starved if self.reader.is_closed() && self.source().is_terminal() => {
                    return Ok(Event::End);
                }
                Poll::Starved if self.has_paused() => {
                    self.held_since = None;
                    return Ok(Event::Pause);
                }
                Poll::Starved => self.reader.fill().map_err(|error| self.bad(error))?,
            }
        }
    }

    /// Adds to `window`, which ends with the latest board, those that follow it in the same size and layout.
    /// That is several times faster than taking them one by one.
    #[inline]
    pub(super) fn read_run(&mut self, window: &mut Window) {
        if !self.stars.wants_boards() {
            self.boards += window.push_run(|most, masks| self.reader.read_run(most, masks)) as u64;
        }
    }

    #[cold]
    fn name_attack(&mut self, queens: [Position; 2]) {
        self.has_named_attack = true;
        (self.say)(Remark::Attack(format!(
            "{}: there is no placement, because {}",
            self.locate(),
            words::attack(queens)
        )));
    }

    fn has_paused(&self) -> bool {
        let waited = |since: Instant| since.elapsed() > LONGEST_HOLD || !self.source().is_ready(SILENCE);
        self.source().length.is_none() && self.held_since.is_some_and(waited)
    }

    /// The next board, however long that takes.
    pub fn next_board(&mut self) -> Result<Option<&Board>> {
        loop {
            match self.next_event()? {
                Event::Board => return Ok(Some(self.board())),
                Event::Pause => {}
                Event::End => return Ok(None),
            }
        }
    }

    #[inline]
    pub fn board(&self) -> &Board {
        self.reader.board()
    }

    /// The line on which the latest board starts.
    pub fn line(&self) -> u64 {
        self.reader.line()
    }

    /// The line on which the latest board ends.
    pub fn last_line(&self) -> u64 {
        self.reader.last_line()
    }

    pub fn source(&self) -> &Source {
        self.reader.source()
    }

    pub fn writer(&self) -> Writer {
        self.reader.writer()
    }

    /// Checks that `engine` takes the latest board.
    #[inline]
    pub(crate) fn admit(&self, engine: Engine) -> Result<()> {
        engine.admit(self.board()).with_context(|| self.locate())
    }

    /// Names the latest board in a message.
    pub fn locate(&self) -> String {
        format!("{}:{}: board {}", words::printable(&self.name), self.line(), self.boards)
    }

    /// The hint that `*` may not mean what it was taken to mean, now that the input has ended.
    pub fn doubt(&self) -> Option<String> {
        self.stars.doubt(self.reader.format(), self.reader.is_closed())
    }

    /// Whether the first size may really be the number of cases.
    pub fn looks_counted(&self) -> bool {
        self.reader.notes().contains(&Note::LooksCounted)
    }

    /// Says what is new among the notes that belong before the counts.
    pub fn say_opening_notes(&mut self) {
        self.say_notes(|note| !matches!(note, Note::IgnoredAfterClose(_)));
    }

    fn say_notes(&mut self, is_due: fn(&Note) -> bool) {
        let name = words::printable(&self.name);
        for note in self.reader.notes()[self.notes_said..].iter().take_while(|note| is_due(note)) {
            self.notes_said += 1;
            (self.say)(match note {
                Note::IgnoredAfterClose(_) => Remark::Warning(format!("{name}: {note}")),
                // Only a file can have lost its grid.
                Note::LoneSize if self.reader.source().length.is_none() => continue,
                Note::LoneSize => {
                    Remark::Note(format!("{name}: {note}; `--format sizes` says that this is meant"))
                }
                Note::LooksCounted => Remark::Note(format!("{name}: {note}; `--format counted` skips it")),
                Note::SkippedTitle(..) => {
                    Remark::Note(format!("{name}: {}", words::printable(&note.to_string())))
                }
            });
        }
    }

    /// Gives a hint if the `answers` to this input suggest another format than ours. Returns whether they do.
    pub fn doubt_answers(&self, answers: &[u8]) -> bool {
        let hint = self.stars.doubt_answers(answers);
        hint.inspect(|hint| self.hint(hint)).is_some()
    }

    fn hint(&self, hint: &str) {
        (self.say)(Remark::Hint(format!("{}: {hint}", words::printable(&self.name))));
    }

    /// Says the last notes, and the hint about the meaning of `*` if the input was read to its end.
    pub fn finish<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.say_notes(|_| true);
        if let (Ok(_), Some(doubt)) = (&outcome, self.doubt()) {
            self.hint(&doubt);
        }
        outcome
    }

    fn bad(&self, error: ReadError) -> anyhow::Error {
        let name = words::printable(&self.name);
        let format = self.reader.format();
        BadInput { name, format, guessed_among_digits: self.guessed_among_digits, error }.into()
    }
}
