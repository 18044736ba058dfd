//! Text to boards and back.

mod detect;
mod error;
mod grammar;
mod judges;
mod reader;
mod strict;
pub(crate) mod text;
mod write;

use std::ops::RangeInclusive;

pub use error::{Cause, Note, Place, ReadError};
pub use reader::{Poll, ReadOptions, Reader};
pub use strict::{Violation, validate};
pub use text::decode::decode_text;
pub use text::symbols::SymbolError;
pub use write::Writer;

/// The layout of a file of boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Decided from the start of the input: `Luogu`, `Counted`, `Sizes` or `Csplib`.
    #[default]
    Auto,
    /// A size and a grid, once or repeated; `*` is free (Luogu P1562).
    Luogu,
    /// The number of cases, then each as a size and a grid, or each as a bare size; `*` is free.
    Counted,
    /// A size and a grid, until a size of 0; `.` is free (UVa 11195).
    Uva,
    /// Eight rows with no size; `.` is free (CSES 1624).
    Cses,
    /// `N M` and M blocked squares counted from 0, until `0 0` (Kattis, Holey N-Queens).
    Holes,
    /// The sizes of open boards, until 0 or the end (HDU 2553, BOJ 9663).
    Sizes,
    /// `letting n` and `letting blocks`, with squares counted from 1 (CSPLib 080).
    Csplib,
}

/// What a judge promises about its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The smallest and the largest size.
    pub sizes: RangeInclusive<usize>,
    /// The most boards in a file, where the judge says.
    pub boards: Option<usize>,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Luogu,
        Self::Counted,
        Self::Uva,
        Self::Cses,
        Self::Holes,
        Self::Sizes,
        Self::Csplib,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Luogu => "luogu",
            Self::Counted => "counted",
            Self::Uva => "uva",
            Self::Cses => "cses",
            Self::Holes => "holes",
            Self::Sizes => "sizes",
            Self::Csplib => "csplib",
        }
    }

    /// The characters of a free and of a blocked square.
    fn squares(self) -> [char; 2] {
        if matches!(self, Self::Uva | Self::Cses) { ['.', '*'] } else { ['*', '.'] }
    }
}

impl Limits {
    /// The limits of the judge that uses `format`.
    pub fn of(format: Format) -> Self {
        let (sizes, boards) = match format {
            Format::Auto | Format::Luogu => (1..=14, Some(1)),
            Format::Counted => (1..=14, None),
            Format::Uva => (3..=15, Some(10)),
            Format::Cses => (CSES_SIZE..=CSES_SIZE, Some(1)),
            Format::Holes => (3..=12, Some(1000)),
            Format::Sizes => (1..=10, None),
            Format::Csplib => (1..=crate::Board::MAX_SIZE, Some(1)),
        };
        Self { sizes, boards }
    }
}

const CSES_SIZE: usize = 8;
