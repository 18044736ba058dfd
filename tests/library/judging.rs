use nqueens::internal::generate::{Generator, Recipe};
use nqueens::internal::shrink::{Attempt, shrink};
use nqueens::{Board, Square};
use proptest::prelude::*;

use crate::{config, invariants, random};

fn blocked(board: &Board) -> usize {
    board.squares().filter(|square| square.2 == Square::Blocked).count()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn the_comparison_keeps_its_invariants(text in "[12 \r\n]{0,6}\0[12 \r\n]{0,6}") {
        invariants::comparison(text.as_bytes());
    }
}

#[test]
fn a_solvable_board_has_a_placement_even_when_all_else_is_blocked() {
    for size in (1..=64).filter(|size| !matches!(size, 2 | 3)) {
        let board = Generator::new(Recipe { sizes: size..=size, density: 1.0, solvable: true }, 9).board();
        assert_eq!((nqueens::count(&board), blocked(&board)), (1, size * size - size));
    }
}

#[test]
fn the_density_is_the_share_of_blocked_squares() {
    assert!(random(10..=10, 0.37, 20, 1).iter().all(|board| blocked(board) == 37));
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let fails = |boards: &[Board]| {
        boards.iter().filter(|board| board.size() >= 5 && blocked(board) >= 2).count() >= 2
    };
    let shrunk = shrink(random(4..=12, 0.3, 50, 1), (1, nqueens::internal::Given::Nothing), |boards| {
        if fails(boards) { Attempt::Fails } else { Attempt::Passes }
    });
    assert_eq!(
        shrunk.iter().map(|board| (board.size(), blocked(board))).collect::<Vec<_>>(),
        [(5, 2), (5, 2)]
    );
}
