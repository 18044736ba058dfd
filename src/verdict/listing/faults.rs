//! Decides whether the answer for one board is right, and names its first fault in words that a person can act on.

use std::collections::{HashMap, HashSet};

use bstr::ByteSlice;

use super::cases::CaseText;
use super::shown::{Queen, Shown, quoted};
use crate::board::symmetry::Position;
use crate::board::{Board, attack};
use crate::format::listing::{Listing, NO_PLACEMENT, Selection, Style};
use crate::support::text::{Text, text};
use crate::verdict::Witness;

/// What is wrong with `got`, given a right answer for `board`.
pub fn find(listing: &Listing, board: &Board, expected: &[u8], got: &CaseText, strict: bool) -> Option<Text> {
    if got.text.trim_ascii().is_empty() {
        // Decided by the board, since an empty answer file proves nothing.
        let may_be_empty = listing.selection == Selection::AllInAnyOrder
            && !crate::question::completion::has_placement(board);
        return (!may_be_empty || (strict && !got.text.is_empty()))
            .then(|| text!("the output has no answer for this board", "输出里没有这个棋盘的答案"));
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
        let fault = illegality(board, queens)?;
        let name = name(listing, *line, queens);
        Some(text!([name, fault] "{name} is illegal: {fault}", "{name}不合法：{fault}"))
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

/// The witness among the placements that were printed, or missing from them.
pub fn witness(listing: &Listing, board: &Board, outputs: [&[u8]; 2]) -> Option<Witness> {
    let [right, shown] = outputs.map(|text| Shown::read(listing, board.size(), text, 1).ok());
    let (right, shown) = (right?, shown?);
    let has_too_few = match listing.selection {
        Selection::AnyOne => shown.says_none,
        Selection::FirstAndTotal(_) => shown.total.is_some() && shown.total < right.total,
        Selection::AllInOrder | Selection::AllInAnyOrder => true,
    };
    let wanted = right.on_board(board.size())?.into_iter().filter(|_| has_too_few);
    Witness::among(board, &shown.on_board(board.size())?, wanted)
}

/// Why `queens` are no placement on `board`, if they are not.
pub fn illegality(board: &Board, queens: &[Queen]) -> Option<Text> {
    let size = board.size();
    let inside = |line: i32| usize::try_from(line).ok().filter(|&line| line < size);
    let mut squares: Vec<Position> = Vec::new();
    for &(row, column) in queens {
        let Some(square) = inside(row).zip(inside(column)) else {
            let number = i64::from(if inside(row).is_none() { row } else { column }) + 1;
            return Some(text!(
                "it has the number {number}, and the numbers go from 1 to {size}",
                "里面有 {number}，而编号只能从 1 到 {size}"
            ));
        };
        if let Some(&other) = squares.iter().find(|&&other| attack(other, square)) {
            return Some(Text::attack([other, square]));
        }
        squares.push(square);
    }
    if squares.len() < size {
        let queens = squares.len();
        return Some(text!(
            "it has only {queens} of {size} queens",
            "只有 {queens} 个皇后，应该有 {size} 个"
        ));
    }
    let moved = Text::square(board.queens().find(|given| !squares.contains(given))?);
    Some(
        text!([moved] "it lacks the given queen at {moved} (counting from 1)", "缺少{moved}给定的皇后（从 1 开始数）"),
    )
}

fn not_one(listing: &Listing, board: &Board, shown: &Shown, right: &Shown) -> Option<Text> {
    let legal = right.placements.iter().find(|(_, queens)| illegality(board, queens).is_none());
    match (&shown.placements[..], legal) {
        ([_], _) => None,
        ([_, (line, _), ..], _) => Some(text!(
            "a second placement starts at line {line}, and only one is wanted",
            "第 {line} 行开始了第二个方案，而题目只要一个"
        )),
        ([], Some((_, queens))) => {
            let placement = describe(listing, queens);
            Some(text!([placement]
                "it says `{NO_PLACEMENT}`, but there is the placement {placement}",
                "输出了 `{NO_PLACEMENT}`，但是存在方案 {placement}"
            ))
        }
        ([], None) => (!right.says_none).then(|| {
            text!(
                "it says `{NO_PLACEMENT}`, and the expected answer does not",
                "输出了 `{NO_PLACEMENT}`，而标准答案不是"
            )
        }),
    }
}

/// The placements of `shown` are all legal.
fn not_these(listing: &Listing, shown: &Shown, right: &Shown) -> Option<Text> {
    let mut lines: HashMap<&[Queen], u64> = HashMap::new();
    for (line, queens) in &shown.placements {
        if let Some(earlier) = lines.insert(queens, *line) {
            let name = name(listing, *line, queens);
            return Some(
                text!([name] "{name} is repeated: it is also at line {earlier}", "{name}和第 {earlier} 行的重复了"),
            );
        }
    }
    if shown.placements.is_empty() && shown.total.is_some() && !right.placements.is_empty() {
        return Some(text!(
            "it has only a count, and the first placements must come before that",
            "只输出了方案数，在它前面还要输出最前面的几个方案"
        ));
    }
    let is_ordered = listing.selection != Selection::AllInAnyOrder;
    let mut missing =
        right.placements.iter().zip(1..).filter(|((_, queens), _)| !lines.contains_key(&queens[..]));
    if let Some(((_, queens), place)) = missing.next() {
        let place = is_ordered.then(|| text!("; it is number {place} in order", "，按顺序它是第 {place} 个"));
        let place = place.unwrap_or_default();
        let [missing, all] = [1 + missing.count(), right.placements.len()];
        let placement = describe(listing, queens);
        return Some(text!([placement, place]
            "the placement {placement} is missing{place} (missing in all: {missing} of the {all} wanted)",
            "缺少方案 {placement}{place}（应有 {all} 个，共缺 {missing} 个）"
        ));
    }
    let wanted: HashSet<&[Queen]> = right.placements.iter().map(|(_, queens)| &queens[..]).collect();
    if let Some((line, queens)) = shown.placements.iter().find(|(_, queens)| !wanted.contains(&queens[..])) {
        let wanted = text!("placement", "个方案").times(wanted.len() as u64);
        let name = name(listing, *line, queens);
        return Some(text!([name, wanted]
            "{name} is legal, but is not in the expected answer, which has {wanted}",
            "{name}是合法的，但不在标准答案的 {wanted}里"
        ));
    }
    let mut pairs = shown.placements.iter().zip(&right.placements).filter(|_| is_ordered);
    if let Some(((line, queens), (_, due))) = pairs.find(|((_, queens), (_, due))| queens != due) {
        let name = name(listing, *line, queens);
        let due = describe(listing, due);
        return Some(
            text!([name, due] "{name} is out of order: {due} must come before it", "{name}顺序不对：{due} 应该排在它前面"),
        );
    }
    match (shown.total, right.total) {
        (Some(total), Some(due)) if total != due => Some(text!(
            "the placements are right, but the total is {due}, not {total}",
            "方案都对，但总数应该是 {due}，而不是 {total}"
        )),
        (None, Some(due)) => Some(text!(
            "the placements are right, but a last line with their total, {due}, is missing",
            "方案都对，但最后缺少一行总数 {due}"
        )),
        _ => None,
    }
}

/// The legal placements of `shown`, in its order and in the judge's exact layout.
fn laid_out(listing: &Listing, shown: &Shown) -> Vec<u8> {
    let mut text = if shown.says_none { format!("{NO_PLACEMENT}\n").into_bytes() } else { Vec::new() };
    for ((_, queens), number) in shown.placements.iter().zip(1..) {
        let queens: Vec<u8> = sequence(listing, queens).map(|number| number as u8).collect();
        listing.placement(&mut text, number, &queens);
    }
    text
}

fn first_difference(expected: &[u8], got: &CaseText) -> Option<Text> {
    let mut expected = expected.lines_with_terminator();
    let mut lines = got.text.lines_with_terminator();
    let shown = |line: &[u8]| {
        line.strip_suffix(b"\n")
            .map_or_else(|| quoted(line) + text!(", with no line end", "（没有换行）"), quoted)
    };
    let pairs = (got.first_line..).map(|number| (number, expected.next(), lines.next()));
    let (number, due, line) =
        pairs.take_while(|pair| pair.1.or(pair.2).is_some()).find(|pair| pair.1 != pair.2)?;
    let line = line.map_or_else(|| text!("missing", "空的"), shown);
    Some(match due.map(shown) {
        None => {
            text!([line] "the placements are right, but line {number} is extra: {line}", "方案都对，但第 {number} 行是多余的：{line}")
        }
        Some(due) => text!([due, line]
            "the placements are right, but line {number} should be {due}, and is {line}",
            "方案都对，但第 {number} 行应该是 {due}，却是 {line}"
        ),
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

fn describe(listing: &Listing, queens: &[Queen]) -> Text {
    let numbers: Vec<String> =
        sequence(listing, queens).map(|number| (i64::from(number) + 1).to_string()).collect();
    let numbers = numbers.join(" ");
    match listing.style {
        Style::Grid => text!(
            "with its queens in the columns {numbers} (from the top, counting from 1)",
            "`{numbers}`（从上到下各行皇后的列号，从 1 开始数）"
        ),
        Style::ColumnOfEachRow | Style::RowOfEachColumn => Text::verbatim(format!("`{numbers}`")),
    }
}

fn name(listing: &Listing, line: u64, queens: &[Queen]) -> Text {
    let placement = describe(listing, queens);
    match listing.style {
        Style::Grid => text!("the placement at line {line}", "从第 {line} 行开始的方案"),
        Style::ColumnOfEachRow | Style::RowOfEachColumn => {
            text!([placement] "the placement {placement} at line {line}", "第 {line} 行的方案 {placement} ")
        }
    }
}
