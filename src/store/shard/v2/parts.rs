//! How shard format 2 shares out the parts of a board. Frozen: see the parent module.
//!
//! The parts lie side by side on a line, each as long as its expected work, and a part's children
//! divide its stretch. The line is cut into cells, which go to the pieces in turn. So a shard finds its
//! own parts without branching on any that lie wholly in the cells of others.
//!
//! ```text
//! parts    |-------a-------|---b---|-c-|-----d-----|
//! cells    | 0 | 1 | 2 | 0 | 1 | 2 | 0 | 1 | 2 | 0 |     three pieces; piece 0 never looks at b
//! ```

use super::{Place, WeightedRows};
use crate::store::shard::v1::part::Part;
use crate::store::shard::v1::rows::full_row;
use crate::store::shard::v1::{bulk, symmetry};

/// Each piece gets this many cells, so that errors in the expected work even out.
const CELLS: u32 = 16;
/// The parts of an open board are more alike.
const CELLS_OF_OPEN_BOARD: u32 = 6;
/// A part with less [`bulk`] is not branched on.
const LEAST_BULK: f64 = 256.0;
/// With more pieces, the symmetric parts of the open board would be too much for one.
const MOST_PIECES_FOR_ONE_SPLIT: u32 = 64;

pub(super) fn of_board(rows: &[u64], place: Place) -> Vec<WeightedRows> {
    own(Part::settle(rows.to_vec(), 1).map_or_else(Vec::new, symmetry::split), place, CELLS)
}

/// A part that stands for fewer than eight images need not add a whole number to a board's count.
/// Together they do, so they all go to the first piece.
pub(super) fn of_open_board(size: usize, place: Place) -> Vec<WeightedRows> {
    let mut parts = symmetry::split(Part { rows: vec![full_row(size); size], weight: 1 });
    if place.of > MOST_PIECES_FOR_ONE_SPLIT {
        parts = parts.into_iter().flat_map(symmetry::split).collect();
    }
    let (symmetric, others): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(|part| part.weight < 8);
    let symmetric = symmetric.into_iter().filter(|_| place.index == 0).map(|part| (part.rows, part.weight));
    symmetric.chain(own(others, place, CELLS_OF_OPEN_BOARD)).collect()
}

/// A part that is no longer than a cell belongs to the cell that its middle is in.
fn own(parts: Vec<Part>, place: Place, cells: u32) -> Vec<WeightedRows> {
    let cells_to_own = |from: f64| (place.index + place.of - from as u32 % place.of) % place.of;
    let mut stack = side_by_side(parts, 0.0, f64::from(cells * place.of));
    let mut own = Vec::new();
    while let Some((part, from, to)) = stack.pop() {
        if cells_to_own(from) > to as u32 - from as u32 {
            continue;
        }
        if to - from > 1.0
            && bulk(&part.rows) >= LEAST_BULK
            && let Some(children) = part.branch_narrowest()
        {
            stack.extend(side_by_side(children, from, to));
        } else if cells_to_own((from + to) / 2.0) == 0 {
            own.push((part.rows, part.weight));
        }
    }
    own
}

/// Each part, with its stretch of the line between `start` and `end`.
fn side_by_side(parts: Vec<Part>, start: f64, end: f64) -> Vec<(Part, f64, f64)> {
    let bulks: Vec<f64> = parts.iter().map(|part| bulk(&part.rows)).collect();
    let total = bulks.iter().sum::<f64>();
    let mut to = start;
    let stretch = |(part, bulk): (Part, f64)| {
        let from = to;
        to = end.min(from + (end - start) * (bulk / total));
        (part, from, to)
    };
    parts.into_iter().zip(bulks).map(stretch).collect()
}
