//! Lists in lexicographic order, without the long silences of a plain search.
//!
//! The plain walk is the fastest way to list while placements are plentiful, but it can spend years in a
//! branch that a counting engine would rule out in milliseconds. So each board is taken in up to three steps:
//!
//! ```text
//! walk, as long as placements keep coming
//! if it found some:  what comes after the last one makes up to N smaller boards
//! else collect the board's placements with the fastest engine
//!     if they are few:   sort them
//!     else:              each queen of the first open row makes a smaller board
//! ```

use std::ops::ControlFlow;

use super::collect::{Collected, collect};
use crate::engine::shared::walk::Walk;
use crate::engine::{Part, Step, Visit};
use crate::run::Counter;

/// The walk has credit for this many of its steps of work, and each placement earns it some more.
const FIRST_CREDIT: f64 = 4.0;
const CREDIT_PER_PLACEMENT: f64 = 0.25;
const MOST_CREDIT: f64 = 64.0;

#[derive(Clone, Debug)]
pub(crate) struct InOrder {
    stage: Stage,
    /// The boards that come after the stage, in reverse order.
    waiting: Vec<Vec<u64>>,
    listed: usize,
}

#[derive(Clone, Debug)]
enum Stage {
    Walking { walk: Walk, credit: f64, listed_before: usize },
    Collecting(Part),
    Sorted(std::vec::IntoIter<Vec<u8>>),
    Between,
}

impl InOrder {
    pub fn new(rows: Vec<u64>) -> Self {
        Self { stage: Stage::Between, waiting: vec![rows], listed: 0 }
    }

    /// Visits the placements. After a break, another call goes on with the next one. Most listings never need
    /// a `counter`, so without one the default is made when it is needed.
    pub fn resume(&mut self, mut counter: Option<&mut Counter>, visit: Visit) -> ControlFlow<()> {
        loop {
            self.stage = match &mut self.stage {
                Stage::Between => match self.waiting.pop() {
                    Some(rows) => Stage::Walking {
                        walk: Walk::new(rows),
                        credit: FIRST_CREDIT,
                        listed_before: self.listed,
                    },
                    None => return ControlFlow::Continue(()),
                },
                Stage::Walking { walk, credit, listed_before } => {
                    if walk_on(walk, credit, &mut self.listed, visit)? {
                        Stage::Between
                    } else if self.listed > *listed_before {
                        self.waiting.extend(boards_after(walk.rows(), &walk.last_placement));
                        Stage::Between
                    } else {
                        Part::of_board(walk.rows(), 1).map_or(Stage::Between, Stage::Collecting)
                    }
                }
                // The first placement must come soon. Later, longer runs waste less on finding them too many.
                Stage::Collecting(part) => match collect(
                    counter.as_deref_mut().unwrap_or(&mut Counter::default()),
                    part,
                    self.listed,
                    &mut || visit(Step::Working),
                )? {
                    Collected::All(placements) => Stage::Sorted(placements.into_iter()),
                    Collected::Many => {
                        let smaller =
                            part.branch_first().expect("a board with many placements has an open row");
                        self.waiting.extend(smaller.into_iter().rev().map(|part| part.rows));
                        Stage::Between
                    }
                },
                Stage::Sorted(placements) => {
                    for placement in placements {
                        self.listed += 1;
                        visit(Step::Found(&placement))?;
                    }
                    Stage::Between
                }
            };
        }
    }
}

/// Walks until the `credit` is used up. Returns whether the walk reached its end.
fn walk_on(walk: &mut Walk, credit: &mut f64, listed: &mut usize, visit: Visit) -> ControlFlow<(), bool> {
    while *credit > 0.0 {
        let Some(step) = walk.advance() else { return ControlFlow::Continue(true) };
        match step {
            Step::Found(_) => (*credit, *listed) = (*credit + CREDIT_PER_PLACEMENT, listed.saturating_add(1)),
            Step::Working => *credit = credit.min(MOST_CREDIT) - 1.0,
        }
        visit(step)?;
    }
    ControlFlow::Continue(false)
}

/// Boards that hold the placements after the `last` one, in reverse order. Each has the first queens of
/// that placement, and its next queen further to the right.
fn boards_after(rows: &[u64], last: &[u8]) -> impl Iterator<Item = Vec<u64>> {
    (0..rows.len()).filter_map(|row| {
        let mut rows = rows.to_vec();
        rows.iter_mut().zip(&last[..row]).for_each(|(free, column)| *free = 1 << column);
        rows[row] &= u64::MAX << last[row] << 1;
        Part::settle(rows, 1).map(|part| part.rows)
    })
}
