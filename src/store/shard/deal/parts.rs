//! How shards share out the parts of a board. Frozen: see the parent module.
//!
//! The parts lie side by side on a line, each as long as its expected work, and a part's children
//! divide its stretch. The line is cut into cells, which go to the pieces in turn. So a shard finds its
//! own parts without branching on any that lie wholly in the cells of others.
//!
//! ```text
//! parts    |-------a-------|---b---|-c-|-----d-----|
//! cells    | 0 | 1 | 2 | 0 | 1 | 2 | 0 | 1 | 2 | 0 |     three pieces; piece 0 never looks at b
//! ```

use super::Place;
use crate::board::full_row;
use crate::board::symmetry::{Transform, symmetries};
use crate::engine::Part;
use crate::engine::shared::symmetry::split_by_orbits;

/// Each piece gets this many cells, so that errors in the expected work even out.
const CELLS: u32 = 16;
/// The parts of an open board are more alike.
const CELLS_OF_OPEN_BOARD: u32 = 6;
/// A part with less [`estimated_work`] is not branched on.
const LEAST_BULK: f64 = 256.0;
/// With more pieces, the symmetric parts of the open board would be too much for one.
const MOST_PIECES_FOR_ONE_SPLIT: u32 = 64;

pub(super) fn of_board(rows: &[u64], place: Place) -> Vec<Part> {
    own(Part::settle(rows.to_vec(), 1).map_or_else(Vec::new, split_symmetric), place, CELLS)
}

/// A part that stands for fewer than eight images need not add a whole number to a board's count.
/// Together they do, so they all go to the first piece.
pub(super) fn of_open_board(size: usize, place: Place) -> Vec<Part> {
    let mut parts = split_symmetric(Part { rows: vec![full_row(size); size], weight: 1 });
    if place.of > MOST_PIECES_FOR_ONE_SPLIT {
        parts = parts.into_iter().flat_map(split_symmetric).collect();
    }
    let (symmetric, others): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(|part| part.weight < 8);
    let symmetric = symmetric.into_iter().filter(|_| place.index == 0);
    symmetric.chain(own(others, place, CELLS_OF_OPEN_BOARD)).collect()
}

/// A part that is no longer than a cell belongs to the cell that its middle is in.
fn own(parts: Vec<Part>, place: Place, cells: u32) -> Vec<Part> {
    let cells_to_own = |from: f64| (place.index + place.of - from as u32 % place.of) % place.of;
    let mut stack = side_by_side(parts, 0.0, f64::from(cells * place.of));
    let mut own = Vec::new();
    while let Some((part, from, to)) = stack.pop() {
        if cells_to_own(from) > to as u32 - from as u32 {
            continue;
        }
        if to - from > 1.0
            && estimated_work(&part.rows) >= LEAST_BULK
            && let Some(children) = branch_narrowest(&part)
        {
            stack.extend(side_by_side(children, from, to));
        } else if cells_to_own((from + to) / 2.0) == 0 {
            own.push(part);
        }
    }
    own
}

/// Each part, with its stretch of the line between `start` and `end`.
fn side_by_side(parts: Vec<Part>, start: f64, end: f64) -> Vec<(Part, f64, f64)> {
    let bulks: Vec<f64> = parts.iter().map(|part| estimated_work(&part.rows)).collect();
    let total = bulks.iter().sum::<f64>();
    let mut to = start;
    let stretch = |(part, estimated_work): (Part, f64)| {
        let from = to;
        to = end.min(from + (end - start) * (estimated_work / total));
        (part, from, to)
    };
    parts.into_iter().zip(bulks).map(stretch).collect()
}

/// The root of the product of each row's free squares, which grows about as the work does.
fn estimated_work(rows: &[u64]) -> f64 {
    rows.iter().map(|free| f64::from(free.count_ones())).product::<f64>().sqrt()
}

/// Branches on the row or column with the fewest free squares. Unlike the searches, it leaves the parts transposed.
fn branch_narrowest(part: &Part) -> Option<Vec<Part>> {
    let sides = [part.clone(), part.transposed()];
    let lines = sides.iter().flat_map(|side| side.open_rows().map(move |(row, free)| (side, row, free)));
    lines.min_by_key(|(_, _, free)| free.count_ones()).map(|(side, row, _)| side.branch(row))
}

/// Uses up the symmetry of `part`, in two rounds. This too leaves the parts transposed.
fn split_symmetric(part: Part) -> Vec<Part> {
    let round = |part: Part| {
        let is_only_upside_down = symmetries(&part.rows) == [Transform::IDENTITY, Transform::UPSIDE_DOWN];
        split_by_orbits(if is_only_upside_down { part.transposed() } else { part })
    };
    round(part).into_iter().flat_map(round).collect()
}
