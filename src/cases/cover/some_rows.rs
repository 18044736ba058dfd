//! The boards for a problem that gives some queens and wants any completion, or `-1`.
//!
//! A slip shows for certain only where it leaves the program no choice. So a board has either one completion, of which
//! the program must find every queen, or none, although the slip would let it print one.

use super::goal::{ArrangementSearch, AttackLine, Goal, on_open_board};
use crate::board::symmetry::Position;
use crate::board::{Board, attack, full_row};
use crate::cases::generator::{all_squares, with_queens};
use crate::question::completion::has_placement;
use crate::question::list::placements;
use crate::support::random::Random;

/// Any search fills this many rows at once.
const MOST_OPEN_ROWS: usize = 9;
/// The number of arrangements that are tried before a goal is taken to be impossible.
const TRIES: usize = 30;

pub(super) fn goals(size: usize) -> Vec<Goal> {
    let squares =
        all_squares(size).flat_map(|square| [Goal::Used(square), Goal::Heeded(square), Goal::Kept(square)]);
    let lines = AttackLine::all(size)
        .flat_map(|line| [false, true].map(|with_given| Goal::Shared { line, with_given }));
    squares.chain(lines).collect()
}

pub(super) fn board(size: usize, goals: &mut Vec<Goal>, random: &mut Random) -> Option<Board> {
    let first = *goals.last()?;
    let starts = first.starts(&vec![full_row(size); size], random);
    let mut queens = starts.iter().cycle().take(TRIES.max(starts.len())).find_map(|forced| {
        fullest(first, size, forced, random)
            .filter(|queens| Candidate::new(size, queens).meets(first, random))
    })?;
    // The more rows are open, the more other goals it meets.
    let count = queens.len();
    random.shuffle_front(&mut queens, count);
    for index in (0..count).rev() {
        let fewer = [&queens[..index], &queens[index + 1..]].concat();
        if size - fewer.len() <= MOST_OPEN_ROWS && Candidate::new(size, &fewer).meets(first, random) {
            queens = fewer;
        }
    }
    let case = Candidate::new(size, &queens);
    goals.retain(|&goal| !case.meets(goal, random));
    Some(case.board)
}

/// As many given queens as a board can have that is to meet the `goal`.
fn fullest(goal: Goal, size: usize, forced: &[Position], random: &mut Random) -> Option<Vec<Position>> {
    let arrangement =
        on_open_board(size, if matches!(goal, Goal::Heeded(_)) { &[] } else { forced }, random)?;
    let mut queens: Vec<Position> =
        arrangement.iter().map(|queen| queen.trailing_zeros() as usize).enumerate().collect();
    match goal {
        Goal::Kept(square) => {
            let other = (square.0 + 1) % size;
            queens.retain(|&(row, _)| row != other);
        }
        Goal::Used(_) | Goal::Shared { with_given: false, .. } => {
            queens.retain(|queen| !forced.contains(queen))
        }
        Goal::Shared { with_given: true, .. } => {
            let open = forced[random.below(2)];
            queens.retain(|&queen| queen != open);
        }
        Goal::Heeded(square) => {
            queens.retain(|&queen| !attack(queen, square));
            queens.push(square);
        }
    }
    Some(queens)
}

struct Candidate {
    board: Board,
    /// Up to two, each as the column in every row.
    completions: Vec<Vec<usize>>,
}

impl Candidate {
    fn new(size: usize, queens: &[Position]) -> Self {
        let board = with_queens(size, queens.iter().copied());
        let completions = placements(&board).take(2).map(|placement| placement.columns().collect()).collect();
        Self { board, completions }
    }

    fn meets(&self, goal: Goal, random: &mut Random) -> bool {
        let size = self.board.size();
        let is_given = |square: Position| self.board.queens().any(|queen| queen == square);
        let without = |squares: &[Position]| {
            with_queens(size, self.board.queens().filter(|queen| !squares.contains(queen)))
        };
        match (goal, &self.completions[..]) {
            (Goal::Used((row, column)), [only]) => only[row] == column && !is_given((row, column)),
            (Goal::Kept(square), [_, ..]) => is_given(square) && self.board.queens().count() < size,
            (Goal::Heeded(square), []) => is_given(square) && has_placement(&without(&[square])),
            (Goal::Shared { line, with_given }, []) => {
                let given = self.board.queens().find(|&queen| AttackLine::through(queen).contains(&line));
                let rows = without(given.as_slice()).masks();
                let mut search = ArrangementSearch { preferred: &rows, random, steps: usize::MAX };
                let mut pairs = line
                    .pairs(&rows)
                    .into_iter()
                    .filter(|pair| given.is_none_or(|given| pair.contains(&given)));
                given.is_some() == with_given && pairs.any(|pair| search.arrangement(&rows, &pair).is_some())
            }
            _ => false,
        }
    }
}
