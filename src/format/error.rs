//! What the reader has to say: errors, notes, and where they apply.

use std::{fmt, io};

use super::Format;

/// How many characters of a long line are kept on each side of a place.
const CONTEXT: usize = 70;

/// A position in the input, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: usize,
    /// The text just before the position.
    pub before: String,
    /// The text from the position on.
    pub after: String,
}

impl Place {
    /// The place at byte `offset` of a line.
    pub(super) fn new(line: u64, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let skipped = before.chars().count();
        Self {
            line,
            column: skipped + 1,
            before: before.chars().skip(skipped.saturating_sub(CONTEXT)).collect(),
            after: after.chars().take(CONTEXT).collect(),
        }
    }
}

/// Why the input could not be read, and where.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

/// Boxed, so that the reader's results stay small.
#[derive(Debug)]
struct Details {
    cause: Cause,
    place: Place,
    board: u64,
}

impl ReadError {
    pub(super) fn new(cause: Cause, place: Place, board: u64) -> Self {
        Self(Box::new(Details { cause, place, board }))
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.place().line
    }

    /// The character in the line, from 1.
    pub fn column(&self) -> usize {
        self.place().column
    }

    /// The number of the board, from 1.
    pub fn board(&self) -> u64 {
        self.0.board
    }

    #[doc(hidden)]
    pub fn place(&self) -> &Place {
        &self.0.place
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, place: Place { line, column, .. }, board } = &*self.0;
        write!(formatter, "line {line}, column {column}, board {board}: {cause}")
    }
}

impl std::error::Error for ReadError {
    /// The [`io::Error`], if reading failed.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Cause::Io(error) = self.cause() { Some(error) } else { None }
    }
}

/// The kinds of bad input. Each one's message says what it means.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the input holds no board")]
    Empty,
    #[error("a NUL byte: this is binary data, or UTF-16 without a byte order mark")]
    Binary,
    #[error("bytes that are not UTF-8: this is binary data, or text in another encoding")]
    Encoding,
    #[error("the line is longer than the limit of 16 MiB")]
    LongLine,
    #[error("text follows the Ctrl-Z that ended the input")]
    AfterControlZ,
    #[error("unknown character {0:?}")]
    UnknownCharacter(char),
    #[error("row {row} is too short: it has {found} of {size} squares")]
    ShortRow { row: usize, found: usize, size: usize },
    #[error("row {row} is too long: it has {found} squares, and the size is {size}")]
    LongRow { row: usize, found: usize, size: usize },
    #[error("too few rows: the board has {found} of {size}")]
    TooFewRows { found: usize, size: usize },
    #[error("too many rows: the size is {size}")]
    TooManyRows { size: usize },
    #[error("a negative number")]
    Negative,
    #[error("a number with a leading zero")]
    LeadingZero,
    #[error("a number that is far too long")]
    LongNumber,
    #[error("the size must be from 1 to 64, not {0}")]
    Size(u64),
    #[error("too few boards: the first line promises {promised}, and there are {found}")]
    TooFewBoards { promised: u64, found: u64 },
    #[error("too many boards: the first line promises {promised}")]
    TooManyBoards { promised: u64 },
    #[error("a grid with no size line")]
    MissingSize,
    #[error("a lone square among larger grids, with no size line to say that it is a board")]
    LoneSquare,
    #[error("a grid of digits")]
    DigitGrid,
    #[error("a grid in a list of bare sizes")]
    GridAmongSizes,
    #[error("a pair of numbers, where one size was expected")]
    Pair,
    #[error("several numbers on a line, where one size was expected")]
    SeveralSizes,
    #[error("the square ({row}, {column}) is outside a board of {size}, counting from {first}")]
    Outside { row: u64, column: u64, size: usize, first: u64 },
    #[error("too few holes: the board has {found} of {promised}")]
    TooFewHoles { promised: u64, found: u64 },
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("this is not a format that can be read: it looks like {0}")]
    OtherKind(&'static str),
    #[error("a board of {size} has no diagonal [{diagonal}, {direction}]: the first number is below {}, and the second is 0 or 1", 2 * size - 1)]
    NoSuchDiagonal { diagonal: u64, direction: u64, size: usize },
    #[error("`numdiags` is {promised}, but the list has {found}")]
    DiagonalCount { promised: u64, found: u64 },
    #[error("too few queens: the board has {found} of {promised}")]
    TooFewQueens { promised: u64, found: u64 },
    #[error("a board of {size} needs {size} columns on one line, and there are {found}")]
    ColumnCount { found: usize, size: usize },
    #[error("these numbers look like placed queens, whose format must be named")]
    PlacedQueens(Format),
    #[error("these grids do not show whether `*` or `.` is the free square")]
    UnclearSquares,
    #[error("the boards so far may be misread: by now, the other of `*` and `.` may be the free square")]
    MisreadSquares,
}

/// Something the reader accepted that its user should hear about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A title was skipped: the line on which it starts, and the text of each of its lines.
    SkippedTitle(u64, Vec<String>),
    /// This line and the rest were ignored, because a closing 0 came before them.
    IgnoredAfterClose(u64),
    /// The input is a single size, which may have lost its grid.
    LoneSize,
    /// The input was read as sizes, but the first is also the number of the others.
    LooksCounted,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SkippedTitle(line, texts) => {
                write!(formatter, "skipped the title on line {line}: `{}`", texts.join("`, `"))
            }
            Self::IgnoredAfterClose(line) => {
                write!(formatter, "line {line} and the rest are ignored, because they follow the closing 0")
            }
            Self::LoneSize => formatter.write_str("a size with no grid, read as an open board"),
            Self::LooksCounted => {
                formatter.write_str("the first number was read as a size, but it may be the number of cases")
            }
        }
    }
}
