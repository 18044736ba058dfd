//! What a judge wants for each board, and by which rule it compares outputs.

use super::listing::Listing;

/// The kind of answer that a format has for each board.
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
