//! Boards to text, in exactly the layout that each judge uses.

use super::{CSES_SIZE, Format};
use crate::board::{Board, Square};

/// What a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("the sizes format cannot hold a blocked square")]
    Blocked,
    #[error("the {} format cannot hold a placed queen", .0.name())]
    Queen(Format),
    #[error("the cses format holds only boards of 8, not of {0}")]
    Size(usize),
    #[error("the {} format cannot hold a file with no boards", .0.name())]
    NoBoards(Format),
}

/// Writes one file: the opening, each board, and the closing. `Auto` is written as `Luogu`.
#[derive(Clone, Copy)]
pub struct Writer {
    pub(super) format: Format,
    /// The characters of a free and of a blocked square.
    pub squares: [char; 2],
    pub(super) layout: Case,
    /// Whether to end with a 0, where the format leaves that open.
    pub(super) closed: bool,
}

/// What each case consists of, in the formats that have no pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    SizeAndGrid,
    Size,
    Grid,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        let layout = match format {
            Format::Sizes => Case::Size,
            Format::Cses => Case::Grid,
            _ => Case::SizeAndGrid,
        };
        Self { format, squares: format.squares(), layout, closed: format == Format::Sizes }
    }

    /// Leaves out the closing 0, where the format allows that.
    pub fn unclosed(self) -> Self {
        Self { closed: false, ..self }
    }

    /// The whole file at once.
    pub fn file(self, boards: &[Board]) -> Result<String, WriteError> {
        let mut text = self.opening(boards.len() as u64);
        boards.iter().try_for_each(|board| self.board(board, &mut text))?;
        Ok(text + self.closing(boards.len() as u64)?)
    }

    /// What comes before so many boards. Only `counted` has anything.
    pub fn opening(self, boards: u64) -> String {
        if self.format == Format::Counted { format!("{boards}\n") } else { String::new() }
    }

    /// Appends a board, or nothing if the format cannot hold it.
    pub fn board(self, board: &Board, text: &mut String) -> Result<(), WriteError> {
        let size = board.size();
        match self.format {
            Format::Cses if size != CSES_SIZE => return Err(WriteError::Size(size)),
            Format::Holes => {
                let holes = self.blocked(board)?;
                *text += &format!("{size} {}\n", holes.len());
                text.extend(holes.iter().map(|(row, column)| format!("{row} {column}\n")));
            }
            Format::Csplib => {
                let pair = |(row, column): (usize, usize)| format!("[{}, {}]", row + 1, column + 1);
                let pairs: Vec<String> = self.blocked(board)?.into_iter().map(pair).collect();
                *text += &format!("letting n = {size}\nletting blocks =  [{}]\n", pairs.join(", "));
            }
            _ if self.layout == Case::Size && !self.blocked(board)?.is_empty() => {
                return Err(WriteError::Blocked);
            }
            _ => {
                if self.layout != Case::Grid {
                    *text += &format!("{size}\n");
                }
                if self.layout != Case::Size {
                    self.grid(board, text);
                }
            }
        }
        Ok(())
    }

    /// What comes after so many boards.
    pub fn closing(self, boards: u64) -> Result<&'static str, WriteError> {
        Ok(match self.format {
            Format::Uva => "0\n",
            Format::Holes => "0 0\n",
            Format::Auto | Format::Luogu | Format::Sizes if boards == 0 => "0\n",
            Format::Cses | Format::Csplib if boards == 0 => return Err(WriteError::NoBoards(self.format)),
            _ if self.closed => "0\n",
            _ => "",
        })
    }

    /// Appends the rows of a board.
    pub fn grid(self, board: &Board, text: &mut String) {
        let [free, blocked] = self.squares;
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

    fn blocked(self, board: &Board) -> Result<Vec<(usize, usize)>, WriteError> {
        let position = |(row, column, square): (usize, usize, Square)| match square {
            Square::Free => None,
            Square::Blocked => Some(Ok((row, column))),
            Square::Queen => Some(Err(WriteError::Queen(self.format))),
        };
        board.squares().filter_map(position).collect()
    }
}
