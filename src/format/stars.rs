//! The judges disagree on whether `*` is a free square. Read the wrong way round, a board is mostly blocked, and
//! nearly always has no placement. So the first boards of an input show which way is right.

use crate::board::Board;
use crate::engine::shared::walk::Walk;
use crate::engine::{Part, Step};

/// Only this many boards are looked at, which keeps the question off the fast path.
pub(crate) const FIRST_BOARDS: usize = 100;
/// A search ends after this many placements or stretches of work, which take some milliseconds in all.
const MOST_STEPS: usize = 256;

/// Which way round the free and the blocked squares of some boards give placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StarReading {
    AsRead,
    Swapped,
    /// All the counts are the same both ways.
    Either,
    /// Both ways give placements, or the boards that would tell come later.
    Unclear,
}

/// Takes all the `boards` of an input, or the first [`FIRST_BOARDS`].
pub(crate) fn reading_of(boards: &[Board]) -> StarReading {
    let as_read = || boards.iter().map(quick_count);
    let swapped = || boards.iter().map(|board| quick_count(&board.swapped()));
    let agree = || as_read().zip(swapped()).all(|(one, other)| one.is_some() && one == other);
    match (as_read().any(|count| count != Some(0)), swapped().any(|count| count != Some(0))) {
        (true, false) => StarReading::AsRead,
        (false, true) => StarReading::Swapped,
        _ if boards.len() < FIRST_BOARDS && agree() => StarReading::Either,
        _ => StarReading::Unclear,
    }
}

/// `None` if it takes more than a moment. Such a board may have placements.
fn quick_count(board: &Board) -> Option<usize> {
    let Some(part) = Part::of_board(&board.masks(), 1) else { return Some(0) };
    let (mut walk, mut count) = (Walk::new(part.rows), 0);
    for _ in 0..MOST_STEPS {
        let Some(step) = walk.advance() else { return Some(count) };
        count += usize::from(step != Step::Working);
    }
    None
}
