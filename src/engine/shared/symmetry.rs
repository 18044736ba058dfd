//! Splits a board that rotation or reflection maps onto itself, so that images are searched once.
//!
//! The symmetries sort the squares into orbits. Go through the orbits of one row: a placement's
//! first queen in them falls in exactly one, so block the earlier orbits, try each way to fill this
//! one, and keep one way from each class of images, weighted by the size of its class.
//!
//! ```text
//! c b a a b c    First parts: a queen on one a stands for eight.
//! b         b    Next parts: the a's are blocked, and a queen on one b stands for eight.
//! a         a    And so on. A part that is still symmetric is split again.
//! ```

use super::part::Part;
use crate::board::symmetry::{Position, Transform, symmetries};
use crate::board::{attack, bits, place_queen};

/// Parts that add up to `part`, with its symmetry used up.
pub(crate) fn split(part: Part) -> Vec<Part> {
    // Each round leaves about one N-th of the work symmetric, so further rounds gain nothing.
    (0..2).fold(vec![part], |parts, _| parts.into_iter().flat_map(split_once).collect())
}

/// One round, which uses only the symmetries of `part` itself. The new parts are not turned.
pub(crate) fn split_once(part: Part) -> Vec<Part> {
    // The reflection that swaps top and bottom saves as much with a column, and leaves larger parts.
    if symmetries(&part.rows) == [Transform::IDENTITY, Transform::UPSIDE_DOWN] {
        return split_by_orbits(part.transposed()).iter().map(Part::transposed).collect();
    }
    split_by_orbits(part)
}

/// Splits by the orbits of the first open row. Stored shards rely on these parts and their order.
pub(crate) fn split_by_orbits(part: Part) -> Vec<Part> {
    let size = part.rows.len();
    let transforms = symmetries(&part.rows);
    let Some((row, free)) = part.open_rows().next().filter(|_| transforms.len() > 1) else {
        return vec![part];
    };

    let mut columns: Vec<usize> = bits(free).collect();
    columns.sort_by_key(|&column| (2 * column).abs_diff(size - 1));
    let mut rest = part.rows.clone();
    let mut parts = Vec::new();
    for column in columns {
        if rest[row] >> column & 1 == 0 {
            continue;
        }
        let orbit = distinct(transforms.iter().map(|transform| transform.apply((row, column), size)));
        orbit.iter().for_each(|&(row, column)| rest[row] &= !(1 << column));
        for queens in non_attacking_subsets(&orbit).into_iter().skip(1) {
            let image =
                |transform: &Transform| distinct(queens.iter().map(|&queen| transform.apply(queen, size)));
            let class = distinct(transforms.iter().map(image));
            if class[0] == queens {
                parts.extend(Part::settle(with_queens(&rest, &queens), part.weight * class.len() as u64));
            }
        }
    }
    parts
}

/// The subsets in which no two queens attack each other, starting with the empty one.
fn non_attacking_subsets(squares: &[Position]) -> Vec<Vec<Position>> {
    let mut subsets = vec![Vec::new()];
    for square in squares {
        let non_attacking =
            subsets.iter().filter(|queens| !queens.iter().any(|&queen| attack(queen, *square)));
        let longer: Vec<Vec<Position>> =
            non_attacking.map(|queens| [queens, &[*square][..]].concat()).collect();
        subsets.extend(longer);
    }
    subsets
}

/// Puts queens on squares that `rows` has blocked.
fn with_queens(rows: &[u64], queens: &[Position]) -> Vec<u64> {
    let mut rows = rows.to_vec();
    queens.iter().for_each(|&(row, column)| rows[row] |= 1 << column);
    queens.iter().for_each(|&(row, column)| place_queen(&mut rows, row, column));
    rows
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
