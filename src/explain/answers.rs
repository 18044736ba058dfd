//! What a program answers on a few dozen small boards, one at a time. Several experiments share this evidence.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;

use super::lab::{Lab, numbers, random_boards};
use crate::board::Board;
use crate::board::symmetry::Position;
use crate::cases::{all_squares, with_blocked};
use crate::format::Given;
use crate::format::listing::{Listing, Selection, Style};
use crate::problem::{Expect, Problem};
use crate::verdict::{Printout, Run, Verdict};

/// Smaller boards have at most one placement, so most bugs look alike on them.
pub(super) const MIN_INFORMATIVE_SIZE: usize = 4;

#[derive(Clone)]
pub(super) struct Observation {
    pub board: Board,
    pub right: i128,
    /// The count that it printed, or the number of placements. `None` if there is none, or it crashed. If a textbook
    /// program prints one board, that stands here as a number, and is `right` if it is legal.
    pub got: Option<i128>,
    /// Whether that count stood on a line of the judge's form, so that it cannot be some other number.
    pub is_plain: bool,
    pub verdict: Verdict,
}

impl Observation {
    pub fn is_wrong(&self) -> bool {
        self.got != Some(self.right)
    }
}

impl Lab<'_, '_> {
    /// The answers on small boards by rising size, as far as it is quick, and then on the board of the `failure`.
    pub fn answers(&mut self, failure: &Run) -> Result<Rc<[Observation]>> {
        if self.answers.is_none() {
            let mut answers = Vec::new();
            for board in self.small_boards() {
                let Some(answer) = self.answer(&board, self.limit)? else { break };
                answers.push(answer);
            }
            if let Some((_, board)) =
                failure.culprit().filter(|(_, board)| answers.iter().all(|answer| answer.board != **board))
            {
                answers.extend(match failure.boards.len() {
                    1 => Some(self.answer_in(failure)?),
                    _ => self.answer(board, self.limit_like(failure))?,
                });
            }
            self.answers = Some(answers.into());
        }
        Ok(self.answers.clone().unwrap_or_default())
    }

    /// `None` if the program was stopped at a limit.
    pub fn answer(&mut self, board: &Board, limit: Duration) -> Result<Option<Observation>> {
        let run = self.run_for(std::slice::from_ref(board), limit)?;
        run.exceeded().is_none().then(|| self.answer_in(&run)).transpose()
    }

    fn answer_in(&mut self, run: &Run) -> Result<Observation> {
        let board = &run.boards[0];
        let mut right = self.count(board)? as i128;
        let output = run.stdout.whole().filter(|_| run.ended_well());
        let plain = |line: &[u8]| {
            let count = numbers(line).pop()?;
            (self.problem.output(&run.boards, &[count.try_into().ok()?]).trim_ascii() == line.trim_ascii())
                .then_some(count)
        };
        let (got, is_plain) = match (output, self.problem.format.listing()) {
            _ if self.problem.textbook == Some(Expect::One) => {
                let got = Printout::of(&run.stdout, board.size())?.first_board().map(number_of_arrangement);
                right = got.filter(|_| run.passed()).unwrap_or(-1);
                (got, false)
            }
            _ if self.problem.textbook.is_some() => {
                let got = Printout::of(&run.stdout, board.size())?.count().filter(|_| run.ended_well());
                (got.map(|count| count as i128), false)
            }
            (None, _) => (None, false),
            (Some(output), Some(listing)) => (number_listed(listing, board.size(), output), false),
            (Some(output), None) => {
                let count = output.lines().rev().find_map(plain);
                (count.or_else(|| numbers(output).pop()), count.is_some())
            }
        };
        Ok(Observation { board: board.clone(), right, got, is_plain, verdict: run.verdict.clone() })
    }

    fn small_boards(&self) -> Vec<Board> {
        let writer = self.problem.writer;
        let usual_smallest = Problem::of_format(self.problem.format).smallest;
        let smallest = usual_smallest.max(MIN_INFORMATIVE_SIZE).min(self.problem.smallest);
        let has_only_sizes = self.problem.has_only_sizes();
        let sizes = writer.only_size().map_or(
            smallest..=if has_only_sizes && self.problem.textbook.is_none() { 9 } else { 8 },
            |only| only..=only,
        );
        let of_size = |size: usize| {
            let mut boards =
                Vec::from_iter((writer.given() == Given::Nothing).then(|| with_blocked(size, [])));
            let each = if writer.only_size().is_some() { 4 } else { 1 };
            // All the random boards have a placement.
            let needs_blocked = size == *sizes.start() && writer.holds_blocked_squares();
            boards.extend(needs_blocked.then(|| with_blocked(size, all_squares(size))));
            if !has_only_sizes && size >= MIN_INFORMATIVE_SIZE {
                for (turn, density) in [0.06, 0.15, 0.3].into_iter().enumerate() {
                    boards
                        .extend(random_boards(self.problem, [size; 2], density).skip(turn * each).take(each));
                }
            }
            boards
        };
        sizes.clone().flat_map(of_size).collect()
    }
}

/// A number that hardly any other set of `queens` has.
pub(super) fn number_of_arrangement(queens: impl IntoIterator<Item = Position>) -> i128 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(BTreeSet::from_iter(queens)).into()
}

/// How many placements an `output` claims, whether they are legal or not.
fn number_listed(listing: &Listing, size: usize, output: &[u8]) -> Option<i128> {
    let lines = output.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    match (listing.selection, listing.style) {
        (Selection::AnyOne, _) => None,
        (Selection::FirstAndTotal(_), _) => numbers(output).pop(),
        (_, Style::Grid) => Some((lines.filter(|line| line.len() == size).count() / size) as i128),
        (_, Style::ColumnOfEachRow | Style::RowOfEachColumn) => {
            Some(lines.skip(listing.heading_lines()).count() as i128)
        }
    }
}
