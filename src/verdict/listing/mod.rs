//! Grades outputs that are placements: cuts them into cases, and says what is wrong with the first wrong one.

mod cases;
mod faults;
mod shown;

use std::io::{self, BufRead};

use self::cases::CaseReader;
pub(super) use self::faults::illegality;
pub use self::shown::{Queen, Shown};
use super::Mismatch;
use crate::board::Board;
use crate::format::listing::Listing;
use crate::support::text::{Text, text};

/// Compares the outputs for `boards`. `None` if `got` is accepted.
pub fn compare(
    listing: &Listing,
    strict: bool,
    boards: impl Iterator<Item = Board>,
    [expected, got]: [&mut dyn BufRead; 2],
) -> io::Result<Option<Mismatch>> {
    let (mut expected, mut got) =
        (CaseReader::new(listing, expected, strict), CaseReader::new(listing, got, strict));
    let mut boards = boards.enumerate().peekable();
    let mut first = None;
    let mut wrong = 0;
    let mut missing = 0;
    if boards.peek().is_none() {
        let rest = got.next(None)?;
        let reason =
            text!("the input has no board, so the output must be empty", "输入里没有棋盘，所以输出应该为空");
        return Ok((!rest.text.is_empty())
            .then(|| Mismatch { extra: 1, ..mismatch(0, Vec::new(), rest.text, reason) }));
    }
    while let Some((index, board)) = boards.next() {
        // Whatever is left belongs to the last board.
        let bounded_by = boards.peek().map(|_| &board);
        let (expected, got) = (expected.next(bounded_by)?, got.next(bounded_by)?);
        if let Some(reason) = faults::find(listing, &board, &expected.text, &got, strict) {
            *if got.text.is_empty() { &mut missing } else { &mut wrong } += 1;
            first.get_or_insert_with(|| Mismatch {
                witness: faults::witness(listing, &board, [&expected.text, &got.text]).map(Box::new),
                ..mismatch(index, expected.text, got.text, reason)
            });
        }
    }
    Ok(first.map(|first| Mismatch { wrong, missing, ..first }))
}

fn mismatch(index: usize, expected: Vec<u8>, got: Vec<u8>, reason: Text) -> Mismatch {
    let [expected, got] =
        [expected, got].map(|text| (!text.is_empty()).then(|| text.trim_ascii_end().to_vec()));
    let noun = text!("answer", "个答案");
    Mismatch { index, expected, got, noun, reason: Some(reason), ..Mismatch::default() }
}

#[cfg(test)]
mod tests;
