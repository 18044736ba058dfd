//! What a judge wants for each board, and by which rule it compares outputs.

use super::listing::Listing;

/// The kind of answer that a format has for each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The count, on a line of its own.
    Count,
    /// `Case k: count`.
    NumberedCount,
    /// `#k count`.
    HashedCount,
    /// Placements. They are judged with the board at hand, and not by a [`Comparison`].
    Placements(&'static Listing),
}

/// A judge's rule for reading an output. Case k is the answer for board k.
#[derive(Clone, Copy)]
pub(crate) enum Comparison {
    /// Each line is a case, and must be the expected one.
    Lines,
    /// Kattis's default: each word is a case, and neither letter case nor the amount of whitespace matters.
    Tokens,
}
