//! Counts the ways to place N queens on an N×N board, none attacking another and none on a
//! blocked square.
//!
//! Build a [`Board`], or read boards with a [`Reader`], and [`count`] or list their [`placements`].
//! [`count_unique`] takes symmetric placements as one, and a [`heatmap()`] counts them for each square.
//! A [`Counter`] takes options, and counts a batch far faster than one board after another.
//!
//! ```
//! let text = "\
//! 4
//! **.*
//! ****
//! ****
//! ****
//! ";
//! for board in nqueens::Reader::new(text.as_bytes()) {
//!     assert_eq!(nqueens::count(&board?), 1);
//! }
//! # Ok::<(), nqueens::ReadError>(())
//! ```
//!
//! Everything documented here keeps working in later releases. Hidden items serve the `nqueens`
//! binary and the project's tests, and may change at any time.

mod board;
mod engine;
mod format;
mod generate;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod judge;
mod plan;
mod question;
mod run;
#[cfg(feature = "cli")]
mod store;
mod support;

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
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::format::output::{Answers, Output, csv_text};
    pub use crate::format::{Given, Limits, LineEnds, Place, Printer, Violation, Writer, validate};
    #[cfg(feature = "cli")]
    pub use crate::judge::*;
    pub use crate::run::{Snapshot, Stats, Update};
    #[cfg(feature = "cli")]
    pub use crate::store::{checkpoint, shard};
    pub use crate::support::words;

    pub mod generate {
        pub use crate::generate::*;
    }

    #[cfg(feature = "cli")]
    pub mod input {
        pub use crate::input::*;
    }

    pub mod question {
        pub use crate::question::*;
    }
}
