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

// Much of the crate has the binary as its only caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod batch;
mod board;
#[cfg(feature = "cli")]
mod checkpoint;
mod column_sets;
mod format;
mod heatmap;
#[cfg(feature = "cli")]
mod judge;
// The tests of the engines take their boards from here.
#[cfg(all(test, not(feature = "cli")))]
mod judge {
    pub mod generate;
}
mod list;
mod name;
#[cfg(feature = "cli")]
mod quoting;
mod random;
mod search;
#[cfg(feature = "cli")]
mod shard;
#[cfg(feature = "cli")]
mod stream;
mod symmetry;
mod unique;
#[cfg(all(feature = "cli", windows))]
mod win32;
#[cfg(feature = "cli")]
mod words;

pub use batch::{CountError, CountOptions, Counter, Progress, count};
pub use board::{Board, BoardError, Square};
pub use format::{Cause, Format, Note, ReadError, ReadOptions, Reader, SymbolError, WriteError};
pub use heatmap::{Heatmap, heatmap};
pub use list::{Placement, Placements, placements};
pub use name::ParseNameError;
pub use search::{Engine, Simd};
pub use unique::{count_unique, unique_placements};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

/// What the binary, the benchmarks and the fuzz targets need. None of it is a promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal {
    pub use crate::batch::{Estimate, Stats, Total};
    pub use crate::checkpoint::Checkpoint;
    pub use crate::format::output::{Answers, Output, csv_text};
    pub use crate::format::{Given, Limits, LineEnds, Place, Violation, Writer, validate};
    pub use crate::judge::*;
    pub use crate::list::list;
    pub use crate::search::Step;
    pub use crate::shard::{Assignment, Entry, MergeError, Merger, Recorder, Shard, ShardFormat};
    pub use crate::unique::Symmetry;
    #[cfg(windows)]
    pub use crate::win32::ancestor_names;

    pub mod quoting {
        pub use crate::quoting::*;
    }

    pub mod stream {
        pub use crate::stream::*;
    }

    pub mod words {
        pub use crate::words::*;
    }
}
