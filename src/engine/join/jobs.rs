//! The jobs of the join: tiles of column sets.

use std::collections::HashMap;
use std::sync::Arc;

use fearless_simd::{Simd, SimdBase, dispatch, u32x8};

use super::cost;
use super::slice::Slice;
use super::tile::Quarters;
use super::word::Layout;
use crate::board::column_sets::{self, ColumnSet, ColumnSets, Condition, Lines, Tile};
use crate::engine::{Control, CountJob, Job, Part, Stopped, Summand, Work, Workspace, lowbit};

/// How the words and the jobs of a part are cut. Tests use other values, so that small boards take every path.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Where a half has this many placements for a column set, each set gets wide words of its own. That repays
    /// listing the quarters anew.
    pub shortest_wide_list: f64,
    /// The diagonals in the chunks of a wide word. More would fit, but their tables would leave the fastest cache.
    pub chunk_room: usize,
    /// In seconds. A slice that is expected to take longer is cut, which also bounds its memory.
    pub longest_slice: f64,
}

impl Tuning {
    pub const USUAL: Self = Self { shortest_wide_list: 5e5, chunk_room: 27, longest_slice: 1.0 };
}

/// One part of a board, ready to be joined.
struct Prepared {
    quarters: Quarters,
    has_short_words: bool,
    /// Whether its column sets are counted slice by slice, and not as tiles.
    is_sliced: bool,
    tuning: Tuning,
    rows: Vec<u64>,
    weight: u64,
}

impl Prepared {
    fn new(rows: &[u64], weight: u64, tuning: Tuning) -> Arc<Self> {
        let key_bits = cost::key_bits(rows);
        let is_sliced = cost::longer_list(rows) >= tuning.shortest_wide_list;
        let short = Layout::new::<u32>(rows, key_bits).filter(|_| !is_sliced);
        let has_short_words = short.is_some();
        let layout = short
            .or_else(|| Layout::new::<u64>(rows, key_bits))
            .unwrap_or_else(|| Layout::wide(rows, &[], tuning.chunk_room));
        let quarters = Quarters::new(ColumnSets::new(rows), rows, layout);
        Arc::new(Self { quarters, has_short_words, is_sliced, tuning, rows: rows.to_vec(), weight })
    }

    /// The seconds that the column sets of a tile are expected to take, roughly.
    fn seconds(&self, west: &[Lines], east: &[Lines]) -> f64 {
        const EFFORT_IN_A_SECOND: f64 = 8e10;
        self.quarters.sets.effort(west, east) / EFFORT_IN_A_SECOND
    }
}

/// The column sets that each of `west` makes with each of `east`, or one `slice` of a single set.
struct TileJob {
    part: Arc<Prepared>,
    west: Vec<Lines>,
    east: Vec<Lines>,
    slice: Vec<Condition>,
}

pub(super) fn of_part(whole: Part) -> Vec<CountJob> {
    tuned(whole, Tuning::USUAL)
}

pub(super) fn tuned(whole: Part, tuning: Tuning) -> Vec<CountJob> {
    // A board of 1 has no halves.
    if whole.rows.len() == 1 {
        return (lowbit::SEARCH.jobs)(whole);
    }
    let Part { rows, weight } = whole.cheapest_rotation(|part| cost::of_rows(&part.rows).as_seconds());
    let mut jobs = Vec::new();
    for (rows, images) in column_sets::parts(&rows) {
        let part = Prepared::new(&rows, weight * images, tuning);
        for (west, east) in (0..=rows.len() / 2).map(|queens| part.quarters.sets.halves(queens)) {
            if !west.is_empty() && !east.is_empty() {
                jobs.push(CountJob::new(TileJob { part: Arc::clone(&part), west, east, slice: Vec::new() }));
            }
        }
    }
    jobs
}

pub(crate) fn of_tiles(tiles: Vec<Tile>) -> Vec<CountJob> {
    let mut prepared = HashMap::new();
    let job = |Tile { rows, weight, west, east, slice }: Tile| {
        let part = prepared
            .entry((rows, weight))
            .or_insert_with_key(|(rows, _)| Prepared::new(rows, weight, Tuning::USUAL));
        CountJob::new(TileJob { part: Arc::clone(part), west, east, slice })
    };
    tiles.into_iter().map(job).collect()
}

impl TileJob {
    fn is_sliced(&self) -> bool {
        self.part.is_sliced || !self.slice.is_empty()
    }

