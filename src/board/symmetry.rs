//! The eight rotations and reflections of a board.

use crate::board::bits;

/// A row and a column.
pub(crate) type Position = (usize, usize);

/// One of the eight rotations and reflections of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transform(u8);

/// The bits of a transform. It transposes first, and then flips.
const FLIP_ROWS: u8 = 1;
const FLIP_COLUMNS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Transform {
    pub const IDENTITY: Self = Self(0);
    /// The reflection that swaps top and bottom.
    pub const UPSIDE_DOWN: Self = Self(FLIP_ROWS);
    /// The reflection that swaps left and right.
    pub const MIRROR: Self = Self(FLIP_COLUMNS);
    /// The reflection that swaps rows and columns.
    pub const TRANSPOSED: Self = Self(TRANSPOSE);
    pub const HALF_TURN: Self = Self(FLIP_ROWS | FLIP_COLUMNS);
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    #[inline]
    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }

    /// Whether it turns rows into columns.
    pub fn transposes(self) -> bool {
        self.has(TRANSPOSE)
    }

    #[inline]
    pub fn apply(self, (row, column): Position, size: usize) -> Position {
        let (row, column) = if self.has(TRANSPOSE) { (column, row) } else { (row, column) };
        let flip = |line: usize, bit: u8| if self.has(bit) { size - 1 - line } else { line };
        (flip(row, FLIP_ROWS), flip(column, FLIP_COLUMNS))
    }

    /// Whether it is made of an even number of reflections.
    pub fn is_rotation(self) -> bool {
        self.0.count_ones().is_multiple_of(2)
    }

    pub fn inverse(self) -> Self {
        // Only the quarter turns are not their own inverses.
        let is_quarter_turn = self.has(TRANSPOSE) && self.has(FLIP_ROWS) != self.has(FLIP_COLUMNS);
        if is_quarter_turn { Self(self.0 ^ Self::HALF_TURN.0) } else { self }
    }

    /// The image of a board, which is one mask a row.
    pub fn of_rows(self, rows: &[u64]) -> Vec<u64> {
        let mut image = if self.has(TRANSPOSE) { transposed(rows) } else { rows.to_vec() };
        if self.has(FLIP_ROWS) {
            image.reverse();
        }
        if self.has(FLIP_COLUMNS) {
            image.iter_mut().for_each(|mask| *mask = mask.reverse_bits() >> (64 - rows.len()));
        }
        image
    }

    /// The image of a placement, which is the column of each row's queen.
    pub fn of_placement(self, columns: &[u8]) -> Vec<u8> {
        let mut image = vec![0; columns.len()];
        for (row, &column) in columns.iter().enumerate() {
            let (row, column) = self.apply((row, column.into()), columns.len());
            image[row] = column as u8;
        }
        image
    }
}

/// The transforms that map the board onto itself. The first is always the identity.
pub(crate) fn symmetries(rows: &[u64]) -> Vec<Transform> {
    let size = rows.len();
    let columns = transposed(rows);
    let keeps = |transform: &Transform| {
        let source = if transform.has(TRANSPOSE) { &columns } else { rows };
        (0..size).all(|row| {
            let mask = source[if transform.has(FLIP_ROWS) { size - 1 - row } else { row }];
            rows[row] == if transform.has(FLIP_COLUMNS) { mask.reverse_bits() >> (64 - size) } else { mask }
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
