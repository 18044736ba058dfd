//! Counts a tile: every column set that is made of one of some west halves and one of some east halves.

use fearless_simd::{Simd, SimdInt};

use super::half::Pairing;
use super::matching::{Matcher, count_one_by_one};
use super::quarter::{Level, List, Quarter, RowSets};
use super::sort::{Queries, Sorter, Stored};
use super::word::{Key, Layout, Word};
use crate::column_sets::{ColumnSet, ColumnSets, Lines};
use crate::search::control::{Control, Stopped};

/// The lists of some west halves are kept while the east ones go by: a few, and more while they have
/// fewer than so many words together.
const FEWEST_KEPT: usize = 4;
const MOST_KEPT_WORDS: usize = 1 << 18;

/// With fewer pairs than this for each value of the key, the sort would take longer than testing them all.
const PAIRS_PER_KEY: usize = 32;

/// One part of a board, cut into its quarters.
pub(super) struct Quarters {
    pub sets: ColumnSets,
    size: usize,
    layout: Layout,
    /// The top and the bottom quarter of each side.
    west: [Quarter; 2],
    east: [Quarter; 2],
}

/// What a thread keeps from one tile to the next.
#[derive(Default)]
pub(super) struct Buffers<W> {
    levels: [Level; 2],
    west: Vec<[List<W>; 2]>,
    east: [List<W>; 2],
    halves: Halves<W>,
}

/// The memory for one column set. The arrays of two are for the placements whose row set ranks below
/// the limit of [`ColumnSets::rank_limit`], and for those at the limit.
#[derive(Default)]
struct Halves<W> {
    key: Key,
    pairing: Pairing<W>,
    top: [Vec<W>; 2],
    bottom: [Vec<W>; 2],
    sorter: Sorter,
    stored: Stored,
    queries: [Queries; 2],
    matcher: Matcher,
}

impl Quarters {
    /// `None` if the board needs a longer word than `W`.
    pub fn new<W: Word>(rows: &[u64], key_bits: usize) -> Option<Self> {
        let layout = Layout::new::<W>(rows, key_bits)?;
        let side =
            |is_east: bool| [false, true].map(|is_bottom| Quarter::new(rows, &layout, is_bottom, is_east));
        Some(Self {
            sets: ColumnSets::new(rows),
            size: rows.len(),
            west: side(false),
            east: side(true),
            layout,
        })
    }

    /// The weighted count of a tile. Words are paired in vectors of type `P`, and matched in blocks of type `B`.
    ///
    /// Only the steps are compiled with vector instructions. If this were too, they would all be inlined into it,
    /// which gains nothing and takes long to compile.
    #[inline(never)]
    pub fn count<S: Simd, P: SimdInt<S, Element: Word>, B: SimdInt<S, Element = u32>>(
        &self,
        simd: S,
        (mut west, east): (&[Lines], &[Lines]),
        Buffers { levels, west: west_lists, east: east_lists, halves }: &mut Buffers<P::Element>,
        control: Control,
    ) -> Result<u128, Stopped> {
        let (size, half, queens) = (self.size, self.size / 2, west[0].count_ones() as usize);
        let row_sets = [RowSets::new(size, half, queens), RowSets::new(size, size - half, half - queens)];
        let mut list = |side: &[Quarter; 2], top_columns: Lines, lists: &mut [List<P::Element>; 2]| {
            for (index, columns) in [top_columns, side[1].other_columns(top_columns)].into_iter().enumerate()
            {
                simd.vectorize(
                    #[inline(always)]
                    || side[index].list(simd, columns, (&row_sets[index], P::LEN), levels, &mut lists[index]),
                );
            }
            lists.iter().map(|list| list.words.len()).sum::<usize>()
        };
        let mut total = 0;
        while !west.is_empty() {
            let (mut kept, mut words) = (0, 0);
            while kept < west.len() && (kept < FEWEST_KEPT || words < MOST_KEPT_WORDS) {
                control.check()?;
                west_lists.resize_with(west_lists.len().max(kept + 1), Default::default);
                words += list(&self.west, west[kept], &mut west_lists[kept]);
                kept += 1;
            }
            west_lists.truncate(kept.max(FEWEST_KEPT));
            let kept = west.split_off(..kept).expect("there are so many");
            for &east in east {
                let sets = kept.iter().map(|&west| ColumnSet { west, east });
                let weighted = sets.map(|set| (set, self.sets.weight(set))).zip(&*west_lists);
                for (((set, weight), west_lists), done) in
                    weighted.filter(|((_, weight), _)| *weight > 0).zip(0..)
                {
                    control.check()?;
                    if done == 0 {
                        list(&self.east, east, east_lists);
                    }
                    let lists = [0, 1].map(|index| [&west_lists[index], &east_lists[index]]);
                    let count = self.count_set::<S, P, B>(simd, set, lists, &row_sets, halves, control)?;
                    total += u128::from(weight) * u128::from(count);
                }
            }
        }
        Ok(total)
    }

