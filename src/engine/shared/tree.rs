//! The jobs of the searches that place one queen after another: each is a [`Part`].

use super::control::{Control, Stopped};
use super::job::{CountJob, Job, Resumable, Work};
use super::part::Part;
use super::time::Time;
use super::workload;
use super::workspace::Workspace;
use crate::engine::Search;

pub(crate) const SAMPLE_TIME: Time = Time::micros(700.0);

/// Splits a part where a search would branch first, so that no work is added. `None` if too little is left.
type Branch = fn(&Part) -> Option<Vec<Part>>;

/// One job for each of `parts`, which `search` counts.
pub(crate) fn jobs(
    search: &'static Search,
    branch: Branch,
    parts: impl IntoIterator<Item = Part>,
) -> Vec<CountJob> {
    parts.into_iter().map(|part| CountJob::new(Subtree { search, branch, part })).collect()
}

struct Subtree {
    search: &'static Search,
    branch: Branch,
    part: Part,
}

impl Job for Subtree {
    type Output = u128;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        let count = (self.search.count)(workspace, &self.part.rows, control)?;
        Ok(u128::from(self.part.weight) * u128::from(count))
    }

    fn effort(&self) -> f64 {
        workload::nodes(&self.part.rows)
    }

    fn split(&self) -> Option<Vec<Self>> {
        Some((self.branch)(&self.part)?.into_iter().map(|part| Self { part, ..*self }).collect())
    }
}

impl Resumable for Subtree {
    fn add_to(&self, work: &mut Work) {
        work.parts.push(self.part.clone());
    }
}
