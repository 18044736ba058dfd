//! Counts one column set, from the lists of its four quarters.

use std::ops::Range;

use fearless_simd::{Simd, SimdInt};

use super::half::Pairing;
use super::matching::{Matcher, count_one_by_one};
use super::quarter::{List, RowSets};
use super::sort::{Queries, Sorter, Stored};
use super::wide::WideBuffers;
use super::word::{Key, Layout, Shape, Word};
use crate::board::column_sets::{ColumnSet, Lines};
use crate::engine::{Control, Stopped};

/// With fewer pairs than this for each value of the key, the sort would take longer than testing them all.
const PAIRS_PER_KEY: usize = 32;
const GROUPS_AT_ONCE: usize = 16;

/// The lists of the two quarters of the top or the bottom half.
pub(super) struct Half<'a, W> {
    pub lists: [&'a List<W>; 2],
    pub row_sets: &'a RowSets,
}

impl<W: Word> Half<'_, W> {
    /// The groups whose rows rank below the `limit`, and those at it.
    fn groups(&self, limit: Option<Lines>) -> [Range<usize>; 2] {
        let ranks = &self.row_sets.ranks;
        let below = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank < limit));
        let within = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank <= limit));
        [0..below, below..within]
    }

    fn pair<'b, S: Simd, P: SimdInt<S, Element = W>>(
        &self,
        simd: S,
        pairing: &mut Pairing<W>,
        groups: Range<usize>,
        changes: (&[u64], u64),
        buffer: &'b mut Vec<W>,
    ) -> &'b [W] {
        simd.vectorize(
            #[inline(always)]
            || pairing.pair::<S, P>(simd, self.lists, groups, changes, buffer),
        )
    }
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
    wide: WideBuffers,
}

#[derive(Default)]
pub(super) struct PairCounter {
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
        let Self { key, pairing, words, pairs, wide } = self;
        if const { size_of::<W>() == size_of::<u64>() }
            && let Some(required) = layout.required
        {
            for (index, half) in halves.iter().enumerate() {
                wide.clear(index);
                for (groups, is_at_limit) in half.groups(limit).into_iter().zip([false, true]) {
                    // A few groups at a time, since most of their placements may lack a required diagonal.
                    for start in groups.clone().step_by(GROUPS_AT_ONCE) {
                        control.check()?;
                        let groups = start..groups.end.min(start + GROUPS_AT_ONCE);
                        let words = half.pair::<S, P>(
                            simd,
                            pairing,
                            groups,
                            (&[], layout.shape.tag()),
                            &mut words[0][0],
                        );
                        wide.add(index, words, required[index], is_at_limit);
                    }
                }
            }
            return wide.count::<S, B>(simd, layout.shape, limit.is_some(), pairs, control);
        }
        simd.vectorize(
            #[inline(always)]
            || layout.choose_key(set, key),
        );
        let mut placements: [ByRank<W>; 2] = [[&[]; 2]; 2];
        for ((half, buffers), placements) in halves.iter().zip(words).zip(&mut placements) {
            for ((words, buffer), groups) in placements.iter_mut().zip(buffers).zip(half.groups(limit)) {
                *words = half.pair::<S, P>(simd, pairing, groups, (&key.swaps, layout.shape.tag()), buffer);
            }
            if length(*placements) == 0 {
                return Ok(0);
            }
        }
        let counts = pairs.count::<S, B, W>(simd, (&layout.shape, key), placements, control)?;
        Ok(weighted(counts, limit.is_some()))
    }
}

/// A placement counts twice if there is a limit, and both its halves are below it.
pub(super) fn weighted(counts: [[u64; 2]; 2], has_limit: bool) -> u64 {
    counts.as_flattened().iter().sum::<u64>() + if has_limit { counts[0][0] } else { 0 }
}

impl PairCounter {
    /// The pairs that fit, for each kind of placement of the one half with each kind of the other.
    pub fn count<S: Simd, B: SimdInt<S, Element = u32>, W: Word>(
        &mut self,
        simd: S,
        (shape, key): (&Shape, &Key),
        [top, bottom]: [ByRank<W>; 2],
        control: Control,
    ) -> Result<[[u64; 2]; 2], Stopped> {
        // The longer half is stored, because more blocks have more of the key in common.
        let (longer, shorter) = if length(top) < length(bottom) { (bottom, top) } else { (top, bottom) };
        if length(longer) * length(shorter) < PAIRS_PER_KEY << shape.key_bits {
            let pairs = |words: &[W], others: &[W]| {
                simd.vectorize(
                    #[inline(always)]
                    || count_one_by_one(words, others, shape.tag()),
                )
            };
            return Ok(longer.map(|words| shorter.map(|others| pairs(words, others))));
        }
        let Self { sorter, stored, queries, matcher } = self;
        let queries = &mut queries[..if shorter[1].is_empty() { 1 } else { 2 }];
        for (words, queries) in shorter.into_iter().zip(queries.iter_mut()) {
            simd.vectorize(
                #[inline(always)]
                || sorter.prepare_queries(simd, words, (shape, B::LEN), queries),
            );
        }
        let mut counts = [[0; 2]; 2];
        for (words, counts) in longer.into_iter().zip(&mut counts).filter(|(words, _)| !words.is_empty()) {
            sorter.store(words, key, stored);
            *counts = matcher.count::<S, B>(simd, shape, stored, queries, control)?;
        }
        Ok(counts)
    }
}

fn length<W>([below, at]: ByRank<W>) -> usize {
    below.len() + at.len()
}
