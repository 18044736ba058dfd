//! The inputs that test a problem.

mod cover;
mod generator;
mod given;
mod given_suite;
mod list;
mod pace;
mod problem_suite;
mod shrink;
mod suite;

pub use self::cover::cover;
pub use self::generator::{Generator, Recipe, all_squares, with_blocked, with_queens};
pub use self::list::{COVERING_BOARDS, Scope};
pub use self::pace::Pace;
pub use self::problem_suite::{ProblemSuite, problem_suite};
pub use self::shrink::{Attempt, shrink};
pub use self::suite::{Plan, suite};
