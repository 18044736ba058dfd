//! The judges disagree on what `*` means. This notices when the default is probably the wrong one.

use std::ops::ControlFlow;

use crate::board::Board;
use crate::engine::{Engine, Step};
use crate::format::{Format, ReadOptions};
use crate::question::list::list;

/// The share of blocked squares is taken from so many boards, which keeps it off the fast path.
const SAMPLED_BOARDS: u32 = 1000;
const PROBED_BOARDS: u32 = 100;

#[derive(Default)]
pub struct Meaning {
    /// Nobody said what `*` means.
    assumed: bool,
    format_is_named: bool,
    sampled: u32,
    /// How many more of the sampled squares are blocked than are not.
    blocked_lead: i64,
    pub zeros: Zeros,
    /// An answer file says that the counts are 0, so they are no sign of a misreading.
    pub expects_zeros: bool,
    /// How many more boards get a short search.
    probes: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Zeros {
    /// How many more of the counts are 0 than are not.
    lead: i64,
}

impl Zeros {
    #[inline]
    pub fn see(&mut self, is_zero: bool) {
        self.lead += if is_zero { 1 } else { -1 };
    }

    pub fn see_all(&mut self, counts: &[Option<u128>]) {
        self.lead +=
            2 * counts.iter().filter(|&&count| count == Some(0)).count() as i64 - counts.len() as i64;
    }
}

impl Meaning {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            assumed: *options == ReadOptions::default(),
            format_is_named: options.format != Format::Auto,
            ..Self::default()
        }
    }

    /// For a caller that will not count the boards: a short search of the first ones finds the zeros.
    pub fn probe(&mut self) {
        self.probes = PROBED_BOARDS;
    }

    #[inline]
    pub fn wants_boards(&self) -> bool {
        self.assumed && self.sampled < SAMPLED_BOARDS
    }

    #[inline]
    pub fn see_board(&mut self, board: &Board) {
        if self.wants_boards() {
            self.sampled += 1;
            let not_blocked: u32 = board.rows().iter().map(|free| free.count_ones()).sum();
            let lead = board.size().pow(2) as i64 - 2 * i64::from(not_blocked);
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

    /// The hint for an input that has ended, if `*` was probably read the wrong way round.
    pub fn doubt(&self, detected: Format, closed: bool) -> Option<String> {
        if self.sampled == 0 || !detected.has_grids() {
            None
        } else if closed {
            Some(swap_hint("the grids end with 0, as UVa's do"))
        } else {
            (!self.expects_zeros && self.zeros.lead > 0 && self.blocked_lead > 0)
                .then(|| swap_hint("most boards count 0 and most squares are blocked"))
        }
    }

    /// The hint for `answers` with UVa's labels, which `--free` alone does not give to ours.
    pub fn doubt_answers(&self, answers: &[u8]) -> Option<String> {
        let doubt = "the answers start with `Case`, as UVa's do";
        (!self.format_is_named && answers.starts_with(b"Case")).then(|| match self.assumed {
            true => swap_hint(doubt),
            false => format!("{doubt}; `--format uva` expects those labels"),
        })
    }
}

fn swap_hint(doubt: &str) -> String {
    format!(
        "`*` was read as free, but {doubt}. If `.` is free, use `--format uva` or `--free .`; \
         `--free '*'` says that `*` is"
    )
}
