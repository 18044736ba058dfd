//! The board, and the row masks that the searches see.

pub(crate) mod classes;
pub(crate) mod column_sets;
pub(crate) mod symmetry;
mod window;

use std::fmt;

use self::symmetry::Position;
pub use self::window::Window;

/// What a square holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// A queen may stand here.
    Free,
    /// No queen may stand here. Attacks pass through.
    Blocked,
    /// A queen already stands here, so every placement includes it.
    Queen,
}

/// Why a board could not be built or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The size is not from 1 to 64.
    #[error("the size must be from 1 to 64, not {0}")]
    Size(usize),
    /// The square is not on the board.
    #[error("row {row}, column {column} is outside the board")]
    Outside {
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        column: usize,
    },
}

/// An N×N board, with N from 1 to 64. Rows and columns count from 0, from the top left.
///
/// ```
/// use nqueens::{Board, Square};
///
/// let mut board = Board::open(4)?;
/// board.set(0, 2, Square::Blocked)?;
/// assert_eq!(board.to_string(), "\
/// **.*
/// ****
/// ****
/// ****
/// ");
/// # Ok::<(), nqueens::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The squares that are not blocked, one mask a row. Bit 0 is the leftmost column.
    free: Vec<u64>,
    /// The placed queens, likewise. Empty when there are none, which keeps most boards cheap.
    queens: Vec<u64>,
}

impl Board {
    /// The largest size.
    pub const MAX_SIZE: usize = 64;

    /// A board whose squares are all free.
    pub fn open(size: usize) -> Result<Self, BoardError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Self { free: vec![full_row(size); size], queens: Vec::new() })
    }

    /// A board from one mask of free squares a row. Bit 0 is the leftmost column.
    ///
    /// ```
    /// let board = nqueens::Board::from_rows(&[0b01, 0b11])?;
    /// assert_eq!(board.to_string(), "*.\n**\n");
    /// # Ok::<(), nqueens::BoardError>(())
    /// ```
    pub fn from_rows(rows: &[u64]) -> Result<Self, BoardError> {
        let mut board = Self::open(rows.len())?;
        if let Some(row) = rows.iter().position(|mask| mask & !full_row(rows.len()) != 0) {
            return Err(BoardError::Outside { row, column: rows[row].ilog2() as usize });
        }
        board.free.copy_from_slice(rows);
        Ok(board)
    }

    /// The number of rows, of columns, and of queens to place.
    pub fn size(&self) -> usize {
        self.free.len()
    }

    /// One mask a row of the squares that are not blocked, as [`Self::from_rows`] takes them.
    /// A square with a queen counts as not blocked.
    ///
    /// ```
    /// let board = nqueens::Board::from_rows(&[0b01, 0b11])?;
    /// assert_eq!(board.rows(), [0b01, 0b11]);
    /// # Ok::<(), nqueens::BoardError>(())
    /// ```
    pub fn rows(&self) -> &[u64] {
        &self.free
    }

    /// The square at a position, or `None` outside the board.
    pub fn get(&self, row: usize, column: usize) -> Option<Square> {
        (row < self.size() && column < self.size()).then(|| self.square(row, column))
    }

    /// Changes the square at a position.
    pub fn set(&mut self, row: usize, column: usize, square: Square) -> Result<(), BoardError> {
        self.get(row, column).ok_or(BoardError::Outside { row, column })?;
        self.put(row, column, square);
        Ok(())
    }

    /// Every square with its row and column, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = (usize, usize, Square)> {
        let size = self.size();
        (0..size).flat_map(move |row| (0..size).map(move |column| (row, column, self.square(row, column))))
    }

    /// The row and column of each placed queen, in reading order.
    #[inline]
    pub(crate) fn queens(&self) -> impl Iterator<Item = (usize, usize)> {
        positions(&self.queens)
    }

    /// Two placed queens that attack each other, if there are such.
    #[inline]
    pub(crate) fn attacking_queens(&self) -> Option<[Position; 2]> {
        self.queens().find_map(|queen| {
            let mut earlier = self.queens().take_while(|&other| other != queen);
            earlier.find(|&other| attack(other, queen)).map(|other| [other, queen])
        })
    }

    /// The row and column of each blocked square, in reading order.
    pub(crate) fn blocked(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = full_row(self.size());
        (0..self.size()).flat_map(move |row| bits(all & !self.free[row]).map(move |column| (row, column)))
    }

    pub(crate) fn square(&self, row: usize, column: usize) -> Square {
        if self.queens.get(row).is_some_and(|queens| queens >> column & 1 == 1) {
            Square::Queen
        } else if self.free[row] >> column & 1 == 1 {
            Square::Free
        } else {
            Square::Blocked
        }
    }

    pub(crate) fn put(&mut self, row: usize, column: usize, square: Square) {
        let bit = 1 << column;
        self.free[row] = if square == Square::Blocked { self.free[row] & !bit } else { self.free[row] | bit };
        if square == Square::Queen {
            self.queens.resize(self.size(), 0);
            self.queens[row] |= bit;
        } else if let Some(queens) = self.queens.get_mut(row) {
            *queens &= !bit;
            if self.queens.iter().all(|&queens| queens == 0) {
                self.queens.clear();
            }
        }
    }

    /// The board with its free and its blocked squares swapped. Placed queens stay.
    pub(crate) fn swapped(&self) -> Self {
        let mut board = self.clone();
        board.free.iter_mut().for_each(|free| *free ^= full_row(self.size()));
        board.free.iter_mut().zip(&self.queens).for_each(|(free, queens)| *free |= queens);
        board
    }

    /// Makes this an open board of a valid `size`, keeping its memory, and lends out its rows.
    #[inline]
    pub(crate) fn reopen(&mut self, size: usize) -> &mut [u64] {
        self.queens.clear();
        self.free.clear();
        self.free.resize(size, full_row(size));
        &mut self.free
    }

    /// Appends the masks that a search needs: free squares that agree with the placed queens.
    #[inline]
    pub(crate) fn append_masks(&self, masks: &mut Vec<u64>) {
        let start = masks.len();
        masks.extend_from_slice(&self.free);
        self.queens().for_each(|(row, column)| place_queen(&mut masks[start..], row, column));
    }

    pub(crate) fn masks(&self) -> Vec<u64> {
        let mut masks = Vec::new();
        self.append_masks(&mut masks);
        masks
    }
}

