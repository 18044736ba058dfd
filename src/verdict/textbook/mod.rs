//! Judges a program that was written for a course, and prints its boards in a layout of its own.
//!
//! What cannot be read is neither right nor wrong. So where the reading is in doubt, the verdict is `Unreadable`.

#![allow(clippy::result_large_err, reason = "a verdict is returned once for a whole output")]

mod boards;
mod grids;
mod lists;
mod totals;

use std::io::{self, Read};
use std::ops::RangeInclusive;

use self::boards::Boards;
use self::totals::Meaning;
use super::listing::{Shown, illegality};
use super::{Mismatch, Verdict, Witness};
use crate::board::symmetry::{Position, Transform};
use crate::cases::with_blocked;
use crate::problem::Expect;
use crate::question::list::{Placement, placements};
use crate::question::unique::{count_unique, unique_placements};
use crate::run::count;
use crate::support::spool::Spool;
use crate::support::text::{Text, text};
use crate::support::words;

/// Smaller boards have too few placements to show how a program prints them.
pub const READABLE_SIZES: RangeInclusive<usize> = 4..=32;
/// A larger board takes too long to count.
const LARGEST_COUNTED: usize = 17;
/// An output with only a total has at most this many lines of text. A longer one may have boards that we cannot see.
const LINES_AROUND_TOTAL: usize = 7;

/// The output of one run.
pub struct Printout {
    text: String,
    size: usize,
    boards: Boards,
    /// The numbers that may be its total.
    claims: Vec<(u128, Meaning)>,
}

impl Printout {
    pub fn of(output: &Spool, size: usize) -> io::Result<Self> {
        let mut bytes = Vec::new();
        output.reader()?.read_to_end(&mut bytes).map(|_| Self::read(&bytes, size))
    }

    /// Reads an `output` that is meant for this `size`, although its boards may have another.
    pub fn read(output: &[u8], size: usize) -> Self {
        let text = anstream::adapter::strip_str(&words::decoded(output).replace('\0', " ")).to_string();
        let own = (size > 2).then(|| Boards::find(&text, size..=size)).flatten().filter(Boards::has_legal);
        let other = || (size > 2).then(|| Boards::find(&text, size.min(4)..=*READABLE_SIZES.end())).flatten();
        let mut boards = own.or_else(other).unwrap_or(Boards::new(size));
        let span =
            boards.all.first().zip(boards.all.last()).map_or(0..0, |(first, last)| first.0.start..last.0.end);
        // Many programs show the empty board first, or in place of a placement where there is none.
        let starts_empty = boards.all.first().is_some_and(|(_, queens)| queens.is_empty());
        if starts_empty && (size < 4 || boards.score() > 0) {
            boards.all.remove(0);
        }
        Self { claims: totals::claims(&text, span, boards.size), size, boards, text }
    }

    /// The size of its boards, or the largest in its table of counts.
    pub fn own_size(&self) -> Option<usize> {
        self.table().map(|table| table[table.len() - 1].0).or(self.has_boards().then_some(self.boards.size))
    }

