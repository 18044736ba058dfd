//! The judges disagree on what `*` means. This notices when the default is probably the wrong one.

use std::sync::Once;

use nqueens::{Board, Format, ReadOptions, Square};

use super::say;

/// The share of blocked squares is taken from so many boards, which keeps it off the fast path.
const SAMPLED_BOARDS: u32 = 1000;

#[derive(Default)]
pub struct Meaning {
    /// Nobody said what `*` means.
    pub assumed: bool,
    sampled: u32,
    /// Blocked squares less the others.
    blocked_lead: i64,
    pub zeros: Zeros,
}

/// Counts of 0 less the others.
#[derive(Clone, Copy, Default)]
pub struct Zeros(i64);

impl Zeros {
    #[inline]
    pub fn see(&mut self, is_zero: bool) {
        self.0 += if is_zero { 1 } else { -1 };
    }
}

impl Meaning {
    pub fn new(options: &ReadOptions) -> Self {
        Self { assumed: *options == ReadOptions::default(), ..Self::default() }
    }

    #[inline]
    pub fn see_board(&mut self, board: &Board) {
        if self.assumed && self.sampled < SAMPLED_BOARDS {
            self.sampled += 1;
            let lead = board.squares().map(|(.., square)| if square == Square::Blocked { 1 } else { -1 });
            self.blocked_lead += lead.sum::<i64>();
        }
    }

    pub fn doubt(&self, detected: Format, closed: bool) -> Option<&'static str> {
        if self.sampled == 0 || !matches!(detected, Format::Luogu | Format::Counted) {
            None
        } else if closed {
            Some("the grids end with 0, as UVa's do")
        } else {
            (self.zeros.0 > 0 && self.blocked_lead > 0)
                .then_some("most boards count 0 and most squares are blocked")
        }
    }

    /// Says the hint, once a run.
    pub fn hint(name: &str, doubt: &str) {
        static SAID: Once = Once::new();
        SAID.call_once(|| {
            say::hint(format_args!(
                "{}: `*` was read as free, but {doubt}. If `.` is free, use `--format uva` or `--free .`; \
                 `--free '*'` says that `*` is",
                say::printable(name)
            ));
        });
    }
}