    /// `None` unless it is a single column set of a part that is sliced.
    fn as_slice(&self) -> Option<Slice> {
        let (&[west], &[east]) = (&self.west[..], &self.east[..]) else { return None };
        self.is_sliced().then(|| Slice::new(&self.part.rows, ColumnSet { west, east }, &self.slice))
    }

    /// Narrower vectors than AVX2's go in pairs, because a small block would not repay its tables.
    #[inline(always)]
    fn count_in<S: Simd>(
        &self,
        simd: S,
        quarters: &Quarters,
        workspace: &mut Workspace,
        control: Control,
    ) -> Result<u128, Stopped> {
        let tile = (&self.west[..], &self.east[..]);
        let is_short = self.part.has_short_words && self.slice.is_empty();
        if const { S::u32s::LEN > 8 } {
            match is_short {
                true => quarters.count::<S, S::u32s, S::u32s>(simd, tile, workspace.memory(), control),
                false => quarters.count::<S, S::u64s, S::u32s>(simd, tile, workspace.memory(), control),
            }
        } else if is_short {
            quarters.count::<S, S::u32s, u32x8<S>>(simd, tile, workspace.memory(), control)
        } else {
            quarters.count::<S, S::u64s, u32x8<S>>(simd, tile, workspace.memory(), control)
        }
    }
}

impl Summand for TileJob {
    fn count(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        let Prepared { quarters, is_sliced, tuning, weight, .. } = &*self.part;
        if *is_sliced && let Some(smaller) = self.split(false) {
            return smaller.iter().map(|job| job.run(workspace, control)).sum();
        }
        let own = self.as_slice().map(|Slice { rows, conditions, .. }| {
            Quarters::new(quarters.sets.clone(), &rows, Layout::wide(&rows, &conditions, tuning.chunk_room))
        });
        let quarters = own.as_ref().unwrap_or(quarters);
        let count = dispatch!(workspace.level, simd => self.count_in(simd, quarters, workspace, control))?;
        Ok(u128::from(*weight) * count)
    }

    /// In seconds, roughly.
    fn effort(&self) -> f64 {
        let share =
            if self.slice.is_empty() { 1.0 } else { self.as_slice().map_or(1.0, |slice| slice.share) };
        self.part.seconds(&self.west, &self.east) * share.max(f64::MIN_POSITIVE.sqrt())
    }

    /// Halves the longer side, since a square tile lists the fewest quarters for its sets. A single set may be sliced.
    fn split(&self, is_overdue: bool) -> Option<Vec<CountJob>> {
        const CUTS_WHEN_OVERDUE: usize = 5;
        let (west, east) = (&self.west[..], &self.east[..]);
        let job = |west: &[Lines], east: &[Lines], slice: Vec<Condition>| {
            CountJob::new(Self {
                part: Arc::clone(&self.part),
                west: west.to_vec(),
                east: east.to_vec(),
                slice,
            })
        };
        if west.len() > east.len() {
            return Some(
                west.chunks(west.len().div_ceil(2)).map(|west| job(west, east, Vec::new())).collect(),
            );
        }
        if east.len() > 1 {
            return Some(
                east.chunks(east.len().div_ceil(2)).map(|east| job(west, east, Vec::new())).collect(),
            );
        }
        let (set, is_sliced) = (ColumnSet { west: west[0], east: east[0] }, self.is_sliced());
        let cuts = match is_overdue {
            _ if is_sliced && self.part.quarters.sets.weight(set) == 0 => return Some(Vec::new()),
            _ if is_sliced && self.effort() > self.part.tuning.longest_slice => 1,
            // The expected lengths of a set's lists can be far too short, so any set is sliced, and several times over.
            true => CUTS_WHEN_OVERDUE,
            false => return None,
        };
        let cut = |slice: Slice| slice.cut().map_or_else(|| vec![slice], Vec::from);
        let whole = vec![Slice::new(&self.part.rows, set, &self.slice)];
        let slices = (0..cuts).fold(whole, |slices, _| slices.into_iter().flat_map(cut).collect());
        (slices.len() > 1)
            .then(|| slices.into_iter().map(|slice| job(west, east, slice.conditions)).collect())
    }

    fn add_to(&self, work: &mut Work) {
        let (west, east, slice) = (self.west.clone(), self.east.clone(), self.slice.clone());
        work.tiles.push(Tile { rows: self.part.rows.clone(), weight: self.part.weight, west, east, slice });
    }
}
