//! Placements that differ under the rotations and reflections which map their board onto itself.

use anyhow::Result;

use super::{Batch, Question, Reply};
use crate::board::Board;
use crate::board::classes::Symmetry;
use crate::question::list::{Placement, placements};
use crate::run::{CountError, Counter, count};

/// Counts the placements on `board`, taking those as one that a rotation or reflection of the board maps onto each other.
///
/// Only the symmetries that the board itself has are used: its blocked squares and its placed queens must
/// each land on their like. It takes little longer than [`count`].
///
/// ```
/// use nqueens::{Board, Square};
///
/// let mut board = Board::open(8)?;
/// assert_eq!(nqueens::count_unique(&board), 12);
///
/// // Only the reflection in one diagonal is left.
/// board.set(0, 0, Square::Blocked)?;
/// assert_eq!((nqueens::count(&board), nqueens::count_unique(&board)), (88, 44));
/// # Ok::<(), nqueens::BoardError>(())
/// ```
pub fn count_unique(board: &Board) -> u128 {
    Symmetry::of(board).classes(count(board))
}

/// The first placement of each class that [`count_unique`] counts, in lexicographic order.
///
/// ```
/// let board = nqueens::Board::open(5)?;
/// let firsts: Vec<String> = nqueens::unique_placements(&board).map(|found| found.to_string()).collect();
/// assert_eq!(firsts, ["1 3 5 2 4", "2 5 3 1 4"]);
/// # Ok::<(), nqueens::BoardError>(())
/// ```
pub fn unique_placements(board: &Board) -> impl Iterator<Item = Placement> + Clone + use<> {
    let symmetry = Symmetry::of(board);
    placements(board).filter(move |placement| symmetry.is_first(placement.as_bytes()))
}

impl Counter {
    /// As [`count_unique`], with this counter's options.
    ///
    /// ```
    /// assert_eq!(nqueens::Counter::default().count_unique(&nqueens::Board::open(10)?), Ok(92));
    /// # Ok::<(), nqueens::BoardError>(())
    /// ```
    pub fn count_unique(&mut self, board: &Board) -> Result<u128, CountError> {
        self.count(board).map(|count| Symmetry::of(board).classes(count))
    }
}

/// Turns each count that another question gives into the number of classes.
pub struct Unique<'a>(pub &'a mut dyn Question<Answer = u128>);

impl Question for Unique<'_> {
    type Answer = u128;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<u128>) -> Result<()> {
        self.0.ask(counter, batch, &mut Classes { batch, reply })
    }
}

struct Classes<'a> {
    batch: &'a Batch,
    reply: &'a mut dyn Reply<u128>,
}

impl Reply<u128> for Classes<'_> {
    fn send(&mut self, first: usize, counts: &[Option<u128>], share: f64) -> Result<()> {
        let classes = |(index, count): (usize, &Option<u128>)| {
            count.map(|count| Symmetry::of(&self.batch.window.board(index)).classes(count))
        };
        self.reply.send(first, &(first..).zip(counts).map(classes).collect::<Vec<_>>(), share)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Square;
    use crate::board::symmetry::Transform;
    use crate::engine::classic;
    use crate::engine::tests::{SUBGROUPS, listed_by, random, symmetric};

    #[test]
    fn open_boards_give_the_published_numbers() {
        // OEIS A002562.
        let published = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];
        assert!((1..=16).map(|size| count_unique(&Board::open(size).unwrap())).eq(published));
    }

    /// The first of each class, from the definition.
    fn by_brute_force(board: &Board) -> BTreeSet<Vec<u8>> {
        let keeps = |transform: &Transform| {
            board.squares().all(|(row, column, square)| {
                let (row, column) = transform.apply((row, column), board.size());
                board.square(row, column) == square
            })
        };
        let first = |columns: &Vec<u8>| {
            Transform::ALL
                .iter()
                .filter(|transform| keeps(transform))
                .map(|transform| transform.of_placement(columns))
                .min()
        };
        listed_by(&classic::SEARCH, &board.masks()).iter().filter_map(first).collect()
    }

    #[test]
    fn boards_of_every_symmetry_agree_with_a_brute_force() {
        for (transforms, order) in SUBGROUPS {
            let mut exactly_so = 0;
            for (size, seed) in (4..=9).flat_map(|size| (0..8).map(move |seed| (size, seed))) {
                let mut board = symmetric(random(size, 0.14 / order as f64, false, seed), transforms);
                match seed {
                    6 => board.put(size / 2, size / 2, Square::Queen),
                    7 => [(0, 1), (size - 1, size - 2)]
                        .into_iter()
                        .for_each(|(row, column)| board.put(row, column, Square::Queen)),
                    _ => {}
                }
                let expected = by_brute_force(&board);
                assert_eq!(count_unique(&board), expected.len() as u128, "{board}");
                assert!(
                    unique_placements(&board).map(|found| found.as_bytes().to_vec()).eq(expected.clone()),
                    "{board}"
                );
                exactly_so +=
                    usize::from(Symmetry::of(&board).transforms.len() + 1 == order && !expected.is_empty());
            }
            assert!(exactly_so > 0, "{transforms:?}");
        }
    }
}
