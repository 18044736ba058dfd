//! The job for a sieve that is too large to keep: find some placements, test them, and drop them.

use super::{GROUP, Sieve, placements};
use crate::engine::frontier::{self, Trails};
use crate::engine::shared::workload;
use crate::engine::{Control, Job, Part, Resumable, Stopped, Time, Work, Workspace};

/// This many placements repay making the tables of each group, and still fit the cache.
const PLACEMENTS_AT_ONCE: usize = 1 << 15;
/// A part that is expected to have more is cut further, which bounds the memory. It is low because
/// a part can have several times the expected number.
const MOST_PLACEMENTS_IN_A_PART: f64 = 1e4;

/// Tests the placements on some `parts` of the open board against all the `boards`.
pub(crate) struct Stream<'a> {
    parts: Vec<Part>,
    boards: &'a [&'a [u64]],
}

impl<'a> Stream<'a> {
    /// A shorter job has too few placements to repay its tables.
    pub const SAMPLE_TIME: Time = Time::millis(5.0);

    pub fn jobs(parts: Vec<Part>, boards: &'a [&'a [u64]]) -> Vec<Self> {
        Vec::from_iter((!parts.is_empty()).then_some(Self { parts, boards }))
    }

    fn test(
        &self,
        workspace: &mut Workspace,
        sieve: &mut Sieve,
        sums: &mut [u64],
        control: Control,
    ) -> Result<(), Stopped> {
        for (boards, sums) in self.boards.chunks(GROUP).zip(sums.chunks_mut(GROUP)) {
            control.check()?;
            sums.iter_mut()
                .zip(sieve.test(workspace, boards.iter().copied()))
                .for_each(|(sum, more)| *sum += more);
        }
        sieve.by_weight.iter_mut().for_each(Vec::clear);
        Ok(())
    }
}

impl Job for Stream<'_> {
    /// For each board, the placements that fit, summed over its images.
    type Output = Vec<u64>;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Vec<u64>, Stopped> {
        let size = self.boards[0].len();
        let mut sums = vec![0; self.boards.len()];
        let mut sieve = Sieve::new(size);
        let mut trails = Trails::default();
        let mut parts: Vec<Part> = self.parts.iter().cloned().flat_map(frontier::narrowed).collect();
        while let Some(part) = parts.pop() {
            if workload::placements(&part.rows) > MOST_PLACEMENTS_IN_A_PART
                && let Some(smaller) = frontier::branch(&part)
            {
                parts.extend(smaller);
                continue;
            }
            let placements = sieve.of_weight(part.weight);
            frontier::trace(workspace, part, &mut trails, control)?;
            placements::append(size, &mut trails, placements);
            if sieve.len() >= PLACEMENTS_AT_ONCE {
                self.test(workspace, &mut sieve, &mut sums, control)?;
            }
        }
        self.test(workspace, &mut sieve, &mut sums, control).map(|()| sums)
    }

    fn effort(&self) -> f64 {
        self.parts.iter().map(|part| workload::nodes(&part.rows)).sum()
    }

    fn split(&self) -> Option<Vec<Self>> {
        let branched = if let [part] = &self.parts[..] { Some(frontier::branch(part)?) } else { None };
        let parts = branched.as_ref().unwrap_or(&self.parts);
        let halves = parts.chunks(parts.len().div_ceil(2).max(1));
        Some(halves.map(|parts| Self { parts: parts.to_vec(), ..*self }).collect())
    }
}

impl Resumable for Stream<'_> {
    fn add_to(&self, work: &mut Work) {
        work.parts.extend_from_slice(&self.parts);
    }
}
