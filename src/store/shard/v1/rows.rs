//! A board as shard format 1 sees it: one mask a row, with bit 0 on the left. Frozen: see the parent module.

use crate::board::Board;

/// For each row, the squares that its queen may take.
pub(in crate::store::shard) fn of(board: &Board) -> Vec<u64> {
    let mut rows = board.rows().to_vec();
    board.queens().for_each(|(row, column)| place_queen(&mut rows, row, column));
    rows
}

/// The mask of all the columns of a board.
pub(in crate::store::shard) fn full_row(size: usize) -> u64 {
    u64::MAX >> (64 - size)
}

/// The positions of the set bits, lowest first.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// Leaves only the queen's square in its row, and takes the squares it attacks from the others.
pub(super) fn place_queen(rows: &mut [u64], row: usize, column: usize) {
    let queen = 1 << column;
    for (other, mask) in rows.iter_mut().enumerate() {
        let distance = other.abs_diff(row);
        *mask &= if distance == 0 { queen } else { !(queen | queen << distance | queen >> distance) };
    }
}

pub(super) fn transposed(rows: &[u64]) -> Vec<u64> {
    let mut columns = vec![0; rows.len()];
    for (row, &free) in rows.iter().enumerate() {
        bits(free).for_each(|column| columns[column] |= 1 << row);
    }
    columns
}
