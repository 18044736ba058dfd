//! Depth-first search over bit masks. Bit 0 is the leftmost column.
//!
//! Three masks say which squares of the next row are attacked. They are passed by value,
//! shifted by one column for each row, so nothing has to be undone.
//!
//! ```text
//! * * Q * *
//! * l c r *    c: columns    l: leftward diagonals    r: rightward diagonals
//! l * c * r
//! ```
//!
//! Sizes 1 to 64; O(1) for each queen placed. This file needs only `std`, because the
//! single-file submission is built from it.

/// Counts the ways to fill `rows`, the masks of free squares, given the attacks on the first of them.
pub(crate) fn count(rows: &[u64], columns: u64, leftward: u64, rightward: u64) -> u64 {
    let Some((free, below)) = rows.split_first() else { return 1 };
    let mut open = free & !(columns | leftward | rightward);
    let mut found = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        found += count(below, columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
    }
    found
}
