//! What one shard adds to the count of each board.

use std::ops::Range;

use anyhow::Result;

use super::{Assignment, Shard, ShardFormat, v1, v2};
use crate::board::Window;
use crate::engine::{Part, Work};
use crate::input::Remark;
use crate::plan::Task;
use crate::question::{Batch, Question, Reply};
use crate::run::Counter;
use crate::store::count_with_tasks;

/// It has no answer for a board that the shard has no work on.
pub struct ShardCount {
    shard: Shard,
    version: ShardFormat,
    /// Format 1 has none.
    dealer: Option<v2::Dealer>,
    /// Takes the note that the format is slow, until that has been said.
    say: Option<fn(Remark)>,
}

/// A shard's work on some boards of a batch, which it names by their indices there.
#[derive(Default)]
struct Hand {
    boards: Vec<usize>,
    /// For those of the boards that are not to be counted whole.
    tasks: Vec<Task>,
}

impl ShardCount {
    pub fn new(shard: Shard, version: ShardFormat, say: fn(Remark)) -> Self {
        Self {
            shard,
            version,
            dealer: (version != ShardFormat::V1).then(|| v2::Dealer::new(shard, version)),
            say: Some(say),
        }
    }
}

impl Question for ShardCount {
    type Answer = u128;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<u128>) -> Result<()> {
        let boards: Vec<Vec<u64>> =
            (0..batch.window.len()).map(|index| v1::rows::of(&batch.window.board(index))).collect();
        if let Some(rows) = boards.iter().find(|rows| v2::is_slow_in(self.version, rows))
            && let Some(say) = self.say.take()
        {
            say(Remark::Note(format!(
                "shard format {} is several times slower than format 3 on this board of size {}; \
                 for a new count, give `--shard-format 3` to every shard",
                self.version as u8,
                rows.len()
            )));
        }
        let mut hand = Hand::default();
        if let Some(dealer) = &mut self.dealer {
            for (piece, pieces) in dealer.deal(&boards) {
                match piece {
                    v2::Piece::Whole(board) => hand.boards.push(board),
                    v2::Piece::Parts(board, parts) => hand.add(vec![board], false, settled(parts), pieces),
                    v2::Piece::Tiles(board, tiles) => {
                        hand.add(vec![board], false, Work { parts: Vec::new(), tiles }, pieces)
                    }
                    v2::Piece::OpenParts(boards, parts) => hand.add(boards, true, settled(parts), pieces),
                }
            }
            return hand.count(counter, batch, 0..boards.len(), reply);
        }
        let mut start = 0;
        for (board, rows) in boards.iter().enumerate() {
            match v1::assignment(self.shard, batch.case(board), rows) {
                Assignment::Skip => {}
                Assignment::Whole => hand.boards.push(board),
                // The parts of many boards would fill the memory, so they are counted at once.
                Assignment::Parts => {
                    let parts = v1::parts(self.shard, batch.case(board), rows);
                    hand.add(vec![board], false, settled(parts), self.shard.of);
                    std::mem::take(&mut hand).count(counter, batch, start..board + 1, reply)?;
                    start = board + 1;
                }
            }
        }
        hand.count(counter, batch, start..boards.len(), reply)
    }

    fn exact_batch(&self) -> Option<usize> {
        self.dealer.is_some().then_some(v2::BOARDS_IN_A_RUN)
    }
}

impl Hand {
    /// Adds some `work` that is one of a number of `pieces` of the count of some `boards`.
    fn add(&mut self, boards: Vec<usize>, is_shared: bool, work: Work, pieces: u32) {
        let sums = boards.iter().map(|&board| (board, 0)).collect();
        self.tasks.push(Task { sums, is_shared, work, share: 1.0 / f64::from(pieces) });
        self.boards.extend(boards);
    }

    /// Does the work, which is all that the shard has on this `stretch` of the batch.
    fn count(
        self,
        counter: &mut Counter,
        batch: &Batch,
        stretch: Range<usize>,
        reply: &mut dyn Reply<u128>,
    ) -> Result<()> {
        let Self { mut boards, mut tasks } = self;
        boards.sort_unstable();
        let mut window = Window::default();
        boards.iter().for_each(|&board| window.push_rows(batch.window.rows(board)));
        for (board, _) in tasks.iter_mut().flat_map(|task| &mut task.sums) {
            *board = boards.partition_point(|other| other < board);
        }
        count_with_tasks(counter, &window, tasks, &mut |update| {
            let share = batch.share_at(stretch.start, update.share * stretch.len() as f64);
            for (&board, &count) in boards[update.first..].iter().zip(update.counts) {
                reply.send(board, &[count], share)?;
            }
            reply.send(
                boards.get(update.first + update.counts.len()).map_or(stretch.end, |&next| next),
                &[],
                share,
            )
        })
    }
}

/// The work of some parts, each given by its rows and its weight.
fn settled(parts: Vec<(Vec<u64>, u64)>) -> Work {
    Work::of_parts(parts.into_iter().filter_map(|(rows, weight)| Part::of_board(&rows, weight)))
}
