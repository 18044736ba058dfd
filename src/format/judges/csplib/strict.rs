//! The strict reader of CSPLib's layouts.
//!
//! - CSPLib's generated instances have two spaces after each `=`, and the list on one line: `[[1, 2], [3, 4]]`.
//! - Ours is the same, but with one space before the size.
//! - The competition's have one space after each `=`, a line for each `[1,2],` and a last one for the `]`.
//!
//! CSPLib's own files need no final newline.

use crate::board::{Board, Square};
use crate::format::strict::{Halt, Strict};

/// Pairs of numbers, each with its offset in the line.
type Pairs = Vec<([usize; 2], usize)>;

pub(super) fn case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    if line.starts_with('n') {
        return excluded_diagonals(strict, line);
    }
    let is_generated = line.starts_with("letting n =  ");
    let form = if is_generated { "letting n =  #" } else { "letting n = #" };
    strict.text.may_end_bare = if is_generated { |line| line.ends_with(']') } else { |line| line == "]" };
    let [size] = strict.numbers(line, form, "`letting n = SIZE`")?;
    let mut board = strict.open(size)?;
    let mut line = strict.text.expect("`letting blocks`")?;
    for (opening, first, square) in
        [("letting blocks =  [", 1, Square::Blocked), ("letting init =  [", 0, Square::Queen)]
    {
        if let Some(pairs) = list_on_one_line(strict, &line, opening)? {
            for (pair, offset) in pairs {
                strict.put(&mut board, (pair, first), square, offset)?;
            }
            return Ok(board);
        }
    }
    if is_generated {
        return strict
            .text
            .give_up(0, "expected `letting blocks =  [` and the whole list, as two spaces precede the size");
    }
    let Some(mut offset) = line.strip_prefix("letting blocks = [").map(|rest| line.len() - rest.len()) else {
        return strict.text.give_up(0, "expected `letting blocks = [`");
    };
    while &line[offset..] != "]" {
        let pair = strict.numbers_at(offset, &line[offset..], "[#,#],", "`[ROW,COLUMN],`")?;
        strict.put(&mut board, (pair, 1), Square::Blocked, offset)?;
        (line, offset) = (strict.text.expect("a pair or `]`")?, 0);
    }
    Ok(board)
}

fn excluded_diagonals(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    strict.text.may_end_bare = |line| line.ends_with(']');
    let [size] = strict.numbers(line, "n =  #", "`n =  SIZE`")?;
    let mut board = strict.open(size)?;
    let line = strict.text.expect("`numdiags`")?;
    let [promised] = strict.numbers(&line, "numdiags =  #", "`numdiags =  NUMBER`")?;
    let line = strict.text.expect("`diags`")?;
    let Some(pairs) = list_on_one_line(strict, &line, "diags =  [")? else {
        return strict.text.give_up(0, "expected `diags =  [` and the whole list");
    };
    if pairs.len() != promised {
        strict.text.report(0, format!("`numdiags` is {promised}, but the list has {}", pairs.len()))?;
    }
    for (pair, offset) in pairs {
        if let Err(cause) = super::exclude(&mut board, pair.map(|number| number as u64)) {
            strict.text.report(offset, cause.to_string())?;
        }
    }
    Ok(board)
}

/// `None` if the `line` is not this `opening`, a list, and a `]`.
fn list_on_one_line(strict: &mut Strict, line: &str, opening: &str) -> Result<Option<Pairs>, Halt> {
    let Some(mut rest) = line.strip_prefix(opening).and_then(|list| list.strip_suffix(']')) else {
        return Ok(None);
    };
    let mut pairs = Vec::new();
    while !rest.is_empty() {
        let offset = line.len() - 1 - rest.len();
        let form = if pairs.is_empty() { "[#, #]" } else { ", [#, #]" };
        let (pair, after) = rest.split_at(rest.find(']').map_or(rest.len(), |end| end + 1));
        pairs.push((strict.numbers_at(offset, pair, form, "`[ROW, COLUMN]`")?, offset));
        rest = after;
    }
    Ok(Some(pairs))
}
