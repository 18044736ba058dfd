//! The order in which the frontier fills the rows of a part, and the orientation that suits it.
//!
//! ```text
//! row 0   last             Rows close to the queens already placed have the fewest open
//! row 1   second to last   squares, so dead ends show there first. Holding the top two back
//! row 2   first            keeps open rows on both sides, which saves a third of the steps.
//! row 3   second, ...
//! ```

use std::f64::consts::LN_2;

use crate::engine::Part;

/// A row with no queen yet: its place on the board and its free squares.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub index: u32,
    pub free: u64,
}

/// How many of the top rows are filled last.
pub(super) const HELD: usize = 2;

/// The open rows from the top, shifted so that the leftmost open column is bit 0.
pub(super) fn open_rows(part: &Part) -> Vec<Row> {
    let shift = part.open_columns().trailing_zeros();
    part.open_rows().map(|(index, free)| Row { index: index as u32, free: free >> shift }).collect()
}

/// How many columns lie from the leftmost open one to the rightmost.
fn width(part: &Part) -> u32 {
    let columns = part.open_columns();
    64_u32.saturating_sub(columns.leading_zeros() + columns.trailing_zeros())
}

/// Whether 16-bit lanes hold every mask and allow every shift.
pub(super) fn is_narrow(part: &Part) -> bool {
    let indices: Vec<usize> = part.open_rows().map(|(index, _)| index).collect();
    let near = |from: usize, to: usize| indices.get(to).is_none_or(|index| index - indices[from] < 16);
    width(part) <= 16 && near(0, 1) && near(1, indices.len().max(2) - 1)
}

/// The rotation of `part` that is expected to take the fewest steps.
pub(super) fn oriented(part: Part) -> Part {
    part.cheapest_rotation(effort)
}

/// About the logarithm of the number of ways to fill the rows before the widest level of the search.
fn effort(part: &Part) -> f64 {
    let open = part.open_rows().count() as f64;
    // The rows up to 45% of the way count in full, and then fade out over three steps.
    let weighted = part.open_rows().skip(HELD).zip(0..).map(|((_, free), step)| {
        ((0.45 * open - f64::from(step)) / 3.0 + 0.5).clamp(0.0, 1.0) * f64::from(free.count_ones()).ln()
    });
    // Wide lanes take twice as long.
    weighted.sum::<f64>() + if is_narrow(part) { 0.0 } else { LN_2 }
}

/// Splits `part` where the frontier would start. `None` if it is too small to split.
pub(crate) fn branch(part: &Part) -> Option<Vec<Part>> {
    let part = oriented(part.clone());
    part.open_rows().nth(HELD).map(|(row, _)| part.branch(row))
}

/// Places the queens of the outer lines, if that lets `part` use 16-bit lanes.
pub(crate) fn narrowed(part: Part) -> Vec<Part> {
    let transposed = part.transposed();
    let (side, other) =
        if width(&part) <= width(&transposed) { (&part, &transposed) } else { (&transposed, &part) };
    if !(17..=18).contains(&width(side)) {
        return vec![part];
    }
    let open: Vec<(usize, u64)> = other.open_rows().collect();
    let outer = [open[0], open[open.len() - 1]];
    let (line, _) = outer.into_iter().min_by_key(|(_, free)| free.count_ones()).expect("there are two");
    other.branch(line).into_iter().flat_map(narrowed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A shift by the lane's width would wrap around, and forbid squares that no queen attacks.
    #[test]
    fn narrow_lanes_are_never_shifted_by_their_width() {
        let with_open_rows = |open: &[usize]| {
            let free = |row: usize| if open.contains(&row) { 0b1111 } else { 1 << 20 };
            is_narrow(&Part { rows: (0..32).map(free).collect(), weight: 1 })
        };
        assert!(with_open_rows(&[1, 16, 20, 31]));
        assert!(!with_open_rows(&[0, 16, 20, 31]));
        assert!(!with_open_rows(&[1, 15, 20, 31]));
    }
}
