//! The tests of `gen --suite`: the most valuable cases of the list, from small to large.

use super::generator::{size_has_placements, with_blocked};
use super::list::{Cases, MIDDLE_SIZE, SearchCost};
use crate::board::Board;
use crate::question::completion::has_placement;
use crate::support::random::Random;

/// A program that always prints 0 passes at most one test in this many.
const TESTS_PER_ZERO: usize = 20;
/// So many random inputs are drawn for each test before the limits are taken to allow no more.
const TRIES: usize = 200;

pub struct Suite {
    pub tests: Vec<Vec<Board>>,
    /// If the wanted number of tests is too small for every square or every size to matter, one that is enough.
    pub tests_needed: Option<usize>,
}

/// There are fewer tests than `wanted` only if the limits allow no other input.
pub fn suite(cases: Cases, wanted: usize, only_solvable: bool) -> Suite {
    let problem = cases.problem;
    let sizes: Vec<usize> =
        problem.sizes().filter(|&size| !only_solvable || size_has_placements(size)).collect();
    let (smallest, largest) = (sizes[0], sizes[sizes.len() - 1]);
    let slow = cases.within(smallest..=problem.largest_slow.clamp(smallest, largest));
    let of_size = |size: usize| cases.of_size(size).into_iter().map(|case| case.boards);
    let mut picks = Picks { tests: Vec::new(), wanted, only_solvable, zeros_left: wanted / TESTS_PER_ZERO };

    picks.add(1, true, of_size(smallest));
    let covering: Vec<Vec<Board>> = if problem.has_only_sizes() {
        let boards: Vec<Board> = sizes[1..].iter().map(|&size| with_blocked(size, [])).collect();
        boards.rchunks(problem.boards).map(<[Board]>::to_vec).collect()
    } else {
        cases.covering(largest, problem.boards).collect()
    };
    // A quarter of the tests, and at least two, are kept for those that catch a slow program.
    let room = |wanted: usize| wanted.saturating_sub(1 + (wanted / 4).max(2));
    let tests_needed =
        (wanted..).find(|&wanted| room(wanted) >= covering.len()).filter(|&needed| needed > wanted);
    picks.add(room(wanted), true, covering.into_iter());
    // The open board is the slowest, but it passes a program that ignores the grid, so a short suite has none.
    let quarter = wanted.div_ceil(4);
    let blocked = (0..quarter - usize::from(quarter > 2)).map(|variant| slow.fullest(variant as u64));
    picks.add(quarter, false, blocked.chain(of_size(slow.problem.largest).take(1)));

    // The edge cases of the smallest size, and then one case of each size in turn, with the middle size first.
    let mut spread = sizes.clone();
    Random::new(!cases.seed).shuffle_front(&mut spread, sizes.len());
    spread.sort_by_key(|&size| (size != MIDDLE_SIZE, size < 4));
    let mut lists: Vec<_> = spread.iter().map(|&size| of_size(size).rev()).collect();
    let turn = || {
        Some(lists.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()).filter(|turn| !turn.is_empty())
    };
    let blocked = cases.of_size(smallest).into_iter().rfind(|case| case.cost == SearchCost::Negligible);
    let others: Vec<Vec<Board>> =
        blocked.map(|case| case.boards).into_iter().chain(std::iter::from_fn(turn).flatten()).collect();
    // Where a file holds several boards, a small one after each case shows what a program fails to reset.
    let small =
        of_size(smallest.max(4).min(largest)).next().filter(|_| problem.boards > 1).unwrap_or_default();
    let followed = |boards: &Vec<Board>| boards.iter().chain(&small).take(problem.boards).cloned().collect();
    picks.add(wanted, false, others.iter().map(followed).chain(slow.random().take(TRIES * wanted)));
    picks.add(wanted, true, others.into_iter().chain(slow.random().take(TRIES * wanted)));

    let openness = |board: &Board| {
        (board.size(), board.size().pow(2) - board.blocked().count() - board.queens().count())
    };
    picks.tests[1..].sort_by_cached_key(|boards| (boards.iter().map(openness).max(), boards.len()));
    Suite { tests: picks.tests, tests_needed }
}

struct Picks {
    tests: Vec<Vec<Board>>,
    wanted: usize,
    only_solvable: bool,
    /// How many more tests may have no placement at all.
    zeros_left: usize,
}

impl Picks {
    /// Adds up to `most` of the `candidates` that are new. Those that `are_needed` may all be without a placement.
    fn add(&mut self, most: usize, are_needed: bool, mut candidates: impl Iterator<Item = Vec<Board>>) {
        let end = self.wanted.min(self.tests.len() + most);
        while self.tests.len() < end
            && let Some(mut boards) = candidates.next()
        {
            boards.retain(|board| !self.only_solvable || has_placement(board));
            if boards.is_empty() || self.tests.contains(&boards) {
                continue;
            }
            let is_zero = !boards.iter().any(has_placement);
            if !is_zero || are_needed || self.zeros_left > 0 {
                self.zeros_left = self.zeros_left.saturating_sub(is_zero.into());
                self.tests.push(boards);
            }
        }
    }
}
