//! The sieve for sizes whose placements are kept: they are found once, and then boards are tested against them.

use super::{Cost, GROUP, IMAGES, MAX_KEPT_SIZE, Sieve, open_parts, placements};
use crate::board::Window;
use crate::engine::frontier::{self, Trails};
use crate::engine::shared::workload;
use crate::engine::{Assignment, Control, Counts, Executor, Job, Part, Stopped, Time, Workspace};
use crate::support::test_assert;

/// The sieve of each size, once it has been made.
#[derive(Default)]
pub(crate) struct KeptSieves([Option<Sieve>; MAX_KEPT_SIZE + 1]);

impl KeptSieves {
    pub(super) fn count(
        &mut self,
        size: usize,
        Assignment { window, boards, simd, .. }: Assignment,
        executor: &mut impl Executor,
    ) -> Result<(), Stopped> {
        let cost = Cost::new(simd, size);
        let sieve = match &mut self.0[size] {
            Some(sieve) => sieve,
            absent => {
                let mut sieve = Sieve::new(size);
                let jobs = open_parts(size).into_iter().map(Enumerate).collect();
                executor.run(jobs, cost.enumeration, |found| {
                    sieve.add(found);
                    None
                })?;
                sieve.finish();
                absent.insert(sieve)
            }
        };
        let time = cost.group * boards.len().div_ceil(GROUP) as f64;
        executor.run(vec![Test { sieve, window, boards, first: 0 }], time, Some)
    }
}

/// Finds the placements on one part of the open board.
struct Enumerate(Part);

/// Placements as a [`Sieve`] holds them, each of which stands for `weight` images.
pub(crate) struct Found {
    pub weight: u64,
    pub placements: Vec<u16>,
}

impl Job for Enumerate {
    type Output = Found;

    /// Short, to bound the placements that wait to be added to the sieve.
    const TARGET_TIME: Time = Time::millis(3.0);

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Found, Stopped> {
        // A search that is stopped drops them, so they are always found empty.
        let mut trails = std::mem::take(workspace.memory::<Trails>());
        let mut placements = Vec::new();
        frontier::trace(workspace, self.0.clone(), &mut trails, control)?;
        placements::append(self.0.rows.len(), &mut trails, &mut placements);
        *workspace.memory() = trails;
        Ok(Found { weight: self.0.weight, placements })
    }

    fn effort(&self) -> f64 {
        workload::nodes(&self.0.rows)
    }

    fn split(&self) -> Option<Vec<Self>> {
        Some(frontier::branch(&self.0)?.into_iter().map(Self).collect())
    }
}

/// Counts some `boards` of the window, a group at a time.
struct Test<'a> {
    sieve: &'a Sieve,
    window: &'a Window,
    boards: &'a [usize],
    /// Where they start among the boards of the assignment.
    first: usize,
}

impl Job for Test<'_> {
    type Output = Counts;

    const HAS_TIME_LIMIT: bool = false;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Self::Output, Stopped> {
        let mut counts = Vec::with_capacity(self.boards.len());
        // A piece takes some milliseconds, and a group of small boards too little time to look at the clock.
        control.check()?;
        for group in self.boards.chunks(GROUP) {
            let sums = match *group {
                // Looking up each small board would take as long as packing it.
                [first, .., last] if last - first == group.len() - 1 => self
                    .sieve
                    .test(workspace, self.window.rows_of_run(first, last).chunks_exact(self.sieve.size)),
                _ => self.sieve.test(workspace, group.iter().map(|&board| self.window.rows(board))),
            };
            test_assert!(sums.iter().all(|sum| sum % IMAGES == 0), "each image has the same count");
            counts.extend(sums[..group.len()].iter().map(|sum| sum / IMAGES));
        }
        Ok((self.first, counts))
    }

    fn effort(&self) -> f64 {
        self.boards.len().div_ceil(GROUP) as f64
    }

    fn split(&self) -> Option<Vec<Self>> {
        let middle = self.boards.len().div_ceil(GROUP) / 2 * GROUP;
        let (front, back) = self.boards.split_at(middle);
        (middle > 0).then(|| {
            vec![Self { boards: front, ..*self }, Self { boards: back, first: self.first + middle, ..*self }]
        })
    }
}
