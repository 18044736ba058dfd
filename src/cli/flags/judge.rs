//! The flags that say whose files are made or checked.

use std::ops::RangeInclusive;

use super::values::{at_least_one, one_of, sizes};
use crate::format::{Format, LineEnds};
use crate::problem::{Problem, ProblemFlags};

#[derive(Default, clap::Args)]
pub struct ProblemName {
    /// A problem such as P1562 or leetcode52. `nqueens problems` lists them
    #[arg(long = "problem", id = "problem", value_name = "NAME", value_parser = Problem::named)]
    pub problem: Option<Problem>,
}

#[derive(clap::Args)]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemName,
    /// The judge's layout. By itself it stands for that judge's problem
    #[arg(long, value_name = "NAME", value_parser = one_of(Format::explicit()))]
    format: Option<Format>,
    /// One size, or a range that includes both ends [default: the judge's]
    #[arg(short = 'n', long, value_name = "A..B", value_parser = sizes)]
    size: Option<RangeInclusive<usize>>,
    /// The most boards in a file [default: the judge's]
    #[arg(long, value_name = "K", value_parser = at_least_one())]
    boards: Option<usize>,
    /// How the lines of an input end; `crlf` is as on Windows
    #[arg(long, value_name = "NAME", default_value = "lf")]
    line_ends: LineEnds,
}

impl Judge {
    pub fn flags(&self) -> ProblemFlags {
        let Self { format, boards, line_ends, .. } = *self;
        let (problem, sizes) = (self.problem.problem, self.size.clone());
        ProblemFlags { problem, format, sizes, boards, line_ends, ..ProblemFlags::default() }
    }
}
