//! The jobs of the searches that place one queen after another: each is a [`Part`].

use super::control::{Control, Stopped};
use super::job::{CountJob, Summand, Work};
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

impl Summand for Subtree {
    fn count(&self, workspace: &mut Workspace, control: Control) -> Result<u128, Stopped> {
        let count = (self.search.count)(workspace, &self.part.rows, control)?;
        Ok(u128::from(self.part.weight) * u128::from(count))
    }

    fn effort(&self) -> f64 {
        workload::nodes(&self.part.rows)
    }

    fn split(&self, _: bool) -> Option<Vec<CountJob>> {
        Some(jobs(self.search, self.branch, (self.branch)(&self.part)?))
    }

    fn add_to(&self, work: &mut Work) {
        work.parts.push(self.part.clone());
    }
}
