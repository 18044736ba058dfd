//! Finds any one placement quickly, and the same one on every machine.

mod guided;

use std::ops::ControlFlow;

use anyhow::Result;

use super::list::{InOrder, Listed, Parts};
use super::{Batch, Question, Reply};
use crate::board::Board;
use crate::board::symmetry::Transform;
use crate::engine::{Part, Step, Visit, constrained};
use crate::run::Counter;

/// Up to this size the first placement in order takes milliseconds at most, and it is the same in every release.
const LARGEST_IN_ORDER: usize = 20;
/// A search that has made a bad start can take very long to undo it. So it gets this many steps of work
/// on each image of the board, and then more, before the slower guided search takes over.
const STEPS_BEFORE_RESTART: [usize; 2] = [2, 8];

/// Asks for one placement of each board. The reply must want no more than that.
pub struct Completion;

impl Question for Completion {
    type Answer = Listed;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<Listed>) -> Result<()> {
        (0..batch.window.len()).try_for_each(|index| {
            let mut parts = Parts::new(batch, index, reply);
            let outcome = parts
                .fill(counter, |counter, take| visit(counter, batch.window.rows(index).to_vec(), take))?;
            parts.end(outcome, None)
        })
    }
}

/// Quick even where the first placement in order is far away.
pub(crate) fn has_placement(board: &Board) -> bool {
    let stop_at_one = &mut |step: Step| {
        if step == Step::Working { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    visit(&mut Counter::default(), board.masks(), stop_at_one).is_break()
}

/// Visits a placement, if there is one. The caller breaks at it.
fn visit(counter: &mut Counter, rows: Vec<u64>, visit: Visit) -> ControlFlow<()> {
    if rows.len() <= LARGEST_IN_ORDER {
        return InOrder::new(rows).resume(Some(counter), visit);
    }
    let level = counter.workspace().level;
    let Some(part) = Part::of_board(&rows, 1) else { return ControlFlow::Continue(()) };
    for (mut steps, transform) in
        STEPS_BEFORE_RESTART.into_iter().flat_map(|steps| Transform::ALL.map(|transform| (steps, transform)))
    {
        let mut flow = ControlFlow::Continue(());
        let searched = (constrained::SEARCH.list)(level, &transform.of_rows(&part.rows), &mut |step| {
            flow = match step {
                Step::Found(image) => visit(Step::Found(&transform.inverse().of_placement(image))),
                Step::Working => visit(step),
            };
            steps -= 1;
            if steps == 0 { ControlFlow::Break(()) } else { flow }
        });
        if flow.is_break() || searched.is_continue() {
            return flow;
        }
    }
    guided::list(level, &part, visit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::engine::tests::random;

    #[test]
    fn large_boards_are_completed_in_few_steps() {
        for (size, seed) in [21, 50, 64].into_iter().flat_map(|size| (0..60).map(move |seed| (size, seed))) {
            let (queens, mut board) =
                (random(size, 1.0, true, seed as u64).masks(), Board::open(size).unwrap());
            for row in (0..size).filter(|row| (row * 37 + seed) % size < seed * size / 60) {
                board.put(row, queens[row].trailing_zeros() as usize, Square::Queen);
            }
            let (mut steps, mut found) = (0, Vec::new());
            let _ = visit(&mut Counter::default(), board.masks(), &mut |step| {
                steps += 1;
                let Step::Found(columns) = step else { return ControlFlow::Continue(()) };
                found = columns.iter().map(|column| 1 << column).collect();
                ControlFlow::Break(())
            });
            let fits = found.iter().zip(board.masks()).all(|(queen, free): (&u64, u64)| queen & free != 0);
            assert!(
                fits && found.len() == size && Part::settle(found, 1).is_some() && steps < 1000,
                "{steps}\n{board}"
            );
        }
    }
}
