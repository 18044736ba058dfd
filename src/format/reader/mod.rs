//! Drives a grammar over the lines of a stream.

mod errors;
mod fast;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use self::fast::Layouts;
use super::detect::detect;
use super::error::{Cause, Note, Place, ReadError};
use super::grammar::sizeless::Sizeless;
use super::grammar::{Event, Grammar};
use super::stars::{FIRST_BOARDS, StarReading, reading_of};
use super::text::cursor::{Cursor, Fault};
use super::text::lines::{Lines, Next};
use super::text::margin::Margin;
use super::text::symbols::{SymbolError, Symbols};
use super::write::Writer;
use super::{Format, ReadOptions};
use crate::board::Board;

/// An iterator over the boards in a stream. It buffers by itself, and ends after the first error.
///
/// ```
/// use nqueens::{Format, ReadOptions, Reader};
///
/// let options = ReadOptions::default().format(Format::Uva);
/// let mut boards = Reader::with_options("2\n.*\n..\n2\n.x\n".as_bytes(), &options)?;
/// assert_eq!(boards.next().unwrap()?.to_string(), "*.\n**\n");
///
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 5, column 2, board 2: unknown character 'x'");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    symbols: Symbols,
    margin: Margin,
    format: Format,
    allows_sizeless: bool,
    /// `None` until `auto` has decided.
    grammar: Option<Box<dyn Grammar>>,
    /// The lines that `auto` looked at, which the grammar has yet to read.
    held: VecDeque<Line>,
    line: Line,
    /// How far `line` has been read.
    offset: usize,
    /// The start of the first line, where a missing board was promised.
    opening: Option<Place>,
    board: Board,
    /// The lines on which the latest board starts and ends.
    board_line: u64,
    last_line: u64,
    boards: u64,
    layouts: Layouts,
    /// Where the fast path puts a board until it is sure of it.
    rows: Vec<u64>,
    /// The number of boards and of lines before the mark of `lines`.
    marked: (u64, u64),
    /// The first boards, if nobody has said which square is free.
    first_boards: Option<Vec<Board>>,
    notes: Vec<Note>,
    closed: bool,
    done: bool,
}

#[derive(Default)]
struct Line {
    number: u64,
    text: String,
}

