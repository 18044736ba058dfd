//! Counts many boards of one size together.
//!
//! A blocked board's placements are those of the open board that avoid its blocked squares. So find
//! the open board's once, and test each against many boards. It is enough to keep one placement from
//! each class of rotations and reflections, if we test it against all eight images of a board:
//!
//! ```text
//! for each kept placement, which stands for `weight` images of itself:
//!     for each board, and each of its 8 images:
//!         if every square of the placement is free there: count[board][image] += weight
//! the count of a board = the sum over its images of count[board][image], over 8
//! ```
//!
//! The inner loop is one AND a row. Each square has a vector of eight 64-bit lanes: a lane for each
//! image, and in it a bit for each board of the group, which is set if the square is free.
//!
//! ```text
//!                  image 0       image 1            image 7
//!                  boards ->     boards ->          boards ->
//! square (0, 1)  [ 1 1 0 1 ... | 1 0 1 1 ... | .. | 1 1 1 0 ... ]   the squares of
//! square (1, 3)  [ 1 0 1 1 ... | 1 1 1 0 ... | .. | 0 1 1 1 ... ]   one placement
//! ...
//! AND            [ 1 0 0 1 ... | 1 0 1 0 ... | .. | 0 1 1 0 ... ]   where it fits
//!
//! plane 0        [ 0 1 1 0 ... | ...                            ]   bit 0 of the 512 counts
//! plane 1        [ 1 0 1 0 ... | ...                            ]   bit 1, and so on
//! ```
//!
//! Weights are 1, 2, 4 or 8, so adding a weight is adding 1 from a later plane on. Placements go in
//! blocks of eight, whose results a tree of full adders sums first, so that only one carry in eight
//! runs through all the planes.
//!
//! Sizes 1 to 16. It keeps 8 bytes for each class, which is 15 MB at 16.

mod cost;
mod jobs;

use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};

use crate::search::sliced::{add, increment, transpose};
use crate::symmetry::Transform;

pub(crate) use self::cost::Cost;
pub(crate) use self::jobs::{Enumerate, Found, Group, TestGroups};

pub(super) const NAME: &str = "sieve";
pub(crate) const MAX_SIZE: usize = 16;
/// How many boards are counted at once.
pub(crate) const GROUP: usize = 64;

/// The placements of an open board, up to symmetry, as one hexadecimal digit a row.
pub(crate) struct Sieve {
    size: usize,
    /// Those at index k stand for 2 to the k placements each.
    by_weight: [Vec<u64>; 4],
}

impl Sieve {
    pub fn new(size: usize) -> Self {
        Self { size, by_weight: Default::default() }
    }

    pub fn add(&mut self, Found { weight, placements }: &Found) {
        debug_assert!(matches!(weight, 1 | 2 | 4 | 8), "a class has {weight} images");
        self.by_weight[weight.ilog2() as usize].extend_from_slice(placements);
    }

    /// Counts up to [`GROUP`] boards of this sieve's size.
    pub fn count<'a>(&self, level: Level, boards: impl Iterator<Item = &'a [u64]>) -> [u64; GROUP] {
        let size = self.size;
        let mut slices = [[0; GROUP]; MAX_SIZE / 4];
        for (lane, rows) in boards.enumerate() {
            debug_assert!(lane < GROUP && rows.len() == size);
            for (slice, first) in slices.iter_mut().zip((0..size).step_by(4)) {
                let row = |index: usize| rows.get(first + index).map_or(0, |row| row << (16 * index));
                slice[lane] = row(0) | row(1) | row(2) | row(3);
            }
        }
        dispatch!(level, simd => self.count_slices(simd, size, &mut slices))
    }

    /// `slices[k][lane]` holds rows 4k to 4k + 3 of a board, 16 bits each.
    #[inline(always)]
    fn count_slices<S: Simd>(
        &self,
        simd: S,
        size: usize,
        slices: &mut [[u64; GROUP]; MAX_SIZE / 4],
    ) -> [u64; GROUP] {
        for slice in &mut slices[..size.div_ceil(4)] {
            transpose(slice);
        }
        // Now `boards_with[16 * row + column]` has a bit for each board on which that square is free.
        let (boards_with, zero) = (slices.as_flattened(), u64x8::splat(simd, 0));
        let mut squares = [[zero; MAX_SIZE]; MAX_SIZE];
        for (row, squares) in squares[..size].iter_mut().enumerate() {
            for (column, square) in squares[..size].iter_mut().enumerate() {
                let images = Transform::ALL.map(|transform| transform.apply((row, column), size));
                *square = u64x8::from_slice(
                    simd,
                    &images.map(|(row, column)| boards_with[(16 * row + column) % 256]),
                );
            }
        }

        // `planes[k]` is bit k of the count of every image of every board.
        let total: usize = self.by_weight.iter().enumerate().map(|(power, list)| list.len() << power).sum();
        let mut planes = [zero; 32];
        let planes = &mut planes[..total.max(1).ilog2() as usize + 1];
        for (power, placements) in self.by_weight.iter().enumerate() {
            let (blocks, rest) = placements.as_chunks::<8>();
            for block in blocks {
                let [a, b, c, d, e, f, g, h] = fits(&squares[..size], *block);
                let planes = &mut planes[power..];
                let twos = [
                    add(&mut planes[0], a, b),
                    add(&mut planes[0], c, d),
                    add(&mut planes[0], e, f),
                    add(&mut planes[0], g, h),
                ];
                let fours = [add(&mut planes[1], twos[0], twos[1]), add(&mut planes[1], twos[2], twos[3])];
                let eights = add(&mut planes[2], fours[0], fours[1]);
                increment(&mut planes[3..], eights);
            }
            for &placement in rest {
                increment(&mut planes[power..], fits(&squares[..size], [placement])[0]);
            }
        }

        // Add up the eight images, still bit-sliced, which takes three more bits.
        let mut sums = [0; GROUP];
        for image in 0..8 {
            let mut carry = 0;
            for (bit, sum) in sums[..planes.len() + 3].iter_mut().enumerate() {
                carry = add(sum, planes.get(bit).map_or(0, |plane| plane[image]), carry);
            }
            debug_assert_eq!(carry, 0, "no sum overflows");
        }
        transpose(&mut sums);
        debug_assert!(sums.iter().all(|sum| sum % 8 == 0), "every placement was counted once for each image");
        sums.map(|sum| sum / 8)
    }
}

/// For each placement, the lanes in which all its squares are free.
#[inline(always)]
fn fits<S: Simd, const N: usize>(
    squares: &[[u64x8<S>; MAX_SIZE]],
    mut placements: [u64; N],
) -> [u64x8<S>; N] {
    let mut fits = [squares[0][0] | !0; N];
    for row in squares {
        for index in 0..N {
            fits[index] &= row[placements[index] as usize % 16];
            placements[index] >>= 4;
        }
    }
    fits
}
