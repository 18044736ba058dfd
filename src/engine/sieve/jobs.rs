//! The two kinds of job for a sieve that is kept: finding the open board's placements, and testing boards against them.

use super::{GROUP, IMAGES, Sieve, placements};
use crate::board::full_row;
use crate::engine::frontier::{self, Trails};
use crate::engine::shared::workload;
use crate::engine::{Control, Job, Part, Stopped, Time, Workspace};

/// Finds the placements on one part of the open board.
pub(crate) struct Enumerate(Part);

/// Placements as a [`Sieve`] holds them, each of which stands for `weight` images.
pub(crate) struct Found {
    pub weight: u64,
    pub placements: Vec<u16>,
}

impl Enumerate {
    pub fn open_board(size: usize) -> Vec<Self> {
        open_parts(size).into_iter().map(Self).collect()
    }
}

/// Parts of the open board that hold one placement of each class, or nearly.
pub(crate) fn open_parts(size: usize) -> Vec<Part> {
    Part::settle(vec![full_row(size); size], 1).into_iter().flat_map(frontier::parts).collect()
}

impl Job for Enumerate {
    type Output = Found;

    /// Short, to bound the placements that wait to be added to the sieve.
    const TARGET_TIME: Time = Time::millis(3.0);

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Found, Stopped> {
        // A search that is stopped drops them, so they are always found empty.
        let (mut trails, mut placements) = (std::mem::take(workspace.memory::<Trails>()), Vec::new());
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

/// Up to [`GROUP`] boards of one size, by their numbers.
pub(crate) struct Group<'a> {
    pub boards: &'a [usize],
    pub sieve: &'a Sieve,
    pub time: Time,
}

/// Counts the boards of some groups.
pub(crate) struct TestGroups<'a, F> {
    pub groups: &'a [Group<'a>],
    /// Gives the rows of the board with a number.
    pub rows_of: &'a F,
}

impl<'a, F: Fn(usize) -> &'a [u64] + Sync> Job for TestGroups<'a, F> {
    /// The boards of each group, and their counts.
    type Output = Vec<(&'a [usize], [u64; GROUP])>;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Self::Output, Stopped> {
        let mut tested = Vec::with_capacity(self.groups.len());
        for &Group { boards, sieve, .. } in self.groups {
            control.check()?;
            let sums = sieve.test(workspace, boards.iter().copied().map(self.rows_of));
            debug_assert!(sums.iter().all(|sum| sum % IMAGES == 0), "each image has the same count");
            tested.push((boards, sums.map(|sum| sum / IMAGES)));
        }
        Ok(tested)
    }

    fn effort(&self) -> f64 {
        self.groups.iter().map(|group| group.time.as_seconds()).sum()
    }

    fn split(&self) -> Option<Vec<Self>> {
        let halves = self.groups.chunks(self.groups.len().div_ceil(2));
        (self.groups.len() > 1).then(|| halves.map(|groups| Self { groups, ..*self }).collect())
    }
}
