//! The fast path: a whole board in the usual layout, read eight squares at a time.
//!
//! It accepts only what the line-by-line path would read the same way, and leaves all else to that.

use crate::board::Board;

/// The lowest bit of each byte.
const ONES: u64 = u64::MAX / 255;
/// Multiplying by this gathers those bits into the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// Reads a size line and its rows from the start of `text`, and returns the bytes they take.
/// `board` is overwritten even when the answer is `None`.
#[inline]
pub(super) fn read_board(text: &[u8], [free, blocked]: [u8; 2], board: &mut Board) -> Option<usize> {
    let (size, digits) = match *text {
        [tens @ b'1'..=b'6', ones @ b'0'..=b'9', ..] => (usize::from((tens - b'0') * 10 + (ones - b'0')), 2),
        [ones @ b'1'..=b'9', ..] => (usize::from(ones - b'0'), 1),
        _ => return None,
    };
    let crlf = *text.get(digits)? == b'\r';
    let line_end = 1 + usize::from(crlf);
    let ends_line = |at: usize| text[at + line_end - 1] == b'\n' && (!crlf || text[at] == b'\r');
    let (first_row, stride) = (digits + line_end, size + line_end);
    let length = first_row + size * stride;
    // The last row is loaded as whole words, which reach past its end.
    if size > Board::MAX_SIZE || text.len() < length + 8 || !ends_line(digits) {
        return None;
    }

    let difference = u64::from(free ^ blocked);
    let mut clean = true;
    for (row, mask) in board.reopen(size).iter_mut().enumerate() {
        let start = first_row + row * stride;
        *mask = 0;
        for column in (0..size).step_by(8) {
            let word = u64::from_le_bytes(*text[start + column..].first_chunk()?);
            // Each byte becomes 0 if it is blocked and `difference` if it is free.
            let word = (word ^ (ONES * u64::from(blocked))) & (u64::MAX >> (64 - 8 * (size - column).min(8)));
            let flags = word >> difference.trailing_zeros() & ONES;
            clean &= flags * difference == word;
            *mask |= flags.wrapping_mul(GATHER) >> 56 << column;
        }
        clean &= ends_line(start + size);
    }
    clean.then_some(length)
}
