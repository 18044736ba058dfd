//! An engine that takes one board at a time.

use std::fmt;
use std::ops::ControlFlow;

use fearless_simd::Level;

use super::workload::{WORTH_SPLITTING, Workload, nodes, symmetry_gain};
use crate::engine::{
    Control, CountJob, Engine, Job, Part, Simd, Stopped, Time, Visit, Work, Workspace, join,
};

/// All that the rest of the crate knows of an engine that takes one board at a time.
pub(crate) struct Search {
    pub engine: Engine,
    pub name: &'static str,
    pub max_size: usize,
    /// The largest board that the planner may give it.
    pub max_planned_size: usize,
    /// Whether it searches a symmetric board's images only once.
    pub uses_symmetry: bool,
    /// The time it is expected to take, before the gain from symmetry.
    pub cost: fn(&Workload) -> Time,
    /// The most bytes that a thread needs for a board, beyond the few megabytes that every thread gets.
    pub memory: fn(&[u64]) -> usize,
    /// Counts a board on this thread, with no preparation that a small board would not repay.
    pub count: fn(&mut Workspace, &[u64], Control) -> Result<u64, Stopped>,
    /// Cuts a board into jobs whose outputs add up to its count times its weight.
    pub jobs: fn(Part) -> Vec<CountJob>,
    /// The shortest job that runs about as efficiently as a long one. A measurement times jobs of this length, if it can afford them.
    pub sample_time: Time,
    /// Visits the placements. An engine with no order of its own names [`super::walk::list`].
    pub list: fn(Level, &[u64], Visit) -> ControlFlow<()>,
}

impl Search {
    /// Every search, in the order of [`Engine::ALL`].
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Engine::ALL.iter().filter_map(|engine| engine.search())
    }

    /// The time it is expected to take for the board with these `rows`.
    pub fn time(&self, rows: &[u64], simd: Simd) -> Time {
        let time = (self.cost)(&Workload::either_way(rows, nodes(rows), simd));
        if self.uses_symmetry { time / symmetry_gain(rows) } else { time }
    }

    /// Counts a board on this thread. The `expected` time tells whether it repays being cut into jobs.
    pub fn count_alone(
        &self,
        workspace: &mut Workspace,
        rows: &[u64],
        expected: Time,
        control: Control,
    ) -> Result<u128, Stopped> {
        if expected < WORTH_SPLITTING {
            return (self.count)(workspace, rows, control).map(u128::from);
        }
        Part::of_board(rows, 1).into_iter().flat_map(self.jobs).map(|job| job.run(workspace, control)).sum()
    }

    /// The jobs for some `work`. Its tiles go to the join in any case.
    pub fn jobs_of(&self, Work { parts, tiles }: &Work, simd: Simd) -> Vec<CountJob> {
        // The efforts are in seconds, as are those of the tiles.
        let unopened = |part: &Part| {
            CountJob::unopened(part.clone(), self.jobs, self.time(&part.rows, simd).as_seconds())
        };
        match &parts[..] {
            [whole] if tiles.is_empty() => (self.jobs)(whole.clone()),
            _ => parts.iter().map(unopened).chain(join::of_tiles(tiles.clone())).collect(),
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
