//! Boards to text, in exactly the layout that each judge uses.

use std::ops::RangeInclusive;

use super::Format;
use crate::board::{Board, Square};

/// What a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has only open boards.
    #[error("the {0} format cannot hold a blocked square")]
    Blocked(Format),
    /// The format has no way to show a queen.
    #[error("the {0} format cannot hold a placed queen")]
    Queen(Format),
    /// The format has boards of one size only.
    #[error("the {format} format holds only boards of {only}, not of {size}")]
    #[non_exhaustive]
    Size {
        /// The format.
        format: Format,
        /// The size that it holds.
        only: usize,
        /// The size of the board.
        size: usize,
    },
    /// A file in the format has at least one board.
    #[error("the {0} format cannot hold a file with no boards")]
    NoBoards(Format),
    /// Each board of the format has exactly one placed queen.
    #[error("the {0} format needs exactly one placed queen on each board")]
    NotOneQueen(Format),
    /// The format has room for one queen in each row.
    #[error("the {0} format cannot hold two queens in one row")]
    QueensInOneRow(Format),
}

impl Format {
    /// The text of a file with these `boards`, exactly as the judge lays it out. `Auto` is written as `Luogu`.
    ///
    /// The judge's limits on the size and the number of boards are not checked.
    ///
    /// ```
    /// use nqueens::{Board, Format, WriteError};
    ///
    /// let boards = [Board::from_rows(&[0b01, 0b11])?];
    /// assert_eq!(Format::Uva.write(&boards)?, "2\n.*\n..\n0\n");
    /// assert_eq!(Format::Holes.write(&boards)?, "2 1\n0 1\n0 0\n");
    /// assert_eq!(Format::Sizes.write(&boards), Err(WriteError::Blocked(Format::Sizes)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<'a>(self, boards: impl IntoIterator<Item = &'a Board>) -> Result<String, WriteError> {
        Writer::new(self).file(boards)
    }
}

/// The two ways in which test files end their lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum LineEnds {
    #[default]
    Lf,
    Crlf,
}

impl LineEnds {
    pub fn text(self) -> &'static str {
        match self {
            Self::Lf => "\n",
            Self::Crlf => "\r\n",
        }
    }
}

/// How a format lays out a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// Whether the first line is the number of cases.
    pub opens_with_count: bool,
    pub case: CaseLayout,
    pub closing: Closing,
}

impl Layout {
    /// Cases with nothing before or after them.
    pub const fn of(case: CaseLayout) -> Self {
        Self { opens_with_count: false, case, closing: Closing::Never }
    }
}

/// How one board is written, and what that can show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseLayout {
    /// Appends a board that the layout holds, given the characters of a free and of a blocked square.
    pub write: fn(&Board, [char; 2], &mut String),
    pub holds_blocked: bool,
    pub holds_queens: bool,
    pub given: Given,
    pub only_size: Option<usize>,
}

/// The queens that the boards of a judge start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Nothing,
    OneQueen,
    /// Enough of them to leave exactly one placement.
    OneCompletion,
    /// At most one in each row.
    SomeRows,
    /// The same, with at least one row left open.
    NotEveryRow,
}

/// What follows the last case.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Closing {
    /// Nothing, so a file cannot be without boards.
    Never,
    Always(&'static str),
    /// A `0` that readers do not insist on. This says whether the judge's own files have it.
    OptionalZero {
        usual: bool,
    },
}

impl CaseLayout {
    pub const GRID: Self = Self {
        write: write_grid,
        holds_blocked: true,
        holds_queens: true,
        given: Given::Nothing,
        only_size: None,
    };
    pub const SIZE_AND_GRID: Self = Self {
        write: |board, squares, text| {
            write_size(board, squares, text);
            write_grid(board, squares, text);
        },
        ..Self::GRID
    };
    pub const BARE_SIZE: Self =
        Self { write: write_size, holds_blocked: false, holds_queens: false, ..Self::GRID };

    /// Numbers that name the blocked squares.
    pub const fn of_blocked(write: fn(&Board, [char; 2], &mut String)) -> Self {
        Self { write, holds_queens: false, ..Self::GRID }
    }

    /// Numbers that name the placed queens.
    pub const fn of_queens(write: fn(&Board, [char; 2], &mut String), given: Given) -> Self {
        Self { write, holds_blocked: false, given, ..Self::GRID }
    }

    fn check_size(self, format: Format, size: usize) -> Result<(), WriteError> {
        self.only_size
            .filter(|&only| only != size)
            .map_or(Ok(()), |only| Err(WriteError::Size { format, only, size }))
    }

