//! Counts a tile: every column set that is made of one of some west halves and one of some east halves.

use fearless_simd::{Simd, SimdInt};

use super::quarter::{Level, List, Quarter, RowSets};
use super::set::{Half, SetBuffers};
use super::word::{Layout, Word};
use crate::board::column_sets::{ColumnSet, ColumnSets, Lines};
use crate::engine::{Control, Stopped};

/// The lists of some west halves are kept while the east ones go by: a few, and more while they have
/// fewer than this number of words together.
const FEWEST_KEPT: usize = 4;
const MOST_KEPT_WORDS: usize = 1 << 18;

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
    set: SetBuffers<W>,
}

impl Quarters {
    /// `rows` may have more squares blocked than the board of the `sets`, and the `layout` is made for them.
    pub fn new(sets: ColumnSets, rows: &[u64], layout: Layout) -> Self {
        let side =
            |is_east: bool| [false, true].map(|is_bottom| Quarter::new(rows, &layout, is_bottom, is_east));
        Self { sets, size: rows.len(), west: side(false), east: side(true), layout }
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
        Buffers { levels, west: west_lists, east: east_lists, set: set_buffers }: &mut Buffers<P::Element>,
        control: Control,
    ) -> Result<u128, Stopped> {
        let size = self.size;
        let half = self.size / 2;
        let queens = west[0].count_ones() as usize;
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
            let mut kept = 0;
            let mut words = 0;
            while kept < west.len() && (kept < FEWEST_KEPT || words < MOST_KEPT_WORDS) {
                control.check()?;
                west_lists.resize_with(west_lists.len().max(kept + 1), Default::default);
                words += list(&self.west, west[kept], &mut west_lists[kept]);
                kept += 1;
            }
            west_lists.truncate(kept.max(FEWEST_KEPT));
            let kept = west.split_off(..kept).expect("there are that many");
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
                    let halves = [0, 1].map(|index| Half {
                        lists: [&west_lists[index], &east_lists[index]],
                        row_sets: &row_sets[index],
                    });
                    let limit = self.sets.rank_limit(set);
                    let count =
                        set_buffers.count::<S, P, B>(simd, &self.layout, (set, limit), halves, control)?;
                    total += u128::from(weight) * u128::from(count);
                }
            }
        }
        Ok(total)
    }
}
