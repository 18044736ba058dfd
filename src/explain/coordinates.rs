//! Experiments for programs whose placements are right, but named in another way than the judge's.
//!
//! Such a program may misread the given queens, or misprint its own, or both. Each experiment tries these
//! in turn, on boards where they lead to different outputs.

use std::collections::BTreeSet;

use anyhow::Result;

use super::lab::{Lab, partly_filled_boards};
use crate::board::Board;
use crate::cases::with_queens;
use crate::format::Given;
use crate::format::listing::{Listing, Selection, Style};
use crate::question::list::{Placement, placements};
use crate::support::text::{Text, text};
use crate::verdict::{Queen, Run, Shown};

/// A board confirms a hypothesis only if the program gets it wrong.
const MIN_CONFIRMING_BOARDS: usize = 3;
const MAX_BOARDS_TRIED: usize = 8;

/// Takes a square as the program means it to the numbers that it reads or prints, taken in the judge's way.
type Naming = fn(Queen) -> Queen;

const SAME: Naming = |queen| queen;
const TRANSPOSED: Naming = |(row, column)| (column, row);

pub(super) fn rows_and_columns(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    let listing = lab.problem.format.listing().expect("the answers are placements");
    let wanted = match listing.style {
        Style::Grid => text!(
            "Each pair in the input is a row and then a column, and each line of the output is a row",
            "输入的每对数是先行后列，输出的每一行对应棋盘的一行"
        ),
        Style::ColumnOfEachRow => {
            text!("The k-th number is the column of the queen in row k", "第 k 个数是第 k 行皇后的列号")
        }
        Style::RowOfEachColumn => text!(
            "Each pair in the input is a row and then a column, but the k-th number of a placement is the row of the queen in column k",
            "输入的每对数是先行后列，但方案里的第 k 个数是第 k 列皇后的行号"
        ),
    };
    let shown = explains(lab, listing, TRANSPOSED, SAME)? || explains(lab, listing, SAME, TRANSPOSED)?;
    let fault = text!(
        "its placements are right with rows and columns the other way round",
        "它的方案是对的，只是行和列弄反了"
    );
    Ok(shown.then(|| fault.then(wanted)))
}

pub(super) fn first_number(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    let listing = lab.problem.format.listing().expect("the answers are placements");
    let (read, printed, first): (Naming, Naming, u8) = match listing.style {
        Style::Grid => (|(row, column)| (row + 1, column + 1), SAME, 0),
        Style::ColumnOfEachRow => (|(row, column)| (row, column - 1), |(row, column)| (row, column - 1), 1),
        Style::RowOfEachColumn => {
            (|(row, column)| (row - 1, column - 1), |(row, column)| (row - 1, column), 1)
        }
    };
    let hypotheses = [
        (
            SAME,
            printed,
            text!("it prints its placements", "它输出方案时"),
            text!("Add 1 to each number that you print", "把输出的每个数加 1"),
        ),
        (
            read,
            SAME,
            text!("it reads the given queens", "它读入给定的皇后时"),
            text!(
                "Check what you add to or take from the numbers that you read",
                "检查读入的数是否多加或多减了 1"
            ),
        ),
        (
            read,
            printed,
            text!("it reads and prints queens", "它读入和输出皇后时都"),
            text!(
                "Take 1 from each number that you read, and add 1 to each that you print",
                "把读入的每个数减 1，输出的每个数加 1"
            ),
        ),
    ];
    // A grid has no numbers to print, and an open board none to read.
    let skipped = if listing.style == Style::Grid { 1 } else { 0 };
    let tried =
        if listing.style == Style::Grid || lab.problem.writer.given() == Given::Nothing { 1 } else { 3 };
    for (read, printed, what, advice) in hypotheses.into_iter().skip(skipped).take(tried) {
        if explains(lab, listing, read, printed)? {
            let own = 1 - first;
            return Ok(Some(text!([what, advice]
                "{what} counting from {own}, and this judge counts from {first}. {advice}",
                "{what}从 {own} 开始编号，而这道题从 {first} 开始。{advice}"
            )));
        }
    }
    Ok(None)
}

/// Whether the program is wrong just as one that has these namings for what it reads and for what it prints.
fn explains(lab: &mut Lab, listing: &Listing, read: Naming, printed: Naming) -> Result<bool> {
    let mut confirming = 0;
    let problem = lab.problem;
    let meant: Vec<Board> = match problem.writer.given() {
        Given::Nothing => lab.probes(),
        _ => partly_filled_boards(problem).collect(),
    };
    let with_inputs = meant.iter().filter_map(|meant| Some((meant, renamed(meant, read)?)));
    for (meant, input) in with_inputs.take(MAX_BOARDS_TRIED) {
        let run = lab.run(&[input])?;
        let shown = Shown::read(listing, meant.size(), &run.stdout.start, 1);
        let right = Shown::read(listing, meant.size(), &lab.expected(meant)?, 1);
        match (shown, right) {
            (Ok(shown), Ok(right))
                if run.ended_well() && is_right(listing, meant, &shown, &right, printed) => {}
            _ => return Ok(false),
        }
        confirming += usize::from(!run.passed());
        if confirming == MIN_CONFIRMING_BOARDS {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The input that a program with this `naming` takes for `board`, if there is one.
fn renamed(board: &Board, naming: Naming) -> Option<Board> {
    let inside = |line: i32| usize::try_from(line).ok().filter(|&line| line < board.size());
    let queens = board.queens().map(|(row, column)| naming((row as i32, column as i32)));
    let queens: Option<Vec<_>> = queens.map(|(row, column)| inside(row).zip(inside(column))).collect();
    Some(with_queens(board.size(), queens?))
}

/// Whether `shown` has the placements that `board` needs, under this `naming`. Their order is not looked at.
fn is_right(listing: &Listing, board: &Board, shown: &Shown, right: &Shown, naming: Naming) -> bool {
    let sorted = |placements: &[(u64, Vec<Queen>)], naming: Naming| {
        let named = |(_, queens): &(u64, Vec<Queen>)| BTreeSet::from_iter(queens.iter().copied().map(naming));
        (placements.len(), BTreeSet::from_iter(placements.iter().map(named)))
    };
    let got = sorted(&shown.placements, SAME);
    if listing.selection == Selection::AnyOne {
        let queens = |own: Placement| (0, (0..).zip(own.columns().map(|column| column as i32)).collect());
        return placements(board).any(|placement| sorted(&[queens(placement)], naming) == got);
    }
    shown.total == right.total && got == sorted(&right.placements, naming)
}