    fn check(self, format: Format, board: &Board) -> Result<(), WriteError> {
        self.check_size(format, board.size())?;
        if !self.holds_queens && board.queens().next().is_some() {
            return Err(WriteError::Queen(format));
        }
        if !self.holds_blocked && board.blocked().next().is_some() {
            return Err(WriteError::Blocked(format));
        }
        let shares_a_row = || board.queens().zip(board.queens().skip(1)).any(|(one, next)| one.0 == next.0);
        match self.given {
            Given::OneQueen if board.queens().count() != 1 => Err(WriteError::NotOneQueen(format)),
            Given::SomeRows | Given::NotEveryRow if shares_a_row() => Err(WriteError::QueensInOneRow(format)),
            _ => Ok(()),
        }
    }
}

fn write_size(board: &Board, _: [char; 2], text: &mut String) {
    *text += &format!("{}\n", board.size());
}

fn write_grid(board: &Board, [free, blocked]: [char; 2], text: &mut String) {
    for (_, column, square) in board.squares() {
        text.push(match square {
            Square::Free => free,
            Square::Blocked => blocked,
            Square::Queen => 'Q',
        });
        if column + 1 == board.size() {
            text.push('\n');
        }
    }
}

/// Writes one file: the opening, each board, and the closing.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    pub format: Format,
    /// The characters of a free and of a blocked square.
    pub squares: [char; 2],
    pub line_ends: LineEnds,
    pub(super) layout: Layout,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        let layout = format.description().layout;
        Self { format, squares: format.squares(), line_ends: LineEnds::Lf, layout }
    }

    /// Writes the closing 0 or leaves it out, where the format allows both.
    pub fn with_closing_zero(mut self, wanted: bool) -> Self {
        if let Closing::OptionalZero { usual } = &mut self.layout.closing {
            *usual = wanted;
        }
        self
    }

    /// For a judge that never gives a board all its queens.
    pub fn without_full_boards(mut self) -> Self {
        if self.given() == Given::SomeRows {
            self.layout.case.given = Given::NotEveryRow;
        }
        self
    }

    /// For a program that has its `size` built in. Its input is empty, or picks the first entry of a menu.
    pub fn for_fixed_size(mut self, size: usize, has_menu: bool) -> Self {
        self.layout.case.only_size = Some(size);
        self.layout.case.write = if has_menu { |_, _, text| text.push_str("1\n") } else { |_, _, _| () };
        self
    }

    /// The whole file at once.
    pub fn file<'a>(self, boards: impl IntoIterator<Item = &'a Board>) -> Result<String, WriteError> {
        let mut cases = String::new();
        let mut count = 0;
        for board in boards {
            self.board(board, &mut cases)?;
            count += 1;
        }
        Ok(self.opening(count) + &cases + &self.closing(count)?)
    }

    pub fn holds_blocked_squares(self) -> bool {
        self.layout.case.holds_blocked
    }

    pub fn given(self) -> Given {
        self.layout.case.given
    }

    /// The size of every board, if the format has only one.
    pub fn only_size(self) -> Option<usize> {
        self.layout.case.only_size
    }

    /// Checks that a board of each of `sizes` can be written.
    pub fn check_sizes(self, sizes: &RangeInclusive<usize>) -> Result<(), WriteError> {
        sizes.clone().try_for_each(|size| self.layout.case.check_size(self.format, size))
    }

    /// Whether the number of boards must be known before the first is written.
    pub fn opens_with_count(self) -> bool {
        self.layout.opens_with_count
    }

    /// What comes before this number of `boards`.
    pub fn opening(self, boards: u64) -> String {
        if self.opens_with_count() { self.with_line_ends(format!("{boards}\n")) } else { String::new() }
    }

    /// Appends a board, or nothing if the format cannot hold it.
    pub fn board(self, board: &Board, text: &mut String) -> Result<(), WriteError> {
        self.layout.case.check(self.format, board)?;
        let start = text.len();
        (self.layout.case.write)(board, self.squares, text);
        if self.line_ends != LineEnds::Lf {
            let case = text.split_off(start);
            *text += &self.with_line_ends(case);
        }
        Ok(())
    }

    /// What comes after this number of `boards`.
    pub fn closing(self, boards: u64) -> Result<String, WriteError> {
        let would_be_empty = boards == 0 && !self.opens_with_count();
        let closing = match self.layout.closing {
            Closing::Never if would_be_empty => return Err(WriteError::NoBoards(self.format)),
            Closing::Always(line) => line,
            Closing::OptionalZero { usual } if usual || would_be_empty => "0\n",
            Closing::Never | Closing::OptionalZero { .. } => "",
        };
        Ok(self.with_line_ends(closing.to_owned()))
    }

    fn with_line_ends(self, text: String) -> String {
        text.replace('\n', self.line_ends.text())
    }

    /// The rows of a board, with LF after each.
    pub fn grid(self, board: &Board) -> String {
        let mut text = String::new();
        write_grid(board, self.squares, &mut text);
        text
    }
}
