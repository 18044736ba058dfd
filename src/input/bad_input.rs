//! A reading error in the user's terms: with the file's name, and the flags that would help.

use crate::format::{Cause, Format, ReadError, neighbours};

#[derive(Debug, thiserror::Error)]
#[error("{name}:{}:{}: board {}: {}", error.line(), error.column(), error.board(), error.cause())]
pub struct BadInput {
    pub name: String,
    pub format: Format,
    /// The format was detected, although digits are squares too.
    pub guessed_among_digits: bool,
    pub error: ReadError,
}

impl BadInput {
    /// What to do about it, where the cause does not say.
    pub fn help(&self) -> Option<&'static str> {
        let grids = self.format.has_grids();
        let first = self.error.board() == 1;
        let place = self.error.place();
        let line = [place.before.as_str(), &place.after].concat();
        let only_bits = line.trim().chars().all(|cell| matches!(cell, '0' | '1'));
        let numbers: Vec<u64> =
            line.split([' ', '\t', ',', ';']).filter_map(|word| word.parse().ok()).collect();
        Some(match self.error.cause() {
            Cause::UnclearSquares | Cause::MisreadSquares => match self.format {
                Format::Luogu | Format::Uva => {
                    "use `--format luogu` if `*` is free, or `--format uva` if `.` is"
                }
                _ => "use `--free '*'` or `--free .`",
            },
            Cause::UnknownCharacter('$') if first && place.column == 1 => {
                "if this is a comment in a CSPLib file, use `--format csplib`"
            }
            Cause::UnknownCharacter(_) if grids && place.column == 1 => {
                "if it is a square, name the characters with `--free CHARS` and `--blocked CHARS`; \
                 if it is other text, remove the line"
            }
            Cause::UnknownCharacter(_) if grids => {
                "if it is a square, name the characters with `--free CHARS` and `--blocked CHARS`"
            }
            Cause::MissingSize if self.format == Format::Auto => "for grids with no size, name `--free` too",
            Cause::MissingSize if !grids => {
                "this format has no grids; leave out `--format`, or name one that has"
            }
            Cause::MissingSize => "this format has a size before each grid; `--format cses` has none",
            Cause::DigitGrid => {
                "read it with `--free 0 --blocked 1`, or the other way round; sizes go one to a line, \
                 with `--format sizes`, or `--format counted` if their number comes first; \
                 for each row's column, with 0 for no queen, use `--format partial`"
            }
            Cause::SeveralSizes
                if self.format == Format::Sizes && numbers.iter().max() == numbers.first() =>
            {
                "if this is a size and then queens, draw them as `Q` in a grid, or give each row's column, with 0 \
                 for no queen, and use `--format partial`; sizes of open boards go one to a line"
            }
            Cause::Pair => "if these are `N M` and M blocked squares, use `--format holes`",
            Cause::PlacedQueens(Format::Partial) => {
                "if they are each row's column, with 0 for no queen, use `--format partial`; if they are sizes of \
                 open boards, use `--format sizes`, or `--format counted` if their number comes first"
            }
            Cause::PlacedQueens(Format::Uva750) => {
                "if each pair is a case with one queen, use `--format uva750`"
            }
            Cause::PlacedQueens(Format::Aizu) => {
                "if the pairs are the queens of one board, from 0, use `--format aizu`; \
                 if each pair is a case with one queen, from 1, use `--format uva750`"
            }
            Cause::OtherKind(neighbours::ASSIGNMENTS) => {
                "for an open board, use `-n SIZE`; if a grid follows, leave just its size on this line. \
                 The formats are listed under `--format` in `nqueens --help`"
            }
            Cause::OtherKind(_) => "the formats are listed under `--format` in `nqueens --help`",
            Cause::SeveralSizes => {
                "if these are sizes of open boards, use `--format sizes`, or `--format counted` if their number \
                 comes first"
            }
            Cause::Binary | Cause::Encoding => "save the boards as plain text, in UTF-8",
            _ if first && self.guessed_among_digits => {
                "digits as squares look like numbers, so name the layout: `--format luogu` or `--format counted`"
            }
            Cause::Size(65..) if first && only_bits && self.format == Format::Sizes => {
                "if this is the number of cases, use `--format counted`; \
                 if it is a row of a grid, use `--free 0 --blocked 1`, or the other way round"
            }
            Cause::Size(65..) | Cause::TooFewRows { found: 0, .. }
                if first
                    && matches!(self.format, Format::Sizes | Format::Luogu | Format::Uva)
                    && place.after.starts_with(|next: char| next.is_ascii_digit()) =>
            {
                "if the first number is the number of cases, use `--format counted`"
            }
            Cause::Size(65..) | Cause::LeadingZero if only_bits && self.format == Format::Sizes => {
                "if this is a row of a grid, use `--free 0 --blocked 1`, or the other way round"
            }
            _ => return None,
        })
    }
}