/// Draws one line a row: `*` is free, `.` is blocked and `Q` is a queen.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares().try_for_each(|(_, column, square)| {
            let end = if column + 1 == self.size() { "\n" } else { "" };
            write!(formatter, "{}{end}", square.symbol())
        })
    }
}

impl Square {
    /// The character that stands for it when a board is displayed.
    pub fn symbol(self) -> char {
        match self {
            Self::Free => '*',
            Self::Blocked => '.',
            Self::Queen => 'Q',
        }
    }
}

/// Whether queens on two squares share a row, a column or a diagonal.
pub(crate) fn attack((row, column): Position, (other_row, other_column): Position) -> bool {
    let (rows_apart, columns_apart) = (row.abs_diff(other_row), column.abs_diff(other_column));
    rows_apart == 0 || columns_apart == 0 || rows_apart == columns_apart
}

/// The mask of all the columns of a board.
#[inline]
pub(crate) fn full_row(size: usize) -> u64 {
    u64::MAX >> (64 - size)
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The row and column of each set bit of these `rows`, in reading order.
#[inline]
pub(crate) fn positions(rows: &[u64]) -> impl Iterator<Item = Position> {
    rows.iter().enumerate().flat_map(|(row, &mask)| bits(mask).map(move |column| (row, column)))
}

/// Leaves only the queen's square in its row, and takes the squares it attacks from the others.
pub(crate) fn place_queen(rows: &mut [u64], row: usize, column: usize) {
    let queen = 1 << column;
    for (other, mask) in rows.iter_mut().enumerate() {
        let distance = other.abs_diff(row);
        *mask &= if distance == 0 { queen } else { !(queen | queen << distance | queen >> distance) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_squares_outside_the_range_are_refused() {
        assert_eq!(Board::open(0), Err(BoardError::Size(0)));
        assert_eq!(Board::open(65), Err(BoardError::Size(65)));
        assert_eq!(Board::from_rows(&[1, 0b101]), Err(BoardError::Outside { row: 1, column: 2 }));
        let mut board = Board::open(64).unwrap();
        assert_eq!(board.get(63, 63), Some(Square::Free));
        assert_eq!((board.get(64, 0), board.get(0, 64)), (None, None));
        assert_eq!(board.set(0, 64, Square::Queen), Err(BoardError::Outside { row: 0, column: 64 }));
    }

    #[test]
    fn a_square_holds_what_was_set_last() {
        let kinds = [Square::Free, Square::Blocked, Square::Queen];
        for (first, second) in kinds.iter().flat_map(|&first| kinds.map(|second| (first, second))) {
            for neighbour in kinds {
                let mut direct = Board::open(3).unwrap();
                direct.set(1, 0, neighbour).unwrap();
                let mut twice = direct.clone();
                direct.set(1, 2, second).unwrap();
                twice.set(1, 2, first).unwrap();
                twice.set(1, 2, second).unwrap();
                assert_eq!(twice, direct);
                assert_eq!(
                    twice.to_string(),
                    format!("***\n{}*{}\n***\n", neighbour.symbol(), second.symbol())
                );
            }
        }
    }

    #[test]
    fn reopening_forgets_the_board_before() {
        let mut board = Board::from_rows(&[0b01, 0b10]).unwrap();
        board.set(0, 0, Square::Queen).unwrap();
        assert_eq!(board.reopen(3), [0b111; 3]);
        assert_eq!(board, Board::open(3).unwrap());
    }

    #[test]
    fn masks_combine_queens_and_blocked_squares() {
        let mut board = Board::from_rows(&[0b1111, 0b1111, 0b1111, 0b0111]).unwrap();
        board.set(0, 1, Square::Queen).unwrap();
        assert_eq!(board.masks(), [0b0010, 0b1000, 0b0101, 0b0101]);
        board.set(1, 0, Square::Queen).unwrap();
        assert_eq!(board.masks()[..2], [0, 0]);
    }
}
