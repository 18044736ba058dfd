//! For each square, how many placements have a queen on it.

mod squares;

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Batch, Question, Reply, until_error};
use crate::board::Board;
use crate::run::{CountError, Counter, Progress};

/// For each square of a board, the number of placements that have a queen on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heatmap {
    size: usize,
    squares: Vec<u128>,
}

impl Heatmap {
    /// The size of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of all the placements. Every row and every column adds up to it.
    pub fn count(&self) -> u128 {
        self.squares[..self.size].iter().sum()
    }

    /// The number for one square, or `None` outside the board.
    pub fn get(&self, row: usize, column: usize) -> Option<u128> {
        self.rows().nth(row)?.get(column).copied()
    }

    /// The rows from the top, each with its numbers from the left.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u128]> {
        self.squares.chunks_exact(self.size)
    }
}

/// The heat map of `board`, with the default options. It takes several times as long as [`count`](crate::count).
///
/// ```
/// let heatmap = nqueens::heatmap(&nqueens::Board::open(4)?);
/// assert!(heatmap.rows().eq([[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]));
/// assert_eq!((heatmap.count(), heatmap.get(0, 1)), (2, Some(1)));
/// # Ok::<(), nqueens::BoardError>(())
/// ```
pub fn heatmap(board: &Board) -> Heatmap {
    Counter::default().heatmap(board).expect("the defaults take any board and never give up")
}

impl Counter {
    /// As [`heatmap()`], with this counter's options.
    pub fn heatmap(&mut self, board: &Board) -> Result<Heatmap, CountError> {
        self.heatmap_with(board, |_| ControlFlow::Continue(()))
    }

    /// As [`Self::heatmap`], with an `observer` like that of [`Self::count_all_with`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use nqueens::{Board, CountError, Counter};
    ///
    /// let cancelled = Counter::default().heatmap_with(&Board::open(30)?, |_| ControlFlow::Break(()));
    /// assert_eq!(cancelled, Err(CountError::Cancelled));
    /// # Ok::<(), nqueens::BoardError>(())
    /// ```
    pub fn heatmap_with(
        &mut self,
        board: &Board,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Heatmap, CountError> {
        self.engine().admit(board)?;
        let report = &mut |share| observer(Progress { finished: 0, boards: 1, share });
        Ok(Heatmap { size: board.size(), squares: squares::count(self, &board.masks(), report)? })
    }
}

/// Asks for the heat map of each board, as long as the reply wants any.
pub struct Heatmaps;

impl Question for Heatmaps {
    type Answer = Heatmap;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<Heatmap>) -> Result<()> {
        for index in 0..batch.window.len() {
            if reply.wanted() == 0 {
                break;
            }
            let heatmap = until_error(|check| {
                counter.heatmap_with(&batch.window.board(index), |progress| {
                    check(reply.send(index, &[], batch.share_at(index, progress.share)))
                })
            })?;
            reply.send(index, &[heatmap.ok()], batch.share_at(index, 1.0))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::engine::classic;
    use crate::engine::tests::{SUBGROUPS, listed_by, random, symmetric};
    use crate::{CountOptions, Engine};

    #[test]
    fn both_ways_agree_with_the_listing_on_boards_of_every_symmetry() {
        let mut counters = [Engine::Auto, Engine::Constrained, Engine::Frontier, Engine::Sieve]
            .map(|engine| Counter::new(&CountOptions::default().engine(engine)).unwrap());
        for ((transforms, order), size) in
            SUBGROUPS.into_iter().flat_map(|group| [1, 2, 5, 6, 7, 8, 9].map(|size| (group, size)))
        {
            for seed in 0..6 {
                let mut board = symmetric(random(size, 0.16 / order as f64, false, seed), transforms);
                if seed == 2 {
                    board.put(size / 2, size / 2, Square::Queen);
                }
                let mut squares = vec![0; size * size];
                for columns in listed_by(&classic::SEARCH, &board.masks()) {
                    columns
                        .iter()
                        .enumerate()
                        .for_each(|(row, &column)| squares[row * size + usize::from(column)] += 1);
                }
                for counter in &mut counters {
                    assert_eq!(counter.heatmap(&board).unwrap().squares, squares, "{counter:?}\n{board}");
                }
            }
        }
    }

    /// Parts of these boards have symmetries that the boards lack.
    #[test]
    fn a_blocked_square_takes_away_just_the_placements_through_it() {
        for (size, square) in (5..=8).flat_map(|size| (0..size * size).map(move |square| (size, square))) {
            let (mut blocked, mut through) = (Board::open(size).unwrap(), Board::open(size).unwrap());
            let open = heatmap(&blocked).squares;
            blocked.put(square / size, square % size, Square::Blocked);
            through.put(square / size, square % size, Square::Queen);
            let sums = heatmap(&blocked)
                .squares
                .into_iter()
                .zip(heatmap(&through).squares)
                .map(|(one, other)| one + other);
            assert!(sums.eq(open), "{blocked}");
        }
    }

    #[test]
    #[ignore = "slow"]
    fn every_row_and_column_adds_up_to_the_count() {
        let mirrored = symmetric(random(13, 0.04, false, 1), [1, 0]);
        for board in [
            Board::open(13).unwrap(),
            mirrored,
            random(15, 0.2, true, 1),
            random(26, 0.72, true, 2),
            Board::open(16).unwrap(),
        ] {
            let (heatmap, count) = (heatmap(&board), crate::count(&board));
            assert!(count > 0 && heatmap.rows().all(|row| row.iter().sum::<u128>() == count), "{board}");
            assert!(
                (0..board.size()).all(|column| heatmap.rows().map(|row| row[column]).sum::<u128>() == count),
                "{board}"
            );
        }
    }
}
