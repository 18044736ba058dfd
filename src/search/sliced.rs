//! Bit-sliced counters: word k holds bit k of many counters, so one operation works on them all.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{Simd, SimdBase, u64x8};

/// Adds `a` and `b` to the one-bit counters in `sum`, and returns the carries.
#[inline(always)]
pub(super) fn add<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(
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
pub(super) fn increment<S: Simd>(planes: &mut [u64x8<S>], mut carry: u64x8<S>) {
    for plane in planes {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
    debug_assert!(carry.as_slice() == [0; 8], "no counter overflows");
}

/// Swaps bit j of word i with bit i of word j, by exchanging ever smaller blocks.
#[inline(always)]
pub(super) fn transpose(words: &mut [u64; 64]) {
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
