//! The eight rotations and reflections of a board.

use crate::board::bits;

/// A row and a column.
pub(crate) type Position = (usize, usize);

/// One of the eight rotations and reflections of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transform(u8);

impl Transform {
    pub const IDENTITY: Self = Self(0);
    /// The reflection that swaps top and bottom.
    pub const UPSIDE_DOWN: Self = Self(1);
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    #[inline]
    pub fn apply(self, (row, column): Position, size: usize) -> Position {
        let (row, column) = if self.0 & 4 == 0 { (row, column) } else { (column, row) };
        let flip = |line: usize, bit: u8| if self.0 & bit == 0 { line } else { size - 1 - line };
        (flip(row, 1), flip(column, 2))
    }
}

/// The transforms that map the board onto itself. The first is always the identity.
pub(crate) fn symmetries(rows: &[u64]) -> Vec<Transform> {
    let (size, columns) = (rows.len(), transposed(rows));
    let keeps = |transform: &Transform| {
        let source = if transform.0 & 4 == 0 { rows } else { &columns };
        (0..size).all(|row| {
            let mask = source[if transform.0 & 1 == 0 { row } else { size - 1 - row }];
            rows[row] == if transform.0 & 2 == 0 { mask } else { mask.reverse_bits() >> (64 - size) }
        })
    };
    Transform::ALL.into_iter().filter(keeps).collect()
}

/// The mirror image in the main diagonal: one mask a column.
pub(crate) fn transposed(rows: &[u64]) -> Vec<u64> {
    let mut columns = vec![0; rows.len()];
    for (row, &free) in rows.iter().enumerate() {
        bits(free).for_each(|column| columns[column] |= 1 << row);
    }
    columns
}
