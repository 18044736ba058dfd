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
pub(crate) fn read_board(text: &[u8], squares: [u8; 2], board: &mut Board) -> Option<usize> {
    let (size, digits) = match *text {
        [tens @ b'1'..=b'6', ones @ b'0'..=b'9', ..] => (usize::from((tens - b'0') * 10 + (ones - b'0')), 2),
        [ones @ b'1'..=b'9', ..] => (usize::from(ones - b'0'), 1),
        _ => return None,
    };
    let line_end: &[u8] = match text[digits..] {
        [b'\n', ..] => b"\n",
        [b'\r', b'\n', ..] => b"\r\n",
        _ => return None,
    };
    let first_row = digits + line_end.len();
    let (text, rows) = (&text[first_row..], board.reopen((size <= Board::MAX_SIZE).then_some(size)?));
    match size {
        ..=8 => read_rows::<1>(text, squares, line_end, rows),
        9..=16 => read_rows::<2>(text, squares, line_end, rows),
        17..=32 => read_rows::<4>(text, squares, line_end, rows),
        _ => read_rows::<8>(text, squares, line_end, rows),
    }?;
    Some(first_row + size * (size + line_end.len()))
}

/// Loads `WORDS` words for each row, which reach past its end, so the last needs some text after it.
#[inline(always)]
fn read_rows<const WORDS: usize>(
    text: &[u8],
    [free, blocked]: [u8; 2],
    line_end: &[u8],
    rows: &mut [u64],
) -> Option<()> {
    let (size, difference) = (rows.len(), u64::from(free ^ blocked));
    let first_bytes = |count: usize| u64::MAX.checked_shr(64 - 8 * count.min(8) as u32).unwrap_or(0);
    let in_row: [u64; WORDS] = std::array::from_fn(|word| first_bytes(size.saturating_sub(8 * word)));
    let (end, in_end) =
        (line_end.iter().rev().fold(0, |end, &byte| end << 8 | u64::from(byte)), first_bytes(line_end.len()));
    let mut faults = 0;
    for (row, mask) in rows.iter_mut().enumerate() {
        let line = text.get(row * (size + line_end.len())..)?.get(..8 * WORDS + 8)?;
        let load = |at: usize| line[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        *mask = 0;
        for (index, in_row) in in_row.into_iter().enumerate() {
            // Each byte becomes 0 if it is blocked and `difference` if it is free.
            let word = (load(8 * index) ^ (ONES * u64::from(blocked))) & in_row;
            let flags = word >> difference.trailing_zeros() & ONES;
            faults |= (flags * difference) ^ word;
            *mask |= flags.wrapping_mul(GATHER) >> 56 << (8 * index);
        }
        faults |= (load(size) & in_end) ^ end;
    }
    (faults == 0).then_some(())
}
