//! Listing placements instead of counting them.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::Engine;
use super::control::Step;
use super::walk::{self, InOrder};
use crate::board::Board;

/// One way to place the queens.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(Vec<u8>);

impl Placement {
    /// The column of each row's queen, from 0.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().map(|&column| usize::from(column))
    }
}

/// Writes the column of each row's queen with spaces between, counting from 1 as the judges do.
///
/// ```
/// let first = nqueens::placements(&nqueens::Board::open(4)?).next().unwrap();
/// assert_eq!(first.to_string(), "2 4 1 3");
/// # Ok::<(), nqueens::BoardError>(())
/// ```
impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<String> = self.columns().map(|column| (column + 1).to_string()).collect();
        formatter.pad(&columns.join(" "))
    }
}

/// The iterator that [`placements`] returns.
#[derive(Clone, Debug)]
pub struct Placements(InOrder);

/// The placements on `board`, found one at a time, in lexicographic order of their columns.
///
/// It takes O(N) memory.
///
/// ```
/// let board = nqueens::Board::open(4)?;
/// let first = nqueens::placements(&board).next().unwrap();
/// // * Q * *
/// // * * * Q
/// // Q * * *
/// // * * Q *
/// assert!(first.columns().eq([1, 3, 0, 2]));
/// # Ok::<(), nqueens::BoardError>(())
/// ```
pub fn placements(board: &Board) -> Placements {
    Placements(InOrder::new(&board.masks()))
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        loop {
            if let Step::Found(columns) = self.0.advance()? {
                return Some(Placement(columns.to_vec()));
            }
        }
    }
}

impl FusedIterator for Placements {}

/// Visits the placements on `board`: in any order for `Constrained`, and otherwise in lexicographic order.
pub fn list(
    board: &Board,
    engine: Engine,
    mut visit: impl FnMut(Step) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match engine.search() {
        Some(search) => (search.list)(&board.masks(), &mut visit),
        None => walk::list(&board.masks(), &mut visit),
    }
}
