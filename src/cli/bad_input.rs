//! A reading error in the user's terms: with the file's name, and the flags that would help.

use std::fmt;

use nqueens::{Cause, Format, ReadError};

#[derive(Debug)]
pub struct BadInput {
    pub name: String,
    pub format: Format,
    pub error: ReadError,
}

impl BadInput {
    /// What to do about it, where the cause does not say.
    pub fn help(&self) -> Option<&'static str> {
        let grids = !matches!(self.format, Format::Holes | Format::Sizes | Format::Csplib);
        Some(match self.error.cause() {
            Cause::UnknownCharacter(_) if grids => {
                "if it is a square, name the characters with `--free CHARS` and `--blocked CHARS`"
            }
            Cause::MissingSize if self.format == Format::Auto => {
                "use `--format cses` for 8 rows with `.` free; \
                 for any size, say what is free with `--free .` or `--free '*'`"
            }
            Cause::MissingSize => "this format has a size before each grid; `--format cses` has none",
            Cause::DigitGrid => {
                "read it with `--free 0 --blocked 1`, or the other way round; \
                 a list of sizes takes `--format sizes`"
            }
            Cause::Pair => "if these are `N M` and M blocked squares, use `--format holes`",
            Cause::SeveralSizes => "if these are sizes of open boards, use `--format sizes`",
            Cause::Size(65..)
                if self.error.board() == 1 && matches!(self.format, Format::Sizes | Format::Luogu) =>
            {
                "if this is the number of cases, use `--format counted`"
            }
            Cause::Binary | Cause::Encoding => "save the boards as plain text, in UTF-8",
            _ => return None,
        })
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, error, .. } = self;
        write!(
            formatter,
            "{name}:{}:{}: board {}: {}",
            error.line(),
            error.column(),
            error.board(),
            error.cause()
        )
    }
}

impl std::error::Error for BadInput {}