/// What a reader can tell without blocking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poll {
    /// A board is ready.
    Board,
    /// It needs more input.
    Starved,
    /// The input has ended.
    End,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, detecting its format, with `*` as the free square.
    ///
    /// Grids that end with `0` may be UVa's, where `.` is free. Unless their first boards rule that out, the `0` is
    /// an error, [`Cause::MisreadSquares`]. Naming the format or the free square avoids it.
    pub fn new(source: R) -> Self {
        Self::with_options(source, &ReadOptions::default()).expect("the default symbols are valid")
    }

    /// Reads `source` as `options` say.
    pub fn with_options(source: R, options: &ReadOptions) -> Result<Self, SymbolError> {
        let symbols = Symbols::new(options.format, options.free.as_deref(), options.blocked.as_deref())?;
        Ok(Self {
            lines: Lines::new(source),
            symbols,
            margin: Margin::default(),
            format: options.format,
            allows_sizeless: options.free.is_some(),
            grammar: (options.format != Format::Auto).then(|| (options.format.description().grammar)(false)),
            held: VecDeque::new(),
            line: Line::default(),
            offset: 0,
            opening: None,
            board: Board::open(1).expect("1 is a size"),
            board_line: 0,
            last_line: 0,
            boards: 0,
            layouts: Layouts::default(),
            rows: Vec::new(),
            marked: (0, 0),
            first_boards: (*options == ReadOptions::default()).then(Vec::new),
            notes: Vec::new(),
            closed: false,
            done: false,
        })
    }

    /// The line on which the latest board starts, from 1.
    pub fn line(&self) -> u64 {
        self.board_line
    }

    /// What was skipped or is in doubt so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The one board of an input that must have exactly one.
    pub(super) fn only_board(mut self) -> Result<Board, ReadError> {
        let board = self.next().unwrap_or_else(|| Err(self.error_at_start(Cause::Empty)))?;
        let line = match (self.next().transpose()?, self.notes.last()) {
            (Some(_), _) => self.board_line,
            (None, Some(&Note::IgnoredAfterClose(line))) => line,
            (None, _) => return Ok(board),
        };
        let cause = Cause::Expected("the end of the text, after one board");
        Err(ReadError::new(cause, Place::new(line, "", 0), 2))
    }

    #[inline(always)]
    fn read_on(&mut self) -> Result<Poll, ReadError> {
        while !self.done {
            let mut cursor = Cursor::new(&self.line.text, self.offset, &self.symbols);
            if let Some(grammar) = &mut self.grammar
                && cursor.peek().is_some()
            {
                if self.closed {
                    self.notes.push(Note::IgnoredAfterClose(self.line.number));
                    break;
                }
                let event = grammar.advance(&mut cursor, &mut self.board);
                self.offset = cursor.offset;
                let event = event.map_err(|fault| self.error_in(&self.line, fault))?;
                self.closed = event == Event::Closed;
                if self.closed {
                    self.verify_squares()?;
                }
                if matches!(event, Event::Begun | Event::BareBoard) {
                    self.board_line = self.line.number;
                }
                if matches!(event, Event::Board | Event::BareBoard) {
                    self.last_line = self.line.number;
                    return Ok(Poll::Board);
                }
            } else if self.grammar.is_some()
                && let Some(line) = self.held.pop_front()
            {
                (self.line, self.offset) = (line, 0);
            } else if self.read_fast() {
                return Ok(Poll::Board);
            } else if let Some(poll) = self.read_line()? {
                return Ok(poll);
            }
        }
        Ok(Poll::End)
    }

    /// Takes in the next line. Returns what to tell the caller, if there is none.
    fn read_line(&mut self) -> Result<Option<Poll>, ReadError> {
        let (number, text) = match self.lines.next() {
            Ok(Next::Line(number, text)) => (number, text),
            Ok(Next::Starved) => return Ok(Some(Poll::Starved)),
            Ok(Next::End) if self.grammar.is_none() && !self.held.is_empty() => return self.detect(true),
            Ok(Next::End) => return self.finish().map(Some),
            Err((cause, place)) => return self.refuse(cause, place),
        };
        let text = match self.margin.content(number, text, &self.symbols, &mut self.notes) {
            Ok(Some(text)) => text,
            Ok(None) => return Ok(None),
            Err((cause, place)) => return self.refuse(cause, place),
        };
        self.opening.get_or_insert_with(|| Place::new(number, text, 0));
        if self.grammar.is_none() {
            self.held.push_back(Line { number, text: text.to_owned() });
            return self.detect(false);
        }
        text.clone_into(&mut self.line.text);
        (self.line.number, self.offset) = (number, 0);
        Ok(None)
    }

    /// Meets a line that is not even text, which matters only before the closing 0.
    fn refuse(&mut self, cause: Cause, place: Place) -> Result<Option<Poll>, ReadError> {
        if !self.closed {
            return Err(ReadError::new(cause, place, self.boards + 1));
        }
        self.notes.push(Note::IgnoredAfterClose(place.line));
        Ok(Some(Poll::End))
    }

    fn detect(&mut self, ended: bool) -> Result<Option<Poll>, ReadError> {
        let lines: Vec<Cursor> =
            self.held.iter().map(|line| Cursor::new(&line.text, 0, &self.symbols)).collect();
        let at_line = |(index, cause)| self.error_in(&self.held[index], Fault { offset: 0, cause });
        let Some(format) = detect(&lines, ended).map_err(at_line)? else { return Ok(None) };
        self.grammar = Some(match format {
            Format::Auto if !self.allows_sizeless => return Err(at_line((0, Cause::MissingSize))),
            Format::Auto => Box::new(Sizeless::new(None)),
            _ => (format.description().grammar)(true),
        });
        self.format = format;
        Ok(None)
    }

    /// Fails if the first boards leave a doubt that they were read the right way round.
    #[cold]
    fn verify_squares(&mut self) -> Result<(), ReadError> {
        match self.first_boards.take().filter(|_| self.format.has_grids()).as_deref().map(reading_of) {
            None | Some(StarReading::AsRead | StarReading::Either) => Ok(()),
            Some(StarReading::Swapped | StarReading::Unclear) => {
                let place = Place::new(self.line.number, &self.line.text, 0);
                Err(ReadError::new(Cause::MisreadSquares, place, self.boards))
            }
        }
    }

    fn finish(&mut self) -> Result<Poll, ReadError> {
        let (Some(grammar), Some(opening)) = (&mut self.grammar, &self.opening) else {
            return Err(ReadError::new(Cause::Empty, Place::new(1, "", 0), 1));
        };
        if self.closed {
            return Ok(Poll::End);
        }
        match grammar.finish(&self.board) {
            Ok(true) => {
                self.last_line = self.line.number;
                Ok(Poll::Board)
            }
            Ok(false) => {
                self.notes.extend(grammar.note());
                if self.is_sizeless() {
                    self.verify_squares()?;
                }
                Ok(Poll::End)
            }
            Err(cause @ (Cause::Empty | Cause::TooFewBoards { .. })) => {
                Err(ReadError::new(cause, opening.clone(), self.boards + 1))
            }
            Err(cause) => {
                Err(self.error_in(&self.line, Fault { offset: self.line.text.trim_end().len(), cause }))
            }
        }
    }
}

