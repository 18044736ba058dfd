//! `stress`, `check` and the grading of a class.

mod check;
mod class;
mod report;
mod stress;

pub use self::check::{Grader, GradingRules, Record, Reproduction, Survey};
pub use self::class::{Class, Entrant, Roster, Row};
pub use self::report::{Culprit, Outcome, Report};
pub use self::stress::{Failure, NotTried, Stress, StressOutcome};
