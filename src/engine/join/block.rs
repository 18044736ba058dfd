//! One block of stored placements, turned into tables that say which of them a query leaves alone.
//!
//! A vector holds one bit for each member of the block: member m is bit `m / LEN` of lane `m % LEN`.

use fearless_simd::{Select, Simd, SimdInt};

use super::sort::LARGEST_BLOCK;
use super::word::{CHUNKS, MOST_KEY_BITS, Shape};
use crate::engine::shared::sliced::transpose_bits;

/// The members that one lane holds.
pub(super) const LANE_BITS: usize = 32;
const MOST_LANES: usize = LARGEST_BLOCK / LANE_BITS;
/// A table has room for every value of 8 bits.
const ENTRIES: usize = 256;
/// Any 16 bits can be added to the start of a chunk's table, so a look-up needs no bounds check.
pub(super) const CHUNK_TABLES: usize = (1 << 16) + CHUNKS * ENTRIES * MOST_LANES;
pub(super) const KEY_TABLES: usize = 2 * ENTRIES * MOST_LANES;

pub(super) struct Block<'a, S> {
    pub simd: S,
    pub shape: &'a Shape,
    pub by_chunk: &'a mut [u32; CHUNK_TABLES],
    /// One table for the low half of the key, and one for the high half.
    pub by_key: &'a mut [u32; KEY_TABLES],
}

impl<S: Simd> Block<'_, S> {
    /// Tabulates the `chunks` of the members.
    #[inline(always)]
    pub fn load_chunks<V: SimdInt<S, Element = u32>>(&mut self, chunks: &[u32]) {
        let zero = V::splat(self.simd, 0);
        let width = self.shape.chunk_width;
        let mut planes = [zero; LANE_BITS];
        for (plane, chunks) in planes.iter_mut().zip(chunks[..LANE_BITS * V::LEN].chunks_exact(V::LEN)) {
            *plane = V::from_slice(self.simd, chunks);
        }
        transpose_bits!(planes, u32, 16 8 4 2 1);
        // A query without the tag is padding, and finds this entry.
        let last_table = (CHUNKS - 1) * ENTRIES;
        zero.store_slice(&mut self.by_chunk[last_table * V::LEN..][..V::LEN]);
        for (chunk, &bits) in self.shape.chunk_bits.iter().enumerate() {
            let first = if chunk + 1 < CHUNKS { chunk * ENTRIES } else { last_table + (1 << (width - 1)) };
            tabulate(
                self.simd,
                &mut self.by_chunk[first * V::LEN..],
                !zero,
                &planes[chunk * width..][..bits],
            );
        }
    }

    /// Tabulates the keys of the members, which come as runs, each with the number of members up to its
    /// end. Returns the bits that all the keys have.
    #[inline(always)]
    pub fn load_keys<V: SimdInt<S, Element = u32>>(
        &mut self,
        runs: impl Iterator<Item = (u16, usize)>,
    ) -> u16 {
        let zero = V::splat(self.simd, 0);
        let key_bits = self.shape.key_bits;
        let mut planes = [zero; MOST_KEY_BITS];
        let mut members = zero;
        let mut common = !0;
        for (key, end) in runs {
            let so_far = first_members::<S, V>(self.simd, end);
            for (bit, plane) in planes[..key_bits].iter_mut().enumerate() {
                *plane |= (so_far ^ members) & u32::from(key >> bit & 1).wrapping_neg();
            }
            (members, common) = (so_far, common & key);
        }
        let (low, high) = planes[..key_bits].split_at(key_bits / 2);
        tabulate(self.simd, self.by_key, members, low);
        tabulate(self.simd, &mut self.by_key[ENTRIES * V::LEN..], members, high);
        common
    }

    /// The members whose key shares no bit with `key`.
    #[inline(always)]
    pub fn fitting_key<V: SimdInt<S, Element = u32>>(&self, key: u16) -> V {
        let low_bits = self.shape.key_bits / 2;
        let (low, high) = (usize::from(key) & ((1 << low_bits) - 1), usize::from(key) >> low_bits);
        V::from_slice(self.simd, &self.by_key[low % ENTRIES * V::LEN..][..V::LEN])
            & V::from_slice(self.simd, &self.by_key[(ENTRIES + high % ENTRIES) * V::LEN..][..V::LEN])
    }

    /// The members whose chunks share no bit with those of the query with these offsets.
    #[inline(always)]
    pub fn fitting_chunks<V: SimdInt<S, Element = u32>>(&self, [a, b]: &[u16; 2], [c, d]: &[u16; 2]) -> V {
        self.entry::<V>(0, *a) & self.entry::<V>(1, *b) & self.entry::<V>(2, *c) & self.entry::<V>(3, *d)
    }

    #[inline(always)]
    fn entry<V: SimdInt<S, Element = u32>>(&self, chunk: usize, offset: u16) -> V {
        V::from_slice(self.simd, &self.by_chunk[chunk * ENTRIES * V::LEN + usize::from(offset)..][..V::LEN])
    }
}

#[inline(always)]
fn first_members<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, count: usize) -> V {
    let fewer = (1_u64 << (count / V::LEN)) - 1;
    let more = (2_u64 << (count / V::LEN)) - 1;
    let has_more = V::from_fn(simd, |lane| lane as u32).simd_lt(V::splat(simd, (count % V::LEN) as u32));
    has_more.select(V::splat(simd, more as u32), V::splat(simd, fewer as u32))
}

/// Makes entry number `value` those of `all` that are in none of the planes that `value` has a bit for.
#[inline(always)]
fn tabulate<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, table: &mut [u32], all: V, planes: &[V]) {
    // The first eight entries stay in registers, so that each further one takes one AND and one store.
    let mut first = [all; 8];
    for bit in 0..3 {
        let plane = planes.get(bit).copied().unwrap_or(all);
        for value in 0..1 << bit {
            first[value | 1 << bit] = first[value] & !plane;
        }
    }
    for (entry, slot) in first.iter().zip(table[..8 * V::LEN].chunks_exact_mut(V::LEN)) {
        entry.store_slice(slot);
    }
    for (bit, &plane) in planes.iter().enumerate().skip(3) {
        let (without, with) = table.split_at_mut(V::LEN << bit);
        for (with, without) in with.chunks_exact_mut(8 * V::LEN).zip(without.chunks_exact(8 * V::LEN)) {
            let high = V::from_slice(simd, &without[..V::LEN]) & !plane;
            for (&low, slot) in first.iter().zip(with.chunks_exact_mut(V::LEN)) {
                (high & low).store_slice(slot);
            }
        }
    }
}