    /// Its whole numbers but the last, of which one may be the size.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.claims.iter().rev().skip(1).map(|&(number, _)| number as usize)
    }

    pub fn has_boards(&self) -> bool {
        !self.boards.all.is_empty()
    }

    /// The number of placements that it claims, in its total or else by printing them all.
    pub fn count(&self) -> Option<u128> {
        self.total().or(self.has_boards().then_some(self.boards.all.len() as u128))
    }

    pub fn first_board(&self) -> Option<Vec<Position>> {
        self.shown().on_board(self.size)?.into_iter().next()
    }

    /// What the program seems to be meant to print.
    pub fn kind(&self) -> Expect {
        match self.boards.all.len() {
            count if count == 0 || self.table().is_some() => Expect::Count,
            1 => Expect::One,
            _ if self.size <= LARGEST_COUNTED && self.judge(Expect::Classes).is_ok() => Expect::Classes,
            _ => Expect::All,
        }
    }

    /// What was understood, if it is right, and otherwise the verdict.
    pub fn judge(&self, expect: Expect) -> Result<Text, Verdict> {
        let (size, printed) = (self.size, self.boards.all.len());
        if let Some(table) = self.table().filter(|_| matches!(expect, Expect::Anything | Expect::Count)) {
            return judge_table(&table);
        }
        let lines = self.text.lines().filter(|line| line.contains(char::is_alphanumeric)).count();
        let is_in_doubt = match printed {
            // No legal board can show which symbol is the queen.
            _ if size < *READABLE_SIZES.start() => !self.boards.look_full(),
            0 if self.total().is_none() => true,
            0 => lines > LINES_AROUND_TOTAL || self.text.lines().count() > 3 * LINES_AROUND_TOTAL,
            1 => lines > 8 * size + 20,
            _ => self.boards.are_steps() || size > LARGEST_COUNTED,
        };
        if is_in_doubt {
            return Err(self.unreadable());
        }
        if self.boards.size != size {
            let own = self.boards.size;
            return wrong(text!(
                "its boards have size {own}, not {size}",
                "它的棋盘大小是 {own}，而不是 {size}"
            ));
        }
        let kind = if matches!(expect, Expect::Anything | Expect::Count) { self.kind() } else { expect };
        let boards = self.judge_boards(kind)?;
        match (self.judge_total(kind, expect)?, boards) {
            (Some(total), None) => {
                Ok(text!("the total {total} for size {size}", "大小为 {size} 的方案总数 {total}"))
            }
            (Some(total), Some(boards)) => Ok(boards + text!(" and the total {total}", "，以及总数 {total}")),
            (None, boards) => Ok(boards.unwrap_or_default()),
        }
    }

    fn judge_boards(&self, kind: Expect) -> Result<Option<Text>, Verdict> {
        let (size, board, shown) = (self.size, with_blocked(self.size, []), self.shown());
        for (start, queens) in &shown.placements {
            let Some(fault) = illegality(&board, queens) else { continue };
            let line = 1 + self.text[..*start as usize].matches('\n').count();
            let alone = Shown { placements: vec![(0, queens.clone())], ..Shown::default() }.on_board(size);
            let witness = alone.and_then(|alone| Witness::among(&board, &alone, std::iter::empty()));
            let fault =
                if witness.is_some() { Text::default() } else { text!([fault] ": {fault}", "：{fault}") };
            let board =
                text!("the board at line {line} of its output is illegal", "输出第 {line} 行的棋盘不合法");
            return shown_wrong(board + fault, witness);
        }
        let mut printed = shown.on_board(size).unwrap_or_default();
        let wanted: Box<dyn Iterator<Item = Placement>> = match kind {
            _ if size < *READABLE_SIZES.start() || kind == Expect::Count => return Ok(None),
            Expect::One => Box::new(placements(&board).take(printed.is_empty().into())),
            Expect::Classes => Box::new(unique_placements(&board)),
            _ => Box::new(placements(&board)),
        };
        if kind == Expect::Classes {
            printed.iter_mut().for_each(|queens| *queens = first_of_class(queens));
        }
        let witness = Witness::among(&board, &printed, wanted.map(|own| own.columns().enumerate().collect()));
        let all = match kind {
            Expect::One => text!("one placement of size {size}", "大小为 {size} 的一个方案"),
            Expect::Classes => {
                let all = count_unique(&board);
                text!(
                    "one placement of each of the {all} symmetric classes of size {size}",
                    "大小为 {size} 的 {all} 类本质不同的方案各一个"
                )
            }
            _ => {
                let all = count(&board);
                text!("all {all} placements of size {size}", "大小为 {size} 的全部 {all} 个方案")
            }
        };
        let boards = Text::boards(printed.len() as u64);
        let reason = text!([boards, all] "it prints {boards}, and should print {all}", "它输出了 {boards}，应该输出{all}");
        let is_right = witness.is_none() && (kind != Expect::One || printed.len() == 1);
        if is_right { Ok(Some(all)) } else { shown_wrong(reason, witness) }
    }

    /// The total, if it prints one.
    fn judge_total(&self, kind: Expect, expect: Expect) -> Result<Option<u128>, Verdict> {
        let (size, board) = (self.size, with_blocked(self.size, []));
        // On a board of 1, any number may be the placement.
        if (size == 1 && expect != Expect::Count) || size > LARGEST_COUNTED {
            return Ok(None);
        }
        let right = count(&board);
        let is_right =
            |number: &u128| *number == right || (kind == Expect::Classes && *number == count_unique(&board));
        let mut numbers = self.claims.iter().map(|&(number, _)| number);
        let is_in_doubt = kind != Expect::One && self.claims.iter().any(|claim| claim.1 == Meaning::Unknown);
        match (numbers.find(is_right), self.total()) {
            (Some(total), _) => Ok(Some(total)),
            (None, Some(total)) => wrong(text!(
                "its total is {total}, and size {size} has {right} placements",
                "它给出的总数是 {total}，而大小为 {size} 时有 {right} 个方案"
            )),
            _ if size < *READABLE_SIZES.start() => Ok(None),
            _ if is_in_doubt => Err(self.unreadable()),
            _ if expect == Expect::Count => wrong(text!("it prints no total", "它没有输出方案总数")),
            _ => Ok(None),
        }
    }

    /// The last number that is called a total. Where there are no boards, it need not be called anything.
    fn total(&self) -> Option<u128> {
        let last = |wanted: Meaning| self.claims.iter().rfind(|claim| claim.1 == wanted).map(|claim| claim.0);
        last(Meaning::Total).or(last(Meaning::Unknown).filter(|_| !self.has_boards() && self.size > 3))
    }

    /// The sizes in a table of counts, each with its right count and whether its line has that. Most lines must.
    fn table(&self) -> Option<Vec<(usize, u128, bool)>> {
        let row = |(size, numbers): (usize, Vec<u128>)| {
            let right = count(&with_blocked(size, []));
            (size, right, numbers.contains(&right))
        };
        let rows =
            Some(totals::table(&self.text)).filter(|rows| rows.len() > 2 && !self.boards.has_legal())?;
        let table: Vec<_> = rows.into_iter().map(row).collect();
        let right = || table.iter().filter(|row| row.2);
        (2 * right().count() > table.len() && right().any(|row| row.0 > 3)).then_some(table)
    }

    /// With the offset of each board in place of its line.
    fn shown(&self) -> Shown {
        let placements = self.boards.all.iter().map(|(span, queens)| (span.start as u64, queens.clone()));
        Shown { placements: placements.collect(), ..Shown::default() }
    }

    fn unreadable(&self) -> Verdict {
        let start: String =
            words::first_lines(self.text.trim().as_bytes(), 10).map(|line| format!("\n  {line}")).collect();
        let output = match start.is_empty() {
            true => text!("It printed nothing", "它没有任何输出"),
            false => text!("Its output starts:{start}", "它的输出开头是：{start}"),
        };
        Verdict::Unreadable(text!([output]
            "nqueens cannot read this output, so there is no verdict. It looked for finished boards, as grids, lists of \
             columns or pairs, and for one total.\n{output}",
            "nqueens 读不懂这份输出，所以无法评测。它找的是摆好的棋盘（方阵、列号或坐标）和一个方案总数。\n{output}"
        ))
    }
}

fn judge_table(table: &[(usize, u128, bool)]) -> Result<Text, Verdict> {
    let (first, last) = (table[0].0, table[table.len() - 1].0);
    match table.iter().find(|row| !row.2) {
        None => Ok(text!("the totals for sizes {first} to {last}", "大小 {first} 到 {last} 的方案总数")),
        Some((size, right, _)) => wrong(text!(
            "its total for size {size} is not {right}",
            "它给出的大小为 {size} 的总数不是 {right}"
        )),
    }
}

fn wrong<T>(reason: Text) -> Result<T, Verdict> {
    shown_wrong(reason, None)
}

fn shown_wrong<T>(reason: Text, witness: Option<Witness>) -> Result<T, Verdict> {
    let (reason, witness) = (Some(reason), witness.map(Box::new));
    Err(Verdict::WrongAnswer(Mismatch { wrong: 1, reason, witness, ..Mismatch::default() }))
}

fn first_of_class(queens: &[Position]) -> Vec<Position> {
    let columns: Vec<u8> = queens.iter().map(|&(_, column)| column as u8).collect();
    let first = Transform::ALL.iter().map(|turn| turn.of_placement(&columns)).min().unwrap_or_default();
    first.into_iter().map(usize::from).enumerate().collect()
}
