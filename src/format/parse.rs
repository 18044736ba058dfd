//! One board from a string.

use std::str::FromStr;

use super::{ReadError, ReadOptions, Reader};
use crate::board::Board;

/// Reads one board as it is displayed: `*` is free, `.` is blocked and `Q` is a queen. A size line may come
/// first, and whatever a [`Reader`] tolerates is tolerated here. So a size alone is the open board.
/// A second board is an error.
///
/// ```
/// use nqueens::Board;
///
/// let board: Board = "**.*\n****\n****\n****".parse()?;
/// assert_eq!(nqueens::count(&board), 1);
/// assert_eq!(format!("4\n{board}").parse::<Board>()?, board);
/// # Ok::<(), nqueens::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Naming the free square is what allows a grid with no size line.
        let options = ReadOptions::default().free("*");
        Reader::with_options(text.as_bytes(), &options).expect("`*` implies `.`").only_board()
    }
}
