//! The placements of one half of the board, made from those of its two quarters.

use std::ops::Range;

use fearless_simd::{Select, Simd, SimdInt, SimdMask};

use super::quarter::List;
use super::word::Word;
use crate::board::{bits, full_row};
use crate::engine::shared::buffer::grow;

/// The words of two quarters, with the key of the current column set in place.
#[derive(Default)]
pub(super) struct Pairing<W>([Vec<W>; 2]);

impl<W: Word> Pairing<W> {
    /// Every pair from the same group of the two `lists`, among `groups`, that shares no diagonal.
    /// Each becomes one word in `buffer`, with the `swaps` made and the `tag` set.
    #[inline(always)]
    pub fn pair<'a, S: Simd, V: SimdInt<S, Element = W>>(
        &mut self,
        simd: S,
        mut lists: [&List<W>; 2],
        groups: Range<usize>,
        (swaps, tag): (&[u64], u64),
        buffer: &'a mut Vec<W>,
    ) -> &'a [W] {
        if groups.is_empty() {
            return &[];
        }
        // The longer groups go into vectors, where they need less padding.
        if lists[0].words.len() > lists[1].words.len() {
            lists.swap(0, 1);
        }
        // With the tag, no single word fits the padding of a vector.
        for ((list, copy), tag) in lists.iter().zip(&mut self.0).zip([tag, 0]) {
            let start = list.groups[groups.start].0 as usize;
            let end = (list.groups[groups.end - 1].1 as usize).next_multiple_of(V::LEN);
            grow(copy, end);
            let (from, to) = (&list.words[start..end], &mut copy[start..end]);
            // The usual numbers of swaps get loops of their own, with the masks in registers.
            match *swaps {
                [] => copy_swapping::<S, V>(simd, from, &[], tag, to),
                [a] => copy_swapping::<S, V>(simd, from, &[a], tag, to),
                [a, b] => copy_swapping::<S, V>(simd, from, &[a, b], tag, to),
                [a, b, c] => copy_swapping::<S, V>(simd, from, &[a, b, c], tag, to),
                _ => copy_swapping::<S, V>(simd, from, swaps, tag, to),
            }
        }

        let singles = &self.0[0][..];
        let vectors = &self.0[1][..];
        let mut length = 0;
        for sixty_four in groups.start / 64..groups.end.div_ceil(64) {
            let first = 64 * sixty_four;
            let wanted = full_row((groups.end - first).min(64)) & !0 << groups.start.saturating_sub(first);
            for bit in bits(lists[0].occupied[sixty_four] & lists[1].occupied[sixty_four] & wanted) {
                let short = lists[0].groups[first + bit];
                let long = lists[1].groups[first + bit];
                let short = &singles[short.0 as usize..short.1 as usize];
                let long = &vectors[long.0 as usize..(long.1 as usize).div_ceil(V::LEN) * V::LEN];
                grow(buffer, length as usize + short.len() * long.len() + V::LEN);
                pair_group::<S, V>(simd, short, long, buffer, &mut length);
            }
        }
        &buffer[..length as usize]
    }
}

/// Appends the pairs that fit. Two vectors at a time make fewer short loops, whose ends are mispredicted.
#[inline(always)]
fn pair_group<S: Simd, V: SimdInt<S, Element: Word>>(
    simd: S,
    short: &[V::Element],
    long: &[V::Element],
    slots: &mut [V::Element],
    length: &mut u32,
) {
    let twos = long.chunks_exact(2 * V::LEN);
    if let last @ [_, ..] = twos.remainder() {
        let last = V::from_slice(simd, &last[..V::LEN]);
        for &single in short {
            append_fitting(simd, last, single, slots, length);
        }
    }
    for two in twos {
        let first = V::from_slice(simd, &two[..V::LEN]);
        let second = V::from_slice(simd, &two[V::LEN..]);
        for &single in short {
            append_fitting(simd, first, single, slots, length);
            append_fitting(simd, second, single, slots, length);
        }
    }
}

/// Appends `single` together with each of `words` that it fits.
#[inline(always)]
fn append_fitting<S: Simd, V: SimdInt<S, Element: Word>>(
    simd: S,
    words: V,
    single: V::Element,
    slots: &mut [V::Element],
    length: &mut u32,
) {
    let fits = (words & single).simd_eq(V::splat(simd, V::Element::default()));
    (words.compress(fits) | single).store_slice(&mut slots[*length as usize..*length as usize + V::LEN]);
    *length += fits.to_bitmask().count_ones();
}

#[inline(always)]
fn copy_swapping<S: Simd, V: SimdInt<S, Element: Word>>(
    simd: S,
    from: &[V::Element],
    swaps: &[u64],
    tag: u64,
    to: &mut [V::Element],
) {
    let zero = V::splat(simd, V::Element::default());
    let tag = V::Element::truncated(tag);
    for (from, to) in from.chunks_exact(V::LEN).zip(to.chunks_exact_mut(V::LEN)) {
        let mut words = V::from_slice(simd, from);
        for &both in swaps {
            let both = V::splat(simd, V::Element::truncated(both));
            let pair = words & both;
            words ^= (pair.simd_eq(zero) | pair.simd_eq(both)).select(zero, both);
        }
        (words | tag).store_slice(to);
    }
}
