//! Makes a failing input smaller: fewer boards, then smaller sizes, then fewer blocked squares or queens.

use super::generator::{all_squares, with_blocked, with_queens};
use crate::board::Board;
use crate::board::symmetry::Position;
use crate::problem::Problem;

/// Up to this size, every board with a single blocked square is tried.
const EXHAUSTIVE: usize = 6;

/// Tries ever simpler inputs of the `problem` for one that still `fails`, which ends the search by returning `None`.
pub fn shrink(mut boards: Vec<Board>, problem: Problem, mut fails: impl FnMut(&[Board]) -> Option<bool>) {
    loop {
        let is_allowed = |input: &Vec<Board>| input.iter().all(|board| problem.writer.given().allows(board));
        let inputs = simpler_inputs(&boards, problem.smallest).filter(is_allowed);
        let simpler = inputs.map_while(|input| Some((fails(&input)?, input))).find(|(fails, _)| *fails);
        let Some((_, simpler)) = simpler else { return };
        boards = simpler;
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
    let queens: Vec<_> = board.queens().collect();
    let emptier = with_runs_removed(queens.clone()).map(move |queens| with_queens(size, queens));
    let smaller = move |smaller| match queens.is_empty() {
        true => cut_down(size, &blocked, smaller, with_blocked),
        false => cut_down(size, &queens, smaller, with_queens),
    };
    (smallest..size).flat_map(smaller).chain(freer).chain(emptier)
}

/// Boards of the `smaller` size that may show the same fault as one with some marked `squares`: the open one,
/// each corner, and single squares.
fn cut_down(
    size: usize,
    squares: &[Position],
    smaller: usize,
    mark: fn(usize, Vec<Position>) -> Board,
) -> Vec<Board> {
    let mut boards = vec![mark(smaller, Vec::new())];
    if squares.is_empty() {
        return boards;
    }
    if smaller <= EXHAUSTIVE {
        boards.extend(all_squares(smaller).map(|square| mark(smaller, vec![square])));
    }
    let margin = size - smaller;
    for (top, left) in [(0, 0), (0, margin), (margin, 0), (margin, margin)] {
        let shifted = squares.iter().map(|&(row, column)| (row.wrapping_sub(top), column.wrapping_sub(left)));
        let corner =
            mark(smaller, shifted.filter(|&(row, column)| row < smaller && column < smaller).collect());
        if !boards.contains(&corner) {
            boards.push(corner);
        }
    }
    boards
}

/// `items` without one run of them: first without all, then without each half, and so on down to single items.
fn with_runs_removed<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let total = items.len();
    let halved = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    let lengths = std::iter::successors((total > 0).then_some(total), halved);
    let runs = lengths.flat_map(move |length| (0..total).step_by(length).map(move |start| (start, length)));
    runs.map(move |(start, length)| [&items[..start], &items[total.min(start + length)..]].concat())
}
