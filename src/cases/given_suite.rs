//! The tests of `gen --suite` for a judge whose boards start with some queens. They are frozen too.

use std::collections::HashSet;

use super::generator::{Generator, Recipe};
use super::suite::Plan;
use crate::board::Board;
use crate::support::random::Random;

/// So often a test is made anew when it repeats another.
const TRIES: usize = 200;

/// Half of the tests at most are edge cases, and a quarter are random with the largest size and the most boards.
pub fn suite(plan: &Plan) -> Vec<Vec<Board>> {
    let recipe = Recipe { sizes: plan.sizes.clone(), density: 0.0, solvable: plan.solvable };
    let sizes = recipe.possible_sizes();
    let mut random = Random::new(!plan.seed);
    let (smallest, largest) = (sizes[0], sizes[sizes.len() - 1]);
    let mut generator = Generator::new(recipe, plan.seed).with_given(plan.given);

    // The last edge case of a size is the one with no completion, which even a short suite needs.
    let mut edges = generator.given_edge_cases(largest);
    edges.reverse();
    let small = [smallest, 3.clamp(smallest, largest)]
        .into_iter()
        .filter(|size| *size < largest && sizes.contains(size));
    let fewest_queens: Vec<Board> =
        small.filter_map(|size| generator.given_edge_cases(size).into_iter().next()).collect();
    let after_first = edges.len().min(1);
    let open = edges.last().cloned();
    edges.splice(after_first..after_first, fewest_queens.into_iter().chain(open));

    let mut seen = HashSet::new();
    let edges = edges.into_iter().map(|board| vec![board]).filter(|test| seen.insert(test.clone()));
    let mut tests: Vec<Vec<Board>> = edges.take(plan.tests / 2).collect();
    let others = plan.tests - tests.len();
    let hardest = plan.tests.div_ceil(4);
    for index in 0..others {
        let mut test = |tried: usize| {
            let (size, boards) = match index.checked_sub(hardest) {
                _ if tried > TRIES / 2 => {
                    (sizes[random.below(sizes.len())], 1 + random.below(plan.most_boards))
                }
                None => (largest, plan.most_boards),
                Some(step) => (
                    sizes[(2 * step + 1) * sizes.len() / (2 * (others - hardest))],
                    1 + random.below(plan.most_boards),
                ),
            };
            generator.recipe.sizes = size..=size;
            let first = generator.board();
            generator.recipe.sizes = smallest..=size;
            [first].into_iter().chain((1..boards).map(|_| generator.board())).collect::<Vec<Board>>()
        };
        tests.extend((0..TRIES).map(&mut test).find(|test| seen.insert(test.clone())));
    }
    let open_rows = |board: &Board| (board.size(), board.size() - board.queens().count());
    tests.sort_by_cached_key(|boards| (boards.iter().map(open_rows).max(), boards.len()));
    tests
}
