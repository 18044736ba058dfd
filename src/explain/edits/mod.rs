//! Small edits of a source, such as `<=` for `<`. They only propose: it takes a run to show that one mends anything.

mod expressions;
mod kinds;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use self::expressions::level;
use self::kinds::{Change, Changes, LONGER_ARRAY};
use crate::execute::{Syntax, Tokens};
use crate::support::words;

/// A longer source is mostly a template, and the time would not do for its edits.
const MOST_TOKENS: usize = 5000;
/// An edit on a line that a sanitizer or an exception names moves up by this many ranks.
const SUSPECT_RANKS: u8 = 5;

/// A slip that compilers warn of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    UnsetVariable,
    MissingReturn,
    Precedence,
    AssignmentAsTest,
    StraySemicolon,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub line: usize,
    /// Enough of the line to find the place, which occurs only once in it, and the same after the edit.
    pub before: String,
    pub after: String,
    pub slip: Option<Slip>,
    /// The variable or function that the slip is about.
    pub subject: String,
    rank: u8,
    range: Range<usize>,
    text: String,
}

/// The most likely first: the more natural the slip, and above all if it is on one of the lines that are `suspects`.
pub fn of(source: &[u8], syntax: Syntax, suspects: &[usize]) -> Vec<Edit> {
    let tokens = Tokens::of(source, syntax);
    let mut changes = if tokens.len() <= MOST_TOKENS { Changes::of(&tokens, syntax) } else { Vec::new() };
    changes.sort_by_key(|change| change.rank);
    let mut seen = HashSet::new();
    changes.retain(|change| {
        tokens.are_on_one_line(change.first, change.last)
            && seen.insert((change.first, change.last, change.text.clone()))
    });
    let mut edits: Vec<Edit> = changes.into_iter().map(|change| Edit::new(source, &tokens, change)).collect();
    edits.sort_by_key(|edit| edit.rank + if suspects.contains(&edit.line) { 0 } else { SUSPECT_RANKS });
    edits
}

impl Edit {
    fn new(source: &[u8], tokens: &Tokens, Change { first, last, text, rank, slip }: Change) -> Self {
        let range = tokens.start(first)..tokens.end(last);
        let is_whole = matches!(slip, Some((Slip::Precedence, _)));
        let (left, right) = with_context(tokens, first, last, is_whole);
        let shown = |range: Range<usize>| words::decoded(&source[range]).into_owned();
        let (slip, subject) = slip.unzip();
        Self {
            line: 1 + tokens.masked[..range.start].matches('\n').count(),
            before: shown(tokens.start(left)..tokens.end(right)),
            after: shown(tokens.start(left)..range.start) + &text + &shown(range.end..tokens.end(right)),
            slip,
            subject: subject.unwrap_or_default(),
            rank,
            range,
            text,
        }
    }

    pub fn applied_to(&self, source: &[u8]) -> Vec<u8> {
        [&source[..self.range.start], self.text.as_bytes(), &source[self.range.end..]].concat()
    }

    /// Whether it may mend a fault that only an optimised build or a large input shows.
    pub fn may_define(&self) -> bool {
        self.rank == LONGER_ARRAY
            || self.text == "int"
            || matches!(self.slip, Some(Slip::UnsetVariable | Slip::MissingReturn))
    }
}

/// Widens the tokens from `first` to `last` to the operation, call or index that they are part of, unless that
/// `is_whole`, and then until no other place of their line reads the same.
fn with_context(tokens: &Tokens, first: usize, last: usize, is_whole: bool) -> (usize, usize) {
    let is_joining = |index: usize| {
        (tokens.is_operator(index) && (index == first || level(tokens.at(index)) > level("&&")))
            || tokens.at(index).ends_with('=')
    };
    let is_alone =
        ["(", "[", ","].contains(&tokens.before(first)) && [")", "]", ","].contains(&tokens.at(last + 1));
    let wider = match tokens.closing(last) {
        _ if is_whole => (first, last),
        _ if first == last && first > 0 && is_joining(first) => {
            (tokens.operand_start(first - 1), tokens.operand_end(last + 1))
        }
        Some(close) if is_alone => (tokens.operand_start(close), close),
        _ if first > 1 && is_joining(first - 1) => {
            (tokens.operand_start(first - 2), tokens.operand_end(last).max(last))
        }
        _ if is_joining(last + 1) => (first, tokens.operand_end(last + 2)),
        _ if tokens.is_name(first.wrapping_sub(1)) => (first - 1, last),
        _ => (first, last),
    };
    let (mut left, mut right) = if tokens.are_on_one_line(wider.0, wider.1) {
        (wider.0.min(first), wider.1.max(last))
    } else {
        (first, last)
    };
    let line_start = tokens.masked[..tokens.start(first)].rfind('\n').map_or(0, |end| end + 1);
    let line = tokens.masked[line_start..].lines().next().unwrap_or_default();
    while line.find(tokens.text(left, right)) != line.rfind(tokens.text(left, right)) {
        match left.checked_sub(1).filter(|&earlier| tokens.are_on_one_line(earlier, right)) {
            Some(earlier) => left = earlier,
            None if tokens.are_on_one_line(left, right + 1) => right += 1,
            None => break,
        }
    }
    (left, right)
}
