//! Boards too large for `classic`, held to identities that need no oracle.

use nqueens::{Board, Engine, Simd, Square, count};

use super::counter;
use crate::random;

/// Maps a row and a column, given the last of them, to those of their image.
type Transform = fn(usize, usize, usize) -> (usize, usize);

const QUARTER_TURN: Transform = |row, column, last| (column, last - row);
const HALF_TURN: Transform = |row, column, last| (last - row, last - column);
const UPSIDE_DOWN: Transform = |row, column, last| (last - row, column);
const MIRROR: Transform = |row, column, last| (row, last - column);
const DIAGONAL: Transform = |row, column, _| (column, row);
const ANTIDIAGONAL: Transform = |row, column, last| (last - column, last - row);

/// `onto`, with the images of the blocked squares of `board` blocked too.
fn block_images(board: &Board, transform: Transform, mut onto: Board) -> Board {
    for (row, column, _) in board.squares().filter(|&(_, _, square)| square == Square::Blocked) {
        let (row, column) = transform(row, column, board.size() - 1);
        onto.set(row, column, Square::Blocked).unwrap();
    }
    onto
}

/// The count with one square blocked, plus the count with a queen on it. The square is on no axis
/// or diagonal, so neither of those boards is symmetric.
fn count_in_two(board: &Board) -> u128 {
    let row = 1;
    let column = (2..board.size() / 2).find(|&column| board.get(row, column) == Some(Square::Free)).unwrap();
    let with = |square| {
        let mut board = board.clone();
        board.set(row, column, square).unwrap();
        count(&board)
    };
    with(Square::Blocked) + with(Square::Queen)
}

#[test]
#[ignore = "slow"]
fn open_17_gives_the_published_count() {
    assert_eq!(counter(Engine::Frontier, Simd::Auto, 2).count(&Board::open(17).unwrap()), Ok(95_815_104));
}

/// At 17 and 18 the frontier narrows the board; from 19 it needs wide lanes.
#[test]
fn a_large_count_splits_at_a_square_and_survives_a_rotation() {
    for (size, density) in [(15, 0.2), (16, 0.3), (17, 0.35), (18, 0.42), (20, 0.54), (26, 0.72)] {
        let board = &random(size..=size, density, 1, 7)[0];
        let whole = count(board);
        assert!(whole > 0, "{board}");
        assert_eq!(count_in_two(board), whole, "{board}");
        assert_eq!(count(&block_images(board, QUARTER_TURN, Board::open(size).unwrap())), whole, "{board}");
    }
}

#[test]
#[ignore = "slow"]
fn large_boards_of_every_symmetry_count_as_their_asymmetric_halves_do() {
    // The transforms that generate each group, and its order.
    let groups: [(&[Transform], f64); 9] = [
        (&[UPSIDE_DOWN], 2.0),
        (&[MIRROR], 2.0),
        (&[HALF_TURN], 2.0),
        (&[DIAGONAL], 2.0),
        (&[ANTIDIAGONAL], 2.0),
        (&[UPSIDE_DOWN, MIRROR], 4.0),
        (&[DIAGONAL, ANTIDIAGONAL], 4.0),
        (&[QUARTER_TURN, HALF_TURN], 4.0),
        (&[QUARTER_TURN, HALF_TURN, MIRROR], 8.0),
    ];
    for (transforms, order) in groups {
        for (size, blocked) in [(14, 0.1), (15, 0.25), (17, 0.45), (18, 0.52)] {
            let density = 1.0 - f64::powf(1.0 - blocked, 1.0 / order);
            let start = random(size..=size, density, 1, 8).remove(0);
            let board = transforms
                .iter()
                .fold(start, |board, &transform| block_images(&board, transform, board.clone()));
            let whole = count(&board);
            assert!(whole > 0, "{board}");
            assert_eq!(count_in_two(&board), whole, "{board}");
        }
    }
}
