//! The jobs of the join: tiles of column sets.

use std::collections::HashMap;
use std::sync::Arc;

use fearless_simd::{Simd, SimdBase, SimdInt, dispatch, u32x8};

use super::cost;
use super::tile::Quarters;
use super::word::Word;
use crate::board::column_sets::{self, Lines, Tile};
use crate::engine::{Control, CountJob, Job, Part, Resumable, Stopped, Work, Workspace, lowbit};

/// One part of a board, ready to be joined.
struct Prepared {
    quarters: Quarters,
    has_short_words: bool,
    rows: Vec<u64>,
    weight: u64,
}

impl Prepared {
    fn new(rows: &[u64], weight: u64) -> Arc<Self> {
        let key_bits = cost::key_bits(rows);
        let short = Quarters::new::<u32>(rows, key_bits);
        let has_short_words = short.is_some();
        let quarters = short.or_else(|| Quarters::new::<u64>(rows, key_bits)).expect("the size is in range");
        Arc::new(Self { quarters, has_short_words, rows: rows.to_vec(), weight })
    }
}

/// The column sets that each of `west` makes with each of `east`.
struct TileJob {
    part: Arc<Prepared>,
    west: Vec<Lines>,
    east: Vec<Lines>,
}

pub(super) fn of_part(whole: Part) -> Vec<CountJob> {
    // A board of 1 has no halves.
    if whole.rows.len() == 1 {
        return (lowbit::SEARCH.jobs)(whole);
    }
    let Part { rows, weight } = whole.cheapest_rotation(|part| cost::of_rows(&part.rows).as_seconds());
    let mut jobs = Vec::new();
    for (rows, images) in column_sets::parts(&rows) {
        let part = Prepared::new(&rows, weight * images);
        for (west, east) in (0..=rows.len() / 2).map(|queens| part.quarters.sets.halves(queens)) {
            if !west.is_empty() && !east.is_empty() {
                jobs.push(CountJob::new(TileJob { part: Arc::clone(&part), west, east }));
            }
        }
    }
    jobs
}

pub(crate) fn of_tiles(tiles: Vec<Tile>) -> Vec<CountJob> {
    let mut prepared = HashMap::new();
    let job = |Tile { rows, weight, west, east }: Tile| {
        let part = prepared.entry((rows, weight)).or_insert_with_key(|(rows, _)| Prepared::new(rows, weight));
        CountJob::new(TileJob { part: Arc::clone(part), west, east })
    };
    tiles.into_iter().map(job).collect()
}

impl TileJob {
    /// Narrower vectors than AVX2's go in pairs, because a small block would not repay its tables.
    #[inline(always)]
    fn count<S: Simd, P: SimdInt<S, Element: Word>>(
        &self,
        simd: S,
        workspace: &mut Workspace,
        control: Control,
    ) -> Result<u128, Stopped> {
        let quarters = &self.part.quarters;
        let tile = (&self.west[..], &self.east[..]);
        if const { S::u32s::LEN > 8 } {
            quarters.count::<S, P, S::u32s>(simd, tile, workspace.memory(), control)
        } else {
            quarters.count::<S, P, u32x8<S>>(simd, tile, workspace.memory(), control)
        }
    }

    #[inline(always)]
    fn count_in_fitting_words<S: Simd>(
        &self,
        simd: S,
        workspace: &mut Workspace,
        control: Control,
    ) -> Result<u128, Stopped> {
        if self.part.has_short_words {
            self.count::<S, S::u32s>(simd, workspace, control)
        } else {
            self.count::<S, S::u64s>(simd, workspace, control)
        }
    }
}

impl Job for TileJob {
    type Output = u128;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        let count =
            dispatch!(workspace.level, simd => self.count_in_fitting_words(simd, workspace, control))?;
        Ok(u128::from(self.part.weight) * count)
    }

    /// In seconds, roughly.
    fn effort(&self) -> f64 {
        const EFFORT_IN_A_SECOND: f64 = 8e10;
        self.part.quarters.sets.effort(&self.west, &self.east) / EFFORT_IN_A_SECOND
    }

    /// Halves the longer side, since a square tile lists the fewest quarters for its sets.
    fn split(&self) -> Option<Vec<Self>> {
        let (west, east) = (&self.west[..], &self.east[..]);
        let tile = |west: &[Lines], east: &[Lines]| Self {
            part: Arc::clone(&self.part),
            west: west.to_vec(),
            east: east.to_vec(),
        };
        if west.len() > east.len() {
            Some(west.chunks(west.len().div_ceil(2)).map(|west| tile(west, east)).collect())
        } else {
            (east.len() > 1)
                .then(|| east.chunks(east.len().div_ceil(2)).map(|east| tile(west, east)).collect())
        }
    }
}

impl Resumable for TileJob {
    fn add_to(&self, work: &mut Work) {
        let Self { part, west, east } = self;
        work.tiles.push(Tile {
            rows: part.rows.clone(),
            weight: part.weight,
            west: west.clone(),
            east: east.clone(),
        });
    }
}
