//! One count spread over many machines: each does a shard, and the results are merged.

mod merge;
mod record;
mod v1;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use crate::batch::{Counter, Report, Task, Window};
use crate::board::Board;
use crate::search::job::Work;
use crate::search::part::Part;

pub use self::merge::{MergeError, Merger};
pub use self::record::{Entry, Recorder};

/// The I-th of K shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

/// What a shard does with one board.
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

/// The work of some parts, each given by its rows and its weight.
fn settled(parts: Vec<(Vec<u64>, u64)>) -> Work {
    let parts = parts.into_iter().filter_map(|(rows, weight)| Part::settle(rows, weight));
    Work { parts: parts.collect(), tiles: Vec::new() }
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
