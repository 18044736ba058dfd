//! The flag that names a judge's problem.

use crate::problem::Problem;

#[derive(Default, clap::Args)]
pub struct ProblemName {
    /// A problem such as P1562 or leetcode52. `nqueens problems` lists them
    #[arg(long = "problem", id = "problem", value_name = "NAME", value_parser = Problem::named)]
    pub problem: Option<Problem>,
}
