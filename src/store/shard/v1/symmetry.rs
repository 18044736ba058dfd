//! How shard format 1 splits a symmetric board, so that images are searched once. Frozen: see the parent
//! module. The order of the parts matters as much as the parts.
//!
//! Go through the orbits of one row's squares. Block the earlier orbits, try each way to fill this one,
//! and keep one way from each class of images, weighted by the size of its class.

use super::part::Part;
use super::rows::{bits, place_queen, transposed};

type Position = (usize, usize);

/// One of the eight rotations and reflections of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::store::shard) struct Transform(u8);

impl Transform {
    const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    fn apply(self, (row, column): Position, size: usize) -> Position {
        let (row, column) = if self.0 & 4 == 0 { (row, column) } else { (column, row) };
        let flip = |line: usize, bit: u8| if self.0 & bit == 0 { line } else { size - 1 - line };
        (flip(row, 1), flip(column, 2))
    }
}

/// The transforms that map the board onto itself. The first is always the identity.
pub(in crate::store::shard) fn symmetries(rows: &[u64]) -> Vec<Transform> {
    let size = rows.len();
    let columns = transposed(rows);
    let keeps = |transform: &Transform| {
        let source = if transform.0 & 4 == 0 { rows } else { &columns };
        (0..size).all(|row| {
            let mask = source[if transform.0 & 1 == 0 { row } else { size - 1 - row }];
            rows[row] == if transform.0 & 2 == 0 { mask } else { mask.reverse_bits() >> (64 - size) }
        })
    };
    Transform::ALL.into_iter().filter(keeps).collect()
}

/// Parts that add up to `part`, with its symmetry used up.
pub(in crate::store::shard) fn split(part: Part) -> Vec<Part> {
    // Each round leaves about one N-th of the work symmetric, so further rounds gain nothing.
    (0..2).fold(vec![part], |parts, _| parts.into_iter().flat_map(split_once).collect())
}

fn split_once(part: Part) -> Vec<Part> {
    let size = part.rows.len();
    let transforms = symmetries(&part.rows);
    // The reflection that swaps top and bottom saves as much with a column, and leaves larger parts.
    if transforms == [Transform(0), Transform(1)] {
        return split_once(part.transposed());
    }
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
    let attacks =
        |a: &Position, b: &Position| a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1);
    let mut subsets = vec![Vec::new()];
    for square in squares {
        let compatible = subsets.iter().filter(|queens| !queens.iter().any(|queen| attacks(queen, square)));
        let longer: Vec<Vec<Position>> = compatible.map(|queens| [queens, &[*square][..]].concat()).collect();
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
