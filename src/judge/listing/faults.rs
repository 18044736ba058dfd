//! Decides whether the answer for one board is right, and names its first fault in words that a person can act on.

use std::collections::{HashMap, HashSet};

use bstr::ByteSlice;

use super::cases::Case;
use super::shown::{Queen, Shown, quoted};
use crate::board::symmetry::Position;
use crate::board::{Board, attack};
use crate::format::listing::{Listing, NO_PLACEMENT, Selection, Style};
use crate::support::words;

/// What is wrong with `got`, given a right answer for `board`.
pub(super) fn find(
    listing: &Listing,
    board: &Board,
    expected: &[u8],
    got: &Case,
    strict: bool,
) -> Option<String> {
    if got.text.trim_ascii().is_empty() {
        // Decided by the board, since an empty answer file proves nothing.
        let may_be_empty = listing.selection == Selection::AllInAnyOrder
            && !crate::question::completion::has_placement(board);
        return (!may_be_empty || (strict && !got.text.is_empty()))
            .then(|| "the output has no answer for this board".to_owned());
    }
    let is_exact = matches!(listing.selection, Selection::FirstAndTotal(_) | Selection::AllInOrder);
    if is_exact && got.text == expected {
        return None;
    }
    let shown = match Shown::read(listing, board.size(), &got.text, got.first_line) {
        Ok(shown) => shown,
        Err(fault) => return Some(fault),
    };
    // What cannot be read holds no placement. That is then found to be the answer file's fault.
    let right = Shown::read(listing, board.size(), expected, 1).unwrap_or_default();
    let illegal = |(line, queens): &(u64, Vec<Queen>)| {
        illegality(board, queens).map(|fault| format!("{} is illegal: {fault}", name(listing, *line, queens)))
    };
    let fault = shown.placements.iter().find_map(illegal).or_else(|| match listing.selection {
        Selection::AnyOne => not_one(listing, board, &shown, &right),
        Selection::FirstAndTotal(_) | Selection::AllInOrder | Selection::AllInAnyOrder => {
            not_these(listing, &shown, &right)
        }
    });
    fault.or_else(|| match is_exact {
        true => first_difference(expected, got),
        false if strict => first_difference(&laid_out(listing, &shown), got),
        false => None,
    })
}

/// Why `queens` are no placement on `board`, if they are not.
pub(crate) fn illegality(board: &Board, queens: &[Queen]) -> Option<String> {
    let size = board.size();
    let inside = |line: i32| usize::try_from(line).ok().filter(|&line| line < size);
    let mut squares: Vec<Position> = Vec::new();
    for &(row, column) in queens {
        let Some(square) = inside(row).zip(inside(column)) else {
            let number = i64::from(if inside(row).is_none() { row } else { column }) + 1;
            return Some(format!("it has the number {number}, and the numbers go from 1 to {size}"));
        };
        if let Some(&other) = squares.iter().find(|&&other| attack(other, square)) {
            return Some(words::attack([other, square]));
        }
        squares.push(square);
    }
    if squares.len() < size {
        return Some(format!("it has only {} of {size} queens", squares.len()));
    }
    let moved = board.queens().find(|given| !squares.contains(given))?;
    Some(format!("it lacks the given queen at {} (counting from 1)", words::square(moved)))
}

fn not_one(listing: &Listing, board: &Board, shown: &Shown, right: &Shown) -> Option<String> {
    match (
        &shown.placements[..],
        right.placements.iter().find(|(_, queens)| illegality(board, queens).is_none()),
    ) {
        ([_], _) => None,
        ([_, (line, _), ..], _) => {
            Some(format!("a second placement starts at line {line}, and only one is wanted"))
        }
        ([], Some((_, queens))) => Some(format!(
            "it says `{NO_PLACEMENT}`, but there is the placement {}",
            describe(listing, queens)
        )),
        ([], None) => {
            (!right.says_none).then(|| format!("it says `{NO_PLACEMENT}`, and the expected answer does not"))
        }
    }
}

