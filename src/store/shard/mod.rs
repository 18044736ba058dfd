//! One count spread over many machines: each does a shard, and the results are merged.

mod merge;
mod record;
mod v1;
mod v2;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

pub use self::merge::{MergeError, Merger};
pub(crate) use self::record::{BoardsDigest, Checksum};
pub use self::record::{Entry, Recorder};
pub(crate) use self::v2::BOARDS_IN_A_RUN;
use crate::board::Board;
use crate::engine::{Part, Work};
use crate::run::{Counter, Report, Task, Window};

/// The I-th of K shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

/// The rule that says which work each shard holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShardFormat {
    V1 = 1,
    V2 = 2,
}

/// What a shard of format 1 does with one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Skip,
    Whole,
    /// It counts some parts of the board, as every shard does.
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K, with I from 1 to K and K at most {}", Shard::MOST)]
pub struct BadShard;

impl Shard {
    const MOST: u32 = 100_000;

    pub fn new(index: u32, of: u32) -> Result<Self, BadShard> {
        ((1..=of).contains(&index) && of <= Self::MOST).then_some(Self { index, of }).ok_or(BadShard)
    }

    /// The assignment for board number `case`, from 1.
    pub fn assignment(self, case: u64, board: &Board) -> Assignment {
        v1::assignment(self, case, &v1::rows::of(board))
    }

    /// What this shard adds to the count of a board whose assignment is [`Assignment::Parts`].
    pub fn count_parts(
        self,
        counter: &mut Counter,
        case: u64,
        board: &Board,
        report: Report,
    ) -> ControlFlow<(), u128> {
        let parts = v1::parts(self, case, &v1::rows::of(board));
        let (mut window, mut count) = (Window::default(), None);
        window.push(board);
        let task = Task {
            sums: vec![(0, 0)],
            is_sieve: false,
            work: settled(parts),
            share: 1.0 / f64::from(self.of),
        };
        counter.count_window_with(&window, vec![task], &mut |update| {
            count = count.or(update.counts.first().copied().flatten());
            report(update)
        })?;
        ControlFlow::Continue(count.expect("a shard has no time limit"))
    }
}

/// Finds the work of one shard of format 2.
pub(crate) struct Dealer {
    rule: v2::Dealer,
    run: Vec<Vec<u64>>,
}

impl Dealer {
    pub fn new(shard: Shard) -> Self {
        Self { rule: v2::Dealer::new(shard), run: Vec::new() }
    }

    /// Adds the next board of the input to the current run.
    pub fn push(&mut self, board: &Board) {
        self.run.push(v1::rows::of(board));
    }

    /// Ends the run, and puts the boards that this shard has work on into an empty `window`. Returns
    /// their places in the run, and tasks for those that are not to be counted whole.
    pub fn deal(&mut self, window: &mut Window) -> (Vec<usize>, Vec<Task>) {
        let (mut boards, mut tasks) = (Vec::new(), Vec::new());
        for (piece, pieces) in self.rule.deal(&self.run) {
            let (places, is_sieve, work) = match piece {
                v2::Piece::Whole(place) => {
                    boards.push(place);
                    continue;
                }
                v2::Piece::Parts(place, parts) => (vec![place], false, settled(parts)),
                v2::Piece::Tiles(place, tiles) => (vec![place], false, Work { parts: Vec::new(), tiles }),
                v2::Piece::OpenParts(places, parts) => (places, true, settled(parts)),
            };
            boards.extend(&places);
            let sums = places.into_iter().map(|place| (place, 0)).collect();
            tasks.push(Task { sums, is_sieve, work, share: 1.0 / f64::from(pieces) });
        }
        boards.sort_unstable();
        boards.iter().for_each(|&place| window.push_rows(&self.run[place]));
        for (place, _) in tasks.iter_mut().flat_map(|task| &mut task.sums) {
            *place = boards.partition_point(|board| board < place);
        }
        self.run.clear();
        (boards, tasks)
    }
}

/// The work of some parts, each given by its rows and its weight.
fn settled(parts: Vec<(Vec<u64>, u64)>) -> Work {
    Work::of_parts(parts.into_iter().filter_map(|(rows, weight)| Part::of_board(&rows, weight)))
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, of) = text.split_once('/').ok_or(BadShard)?;
        Self::new(index.parse().or(Err(BadShard))?, of.parse().or(Err(BadShard))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}