    /// Counts one column set, from the `lists` of its top quarters and those of its bottom ones.
    fn count_set<S: Simd, P: SimdInt<S, Element: Word>, B: SimdInt<S, Element = u32>>(
        &self,
        simd: S,
        set: ColumnSet,
        lists: [[&List<P::Element>; 2]; 2],
        row_sets: &[RowSets; 2],
        Halves { key, pairing, top, bottom, sorter, stored, queries, matcher }: &mut Halves<P::Element>,
        control: Control,
    ) -> Result<u64, Stopped> {
        if !lists.iter().all(|[west, east]| west.meets(east)) {
            return Ok(0);
        }
        let (layout, limit) = (&self.layout, self.sets.rank_limit(set));
        simd.vectorize(
            #[inline(always)]
            || layout.choose_key(set, key),
        );
        let mut halves: [[&[P::Element]; 2]; 2] = [[&[]; 2]; 2];
        for (index, buffers) in [top, bottom].into_iter().enumerate() {
            let ranks = &row_sets[index].ranks;
            let below = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank < limit));
            let within = limit.map_or(ranks.len(), |limit| ranks.partition_point(|&rank| rank <= limit));
            for ((half, buffer), groups) in
                halves[index].iter_mut().zip(buffers).zip([0..below, below..within])
            {
                *half = simd.vectorize(
                    #[inline(always)]
                    || pairing.pair::<S, P>(simd, lists[index], groups, (&key.swaps, layout.tag()), buffer),
                );
            }
            if halves[index].iter().all(|half| half.is_empty()) {
                return Ok(0);
            }
        }

        // The longer half is stored, because more blocks have more of the key in common.
        let [longer, shorter] =
            if halves[0][0].len() < halves[1][0].len() { [halves[1], halves[0]] } else { halves };
        // A placement counts twice if both its halves are below the limit.
        let weights = [[1 + u64::from(limit.is_some()), 1], [1, 1]];
        let length = |half: [&[P::Element]; 2]| half[0].len() + half[1].len();
        if length(longer) * length(shorter) < PAIRS_PER_KEY << layout.key_bits {
            let pairs = |kind: usize| {
                simd.vectorize(
                    #[inline(always)]
                    || count_one_by_one(longer[kind / 2], shorter[kind % 2], layout.tag()),
                )
            };
            return Ok(weights
                .as_flattened()
                .iter()
                .zip(0..)
                .map(|(weight, kind)| weight * pairs(kind))
                .sum());
        }
        let queries = &mut queries[..if shorter[1].is_empty() { 1 } else { 2 }];
        for (words, queries) in shorter.into_iter().zip(queries.iter_mut()) {
            simd.vectorize(
                #[inline(always)]
                || sorter.prepare_queries(simd, words, (layout, B::LEN), queries),
            );
        }
        let mut count = 0;
        for (words, weights) in longer.into_iter().zip(weights).filter(|(words, _)| !words.is_empty()) {
            sorter.store(words, key, stored);
            let pairs = matcher.count::<S, B>(simd, layout, stored, queries, control)?;
            count += weights[0] * pairs[0] + weights[1] * pairs[1];
        }
        Ok(count)
    }
}