/// The placements of `shown` are all legal.
fn not_these(listing: &Listing, shown: &Shown, right: &Shown) -> Option<String> {
    let mut lines: HashMap<&[Queen], u64> = HashMap::new();
    for (line, queens) in &shown.placements {
        if let Some(earlier) = lines.insert(queens, *line) {
            return Some(format!(
                "{} is repeated: it is also at line {earlier}",
                name(listing, *line, queens)
            ));
        }
    }
    if shown.placements.is_empty() && shown.total.is_some() && !right.placements.is_empty() {
        return Some("it has only a count, and the first placements must come before that".to_owned());
    }
    let is_ordered = listing.selection != Selection::AllInAnyOrder;
    let mut missing =
        right.placements.iter().zip(1..).filter(|((_, queens), _)| !lines.contains_key(&queens[..]));
    if let Some(((_, queens), place)) = missing.next() {
        let place = if is_ordered { format!("; it is number {place} in order") } else { String::new() };
        let all = format!("{} of the {} wanted", 1 + missing.count(), right.placements.len());
        return Some(format!(
            "the placement {} is missing{place} (missing in all: {all})",
            describe(listing, queens)
        ));
    }
    let wanted: HashSet<&[Queen]> = right.placements.iter().map(|(_, queens)| &queens[..]).collect();
    if let Some((line, queens)) = shown.placements.iter().find(|(_, queens)| !wanted.contains(&queens[..])) {
        let wanted = words::several(wanted.len(), "placement");
        return Some(format!(
            "{} is legal, but is not in the expected answer, which has {wanted}",
            name(listing, *line, queens)
        ));
    }
    let mut pairs = shown.placements.iter().zip(&right.placements).filter(|_| is_ordered);
    if let Some(((line, queens), (_, due))) = pairs.find(|((_, queens), (_, due))| queens != due) {
        return Some(format!(
            "{} is out of order: {} must come before it",
            name(listing, *line, queens),
            describe(listing, due)
        ));
    }
    match (shown.total, right.total) {
        (Some(total), Some(due)) if total != due => {
            Some(format!("the placements are right, but the total is {due}, not {total}"))
        }
        (None, Some(due)) => {
            Some(format!("the placements are right, but a last line with their total, {due}, is missing"))
        }
        _ => None,
    }
}

/// The legal placements of `shown`, in its order and in the judge's exact layout.
fn laid_out(listing: &Listing, shown: &Shown) -> Vec<u8> {
    let mut text = if shown.says_none { format!("{NO_PLACEMENT}\n").into_bytes() } else { Vec::new() };
    for ((_, queens), number) in shown.placements.iter().zip(1..) {
        listing.placement(
            &mut text,
            number,
            &sequence(listing, queens).map(|number| number as u8).collect::<Vec<_>>(),
        );
    }
    text
}

fn first_difference(expected: &[u8], got: &Case) -> Option<String> {
    let mut expected = expected.lines_with_terminator();
    let mut lines = got.text.lines_with_terminator();
    let shown = |line: &[u8]| {
        line.strip_suffix(b"\n").map_or_else(|| format!("{}, with no line end", quoted(line)), quoted)
    };
    let pairs = (got.first_line..).map(|number| (number, expected.next(), lines.next()));
    let (number, due, line) =
        pairs.take_while(|pair| pair.1.or(pair.2).is_some()).find(|pair| pair.1 != pair.2)?;
    let [due, line] = [due, line].map(|line| line.map_or("missing".to_owned(), shown));
    Some(match due.as_str() {
        "missing" => format!("the placements are right, but line {number} is extra: {line}"),
        _ => format!("the placements are right, but line {number} should be {due}, and is {line}"),
    })
}

/// The column of each row, or the row of each column, as the format has them.
fn sequence(listing: &Listing, queens: &[Queen]) -> impl Iterator<Item = i32> {
    let turned = |&(row, column): &Queen| {
        if listing.style == Style::RowOfEachColumn { (column, row) } else { (row, column) }
    };
    let mut queens: Vec<Queen> = queens.iter().map(turned).collect();
    queens.sort_unstable();
    queens.into_iter().map(|(_, number)| number)
}

fn describe(listing: &Listing, queens: &[Queen]) -> String {
    let numbers: Vec<String> =
        sequence(listing, queens).map(|number| (i64::from(number) + 1).to_string()).collect();
    match listing.style {
        Style::Grid => {
            format!("with its queens in the columns {} (from the top, counting from 1)", numbers.join(" "))
        }
        Style::ColumnOfEachRow | Style::RowOfEachColumn => format!("`{}`", numbers.join(" ")),
    }
}

fn name(listing: &Listing, line: u64, queens: &[Queen]) -> String {
    match listing.style {
        Style::Grid => format!("the placement at line {line}"),
        Style::ColumnOfEachRow | Style::RowOfEachColumn => {
            format!("the placement {} at line {line}", describe(listing, queens))
        }
    }
}
