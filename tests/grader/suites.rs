//! What the suite of each problem holds.

use std::collections::HashSet;

use crate::board::{Board, Square};
use crate::cases::{Cases, Generator, Recipe, shrink, suite};
use crate::problem::{PROBLEMS, Problem};
use crate::question::completion::has_placement;

fn tests_of(problem: Problem, seed: u64) -> Vec<Vec<Board>> {
    suite(Cases { problem, seed }, 20, false).tests
}

#[test]
#[ignore = "slow"]
fn always_printing_0_earns_at_most_5() {
    // Where an input is one size, a suite has every size, and two of those have no placement.
    let has_several = |problem: &Problem| !problem.has_only_sizes() || problem.boards > 1;
    let of_counts =
        PROBLEMS.iter().filter(|problem| !problem.format.answers_with_placements() && has_several(problem));
    for (&problem, seed) in of_counts.flat_map(|problem| [1, 2].map(|seed| (problem, seed))) {
        let tests = tests_of(problem, seed);
        let zeros = tests.iter().filter(|boards| !boards.iter().any(has_placement)).count();
        assert!(tests.len() == 20 && zeros <= 1, "{} {seed}: {zeros} of {}", problem.name, tests.len());
    }
}

#[test]
fn a_suite_goes_from_the_smallest_size_to_a_quarter_of_hard_tests() {
    for &problem in PROBLEMS.iter().filter(|problem| problem.writer.holds_blocked_squares()) {
        let tests = tests_of(problem, 1);
        let largest = |boards: &Vec<Board>| boards.iter().map(Board::size).max();
        assert!(
            largest(&tests[0]) == Some(problem.smallest) && tests.is_sorted_by_key(largest),
            "{}",
            problem.name
        );
        let size = problem.largest.min(problem.largest_slow);
        let is_hard = |board: &Board| board.size() == size && 10 * board.blocked().count() <= size * size;
        assert!(tests.iter().filter(|boards| boards.iter().any(is_hard)).count() >= 5, "{}", problem.name);
        assert!(
            tests.iter().flatten().any(|board| board.blocked().count() == board.size().pow(2)),
            "{}",
            problem.name
        );
        let is_mixed = |boards: &&Vec<Board>| !boards.is_sorted_by_key(Board::size);
        assert!(problem.boards == 1 || tests.iter().filter(is_mixed).count() >= 10, "{}", problem.name);
    }
}

#[test]
fn every_square_of_the_largest_size_matters_in_a_suite() {
    for problem in ["p1562", "uva11195", "cses1624", "counted"].map(|name| Problem::named(name).unwrap()) {
        let mut met = HashSet::new();
        for board in tests_of(problem, 2).iter().flatten().filter(|board| board.size() == problem.largest) {
            for (row, column, square) in board.squares() {
                let mut with_queen = board.clone();
                with_queen.set(row, column, Square::Queen).unwrap();
                met.extend(has_placement(&with_queen).then_some((row, column, square)));
            }
        }
        assert_eq!(met.len(), 2 * problem.largest.pow(2), "{}", problem.name);
    }
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let traits = |board: &Board| (board.size(), board.blocked().count());
    let mut shrunk = Vec::new();
    let fails = |boards: &[Board]| {
        let fails =
            boards.iter().map(traits).filter(|&(size, blocked)| size >= 5 && blocked >= 2).count() >= 2;
        fails.then(|| shrunk = boards.to_vec());
        Some(fails)
    };
    let mut generator = Generator::new(Recipe { sizes: 4..=12, density: 0.3, solvable: false }, 1);
    shrink((0..50).map(|_| generator.board()).collect(), crate::problem::Problem::usual(), fails);
    assert_eq!(Vec::from_iter(shrunk.iter().map(traits)), [(5, 2), (5, 2)]);
}
