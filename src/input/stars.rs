//! The judges disagree on what `*` means. This notices when the default is probably the wrong one.

use crate::board::Board;
use crate::engine::shared::control::Step;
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
    /// A board took real work, so it was not read the wrong way round, and the others need no search.
    met_hard_board: bool,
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
            if lead > 0 && !self.met_hard_board {
                match Walk::new(board.masks()).advance() {
                    None => self.empty_boards += 1,
                    Some(Step::Working) => self.met_hard_board = true,
                    Some(Step::Found(_)) => {}
                }
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::random;

    #[test]
    fn no_board_is_searched_after_a_hard_one() {
        let (empty, hard) = (Board::from_rows(&[0; 8]).unwrap(), random(28, 0.7, true, 1));
        let mut check = StarCheck::new(&ReadOptions::default());
        [&empty, &empty, &hard, &empty].into_iter().for_each(|board| check.see_board(board));
        assert_eq!((check.sampled, check.empty_boards), (4, 2));
    }
}
