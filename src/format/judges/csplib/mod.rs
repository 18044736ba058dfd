//! CSPLib's instances: `letting n = 8`, and then one list of pairs.
//!
//! ```text
//! problem 080   letting blocks = [[1,2],[3,4]]       blocked squares, counted from 1
//! problem 079   letting init = [[0,1],[2,3]]         placed queens, counted from 0
//! problem 079   numdiags = 1, then diags = [[5,1]]   excluded diagonals; the files have no `letting`
//! ```

mod grammar;
mod strict;

use crate::board::{Board, Square};
use crate::format::description::{Answer, Description};
use crate::format::error::Cause;
use crate::format::text::cursor::Cursor;
use crate::format::write::{CaseLayout, Layout};

pub(super) const CSPLIB: Description = Description {
    name: "csplib",
    squares: None,
    grammar: |_| Box::new(grammar::Csplib::default()),
    validate: |strict| strict.cases_until_end(strict::case),
    layout: Layout::of(CaseLayout::of_blocked(write)),
    answer: Answer::Count,
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    let pairs: Vec<String> =
        board.blocked().map(|(row, column)| format!("[{}, {}]", row + 1, column + 1)).collect();
    *text += &format!("letting n = {}\nletting blocks =  [{}]\n", board.size(), pairs.join(", "));
}

/// Whether only a file of CSPLib can start with this `line`.
pub(in crate::format) fn starts_instance(mut line: Cursor) -> bool {
    // A semicolon is a separator to us, but it ends the assignments of other languages.
    let is_bare_size = |mut line: Cursor| {
        line.eat("n") && line.eat("=") && line.numbers_left() == Some(1) && !line.rest().contains(';')
    };
    is_bare_size(line) || line.eat("letting") || line.eat("language ESSENCE")
}

/// Blocks a diagonal. With squares from 0, direction 1 is row + column = `diagonal`, and direction 0 is
/// row - column = `diagonal` - (N - 1).
fn exclude(board: &mut Board, [diagonal, direction]: [u64; 2]) -> Result<(), Cause> {
    let size = board.size();
    if diagonal >= 2 * size as u64 - 1 || direction > 1 {
        return Err(Cause::NoSuchDiagonal { diagonal, direction, size });
    }
    for row in 0..size {
        if let Some(column) = (diagonal as usize).checked_sub(row).filter(|&column| column < size) {
            board.put(row, if direction == 1 { column } else { size - 1 - column }, Square::Blocked);
        }
    }
    Ok(())
}
