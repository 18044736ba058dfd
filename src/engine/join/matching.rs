//! Counts the pairs from two halves that share no diagonal. For one pair at a time, that would be:
//!
//! ```text
//! for each stored word, and each query:
//!     if stored & query == 0: count += 1
//! ```
//!
//! Here the stored words go in blocks of 256, or 512 with AVX-512, and one query is tested against a
//! whole block. For each value of each chunk, a table has a vector with a bit for each member of the
//! block that shares nothing with that value. So a test is four look-ups:
//!
//! ```text
//!                          members ->
//! table 0 [chunk 0]      [ 1 0 1 1 0 1 ... ]
//! table 1 [chunk 1]      [ 1 1 0 1 0 1 ... ]
//! table 2 [chunk 2]      [ 0 1 1 1 1 1 ... ]
//! table 3 [chunk 3]      [ 1 1 1 1 0 0 ... ]
//! AND                    [ 0 0 0 1 0 0 ... ]     the members that fit, except perhaps in the key
//! ```
//!
//! Both lists are sorted by key. The members of a block then have most of their key in common, and all
//! the queries whose key clashes with that are skipped: five in six at size 18. The others are taken one
//! key at a time, so the key needs only one look-up for the whole run.

use fearless_simd::{Simd, SimdInt, SimdMask};

use super::block::{Block, LANE_BITS};
use super::sort::{Offsets, Queries, Stored};
use super::word::{Shape, Word};
use crate::engine::shared::buffer::aligned;
use crate::engine::shared::sliced::add;
use crate::engine::{Control, Stopped};

/// Reading the clock for each block would show on short lists.
const QUERIES_BETWEEN_CHECKS: usize = 1 << 22;

/// The memory of the matching.
#[derive(Default)]
pub(super) struct Matcher {
    by_chunk: Vec<u32>,
    by_key: Vec<u32>,
    /// The keys of the queries that the current block must be tested against.
    keys: Vec<u16>,
}

impl Matcher {
    /// For each of one or two lists of `queries`, how many pairs with a `stored` word share no diagonal.
    pub fn count<S: Simd, V: SimdInt<S, Element = u32>>(
        &mut self,
        simd: S,
        shape: &Shape,
        stored: &Stored,
        queries: &[Queries],
        control: Control,
    ) -> Result<[u64; 2], Stopped> {
        simd.vectorize(
            #[inline(always)]
            || self.count_by_blocks::<S, V>(simd, shape, stored, queries, control),
        )
    }

    #[inline(always)]
    fn count_by_blocks<S: Simd, V: SimdInt<S, Element = u32>>(
        &mut self,
        simd: S,
        shape: &Shape,
        stored: &Stored,
        queries: &[Queries],
        control: Control,
    ) -> Result<[u64; 2], Stopped> {
        let by_chunk = aligned(&mut self.by_chunk);
        let by_key = aligned(&mut self.by_key);
        let mut block = Block { simd, shape, by_chunk, by_key };
        self.keys.resize(1 << shape.key_bits, 0);
        let mut runs = &stored.runs[..];
        let mut totals = [0; 2];
        let mut unchecked = 0;
        for start in (0..stored.length).step_by(LANE_BITS * V::LEN) {
            let end = stored.length.min(start + LANE_BITS * V::LEN);
            let last = runs.iter().take_while(|&&(_, run_end)| (run_end as usize) < end).count();
            block.load_chunks::<V>(&stored.chunks[start..]);
            let common = block.load_keys::<V>(
                runs[..=last].iter().map(|&(key, run_end)| (key, end.min(run_end as usize) - start)),
            );
            runs = &runs[last + usize::from(runs[last].1 as usize == end)..];

            for (queries, total) in queries.iter().zip(&mut totals) {
                let mut sum = V::splat(simd, 0);
                for &key in keys_to_test::<S, V>(&block, common, queries, &mut self.keys) {
                    let (from, to) = queries.spans[usize::from(key)];
                    let [low, high] = &queries.offsets;
                    let groups = from as usize..to as usize;
                    sum += count_run::<S, V>(
                        &block,
                        block.fitting_key(key),
                        &low[groups.clone()],
                        &high[groups],
                    );
                }
                *total += sum.as_slice().iter().map(|&lane| u64::from(lane)).sum::<u64>();
                unchecked += queries.length;
            }
            if unchecked >= QUERIES_BETWEEN_CHECKS {
                unchecked = 0;
                control.check()?;
            }
        }
        Ok(totals)
    }
}

/// How many pairs share nothing but the `tag`, for lists that are too short to repay a sort.
#[inline(always)]
pub(super) fn count_one_by_one<W: Word>(longer: &[W], shorter: &[W], tag: u64) -> u64 {
    let tag = W::truncated(tag);
    shorter.iter().map(|&query| longer.iter().filter(|&&word| word & query == tag).count() as u64).sum()
}

/// The keys that some query has, and that some member of the block fits. All members have the `common` bits.
#[inline(always)]
fn keys_to_test<'a, S: Simd, V: SimdInt<S, Element = u32>>(
    block: &Block<S>,
    common: u16,
    queries: &Queries,
    keys: &'a mut [u16],
) -> &'a [u16] {
    let allowed = !common & (keys.len() - 1) as u16;
    let mut key = 0_u16;
    let mut found = 0;
    loop {
        let (from, to) = queries.spans[usize::from(key)];
        keys[found] = key;
        found += usize::from((from < to) & block.fitting_key::<V>(key).simd_eq(0).any_false());
        // The next subset of the allowed bits.
        key = key.wrapping_sub(allowed) & allowed;
        if key == 0 {
            return &keys[..found];
        }
    }
}

/// How many pairs of a query and one of `members` fit in their chunks, spread over the lanes.
///
/// Each member has a counter of two bits, in `ones` and `twos`. So few pairs fit that a counter
/// seldom overflows, and only then are bits counted inside the loop.
#[inline(always)]
fn count_run<S: Simd, V: SimdInt<S, Element = u32>>(
    block: &Block<S>,
    members: V,
    low: &[Offsets],
    high: &[Offsets],
) -> V {
    let zero = V::splat(block.simd, 0);
    let mut ones = zero;
    let mut twos = zero;
    let mut sum = zero;
    for ([a, b, c, d], [e, f, g, h]) in low.iter().zip(high) {
        let first = add(&mut ones, block.fitting_chunks(a, e), block.fitting_chunks(b, f));
        let second = add(&mut ones, block.fitting_chunks(c, g), block.fitting_chunks(d, h));
        let fours = add(&mut twos, first, second) & members;
        if fours.simd_eq(zero).any_false() {
            seldom();
            sum += fours.count_ones() << 2;
        }
    }
    sum + ((twos & members).count_ones() << 1) + (ones & members).count_ones()
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
fn seldom() {}
