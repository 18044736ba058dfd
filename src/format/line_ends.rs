//! The two ways in which test files end their lines.

use std::borrow::Cow;

use bstr::ByteSlice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineEnds {
    #[default]
    Lf,
    /// As on Windows.
    Crlf,
}

impl LineEnds {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lf => "lf",
            Self::Crlf => "crlf",
        }
    }

    /// Rewrites a `text` whose lines end in LF.
    pub fn apply(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Lf => text.into(),
            Self::Crlf => text.replace("\n", "\r\n").into(),
        }
    }
}
