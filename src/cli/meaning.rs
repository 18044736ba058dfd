//! The judges disagree on what `*` means. This notices when the default is probably the wrong one.

use std::ops::ControlFlow;
use std::sync::Once;

use nqueens::internal::words;
use nqueens::internal::{Step, list};
use nqueens::{Board, Engine, Format, ReadOptions, Square};

use super::say;

/// The share of blocked squares is taken from so many boards, which keeps it off the fast path.
const SAMPLED_BOARDS: u32 = 1000;
const PROBED_BOARDS: u32 = 100;

#[derive(Default)]
pub struct Meaning {
    /// Nobody said what `*` means.
    assumed: bool,
    sampled: u32,
    /// Blocked squares less the others.
    blocked_lead: i64,
    pub zeros: Zeros,
    /// How many more boards get a short search.
    probes: u32,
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

    /// For a caller that will not count the boards: a short search of the first ones finds the zeros.
    pub fn probe(&mut self) {
        self.probes = PROBED_BOARDS;
    }

    #[inline]
    pub fn see_board(&mut self, board: &Board) {
        if self.assumed && self.sampled < SAMPLED_BOARDS {
            self.sampled += 1;
            let lead = board.squares().map(|(.., square)| if square == Square::Blocked { 1 } else { -1 });
            let lead = lead.sum::<i64>();
            self.blocked_lead += lead;
            if self.probes > 0 {
                self.probes -= 1;
                let is_zero = lead > 0 && self.proves_zero(board);
                self.zeros.see(is_zero);
            }
        }
    }

    /// A board that takes real work was not read the wrong way round, and ends the probing.
    fn proves_zero(&mut self, board: &Board) -> bool {
        let stop = |step: Step| {
            if step == Step::Working {
                self.probes = 0;
            }
            ControlFlow::Break(())
        };
        list(board, Engine::Lowbit, stop).is_continue()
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

    pub fn hint(name: &str, doubt: &str) {
        say_once(
            name,
            &format!(
                "`*` was read as free, but {doubt}. If `.` is free, use `--format uva` or `--free .`; \
                 `--free '*'` says that `*` is"
            ),
        );
    }

    /// For answers with UVa's labels, which `--free` alone does not give to ours.
    pub fn hint_at_labels(&self, name: &str) {
        let doubt = "the answers start with `Case`, as UVa's do";
        if self.assumed {
            Self::hint(name, doubt);
        } else {
            say_once(name, &format!("{doubt}; `--format uva` expects those labels"));
        }
    }
}

fn say_once(name: &str, hint: &str) {
    static SAID: Once = Once::new();
    SAID.call_once(|| say::hint(format_args!("{}: {hint}", words::printable(name))));
}
