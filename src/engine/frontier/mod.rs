//! The lowbit search with one partial placement in each vector lane.
//!
//! Every row has a queue of partial placements. A pass keeps the lanes full from one queue, gives
//! each lane its lowest open square, drops the children that leave a row or a column with no open
//! square, and packs the rest onto the next queue. A full queue is emptied before its feeder goes
//! on, so the memory stays small.
//!
//! ```text
//! queue of row r    a b c d e f g ...      idle lanes take the next placements
//! lanes             [a][b][c][d]           each places one more queen
//! children          [a'][ ][c'][d']        b' is a dead end
//! queue of row r+1  ... a' c' d'
//! ```
//!
//! Sizes 1 to 32. Parts up to 16 columns wide get 16-bit lanes, and so twice as many.

mod cost;
mod lanes;
mod pass;
mod route;
mod trace;

use fearless_simd::{Simd, SimdBase, SimdInt, SimdIntElement, dispatch};

pub(crate) use self::cost::SETUP;
use self::pass::{CHUNK, Queue, TRAIL, pass};
use self::route::{HELD, Row};
pub(super) use self::route::{branch, narrowed};
pub(crate) use self::trace::{ROW_BITS, Trails, trace};
use self::trace::{TRACED, TRACED_TO_16};
use super::{Engine, Search, lowbit};
use crate::engine::shared::{symmetry, tree, walk, workload};
use crate::engine::{Control, CountJob, Part, Stopped, Workspace};

const MAX_SIZE: usize = 32;
/// A pass takes microseconds, and reading the clock for each would show.
const PASSES_BETWEEN_CHECKS: u64 = 64;

pub(crate) static SEARCH: Search = Search {
    engine: Engine::Frontier,
    name: "frontier",
    max_size: MAX_SIZE,
    max_planned_size: MAX_SIZE,
    uses_symmetry: true,
    cost: cost::cost,
    memory: |_| 0,
    count,
    jobs,
    sample_time: tree::SAMPLE_TIME,
    list: walk::list,
};

/// The jobs are those of [`parts`], but narrowing waits, because a measurement samples only a few of them.
fn jobs(whole: Part) -> Vec<CountJob> {
    let job = |part: Part| {
        let effort = workload::nodes(&part.rows);
        CountJob::unopened(part, |part| tree::jobs(&SEARCH, branch, narrowed(part)), effort)
    };
    symmetry::split(whole).into_iter().map(job).collect()
}

/// Splits a board in the ways that save the frontier work.
pub(super) fn parts(whole: Part) -> impl Iterator<Item = Part> {
    symmetry::split(whole).into_iter().flat_map(route::narrowed)
}

fn count(workspace: &mut Workspace, rows: &[u64], control: Control) -> Result<u64, Stopped> {
    let Some(part) = Part::settle(rows.to_vec(), 1).map(route::oriented) else { return Ok(0) };
    let rows = route::open_rows(&part);
    if rows.len() <= HELD {
        return lowbit::count(&part.rows, control);
    }
    let narrow = route::is_narrow(&part);
    dispatch!(workspace.level, simd => workspace.memory::<Queues>().count(simd, &rows, narrow, control))
}

/// The queues, kept from one board to the next.
#[derive(Default)]
struct Queues {
    narrow: Vec<Queue<u16, TRAIL>>,
    wide: Vec<Queue<u32, TRAIL>>,
    small_traced: Vec<Queue<u16, TRACED_TO_16>>,
    narrow_traced: Vec<Queue<u16, TRACED>>,
    wide_traced: Vec<Queue<u32, TRACED>>,
}

impl Queues {
    fn count<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Row],
        narrow: bool,
        control: Control,
    ) -> Result<u64, Stopped> {
        if narrow {
            LaneSearch { simd, rows, control, passes: 0, take_complete: &mut |_| {} }
                .run::<S::u16s>(&mut self.narrow)
        } else {
            LaneSearch { simd, rows, control, passes: 0, take_complete: &mut |_| {} }
                .run::<S::u32s>(&mut self.wide)
        }
    }
}

