//! Counts many boards of one size together.
//!
//! A blocked board's placements are those of the open board that avoid its blocked squares. So find
//! the open board's once, and test each against many boards. It is enough to keep one placement from
//! each class of rotations and reflections, if we test it against all eight images of a board:
//!
//! ```text
//! for each kept placement, which stands for `weight` images of itself:
//!     for each board, and each of its 8 images:
//!         if every square of the placement is free there: count[board][image] += weight
//! the count of a board = the sum over its images of count[board][image], over 8
//! ```
//!
//! Each square has a vector of eight 64-bit lanes: a lane for each image, and in it a bit for each
//! board of the group, which is set if the square is free. A placement fits where all its squares are.
//! A table holds that AND for every way to put queens in two adjacent columns, so the inner loop is one
//! look-up for each pair of columns.
//!
//! ```text
//!                       image 0       image 1            image 7
//!                       boards ->     boards ->          boards ->
//! columns 0 and 1     [ 1 1 0 1 ... | 1 0 1 1 ... | .. | 1 1 1 0 ... ]   the entries of
//! columns 2 and 3     [ 1 0 1 1 ... | 1 1 1 0 ... | .. | 0 1 1 1 ... ]   one placement
//! ...
//! AND                 [ 1 0 0 1 ... | 1 0 1 0 ... | .. | 0 1 1 0 ... ]   where it fits
//!
//! plane 0             [ 0 1 1 0 ... | ...                            ]   bit 0 of the 512 counts
//! plane 1             [ 1 0 1 0 ... | ...                            ]   bit 1, and so on
//! ```
//!
//! Weights are 1, 2, 4 or 8, so adding a weight is adding 1 from a later plane on.
//!
//! Up to size 16 the placements are kept, at one byte for each queen: 30 MB at 16. From 17 to 20 there
//! are too many, so each piece of the enumeration is tested against all the waiting boards and dropped.

mod cost;
mod group;
mod kept;
mod placements;
mod stream;

#[cfg(test)]
mod tests;

pub(crate) use self::cost::Cost;
use self::kept::KeptSieves;
use self::placements::Sieve;
pub(crate) use self::stream::Stream;
use crate::board::full_row;
use crate::engine::{Assignment, Executor, Part, Stopped, frontier};

pub(super) const NAME: &str = "sieve";
pub(crate) const MAX_SIZE: usize = 20;
/// The largest size whose placements are kept.
pub(crate) const MAX_KEPT_SIZE: usize = 16;
/// How many boards are counted at once.
pub(crate) const GROUP: usize = 64;
/// The rotations and reflections of a board. A sum over them all is this multiple of its count.
const IMAGES: u64 = 8;

/// The counts of the boards of an `assignment`.
pub(super) fn count(
    assignment: Assignment,
    kept: &mut KeptSieves,
    executor: &mut impl Executor,
) -> Result<(), Stopped> {
    let boards = assignment.boards.iter().map(|&board| assignment.window.rows(board));
    let size = assignment.window.rows(assignment.boards[0]).len();
    let parts = match assignment.work {
        None if size <= MAX_KEPT_SIZE => return kept.count(size, assignment, executor),
        None => open_parts(size),
        Some(work) => work.parts.clone(),
    };
    executor.add_up(Stream::jobs(parts, &boards.collect::<Vec<_>>()), IMAGES, |sums, more| {
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += u128::from(more));
    })
}

/// Parts of the open board that hold one placement of each class, or nearly.
pub(crate) fn open_parts(size: usize) -> Vec<Part> {
    Part::settle(vec![full_row(size); size], 1).into_iter().flat_map(frontier::parts).collect()
}
