//! Counts many boards of one size together.
//!
//! A blocked board's placements are those of the open board that avoid its blocked squares. So find
//! the open board's once, one from each class of rotations and reflections, and test each against
//! the eight images of 64 boards: 512 bits, and one AND a row.
//!
//! ```text
//!                 boards ->
//! square (0, 1)   1 1 0 1 ...
//! square (1, 3)   1 0 1 1 ...     the squares of one placement
//! ...
//! AND             1 0 0 1 ...     added to bit-sliced counters
//! ```
//!
//! Sizes 1 to 16. It keeps one byte for each placement of the open board: 15 MB at 16.

mod cost;
mod jobs;

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};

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
        self.by_weight[weight.ilog2() as usize].extend_from_slice(placements);
    }

    /// Counts up to [`GROUP`] boards of this sieve's size.
    pub fn count<'a>(&self, level: Level, boards: impl Iterator<Item = &'a [u64]>) -> [u64; GROUP] {
        let size = self.size;
        let mut slices = [[0; GROUP]; MAX_SIZE / 4];
        for (lane, rows) in boards.enumerate() {
            for (slice, first) in slices.iter_mut().zip((0..size).step_by(4)) {
                let row = |index: usize| rows.get(first + index).map_or(0, |row| row << (16 * index));
                slice[lane] = row(0) | row(1) | row(2) | row(3);
            }
        }
        dispatch!(level, simd => self.count_slices(simd, size, &mut slices))
    }

    /// `slices[k][lane]` holds rows 4k to 4k + 3 of a board.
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

        let mut sums = [0; GROUP];
        for image in 0..8 {
            let mut carry = 0;
            for (bit, sum) in sums[..planes.len() + 3].iter_mut().enumerate() {
                carry = add(sum, planes.get(bit).map_or(0, |plane| plane[image]), carry);
            }
        }
        transpose(&mut sums);
        // Every placement was counted once for each of the eight images.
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

/// Adds `a` and `b` to the one-bit counters in `sum`, and returns the carries.
#[inline(always)]
fn add<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(sum: &mut T, a: T, b: T) -> T {
    let carry = (*sum & a) | ((*sum ^ a) & b);
    *sum = *sum ^ a ^ b;
    carry
}

#[inline(always)]
fn increment<S: Simd>(planes: &mut [u64x8<S>], mut carry: u64x8<S>) {
    for plane in planes {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
}

/// Swaps bit j of word i with bit i of word j, by exchanging ever smaller blocks.
#[inline(always)]
fn transpose(words: &mut [u64; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low_blocks = u64::MAX / ((1 << width) + 1);
        for pair in words.chunks_exact_mut(2 * width) {
            let (upper, lower) = pair.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> width ^ *lower) & low_blocks;
                (*upper, *lower) = (*upper ^ swapped << width, *lower ^ swapped);
            }
        }
    }
}
