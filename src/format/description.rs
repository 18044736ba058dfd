//! What there is to know about a format.

use super::Format;
use super::grammar::Grammar;
use super::listing::Listing;
use super::strict::{Halt, Strict};
use super::write::Layout;

pub(crate) struct Description {
    /// Its name on the command line.
    pub name: &'static str,
    /// The characters of a free and of a blocked square, if the format has grids.
    pub squares: Option<[char; 2]>,
    /// The tolerant reader. If the format was `detected`, it is wary of what could be another format.
    pub grammar: fn(detected: bool) -> Box<dyn Grammar>,
    /// The strict reader, which shares no code with `grammar`, so that each can be tested against the other.
    pub validate: fn(&mut Strict) -> Result<(), Halt>,
    pub layout: Layout,
    pub answer: Answer,
}

/// What a judge wants for each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The count, on a line of its own.
    Count,
    /// The same, but compared as on Kattis: neither letter case nor the amount of whitespace matters.
    CountAsWord,
    /// `Case k: count`.
    NumberedCount,
    /// `#k count`.
    HashedCount,
    /// Placements. They are judged with the board at hand.
    Placements(&'static Listing),
}

/// The squares of most judges, and of a board that is drawn for a format without grids.
pub(super) const STAR_IS_FREE: [char; 2] = ['*', '.'];
pub(super) const DOT_IS_FREE: [char; 2] = ['.', '*'];

impl Format {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        if self == Self::Auto { "auto" } else { self.description().name }
    }

    /// The characters of a free and of a blocked square.
    pub(crate) fn squares(self) -> [char; 2] {
        self.description().squares.unwrap_or(STAR_IS_FREE)
    }

    pub(crate) fn has_grids(self) -> bool {
        self.description().squares.is_some()
    }

    /// How its answers list placements, unless they are counts.
    pub(crate) fn listing(self) -> Option<&'static Listing> {
        match self.description().answer {
            Answer::Placements(listing) => Some(listing),
            _ => None,
        }
    }
}

#[doc(hidden)]
impl Format {
    pub fn answers_with_placements(self) -> bool {
        self.listing().is_some()
    }
}
