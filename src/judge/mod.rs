//! Grading: running a program, comparing answers, and making and shrinking boards to try it on.

pub mod compare;
pub mod generate;
#[cfg(all(unix, feature = "cli"))]
pub mod run;
pub mod shrink;
pub mod verdict;
