//! The judges disagree on what `*` means. This notices when the default is probably the wrong one.

use crate::board::Board;
use crate::engine::shared::walk::Walk;
use crate::format::{Format, ReadOptions};

/// Only the first boards are looked at, which keeps this off the fast path.
const SAMPLED_BOARDS: u32 = 100;

#[derive(Default)]
pub struct StarCheck {
    /// Nobody said what `*` means.
    assumed: bool,
    format_is_named: bool,
    sampled: u32,
    /// How many more of the sampled squares are blocked than are not.
    blocked_lead: i64,
    /// How many of the sampled boards are mostly blocked, and plainly have no placement.
    empty_boards: u32,
    /// An answer file says that the counts are 0, so they are no sign of a misreading.
    pub expects_zeros: bool,
}

impl StarCheck {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            assumed: *options == ReadOptions::default(),
            format_is_named: options.format != Format::Auto,
            ..Self::default()
        }
    }

    #[inline]
    pub fn wants_boards(&self) -> bool {
        self.assumed && self.sampled < SAMPLED_BOARDS
    }

    #[inline]
    pub fn see_board(&mut self, board: &Board) {
        if self.wants_boards() {
            let not_blocked: u32 = board.rows().iter().map(|free| free.count_ones()).sum();
            let lead = board.size().pow(2) as i64 - 2 * i64::from(not_blocked);
            self.sampled += 1;
            self.blocked_lead += lead;
            // A board that takes real work was not read the wrong way round, so one step of a search is enough.
            self.empty_boards += u32::from(lead > 0 && Walk::new(board.masks()).advance().is_none());
        }
    }

    /// The hint for an input that has ended, if `*` was probably read the wrong way round.
    pub fn doubt(&self, detected: Format, closed: bool) -> Option<String> {
        if self.sampled == 0 || !detected.has_grids() {
            None
        } else if closed {
            Some(swap_hint("the grids end with 0, as UVa's do"))
        } else {
            (!self.expects_zeros && 2 * self.empty_boards > self.sampled && self.blocked_lead > 0)
                .then(|| swap_hint("most boards count 0 and most squares are blocked"))
        }
    }

    /// The hint for `answers` with a judge's labels, which `--free` alone does not give to ours.
    pub fn doubt_answers(&self, answers: &[u8]) -> Option<String> {
        let doubt = "the answers start with `Case`, as UVa's do";
        match answers {
            _ if self.format_is_named => None,
            [b'#', b'1', b' ', ..] => Some(
                "the answers start with `#1`, as SWEA's do; `--format swea2806` reads such tests".to_owned(),
            ),
            _ if !answers.starts_with(b"Case") => None,
            _ if self.assumed => Some(swap_hint(doubt)),
            _ => Some(format!("{doubt}; `--format uva` expects those labels")),
        }
    }
}

fn swap_hint(doubt: &str) -> String {
    format!(
        "`*` was read as free, but {doubt}. If `.` is free, use `--format uva` or `--free .`; \
         `--free '*'` says that `*` is"
    )
}
