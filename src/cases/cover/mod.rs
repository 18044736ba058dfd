//! Boards on which every square and every line matters, and that even a slow program solves at once.
//!
//! Random boards leave most squares of a large board unchecked. Here each [`Goal`] stands for one slip that a program
//! may have. We search for an arrangement of queens that the slip would get wrong, build a board around several such
//! arrangements, and strike a goal off only once a search of the finished board shows that it is met.

mod blocked;
mod goal;
mod one_completion;
mod some_rows;
#[cfg(test)]
mod tests;

use self::goal::Goal;
use super::generator::{all_squares, with_queens};
use crate::board::Board;
use crate::format::Given;
use crate::support::random::Random;

/// The boards for one `size`. They have blocked squares unless queens are `given`.
pub fn cover(size: usize, given: Given, seed: u64) -> Box<dyn Iterator<Item = Board>> {
    let random = Random::new(seed.wrapping_mul(128).wrapping_add(size as u64).rotate_left(32));
    match given {
        Given::Nothing => Box::new(boards(size, blocked::goals(size), random, blocked::board)),
        Given::OneQueen => Box::new(all_squares(size).map(move |square| with_queens(size, [square]))),
        Given::OneCompletion => Box::new(one_completion::boards(size, random).into_iter()),
        Given::SomeRows | Given::NotEveryRow => {
            let all = boards(size, some_rows::goals(size), random, some_rows::board);
            Box::new(all.filter(move |board| given.allows(board)))
        }
    }
}

/// `next` makes a board that is built for the last of the goals, unless none can meet that, and strikes off those that
/// it meets.
fn boards(
    size: usize,
    mut goals: Vec<Goal>,
    mut random: Random,
    next: fn(usize, &mut Vec<Goal>, &mut Random) -> Option<Board>,
) -> impl Iterator<Item = Board> {
    let count = goals.len();
    random.shuffle_front(&mut goals, count);
    std::iter::from_fn(move || {
        while !goals.is_empty() {
            match next(size, &mut goals, &mut random) {
                Some(board) => return Some(board),
                None => goals.pop(),
            };
        }
        None
    })
}
