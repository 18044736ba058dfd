//! Counts the ways to place N queens on an N×N board, none attacking another and none on a
//! blocked square.
//!
//! Build a [`Board`], and [`count`] its placements:
//!
//! ```
//! use nqueens::{Board, Square};
//!
//! let mut board = Board::open(8)?;
//! board.set(0, 0, Square::Blocked)?;
//! assert_eq!(nqueens::count(&board), 88);
//! # Ok::<(), nqueens::BoardError>(())
//! ```
//!
//! A [`Reader`] reads the judges' files. A [`Counter`] takes options, and counts a batch far faster than one
//! board after another:
//!
//! ```
//! use nqueens::{Board, Counter, Reader};
//!
//! let text = "4\n**.*\n****\n****\n****\n1\n.\n";
//! let boards: Vec<Board> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! assert_eq!(Counter::default().count_all(&boards), [Ok(1), Ok(0)]);
//! # Ok::<(), nqueens::ReadError>(())
//! ```
//!
//! [`placements`] lists them in order, each as the column of every row's queen:
//!
//! ```
//! let board = nqueens::Board::open(4)?;
//! let listed: Vec<Vec<usize>> = nqueens::placements(&board).map(|found| found.columns().collect()).collect();
//! assert_eq!(listed, [[1, 3, 0, 2], [2, 0, 3, 1]]);
//! # Ok::<(), nqueens::BoardError>(())
//! ```
//!
//! [`count_unique`] takes symmetric placements as one, and a [`heatmap()`] counts them for each square.
//!
//! Everything documented here keeps working in later releases. Hidden items serve the `nqueens`
//! binary and the project's tests, and may change at any time.

#![cfg_attr(not(feature = "cli"), allow(unused, reason = "parts serve only the command line"))]

mod board;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod cli;
mod engine;
#[cfg(feature = "cli")]
mod execute;
#[cfg(feature = "cli")]
mod explain;
mod format;
#[cfg(feature = "cli")]
mod grade;
#[cfg(all(test, feature = "cli"))]
#[path = "../tests/grader/mod.rs"]
mod grader_tests;
#[cfg(feature = "cli")]
mod input;
mod plan;
#[cfg(feature = "cli")]
mod problem;
mod question;
mod run;
#[cfg(feature = "cli")]
mod store;
mod support;
#[cfg(feature = "cli")]
mod testset;
#[cfg(feature = "cli")]
mod verdict;

pub use board::{Board, BoardError, Square};
pub use engine::{Engine, Simd};
pub use format::{Cause, Format, Note, ReadError, ReadOptions, Reader, SymbolError, WriteError};
pub use question::heatmap::{Heatmap, heatmap};
pub use question::list::{Placement, Placements, placements};
pub use question::unique::{count_unique, unique_placements};
pub use run::{CountError, CountOptions, Counter, Progress, count};
pub use support::name::ParseNameError;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

/// What the binary, the benchmarks and the fuzz targets need. None of it is a promise.
#[doc(hidden)]
#[cfg(feature = "cli")]
pub mod internal {
    pub use crate::cases::{Generator, Recipe};
    pub use crate::cli::run as main;
    pub use crate::execute::process;
    pub use crate::format::output::{Answers, Output};
    pub use crate::format::{Bounds, Given, LineEnds, Writer, validate};
    pub use crate::input::{Answering, Input, Source};
    pub use crate::problem::Problem;
    pub use crate::run::join_job::JoinJob;
    pub use crate::store::{checkpoint, shard};
    pub use crate::support::host::Advance;
    pub use crate::testset::{TestFile, find};
    pub use crate::verdict::Checker;
}
