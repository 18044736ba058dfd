//! Classes of placements under the symmetries of their board.
//!
//! By Burnside's lemma, the number of classes is the mean number of placements that a symmetry leaves as they
//! are. The identity leaves all. A reflection leaves none on a board larger than 1, since a queen off its axis
//! would attack her own image. And the few that a rotation leaves take a search of only a half or a quarter of the queens.

use super::symmetry::{Transform, symmetries};
use super::{Board, bits, full_row, place_queen};

/// The symmetries of one board.
#[derive(Clone)]
pub(crate) struct Symmetry {
    /// All but the identity.
    pub transforms: Vec<Transform>,
    /// The board's masks, unless there are no such symmetries.
    rows: Vec<u64>,
}

impl Symmetry {
    pub fn of(board: &Board) -> Self {
        let keeps_queens = |transform: &Transform| {
            let mut images = board.queens().map(|queen| transform.apply(queen, board.size()));
            images.all(|image| board.queens().any(|queen| queen == image))
        };
        let transforms: Vec<Transform> =
            symmetries(board.rows()).into_iter().skip(1).filter(keeps_queens).collect();
        Self { rows: if transforms.is_empty() { Vec::new() } else { board.masks() }, transforms }
    }

    /// Whether a placement comes before all its images.
    pub fn is_first(&self, columns: &[u8]) -> bool {
        self.transforms.iter().all(|transform| *transform.of_placement(columns) >= *columns)
    }

    /// The number of classes, given the `count` of all the placements.
    pub fn classes(&self, count: u128) -> u128 {
        if count == 0 || self.rows.len() <= 1 {
            return count;
        }
        let rotations = self.transforms.iter().filter(|transform| transform.is_rotation());
        let kept: u128 =
            rotations.map(|&rotation| kept_by(rotation, &mut self.rows.clone(), self.rows.len(), 0)).sum();
        assert_eq!((count + kept) % (self.transforms.len() as u128 + 1), 0);
        (count + kept) / (self.transforms.len() as u128 + 1)
    }
}

/// Counts the placements that `rotation` maps onto themselves. The board is the last `size` masks of `stack`, and
/// the rows in `placed` have their queens. Each step fills the narrowest row, and the images of that queen.
fn kept_by(rotation: Transform, stack: &mut Vec<u64>, size: usize, placed: u64) -> u128 {
    let start = stack.len() - size;
    let mut found = 0;
    if stack[start..].iter().fold(0, |columns, free| columns | free) != full_row(size) {
        return 0;
    }
    let Some(row) = bits(full_row(size) & !placed).min_by_key(|row| stack[start + row].count_ones()) else {
        return 1;
    };
    for column in bits(stack[start + row]) {
        stack.extend_from_within(start..start + size);
        let rows = &mut stack[start + size..];
        let mut placed = placed;
        let mut queen = (row, column);
        while rows[queen.0] >> queen.1 & 1 == 1 && placed >> queen.0 & 1 == 0 {
            place_queen(rows, queen.0, queen.1);
            (placed, queen) = (placed | 1 << queen.0, rotation.apply(queen, size));
        }
        // Otherwise an image was attacked before the rotation came full circle.
        if queen == (row, column) {
            found += kept_by(rotation, stack, size, placed);
        }
        stack.truncate(start + size);
    }
    found
}
