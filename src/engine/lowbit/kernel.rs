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
/// It does not go down if one of the next two rows would have no room. Testing both at once saves a branch.
pub(crate) fn count(rows: &[u64], columns: u64, leftward: u64, rightward: u64) -> u64 {
    let mut open = rows[0] & !(columns | leftward | rightward);
    let [_, next, later @ ..] = rows else { return open.count_ones().into() };
    let mut found = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let (columns, leftward, rightward) =
            (columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
        let in_next = next & !(columns | leftward | rightward);
        let in_third = later.first().map_or(1, |free| free & !(columns | leftward >> 1 | rightward << 1));
        if in_next.min(in_third) != 0 {
            found += count(&rows[1..], columns, leftward, rightward);
        }
    }
    found
}
