//! Makes a failing input smaller: fewer boards, then smaller sizes, then fewer blocked squares.

use super::generate::with_blocked;
use crate::board::Board;

/// Up to this size, every board with a single blocked square is tried.
const EXHAUSTIVE: usize = 6;

/// What the shrinker is told of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Fails,
    Passes,
    /// No more attempts are wanted.
    Stop,
}

/// The simplest input found that still fails. No board gets smaller than `smallest`.
pub fn shrink(
    mut boards: Vec<Board>,
    smallest: usize,
    mut attempt: impl FnMut(&[Board]) -> Attempt,
) -> Vec<Board> {
    loop {
        let outcome = simpler_inputs(&boards, smallest)
            .map(|input| (attempt(&input), input))
            .find(|(outcome, _)| *outcome != Attempt::Passes);
        match outcome {
            Some((Attempt::Fails, simpler)) => boards = simpler,
            _ => return boards,
        }
    }
}

fn simpler_inputs(boards: &[Board], smallest: usize) -> impl Iterator<Item = Vec<Board>> {
    let fewer = with_runs_removed(boards.to_vec()).filter(|fewer| !fewer.is_empty());
    let simpler = boards.iter().enumerate().flat_map(move |(index, board)| {
        simpler_boards(board, smallest)
            .map(move |board| [&boards[..index], &[board], &boards[index + 1..]].concat())
    });
    fewer.chain(simpler)
}

fn simpler_boards(board: &Board, smallest: usize) -> impl Iterator<Item = Board> {
    let (size, blocked): (usize, Vec<_>) = (board.size(), board.blocked().collect());
    let freer = with_runs_removed(blocked.clone()).map(move |blocked| with_blocked(size, blocked));
    (smallest..size).flat_map(move |smaller| cut_down(size, &blocked, smaller)).chain(freer)
}

/// Boards of the `smaller` size that may show the same fault: the open one, each corner, and single squares.
fn cut_down(size: usize, blocked: &[(usize, usize)], smaller: usize) -> Vec<Board> {
    let mut boards = vec![with_blocked(smaller, [])];
    if blocked.is_empty() {
        return boards;
    }
    if smaller <= EXHAUSTIVE {
        boards.extend(
            (0..smaller * smaller)
                .map(|square| with_blocked(smaller, [(square / smaller, square % smaller)])),
        );
    }
    let margin = size - smaller;
    for (top, left) in [(0, 0), (0, margin), (margin, 0), (margin, margin)] {
        let shifted = blocked.iter().map(|&(row, column)| (row.wrapping_sub(top), column.wrapping_sub(left)));
        let corner =
            with_blocked(smaller, shifted.filter(|&(row, column)| row < smaller && column < smaller));
        if !boards.contains(&corner) {
            boards.push(corner);
        }
    }
    boards
}

/// `items` without one run of them: first without all, then without each half, and so on down to single items.
fn with_runs_removed<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let total = items.len();
    let lengths = std::iter::successors((total > 0).then_some(total), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    let runs = lengths.flat_map(move |length| {
        (0..total).step_by(length).map(move |start| (start, total.min(start + length)))
    });
    runs.map(move |(start, end)| [&items[..start], &items[end..]].concat())
}
