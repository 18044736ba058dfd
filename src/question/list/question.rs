//! The placements of each board of a batch, handed over in parts.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;

use super::list;
use crate::board::Board;
use crate::board::classes::Symmetry;
use crate::board::symmetry::transposed;
use crate::engine::{Engine, Step, Visit};
use crate::question::{Batch, Question, Reply, until_error};
use crate::run::Counter;

/// A part is handed over when it has this many queens, if not before.
const QUEENS_IN_A_PART: usize = 1 << 13;

/// Asks for as many placements of each board as the reply wants.
#[derive(Clone, Copy, Default)]
pub struct List {
    /// `Constrained` lists in an order of its own, and the others in lexicographic order.
    pub engine: Engine,
    /// Only the first of the placements that a symmetry of the board maps onto each other.
    pub is_unique: bool,
    /// The number of all of them follows.
    pub has_total: bool,
    /// A placement is the row of each column's queen, and not the column of each row's.
    pub is_by_columns: bool,
}

/// One part of the answer for a board. If time runs out, a `None` follows in place of a part with an ending.
#[derive(Default)]
pub struct Listed {
    pub is_first: bool,
    /// The number of placements in the parts before.
    pub earlier: u64,
    /// Placements one after another. A part may have none, to show that the search goes on.
    pub queens: Vec<u8>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy)]
pub struct Ending {
    /// The board is known to have no placement.
    pub has_none: bool,
    pub total: Option<u128>,
}

impl Question for List {
    type Answer = Listed;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<Listed>) -> Result<()> {
        (0..batch.window.len())
            .try_for_each(|index| self.answer(counter, &mut Parts::new(batch, index, reply)))
    }
}

impl List {
    fn answer(self, counter: &mut Counter, parts: &mut Parts) -> Result<()> {
        let start = Instant::now();
        let board = parts.batch.window.board(parts.index);
        let rows = parts.batch.window.rows(parts.index);
        let rows = if self.is_by_columns { transposed(rows) } else { rows.to_vec() };
        let symmetry = self.is_unique.then(|| Symmetry::of(&board));
        let outcome = parts.fill(counter, |counter, visit| {
            list(counter, self.engine, rows, &mut |step| match (step, &symmetry) {
                (Step::Found(columns), Some(symmetry)) if !symmetry.is_first(columns) => {
                    ControlFlow::Continue(())
                }
                _ => visit(step),
            })
        })?;
        let total = match outcome {
            Outcome::Complete if self.has_total => parts.found.into(),
            Outcome::Enough if self.has_total => {
                let time_left = counter.planner.limits.time_left(start.elapsed());
                let Some(count) =
                    counter.with_time_limit(time_left, |counter| parts.count(counter, &board))?
                else {
                    return parts.end(Outcome::GaveUp, None);
                };
                symmetry.map_or(count, |symmetry| symmetry.classes(count))
            }
            Outcome::Complete | Outcome::Enough | Outcome::GaveUp => return parts.end(outcome, None),
        };
        parts.end(outcome, Some(total))
    }
}

/// How the search of a board ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Complete,
    Enough,
    GaveUp,
}

/// Hands the placements of one board to a reply.
pub(crate) struct Parts<'a> {
    batch: &'a Batch,
    index: usize,
    reply: &'a mut dyn Reply<Listed>,
    part: Listed,
    found: u64,
}

impl<'a> Parts<'a> {
    pub fn new(batch: &'a Batch, index: usize, reply: &'a mut dyn Reply<Listed>) -> Self {
        Self { batch, index, reply, part: Listed { is_first: true, ..Listed::default() }, found: 0 }
    }

    /// Takes what a `search` visits, until there is enough or the time is up.
    pub fn fill(
        &mut self,
        counter: &mut Counter,
        search: impl FnOnce(&mut Counter, Visit) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let wanted = self.reply.wanted();
        if wanted == 0 {
            return Ok(Outcome::Enough);
        }
        let deadline = counter.deadline();
        let flow = until_error(|check| {
            search(counter, &mut |step| {
                if let Step::Found(queens) = step {
                    self.part.queens.extend_from_slice(queens);
                    self.found += 1;
                    if self.found == wanted {
                        return ControlFlow::Break(());
                    }
                    if self.part.queens.len() < QUEENS_IN_A_PART {
                        return ControlFlow::Continue(());
                    }
                }
                check(self.send(0.0))?;
                if deadline.has_passed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        })?;
        Ok(match flow {
            ControlFlow::Continue(()) => Outcome::Complete,
            ControlFlow::Break(()) if self.found == wanted => Outcome::Enough,
            ControlFlow::Break(()) => Outcome::GaveUp,
        })
    }

    pub fn end(&mut self, outcome: Outcome, total: Option<u128>) -> Result<()> {
        if outcome == Outcome::GaveUp {
            self.send(0.0)?;
            return self.reply.send(self.index, &[None], self.batch.share_at(self.index, 1.0));
        }
        self.part.ending = Some(Ending { has_none: outcome == Outcome::Complete && self.found == 0, total });
        self.send(1.0)
    }

    /// The count of the `board`, unless time runs out.
    fn count(&mut self, counter: &mut Counter, board: &Board) -> Result<Option<u128>> {
        self.send(0.0)?;
        let counts = until_error(|check| {
            counter.count_all_with([board], |progress| {
                check(self.reply.send(self.index, &[], self.batch.share_at(self.index, progress.share)))
            })
        })?;
        Ok(counts[0].ok())
    }

    fn send(&mut self, share_of_board: f64) -> Result<()> {
        let next = Listed { earlier: self.found, ..Listed::default() };
        let part = std::mem::replace(&mut self.part, next);
        self.reply.send(self.index, &[Some(part)], self.batch.share_at(self.index, share_of_board))
    }
}
