//! The options of a reader.

use super::Format;

/// How to read boards.
///
/// ```
/// let options = nqueens::ReadOptions::default().free("0").blocked("1");
/// let mut boards = nqueens::Reader::with_options("2\n01\n00\n".as_bytes(), &options)?;
/// assert_eq!(boards.next().unwrap()?.to_string(), "*.\n**\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout of the input.
    pub format: Format,
    /// The characters of free squares, in place of the format's.
    pub free: Option<String>,
    /// The characters of blocked squares. If only one set is given, the other is whichever of
    /// `*` and `.` it does not name.
    pub blocked: Option<String>,
}

impl ReadOptions {
    /// Sets the layout of the input.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets the characters of free squares.
    #[must_use]
    pub fn free(self, characters: impl Into<String>) -> Self {
        Self { free: Some(characters.into()), ..self }
    }

    /// Sets the characters of blocked squares.
    #[must_use]
    pub fn blocked(self, characters: impl Into<String>) -> Self {
        Self { blocked: Some(characters.into()), ..self }
    }
}
