//! The boards for a problem with blocked squares. Their free squares are those of the arrangements.

use super::goal::{ArrangementSearch, AttackLine, Goal, on_open_board};
use crate::board::{Board, Square, full_row};
use crate::cases::generator::all_squares;
use crate::question::completion::has_placement;
use crate::support::random::Random;

/// For each row, a search for a further arrangement on the same board may put down this many queens.
const STEPS_PER_ROW: usize = 20;
/// Such a search tries this many of the pairs of squares on a line.
const PAIRS_TRIED: usize = 4;
/// Up to this size, a line may show only with three or more queens on it.
const LARGEST_CRAMPED: usize = 6;

pub(super) fn goals(size: usize) -> Vec<Goal> {
    let squares = all_squares(size).flat_map(|square| [Goal::Used(square), Goal::Heeded(square)]);
    squares.chain(AttackLine::all(size).map(|line| Goal::Shared { line, with_given: false })).collect()
}

/// With this many free squares in a row, a plain search takes at most about as long as on an open board of 10.
fn most_free(size: usize) -> u32 {
    match size {
        ..=10 => 10,
        11..=15 => 7,
        16..=20 => 5,
        21..=32 => 3,
        _ => 2,
    }
}

pub(super) fn board(size: usize, goals: &mut Vec<Goal>, random: &mut Random) -> Option<Board> {
    let mut draft = Draft { free: vec![0; size], allowed: vec![full_row(size); size] };
    let first = *goals.last()?;
    let mut starts = first.starts(&draft.allowed, random);
    if let (Goal::Shared { line, .. }, ..=LARGEST_CRAMPED) = (first, size) {
        starts.extend(line.crowds(size));
    }
    draft.add(first, &starts.iter().find_map(|forced| on_open_board(size, forced, random))?);
    let mut built_for = vec![first];
    for &goal in goals.iter().rev().skip(1) {
        if let Some(arrangement) = draft.search(goal, random) {
            draft.add(goal, &arrangement);
            built_for.push(goal);
        }
    }
    // A program that always prints 0 must not get it right.
    let legal = ArrangementSearch { preferred: &draft.free, random, steps: STEPS_PER_ROW * size }
        .arrangement(&draft.allowed, &[]);
    draft.free.iter_mut().zip(legal.unwrap_or_default()).for_each(|(free, queen)| *free |= queen);
    let board = Board::from_rows(&draft.free).expect("the rows fit the size");
    goals.retain(|&goal| !is_met(goal, &board, built_for.contains(&goal)));
    assert!(goals.last() != Some(&first), "a board meets the goal that it is built for");
    Some(board)
}

struct Draft {
    free: Vec<u64>,
    /// All but the squares that must stay blocked.
    allowed: Vec<u64>,
}

impl Draft {
    fn search(&self, goal: Goal, random: &mut Random) -> Option<Vec<u64>> {
        let size = self.free.len();
        let with_room = |(&free, &allowed): (&u64, &u64)| {
            if free.count_ones() < most_free(size) { allowed } else { free }
        };
        let rows: Vec<u64> = self.free.iter().zip(&self.allowed).map(with_room).collect();
        let can_be_met = match goal {
            Goal::Used((row, column)) | Goal::Kept((row, column)) => rows[row] >> column & 1 == 1,
            Goal::Heeded((row, column)) => self.free[row] >> column & 1 == 0,
            Goal::Shared { .. } => true,
        };
        let starts = can_be_met.then(|| goal.starts(&rows, random))?;
        starts.iter().take(PAIRS_TRIED).find_map(|forced| {
            ArrangementSearch { preferred: &self.free, random, steps: STEPS_PER_ROW * size }
                .arrangement(&rows, forced)
        })
    }

    fn add(&mut self, goal: Goal, arrangement: &[u64]) {
        self.free.iter_mut().zip(arrangement).for_each(|(free, queen)| *free |= queen);
        if let Goal::Heeded((row, column)) = goal {
            self.free[row] &= !(1 << column);
            self.allowed[row] &= !(1 << column);
        }
    }
}

/// No counter of ours knows illegal arrangements, so a line is checked only on a board that `is_built_for` it.
fn is_met(goal: Goal, board: &Board, is_built_for: bool) -> bool {
    let has_placement_on = |(row, column), wanted: Square| {
        let mut with_queen = board.clone();
        with_queen.put(row, column, Square::Queen);
        board.square(row, column) == wanted && has_placement(&with_queen)
    };
    match goal {
        Goal::Used(square) | Goal::Kept(square) => has_placement_on(square, Square::Free),
        Goal::Heeded(square) => has_placement_on(square, Square::Blocked),
        Goal::Shared { .. } => is_built_for,
    }
}
