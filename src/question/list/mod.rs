//! Listing placements instead of counting them.

mod any_order;
mod collect;
mod in_order;
mod question;

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

pub(super) use self::in_order::InOrder;
pub(super) use self::question::Parts;
pub use self::question::{Ending, List, Listed};
use crate::board::Board;
use crate::engine::{Engine, Step, Visit};
use crate::run::Counter;

/// One way to place the queens.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(Vec<u8>);

impl Placement {
    /// The column of each row's queen, from 0.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().map(|&column| usize::from(column))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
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
/// It takes a few megabytes at most. Where placements are rare, it looks for them on all cores.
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
    Placements(InOrder::new(board.masks()))
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let mut found = None;
        let _: ControlFlow<()> = self.0.resume(None, &mut |step| match step {
            Step::Found(columns) => {
                found = Some(Placement(columns.to_vec()));
                ControlFlow::Break(())
            }
            Step::Working => ControlFlow::Continue(()),
        });
        found
    }
}

impl FusedIterator for Placements {}

/// Visits the placements on the board with these `rows`: in any order for `Constrained`, and otherwise in
/// lexicographic order. The `counter` gives the threads and the vector level.
pub(crate) fn list(counter: &mut Counter, engine: Engine, rows: Vec<u64>, visit: Visit) -> ControlFlow<()> {
    match engine.search() {
        Some(_) if engine == Engine::Constrained => any_order::list(counter, &rows, visit),
        Some(search) => (search.list)(counter.workspace().level, &rows, visit),
        None => InOrder::new(rows).resume(Some(counter), visit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::constrained;
    use crate::engine::tests::{listed_by, random, symmetric};

    /// Placements are rare on all of these, so the walk gives up at the start or on the way.
    #[test]
    fn rare_placements_come_in_order() {
        let random = [(18, 0.55), (20, 0.62), (22, 0.68), (26, 0.74), (36, 0.83)]
            .into_iter()
            .flat_map(|(size, density)| (0..3).map(move |seed| random(size, density, true, seed)));
        let mirrored =
            (0..4).map(|seed| symmetric(crate::engine::tests::random(19, 0.33, false, seed), [2, 0]));
        for board in random.chain(mirrored) {
            let mut expected = listed_by(&constrained::SEARCH, &board.masks());
            expected.sort();
            assert!(placements(&board).map(|placement| placement.0).eq(expected), "{board}");
        }
    }

    #[test]
    #[ignore = "slow"]
    fn the_first_placements_of_open_boards_are_those_of_the_plain_walk() {
        for size in [18, 20, 22, 24] {
            let (board, mut expected) = (Board::open(size).unwrap(), Vec::new());
            let _ = list(&mut Counter::default(), Engine::Lowbit, board.masks(), &mut |step| {
                if let Step::Found(columns) = step {
                    expected.push(columns.to_vec());
                }
                if expected.len() < 3000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert!(placements(&board).take(3000).map(|placement| placement.0).eq(expected), "{size}");
        }
    }

    /// A plain search of either would never end.
    #[test]
    fn a_listing_ends_where_there_is_no_placement() {
        let full = crate::board::full_row(40);
        let dead_last_row = [&[full; 39][..], &[0]].concat();
        let crowded_last_rows = [&[full; 19][..], &[full >> 20; 21]].concat();
        for rows in [dead_last_row, crowded_last_rows] {
            for engine in [Engine::Auto, Engine::Constrained] {
                let stop = &mut |step: Step| {
                    if step == Step::Working { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                };
                assert!(list(&mut Counter::default(), engine, rows.clone(), stop).is_continue());
            }
        }
    }
}
