//! The rows of one grid. A line holds any number of whole rows.

use crate::board::{Board, Square};
use crate::format::error::Cause;
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::text::symbols::Symbol;

/// Fills an open `board` from row `*rows` on, up to the line's end or the next size.
/// Returns whether the board is complete.
pub(crate) fn read_rows(cursor: &mut Cursor, board: &mut Board, rows: &mut usize) -> Result<bool, Fault> {
    let size = board.size();
    let wanted = (size - *rows) * size;
    let mut found = 0;
    let mut end = cursor.offset;
    let mut past_one_row = None;
    let mut past_board = None;
    while let Some(next) = cursor.peek() {
        let Symbol::Squares(square, repeats) = cursor.symbols.classify(next) else {
            match found % size {
                0 if cursor.at_digit() && found >= wanted => break,
                0 if cursor.at_digit() && cursor.at_digit_row() && *rows == 0 && found == 0 => {
                    return Err(cursor.fault(Cause::DigitGrid));
                }
                0 if cursor.at_digit() => {
                    return Err(cursor.fault(Cause::TooFewRows { found: *rows + found / size, size }));
                }
                _ => return Err(cursor.fault(Cause::UnknownCharacter(next))),
            }
        };
        for _ in 0..repeats {
            if found == size {
                past_one_row = Some(cursor.offset);
            }
            if found == wanted {
                past_board = Some(cursor.offset);
            }
            if found < wanted && square != Square::Free {
                board.put(*rows + found / size, found % size, square);
            }
            found += 1;
        }
        cursor.offset += next.len_utf8();
        end = cursor.offset;
    }
    let row = *rows + 1;
    let (offset, cause) = match (found % size, past_one_row, past_board) {
        (0, _, None) => {
            *rows += found / size;
            return Ok(*rows == size);
        }
        (0, _, Some(offset)) => (offset, Cause::TooManyRows { size }),
        (_, Some(offset), _) => (offset, Cause::LongRow { row, found, size }),
        (_, None, _) => (end, Cause::ShortRow { row, found, size }),
    };
    Err(Fault { offset, cause })
}

/// How many squares come next on the line.
pub(crate) fn width(mut cursor: Cursor) -> usize {
    let mut width = 0;
    while let Some(next) = cursor.peek()
        && let Symbol::Squares(_, repeats) = cursor.symbols.classify(next)
    {
        width += repeats;
        cursor.offset += next.len_utf8();
    }
    width
}