/// Whether the level is AVX2 or wider.
const fn has_wide_vectors<S: Simd>() -> bool {
    <S::u16s as SimdBase<S>>::LEN > 8
}

/// The search of one part, in lanes of type `T`.
struct LaneSearch<'a, S, T, const FIELDS: usize> {
    simd: S,
    rows: &'a [Row],
    control: Control<'a>,
    passes: u64,
    /// Takes the complete placements, when they have a trail.
    take_complete: &'a mut dyn FnMut(&mut Queue<T, FIELDS>),
}

impl<S: Simd, T: SimdIntElement, const FIELDS: usize> LaneSearch<'_, S, T, FIELDS> {
    fn run<V: SimdInt<S, Element = T>>(mut self, queues: &mut Vec<Queue<T, FIELDS>>) -> Result<u64, Stopped> {
        let depth = self.rows.len() - HELD;
        queues.resize_with(queues.len().max(depth + 1), Queue::new);
        queues.iter_mut().for_each(|queue| (queue.head, queue.tail) = (0, 0));
        queues[0].start(self.rows);
        let found = (0..depth).map(|step| self.drain::<V>(HELD + step, &mut queues[step..])).sum();
        (self.take_complete)(&mut queues[depth]);
        found
    }

    /// Empties the first of `queues`, which waits at row `current`, and any later one that fills up.
    fn drain<V: SimdInt<S, Element = T>>(
        &mut self,
        current: usize,
        queues: &mut [Queue<T, FIELDS>],
    ) -> Result<u64, Stopped> {
        let (queue, later) = queues.split_first_mut().expect("each row has a queue");
        let mut found = 0;
        while queue.head < queue.tail {
            if self.passes.is_multiple_of(PASSES_BETWEEN_CHECKS) {
                self.control.check()?;
            }
            self.passes += 1;
            found += self.pass::<V>(current, queue, &mut later[0]);
            if later[0].tail < CHUNK {
                continue;
            }
            if current + 1 < self.rows.len() {
                found += self.drain::<V>(current + 1, later)?;
            } else {
                (self.take_complete)(&mut later[0]);
                later[0].tail = 0;
            }
        }
        (queue.head, queue.tail) = (0, 0);
        Ok(found)
    }

    /// Picks the compiled variant of the pass that fits this row. Each variant adds to the build time, so those
    /// with constant shifts are left out for narrow vectors, and for tracing boards above 16.
    fn pass<V: SimdInt<S, Element = T>>(
        &self,
        current: usize,
        from: &mut Queue<T, FIELDS>,
        to: &mut Queue<T, FIELDS>,
    ) -> u64 {
        let simd = self.simd;
        let rows = self.rows;
        // Looking at every remaining row pays near the end, where it also finds the dead columns.
        let ahead = match rows.len() - 1 - current {
            left @ ..=5 => left,
            _ => 3,
        };
        let is_adjacent = (rows[current + ahead].index - rows[current].index) as usize == ahead
            && rows[1].index - rows[0].index == 1;
        macro_rules! variant {
            ($ahead:literal, $adjacent:literal) => {
                simd.vectorize(
                    #[inline(always)]
                    || pass::<S, V, FIELDS, $ahead, $adjacent>(simd, rows, current, from, to),
                )
            };
        }
        macro_rules! variants {
            ($($ahead:literal)*) => {
                match ahead {
                    $($ahead => if const { has_wide_vectors::<S>() && FIELDS < TRACED } && is_adjacent {
                        variant!($ahead, true)
                    } else {
                        variant!($ahead, false)
                    },)*
                    _ => unreachable!("the look ahead is at most 5"),
                }
            };
        }
        variants!(0 1 2 3 4 5)
    }
}
