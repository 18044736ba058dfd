//! One input, read board by board, with its notes and errors put into the user's terms.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::detect::{Decision, SIZES_OR_CASES, SIZES_OR_CASES_FLAGS, decide};
use super::{BadInput, Remark, Source};
use crate::board::symmetry::Position;
use crate::board::{Board, Window};
use crate::engine::Engine;
use crate::format::{Format, Note, Poll, ReadError, ReadOptions, Reader, Writer};
use crate::support::text::Text;
use crate::support::words;

/// A pipe that is silent for this long has paused.
pub(super) const SILENCE: Duration = Duration::from_millis(2);
/// Boards that trickle in without a pause are held no longer than this.
pub(super) const LONGEST_HOLD: Duration = Duration::from_millis(100);

pub struct Input {
    pub name: String,
    pub source: Source,
    decision: Decision,
    is_detected: bool,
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
    /// If the `options` name no format, this waits for the first board, and fails if the input has two readings.
    /// Notes and warnings about the input go to `say`.
    pub fn new(name: String, source: Source, options: &ReadOptions, say: fn(Remark)) -> Result<Self> {
        let decision = decide(&words::printable(&name), &source, options)?;
        decision.note.inspect(|note| say(Remark::Note(format!("{}: {note}", words::printable(&name)))));
        let mut reader = Reader::with_options(source.clone(), &decision.options)?;
        if *options == ReadOptions::default() {
            reader.doubt_squares();
        }
        let mut named_squares = options.free.iter().chain(&options.blocked).flat_map(|set| set.chars());
        Ok(Self {
            name,
            source,
            decision,
            is_detected: options.format == Format::Auto,
            reader,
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
                    if !self.has_named_attack
                        && let Some(queens) = self.reader.board().attacking_queens()
                    {
                        self.name_attack(queens);
                    }
                    self.held_since.get_or_insert_with(Instant::now);
                    return Ok(Event::Board);
                }
                Poll::End => return self.end(),
                // Someone who types the closing 0 expects that to be the end.
                Poll::Starved if self.reader.is_closed() && self.source.is_terminal() => return self.end(),
                Poll::Starved if self.has_paused() => {
                    self.held_since = None;
                    return Ok(Event::Pause);
                }
                Poll::Starved => self.reader.fill().map_err(|error| self.bad(error))?,
            }
        }
    }

    /// A format that was named is obeyed. One that was detected must hold to the end.
    #[cold]
    fn end(&self) -> Result<Event> {
        let (name, format) = (words::printable(&self.name), self.format());
        match self.reader.notes().last().filter(|_| self.is_detected) {
            Some(Note::IgnoredAfterClose(line)) => bail!(
                "{name}:{line}: the input goes on after its closing 0. Give joined files one by one, \
                 or use `--format {format}` to ignore the rest, as the judge does"
            ),
            Some(Note::LooksCounted) => {
                bail!("{name}: the boards so far may be misread: {SIZES_OR_CASES}; {SIZES_OR_CASES_FLAGS}")
            }
            _ if self.decision.needs_closing && !self.reader.is_closed() => bail!(
                "{name}: the boards so far may be misread: they have no closing 0, as the judge's files do; \
                 name the format, such as `--format {format}`"
            ),
            _ => Ok(Event::End),
        }
    }

    /// Adds to `window`, which ends with the latest board, those that follow it in the same size and layout.
    /// That is several times faster than taking them one by one.
    #[inline]
    pub(super) fn read_run(&mut self, window: &mut Window) {
        self.boards += window.push_run(|most, masks| self.reader.read_run(most, masks)) as u64;
    }

    #[cold]
    fn name_attack(&mut self, queens: [Position; 2]) {
        self.has_named_attack = true;
        let (board, attack) = (self.locate(), Text::attack(queens).en);
        (self.say)(Remark::Attack(format!("{board}: there is no placement, because {attack}")));
    }

    fn has_paused(&self) -> bool {
        let waited = |since: Instant| since.elapsed() > LONGEST_HOLD || !self.source.is_ready(SILENCE);
        self.source.length.is_none() && self.held_since.is_some_and(waited)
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

    /// The format that was named or detected, which is never `Auto`.
    pub fn format(&self) -> Format {
        self.decision.format
    }

    /// A writer of files like this one.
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

    /// Says what the reader has skipped since the last call.
    pub fn say_notes(&mut self) {
        let name = words::printable(&self.name);
        for note in &self.reader.notes()[self.notes_said..] {
            let text = format!("{name}: {}", words::printable(&note.to_string()));
            match note {
                Note::SkippedTitle(..) => (self.say)(Remark::Note(text)),
                Note::IgnoredAfterClose(_) if !self.is_detected => (self.say)(Remark::Warning(text)),
                // A lone size is a file of BOJ 9663, and the others are errors.
                Note::LoneSize | Note::LooksCounted | Note::IgnoredAfterClose(_) => {}
            }
        }
        self.notes_said = self.reader.notes().len();
    }

    /// Says the last notes.
    pub fn finish<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.say_notes();
        outcome
    }

    fn bad(&self, error: ReadError) -> anyhow::Error {
        let (name, guessed_among_digits) = (words::printable(&self.name), self.guessed_among_digits);
        BadInput { name, format: self.reader.format(), guessed_among_digits, error }.into()
    }
}