/// For the binary, which must count and print what it has before a read can block.
#[doc(hidden)]
impl<R: Read> Reader<R> {
    /// Reads on in what is buffered.
    #[inline]
    pub fn poll(&mut self) -> Result<Poll, ReadError> {
        let poll = self.read_on().map_err(|error| self.other_kind().unwrap_or(error));
        match poll {
            Ok(Poll::Board) => {
                self.boards += 1;
                if let Some(boards) = self.first_boards.as_mut().filter(|boards| boards.len() < FIRST_BOARDS)
                {
                    boards.push(self.board.clone());
                }
            }
            Ok(Poll::Starved) => {}
            Ok(Poll::End) | Err(_) => self.done = true,
        }
        poll
    }

    /// Reads from the source once.
    pub fn fill(&mut self) -> Result<(), ReadError> {
        self.lines.fill().map_err(|(cause, place)| {
            self.done = true;
            ReadError::new(cause, place, self.boards + 1)
        })
    }

    /// The board that [`Self::poll`] has just announced.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Says that the free square in the options is only a guess, which the end of the input is to verify.
    pub fn doubt_squares(&mut self) {
        self.first_boards = Some(Vec::new());
    }

    /// Whether the grids have no size line.
    pub fn is_sizeless(&self) -> bool {
        self.grammar.is_some() && matches!(self.format, Format::Auto | Format::Cses)
    }

    /// An error that concerns the whole input.
    pub fn error_at_start(&self, cause: Cause) -> ReadError {
        ReadError::new(cause, self.opening.clone().unwrap_or_else(|| Place::new(1, "", 0)), 1)
    }

    /// The format that was named or detected.
    pub fn format(&self) -> Format {
        self.format
    }

    /// A writer of files like this one, so that the program that reads this one can read them.
    pub fn writer(&self) -> Writer {
        let mut writer = Writer::new(self.format).with_closing_zero(self.closed);
        writer.squares = self.symbols.first_characters();
        if let Some(case) = self.grammar.as_ref().and_then(|grammar| grammar.case_layout()) {
            writer.layout.case = case;
        }
        writer
    }

    /// Whether a closing 0 has been read.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let filled = match self.poll() {
                Ok(Poll::Board) => return Some(Ok(self.board.clone())),
                Ok(Poll::End) => return None,
                Ok(Poll::Starved) => self.fill(),
                Err(error) => Err(error),
            };
            if let Err(error) = filled {
                return Some(Err(error));
            }
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Reader");
        fields.field("format", &self.format).field("boards", &self.boards).field("line", &self.board_line);
        fields.field("notes", &self.notes).finish_non_exhaustive()
    }
}
