//! Bit-sliced counters: word k holds bit k of many counters, so one operation works on them all.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{Simd, SimdBase, u64x8};

use crate::support::test_assert;

/// Adds `a` and `b` to the one-bit counters in `sum`, and returns the carries.
#[inline(always)]
pub(crate) fn add<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(
    sum: &mut T,
    a: T,
    b: T,
) -> T {
    let carry = (*sum & a) | ((*sum ^ a) & b);
    *sum = *sum ^ a ^ b;
    carry
}

/// Adds 1 to the counters that have a bit in `carry`.
#[inline(always)]
pub(crate) fn increment<S: Simd>(planes: &mut [u64x8<S>], mut carry: u64x8<S>) {
    for plane in planes {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
    test_assert!(carry.as_slice() == [0; 8], "no counter overflows");
}

/// Adds 1 to the counters for each bit in `items`, which it overwrites.
///
/// A full adder turns two items into one carry for the next plane, so few carries run through them all.
#[inline(always)]
pub(crate) fn add_all<S: Simd>(planes: &mut [u64x8<S>], mut items: &mut [u64x8<S>]) {
    let mut power = 0;
    while !items.is_empty() {
        if items.len() % 2 == 1 {
            increment(&mut planes[power..], items[items.len() - 1]);
        }
        let pairs = items.len() / 2;
        if pairs > 0 {
            let mut sum = planes[power];
            for pair in 0..pairs {
                items[pair] = add(&mut sum, items[2 * pair], items[2 * pair + 1]);
            }
            planes[power] = sum;
        }
        (items, power) = (&mut items[..pairs], power + 1);
    }
}

/// Swaps bit j of word i with bit i of word j, by exchanging ever smaller blocks. A word may be a vector of such lanes.
/// A loop over the widths would not be unrolled, and then its shifts would not be constant.
macro_rules! transpose_bits {
    ($words:expr, $lane:ty, $($width:literal)*) => {$(
        for pair in $words.chunks_exact_mut(2 * $width) {
            let (upper, lower) = pair.split_at_mut($width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> $width ^ *lower) & (<$lane>::MAX / ((1 << $width) + 1));
                (*upper, *lower) = (*upper ^ swapped << $width, *lower ^ swapped);
            }
        }
    )*};
}
pub(crate) use transpose_bits;

#[inline(always)]
pub(crate) fn transpose(words: &mut [u64; 64]) {
    transpose_bits!(words, u64, 32 16 8 4 2 1);
}
