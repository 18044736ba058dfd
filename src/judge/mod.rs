//! Grading: building and running a program, comparing answers, and finding, making and shrinking tests.

pub mod class;
pub mod compare;
mod cores;
pub mod diagnosis;
pub mod edits;
pub mod finding;
pub mod fix;
pub mod grade;
pub mod host;
pub mod languages;
mod listing;
mod output_text;
pub mod problem;
pub mod problems;
pub mod process;
pub mod program;
pub mod quoting;
pub mod report;
pub mod run;
pub mod scoring;
pub mod shrink;
pub mod spool;
pub mod stress;
pub mod tester;
pub mod testset;
pub mod text;
pub mod verdict;
