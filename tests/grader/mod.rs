//! Tests of the grader's logic that start no process and read no clock. They are part of the library's unit tests.

mod causes;
mod contestants;
mod fixes;
mod order;
mod recognition;
pub mod simulation;
mod suites;
mod textbook;
