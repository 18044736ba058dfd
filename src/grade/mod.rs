//! `stress`, `check` and the grading of a class. Each is one function from a request to a report.

mod ahead;
mod check;
mod class;
mod contest;
mod grader;
mod identify;
mod loaded;
mod record;
mod report;
mod reproduce;
mod saved;
mod stress;
mod textbook;

pub use self::check::{CheckReport, Graded, check};
pub use self::class::{ClassReport, ClassRequest, Student, StudentResult, grade_class};
pub use self::contest::CheckRequest;
pub use self::report::{Culprit, TestOutcome, TestReport};
#[cfg(test)]
pub use self::stress::FailureSearch;
pub use self::stress::{
    Failure, JudgeRefusal, NotTried, StressOutcome, StressReport, StressRequest, Testing, stress,
};

const DIAGNOSING: &str = "looking for causes and hidden faults";
