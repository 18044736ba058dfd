//! What the sieve is expected to cost.

use super::GROUP;
use crate::board::full_row;
use crate::engine::shared::workload::{self, Workload};
use crate::engine::{Simd, Time, frontier};

/// Splitting the open board by its symmetry, for each of its squares.
const SPLITTING_PER_SQUARE: Time = Time::micros(8.0);
/// The search's time over the frontier's cost for the open board. It gains from symmetry, and
/// loses by tracking the queens.
const SEARCH_OVER_COUNT: f64 = 0.35;
/// Packing and storing one placement. Wider vectors do not shorten this, as they do the search.
const PER_PLACEMENT: Time = Time::nanos(30.0);
/// Turning a group's boards into bit slices, and its counters into numbers.
const GROUP_SETUP: Time = Time::micros(2.0);
/// Making one entry of a group's tables. Each placement needs at most one in each.
const PER_ENTRY: Time = Time::nanos(1.5);
/// Testing two queens of one placement against a group.
const PER_LOOK_UP: Time = Time::nanos(0.6);

/// The times that the sieve takes for one size.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub enumeration: Time,
    pub group: Time,
}

impl Cost {
    pub fn new(simd: Simd, size: usize) -> Self {
        let open = vec![full_row(size); size];
        let classes = workload::placements(&open) / 8.0;
        let count = (frontier::SEARCH.cost)(&Workload { rows: &open, nodes: workload::nodes(&open), simd });
        let per_pair = PER_ENTRY * classes.min((size * size) as f64) + PER_LOOK_UP * classes;
        Self {
            enumeration: SPLITTING_PER_SQUARE * (size * size) as f64
                + count * SEARCH_OVER_COUNT
                + PER_PLACEMENT * classes,
            group: GROUP_SETUP + per_pair * workload::vector_slowdown(simd) * size.div_ceil(2) as f64,
        }
    }

    /// The cost of a board in a full group.
    pub fn board(self) -> Time {
        self.group / GROUP as f64
    }

    /// The enumeration, and the tests of this number of `boards`.
    pub fn together(self, boards: usize) -> Time {
        self.enumeration + self.group * boards.div_ceil(GROUP) as f64
    }

    /// Whether sieving this number of `boards` is quicker than even looking at them one by one.
    pub fn beats_planning(self, boards: usize) -> bool {
        workload::PLANNING * boards as f64 > self.together(boards)
    }

    /// What a ready sieve saves on boards that would take these times by themselves.
    pub fn saving(self, boards: impl ExactSizeIterator<Item = Time>) -> Time {
        let groups = boards.len().div_ceil(GROUP);
        boards.sum::<Time>() - self.group * groups as f64
    }
}
