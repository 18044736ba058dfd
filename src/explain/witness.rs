//! Finds a witness: among the placements that a program prints, or else by blocking squares.

use anyhow::Result;

use super::answers::{MIN_INFORMATIVE_SIZE, Observation};
use super::lab::Lab;
use crate::board::symmetry::Position;
use crate::board::{Board, Square};
use crate::cases::{all_squares, with_blocked};
use crate::question::list::placements;
use crate::verdict::{Run, Witness, WitnessKind};

/// For each direction of error, the search starts from at most this many boards.
const MAX_STARTS: usize = 3;
/// Of each, this many placements are tried alone before squares are blocked one by one.
const MAX_PLACEMENTS: usize = 3;

pub(super) fn find(lab: &mut Lab, failure: &Run) -> Result<Option<Witness>> {
    let listing = lab.problem.format.listing();
    if lab.problem.textbook.is_some() {
        return Ok(failure.verdict.witness().cloned());
    }
    if failure.culprit().is_none() || (listing.is_none() && !lab.problem.writer.holds_blocked_squares()) {
        return Ok(None);
    }
    let mut all = lab.answers(failure)?.to_vec();
    // The failing board comes last, and may be smaller than those that went wrong before it.
    all.sort_by_key(|answer| answer.board.size());
    // A board that `stress` shows must be one that the judge could give.
    let smallest = if lab.occasion == super::Occasion::Stress { lab.problem.smallest } else { 1 };
    let answers = all.iter().filter(|answer| answer.board.size() >= smallest.max(MIN_INFORMATIVE_SIZE));
    if listing.is_some() {
        return Ok(answers.into_iter().find_map(|answer| answer.verdict.witness().cloned()));
    }
    let answers = answers.filter(|answer| answer.is_plain);
    let squares = lab.problem.writer.squares;
    let mut search = WitnessSearch { limit: lab.limit_like(failure), lab };
    for answer in answers.clone().filter(|answer| answer.got < Some(answer.right)).take(MAX_STARTS) {
        if let Some(witness) = search.missed(&answer.board)? {
            return Ok(Some(Witness { squares, ..witness }));
        }
    }
    // Only a program that knows the rules and misses nothing can be said to count a queen on a blocked square.
    let is_open = |answer: &Observation| answer.board.blocked().next().is_none();
    let only_overlooks_squares = all.iter().all(|answer| {
        answer.got == Some(answer.right) || (answer.got > Some(answer.right) && !is_open(answer))
    });
    for answer in answers.filter(|answer| answer.got > Some(answer.right)).take(MAX_STARTS) {
        let witness = if only_overlooks_squares { search.on_blocked_square(&answer.board)? } else { None };
        if let Some(witness) = if witness.is_some() { witness } else { search.too_many(&answer.board)? } {
            return Ok(Some(Witness { squares, ..witness }));
        }
    }
    Ok(None)
}

struct WitnessSearch<'l, 'a, 'h> {
    lab: &'l mut Lab<'a, 'h>,
    limit: std::time::Duration,
}

impl WitnessSearch<'_, '_, '_> {
    fn got(&mut self, board: &Board) -> Result<Option<i128>> {
        Ok(self.lab.answer(board, self.limit)?.filter(|answer| answer.is_plain).and_then(|answer| answer.got))
    }

    /// From a `board` whose count the program makes too small.
    fn missed(&mut self, board: &Board) -> Result<Option<Witness>> {
        for queens in arrangements(board).take(MAX_PLACEMENTS) {
            let bare = with_only(board.size(), &queens);
            if self.got(&bare)? == Some(0) {
                return Ok(Some(Witness::new(WitnessKind::Missed, &bare, queens)));
            }
        }
        // Where it misses a placement only in the company of other squares, those stay free.
        let board = self.block_while(board, |search, board, right| {
            Ok(right > 0 && search.got(board)?.is_some_and(|got| got < right))
        })?;
        let queens = if self.got(&board)? == Some(0) { arrangements(&board).next() } else { None };
        Ok(queens.map(|queens| Witness::new(WitnessKind::Missed, &board, queens)))
    }

    /// From a `board` whose count the program makes too large. Each square that is left free is needed for that.
    fn too_many(&mut self, board: &Board) -> Result<Option<Witness>> {
        let board = self.block_while(board, |search, board, right| Ok(search.got(board)? > Some(right)))?;
        let queens = free_squares(&board);
        let fills = |line: fn(&Position) -> usize| {
            (0..board.size()).all(|wanted| queens.iter().any(|queen| line(queen) == wanted))
        };
        if queens.len() != board.size() || !(fills(|queen| queen.0) || fills(|queen| queen.1)) {
            return Ok(None);
        }
        let is_twice = self.got(&board)? == Some(2);
        Ok(Witness::attack(&board, queens.clone())
            .or(is_twice.then(|| Witness::new(WitnessKind::CountedTwice, &board, queens))))
    }

    /// Looks for a placement that needs a blocked square of the `board`, and that is counted whether or not that is free.
    fn on_blocked_square(&mut self, board: &Board) -> Result<Option<Witness>> {
        let size = board.size();
        for square in board.blocked() {
            let mut with_queen = with_blocked(size, []);
            with_queen.put(square.0, square.1, Square::Queen);
            let Some(queens) = arrangements(&with_queen).next() else { continue };
            let bare = with_only(size, &queens);
            let mut blocked = bare.clone();
            blocked.put(square.0, square.1, Square::Blocked);
            let got = self.got(&blocked)?;
            if got > Some(0) && got == self.got(&bare)? {
                let witness = Witness::new(WitnessKind::BlockedSquare, &blocked, queens);
                return Ok(Some(Witness { marked: vec![square], ..witness }));
            }
        }
        Ok(None)
    }

    /// Blocks ever shorter runs of the free squares, for as long as the program `is_wrong`, given the right count.
    fn block_while(
        &mut self,
        board: &Board,
        is_wrong: impl Fn(&mut Self, &Board, i128) -> Result<bool>,
    ) -> Result<Board> {
        let size = board.size();
        let mut free = free_squares(board);
        let mut length = size / 2;
        loop {
            let before = free.len();
            let mut start = 0;
            while start < free.len() {
                let rest = [&free[..start], &free[free.len().min(start + length)..]].concat();
                let fewer = with_only(size, &rest);
                let right = self.lab.count(&fewer)? as i128;
                if is_wrong(self, &fewer, right)? { free = rest } else { start += length }
            }
            if length == 1 && free.len() == before {
                return Ok(with_only(size, &free));
            }
            length = length.div_ceil(2);
        }
    }
}

fn free_squares(board: &Board) -> Vec<Position> {
    all_squares(board.size()).filter(|&(row, column)| board.square(row, column) == Square::Free).collect()
}

fn with_only(size: usize, free: &[Position]) -> Board {
    with_blocked(size, all_squares(size).filter(|square| !free.contains(square)))
}

fn arrangements(board: &Board) -> impl Iterator<Item = Vec<Position>> {
    placements(board).map(|placement| placement.columns().enumerate().collect())
}
