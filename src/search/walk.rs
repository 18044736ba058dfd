//! The lowbit search on an explicit stack, so that it can pause: for listing, and for time limits.

use std::ops::ControlFlow;

use super::{Deadline, TimedOut, Visit, lowbit};

/// What a search tells its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// A placement: the column of each row's queen.
    Found(&'a [u8]),
    /// Some milliseconds of work have passed, so this is the time to flush output or to give up.
    Working,
}

/// Says when a [`Step::Working`] is due.
#[derive(Clone, Debug, Default)]
pub(super) struct Pulse(u32);

impl Pulse {
    #[inline]
    pub fn beats(&mut self) -> bool {
        self.0 = (self.0 + 1) % 4096;
        self.0 == 0
    }
}

/// The attacks on one row, and its squares still to try.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    columns: u64,
    leftward: u64,
    rightward: u64,
    open: u64,
}

/// Finds the ways to fill the top rows of a board, in lexicographic order.
#[derive(Clone, Debug)]
pub(crate) struct InOrder {
    /// For each row, the free squares of the next three.
    ahead: Vec<[u64; 3]>,
    /// One for each row to fill, and one for the row after them.
    frames: Vec<Frame>,
    queens: Vec<u8>,
    row: usize,
    pulse: Pulse,
}

impl InOrder {
    /// So few rows take the plain kernel some milliseconds at most, so it need not watch the clock.
    const UNWATCHED_ROWS: usize = 10;

    /// A walk over whole placements.
    pub fn new(rows: &[u64]) -> Self {
        Self::of_top(rows, rows.len())
    }

    fn of_top(rows: &[u64], top: usize) -> Self {
        let mut frames = vec![Frame::default(); top + 1];
        frames[0].open = rows[0];
        let ahead =
            (0..top).map(|row| [1, 2, 3].map(|down| rows.get(row + down).copied().unwrap_or(0))).collect();
        Self { ahead, frames, queens: vec![0; top], row: 0, pulse: Pulse::default() }
    }

    /// Counts by the plain kernel, walking only the rows above it here.
    pub fn count(rows: &[u64], deadline: Deadline) -> Result<u64, TimedOut> {
        let top = rows.len().saturating_sub(Self::UNWATCHED_ROWS);
        if top == 0 {
            return Ok(lowbit::count(rows, 0, 0, 0));
        }
        let (mut walk, mut found) = (Self::of_top(rows, top), 0);
        while let Some(step) = walk.advance() {
            if step != Step::Working {
                let Frame { columns, leftward, rightward, .. } = walk.frames[top];
                found += lowbit::count(&rows[top..], columns, leftward, rightward);
            }
            deadline.check()?;
        }
        Ok(found)
    }

    pub fn search(mut self, visit: Visit) -> ControlFlow<()> {
        while let Some(step) = self.advance() {
            visit(step)?;
        }
        ControlFlow::Continue(())
    }

    pub fn advance(&mut self) -> Option<Step<'_>> {
        let (mut row, mut frame, top) = (self.row, self.frames[self.row], self.queens.len());
        let found = loop {
            if frame.open == 0 {
                let Some(above) = row.checked_sub(1) else {
                    (self.row, self.frames[0].open) = (0, 0);
                    return None;
                };
                (row, frame) = (above, self.frames[above]);
                if self.pulse.beats() {
                    break false;
                }
                continue;
            }
            let queen = frame.open & frame.open.wrapping_neg();
            frame.open ^= queen;
            let columns = frame.columns | queen;
            let (leftward, rightward) = ((frame.leftward | queen) >> 1, (frame.rightward | queen) << 1);
            let [next, after, third] = self.ahead[row];
            let child =
                Frame { columns, leftward, rightward, open: next & !(columns | leftward | rightward) };
            self.queens[row] = queen.trailing_zeros() as u8;
            if row + 1 == top {
                self.frames[top] = child;
                break true;
            }
            let after = after & !(columns | leftward >> 1 | rightward << 1) | u64::from(row + 2 >= top);
            let third = third & !(columns | leftward >> 2 | rightward << 2) | u64::from(row + 3 >= top);
            if child.open.min(after).min(third) != 0 {
                self.frames[row] = frame;
                (row, frame) = (row + 1, child);
            }
        };
        (self.row, self.frames[row]) = (row, frame);
        Some(if found { Step::Found(&self.queens) } else { Step::Working })
    }
}
