//! Counts one column set, from the lists of its four quarters.

use fearless_simd::{Simd, SimdInt};

use super::half::Pairing;
use super::matching::{Matcher, count_one_by_one};
use super::quarter::{List, RowSets};
use super::sort::{Queries, Sorter, Stored};
use super::word::{Key, Layout, Word};
use crate::board::column_sets::{ColumnSet, Lines};
use crate::engine::{Control, Stopped};

/// With fewer pairs than this for each value of the key, the sort would take longer than testing them all.
const PAIRS_PER_KEY: usize = 32;

/// The lists of the two quarters of the top or the bottom half.
pub(super) struct Half<'a, W> {
    pub lists: [&'a List<W>; 2],
    pub row_sets: &'a RowSets,
}

/// The placements of a half: those whose rows rank below the column set's limit, and those at the limit.
/// Without a limit, all are of the first kind.
type ByRank<'a, W> = [&'a [W]; 2];

/// What a thread keeps from one column set to the next.
#[derive(Default)]
pub(super) struct SetBuffers<W> {
    key: Key,
    pairing: Pairing<W>,
    /// For the top and the bottom, [`ByRank`].
    words: [[Vec<W>; 2]; 2],
    pairs: PairCounter,
}

#[derive(Default)]
struct PairCounter {
    sorter: Sorter,
    stored: Stored,
    queries: [Queries; 2],
    matcher: Matcher,
}

impl<W: Word> SetBuffers<W> {
    /// `limit` is the set's [`crate::board::column_sets::ColumnSets::rank_limit`].
    pub fn count<S: Simd, P: SimdInt<S, Element = W>, B: SimdInt<S, Element = u32>>(
        &mut self,
        simd: S,
        layout: &Layout,
        (set, limit): (ColumnSet, Option<Lines>),
        halves: [Half<W>; 2],
        control: Control,
    ) -> Result<u64, Stopped> {
        if !halves.iter().all(|Half { lists: [west, east], .. }| west.meets(east)) {
            return Ok(0);
        }
        let Self { key, pairing, words, pairs } = self;
        simd.vectorize(
            #[inline(always)]
            || layout.choose_key(set, key),
        );
        let mut placements: [ByRank<W>; 2] = [[&[]; 2]; 2];
        for ((Half { lists, row_sets }, buffers), placements) in
            halves.into_iter().zip(words).zip(&mut placements)
        {
            let ranks = &row_sets.ranks;
            let below = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank < limit));
            let within = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank <= limit));
            for ((words, buffer), groups) in placements.iter_mut().zip(buffers).zip([0..below, below..within])
            {
                *words = simd.vectorize(
                    #[inline(always)]
                    || pairing.pair::<S, P>(simd, lists, groups, (&key.swaps, layout.tag()), buffer),
                );
            }
            if length(*placements) == 0 {
                return Ok(0);
            }
        }
        let counts = pairs.count::<S, B, W>(simd, (layout, key), placements, control)?;
        // A placement counts twice if both its halves are below the limit.
        Ok(counts.as_flattened().iter().sum::<u64>() + if limit.is_some() { counts[0][0] } else { 0 })
    }
}

impl PairCounter {
    /// The pairs that fit, for each kind of placement of the one half with each kind of the other.
    fn count<S: Simd, B: SimdInt<S, Element = u32>, W: Word>(
        &mut self,
        simd: S,
        (layout, key): (&Layout, &Key),
        [top, bottom]: [ByRank<W>; 2],
        control: Control,
    ) -> Result<[[u64; 2]; 2], Stopped> {
        // The longer half is stored, because more blocks have more of the key in common.
        let (longer, shorter) = if length(top) < length(bottom) { (bottom, top) } else { (top, bottom) };
        if length(longer) * length(shorter) < PAIRS_PER_KEY << layout.key_bits {
            let pairs = |words: &[W], others: &[W]| {
                simd.vectorize(
                    #[inline(always)]
                    || count_one_by_one(words, others, layout.tag()),
                )
            };
            return Ok(longer.map(|words| shorter.map(|others| pairs(words, others))));
        }
        let Self { sorter, stored, queries, matcher } = self;
        let queries = &mut queries[..if shorter[1].is_empty() { 1 } else { 2 }];
        for (words, queries) in shorter.into_iter().zip(queries.iter_mut()) {
            simd.vectorize(
                #[inline(always)]
                || sorter.prepare_queries(simd, words, (layout, B::LEN), queries),
            );
        }
        let mut counts = [[0; 2]; 2];
        for (words, counts) in longer.into_iter().zip(&mut counts).filter(|(words, _)| !words.is_empty()) {
            sorter.store(words, key, stored);
            *counts = matcher.count::<S, B>(simd, layout, stored, queries, control)?;
        }
        Ok(counts)
    }
}

fn length<W>([below, at]: ByRank<W>) -> usize {
    below.len() + at.len()
}
