//! What one shard adds to the count of each board.

use anyhow::Result;

use super::Shard;
use super::deal::{BOARDS_IN_A_RUN, Dealer, Piece};
use crate::board::Window;
use crate::engine::{Part, Work};
use crate::plan::Task;
use crate::question::{Batch, Question, Reply};
use crate::run::Counter;
use crate::store::count_with_tasks;

/// It has no answer for a board that the shard has no work on.
pub struct ShardCount(Dealer);

impl ShardCount {
    pub fn new(shard: Shard) -> Self {
        Self(Dealer::new(shard))
    }

    /// The indices of the boards that the shard works on, in order, and tasks for those that it does not count whole.
    fn work_on(&mut self, window: &Window) -> (Vec<usize>, Vec<Task>) {
        let run: Vec<Vec<u64>> = (0..window.len()).map(|index| window.rows(index).to_vec()).collect();
        let of_parts = |parts: Vec<Part>| {
            Work::of_parts(parts.into_iter().filter_map(|part| Part::of_board(&part.rows, part.weight)))
        };
        let (mut own, mut tasks) = (Vec::new(), Vec::new());
        for (piece, pieces) in self.0.deal(&run) {
            let (boards, is_shared, work) = match piece {
                Piece::Whole(board) => (vec![board], false, None),
                Piece::Parts(board, parts) => (vec![board], false, Some(of_parts(parts))),
                Piece::Tiles(board, tiles) => (vec![board], false, Some(Work { parts: Vec::new(), tiles })),
                Piece::OpenParts(boards, parts) => (boards, true, Some(of_parts(parts))),
            };
            let sums = boards.iter().map(|&board| (board, 0)).collect();
            tasks.extend(work.map(|work| Task { sums, is_shared, work, share: 1.0 / f64::from(pieces) }));
            own.extend(boards);
        }
        own.sort_unstable();
        (own, tasks)
    }
}

impl Question for ShardCount {
    type Answer = u128;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<u128>) -> Result<()> {
        let (boards, mut tasks) = self.work_on(&batch.window);
        for (board, _) in tasks.iter_mut().flat_map(|task| &mut task.sums) {
            *board = boards.partition_point(|other| other < board);
        }
        let rows = boards.iter().map(|&board| batch.window.rows(board));
        count_with_tasks(counter, rows, tasks, &mut |update| {
            for (&board, &count) in boards[update.first..].iter().zip(update.counts) {
                reply.send(board, &[count], update.share)?;
            }
            let next = boards.get(update.first + update.counts.len());
            reply.send(next.map_or(batch.window.len(), |&next| next), &[], update.share)
        })
    }

    fn exact_batch(&self) -> Option<usize> {
        Some(BOARDS_IN_A_RUN)
    }
}
