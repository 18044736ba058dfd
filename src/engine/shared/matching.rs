//! Proves that a board has no placement, where some of its lines have too few others to cross.
//!
//! A placement gives each row a column of its own, and also a diagonal of its own in either direction.
//! The same holds for the columns. Each of these is a bipartite matching, which is quick to look for,
//! while a search would try all the ways to put 17 rows into 16 columns.

use crate::board::symmetry::transposed;

/// Whether each of those matchings exists. If one does not, the board has no placement.
pub(crate) fn all_exist(rows: &[u64]) -> bool {
    let last = rows.len() - 1;
    let have_diagonals = |lines: &[u64]| exists(lines, |line| line) && exists(lines, |line| last - line);
    exists(rows, |_| 0) && have_diagonals(rows) && have_diagonals(&transposed(rows))
}

/// Whether each line can have a bit of its own, once it is moved up by its `shift`.
/// A shift that grows or shrinks by one for each line gives each diagonal one bit.
fn exists(lines: &[u64], shift: impl Fn(usize) -> usize) -> bool {
    let choices: Vec<u128> =
        lines.iter().enumerate().map(|(line, &free)| u128::from(free) << shift(line)).collect();
    let mut matching = Matching { choices: &choices, taken: 0, owners: [0; 128] };
    (0..lines.len()).all(|line| matching.augment(line, &mut 0))
}

struct Matching<'a> {
    choices: &'a [u128],
    taken: u128,
    /// The line that has each taken bit.
    owners: [u8; 128],
}

impl Matching<'_> {
    /// Gives `line` a bit that is not taken, or one whose owner can move to another (Kuhn's algorithm).
    fn augment(&mut self, line: usize, tried: &mut u128) -> bool {
        let untaken = self.choices[line] & !self.taken;
        let bit = if untaken != 0 {
            untaken.trailing_zeros()
        } else {
            loop {
                let untried = self.choices[line] & !*tried;
                if untried == 0 {
                    return false;
                }
                let bit = untried.trailing_zeros();
                *tried |= 1 << bit;
                if self.augment(self.owners[bit as usize].into(), tried) {
                    break bit;
                }
            }
        };
        self.taken |= 1 << bit;
        self.owners[bit as usize] = line as u8;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::full_row;
    use crate::engine::tests::{overlay, random};

    /// Hall's theorem: a matching exists unless some lines together have fewer bits than they are.
    #[test]
    fn a_matching_is_found_just_where_halls_condition_holds() {
        let mut outcomes = [0; 2];
        for seed in 0..600 {
            let rows = random(2 + seed % 7, 0.7, false, seed as u64).masks();
            let shift = |row: usize| row * (seed % 2);
            let has_room = |set: u32| {
                let chosen = (0..rows.len()).filter(|row| set >> row & 1 == 1);
                chosen.fold(0, |all, row| all | rows[row] << shift(row)).count_ones() >= set.count_ones()
            };
            let expected = (0..1 << rows.len()).all(has_room);
            assert_eq!(exists(&rows, shift), expected, "{rows:x?}");
            outcomes[usize::from(expected)] += 1;
        }
        assert!(outcomes.iter().all(|&boards| boards > 100), "{outcomes:?}");
    }

    #[test]
    fn a_board_with_a_placement_has_all_the_matchings() {
        for size in [1].into_iter().chain(4..=64) {
            assert!(all_exist(&vec![full_row(size); size]));
            assert!(size == 1 || (1..=3).all(|placements| all_exist(&overlay(size, placements, 1))));
        }
    }

    #[test]
    fn each_kind_of_line_can_run_short() {
        let board = |is_free: &dyn Fn(usize, usize) -> bool| -> Vec<u64> {
            (0..64).map(|row| (0..64).map(|column| u64::from(is_free(row, column)) << column).sum()).collect()
        };
        let crowded_rows = board(&|row, column| row > 32 || column < 32);
        // The first four rows have all their squares on three diagonals.
        let crowded_diagonals = board(&|row, column| row > 3 || (30..33).contains(&(row + column)));
        let mirrored: Vec<u64> = crowded_diagonals.iter().map(|free| free.reverse_bits()).collect();
        for rows in [crowded_rows, crowded_diagonals, mirrored] {
            assert!(!all_exist(&rows) && !all_exist(&transposed(&rows)));
        }
    }
}
