//! The tests of `gen --suite --problem`: the smallest size, boards on which every square of the largest size matters,
//! and a plain suite in the files that are left. They are frozen too.

use super::cover;
use super::generator::{Generator, Recipe, size_has_placements, with_blocked};
use super::suite::{Plan, suite};
use crate::board::Board;
use crate::format::Given;
use crate::question::completion::has_placement;

pub struct ProblemSuite {
    pub tests: Vec<Vec<Board>>,
    /// If the planned number of tests is too small for every square or every size to matter, one that is enough.
    pub tests_needed: Option<usize>,
}

/// Only the boards that make every square matter go above the size `largest_slow`.
pub fn problem_suite(plan: &Plan, largest_slow: usize) -> ProblemSuite {
    let sizes: Vec<usize> =
        plan.sizes.clone().filter(|&size| !plan.solvable || size_has_placements(size)).collect();
    let smallest = sizes[0];
    let mut tests = Vec::from_iter((sizes.len() > 1).then(|| vec![first_board(plan, smallest)]));
    let covering = covering_tests(plan, &sizes);
    // A quarter of the tests, and at least two, are kept for the plain suite, which catches slow programs.
    let first = tests.len();
    let room = |planned: usize| planned.saturating_sub(first + (planned / 4).max(2));
    let enough = (plan.tests..).find(|&planned| room(planned) >= covering.len());
    tests.extend(covering.iter().take(room(plan.tests)).cloned());

    let slow_sizes = smallest..=largest_slow.clamp(smallest, *plan.sizes.end());
    let left = plan.tests - tests.len();
    // The plain suite may repeat some of these tests, and is then made longer.
    let mut others = Vec::new();
    for planned in left..=plan.tests {
        others = suite(&Plan { sizes: slow_sizes.clone(), tests: planned, ..*plan });
        others.retain(|test| !tests.contains(test));
        if others.len() >= left {
            break;
        }
    }
    tests.extend(others.into_iter().take(left));
    tests.sort_by_key(|boards| boards.iter().map(Board::size).max());
    let is_whole = covering.iter().all(|test| tests.contains(test));
    ProblemSuite { tests, tests_needed: enough.filter(|_| !is_whole) }
}

fn first_board(plan: &Plan, size: usize) -> Board {
    if plan.given == Given::Nothing {
        return with_blocked(size, []);
    }
    let recipe = Recipe { sizes: size..=size, density: 0.0, solvable: plan.solvable };
    Generator::new(recipe, plan.seed).with_given(plan.given).given_edge_cases(size).swap_remove(0)
}

/// Where a board is only its size, these have every size but the first.
fn covering_tests(plan: &Plan, sizes: &[usize]) -> Vec<Vec<Board>> {
    if !plan.blocking && plan.given == Given::Nothing {
        let boards: Vec<Board> = sizes[1..].iter().map(|&size| with_blocked(size, [])).collect();
        return boards.rchunks(plan.most_boards).map(<[Board]>::to_vec).collect();
    }
    let boards = cover(sizes[sizes.len() - 1], plan.given, plan.seed);
    let boards: Vec<Board> = boards.filter(|board| !plan.solvable || has_placement(board)).collect();
    boards.chunks(plan.most_boards).map(<[Board]>::to_vec).collect()
}
