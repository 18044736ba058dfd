//! Plants each slip in a plain search of its own, and sees that some board shows it.

use super::cover;
use crate::board::{Board, Square};
use crate::cases::generator::{all_squares, with_blocked};
use crate::format::Given;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Row(usize),
    Column(usize),
    Rising(usize),
    Falling(usize),
    Square(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    /// It takes the squares there for free ones, whatever the input says.
    Misreads(Place),
    NeverUses(Place),
    /// It lets queens share this line.
    Shares(Place),
}

struct Solver {
    size: usize,
    slip: Slip,
    /// The squares that are left to each row, and for each square those that it leaves.
    rows: Vec<u64>,
    spared: Vec<Vec<u64>>,
}

impl Solver {
    fn new(size: usize, slip: Slip) -> Self {
        let mut solver = Self { size, slip, rows: Vec::new(), spared: Vec::new() };
        let spared = |square| {
            let lines = solver.places(square);
            solver.mask(|other| {
                other == square
                    || solver
                        .places(other)
                        .iter()
                        .all(|&line| !lines.contains(&line) || slip == Slip::Shares(line))
            })
        };
        solver.spared = all_squares(size).map(spared).collect();
        solver
    }

    fn places(&self, (row, column): (usize, usize)) -> [Place; 5] {
        let falling = Place::Falling(row + self.size - 1 - column);
        [
            Place::Row(row),
            Place::Column(column),
            Place::Rising(row + column),
            falling,
            Place::Square(row, column),
        ]
    }

    fn mask(&self, has: impl Fn((usize, usize)) -> bool) -> Vec<u64> {
        (0..self.size)
            .map(|row| (0..self.size).map(|column| u64::from(has((row, column))) << column).sum())
            .collect()
    }

    /// The first `most` arrangements that it finds.
    fn solve(&mut self, board: &Board, most: usize) -> Vec<Vec<u32>> {
        let seen = |square: (usize, usize)| match self.slip {
            Slip::Misreads(place) if self.places(square).contains(&place) => Square::Free,
            Slip::NeverUses(place)
                if self.places(square).contains(&place)
                    && board.square(square.0, square.1) == Square::Free =>
            {
                Square::Blocked
            }
            _ => board.square(square.0, square.1),
        };
        let mut rows = self.mask(|square| seen(square) != Square::Blocked);
        for (row, column) in all_squares(self.size).filter(|&square| seen(square) == Square::Queen) {
            rows.iter_mut()
                .zip(&self.spared[row * self.size + column])
                .for_each(|(free, spared)| *free &= spared);
        }
        self.rows = rows;
        let mut found = Vec::new();
        self.search(&mut Vec::new(), &mut found, most);
        found
    }

    fn search(&self, queens: &mut Vec<u32>, found: &mut Vec<Vec<u32>>, most: usize) {
        let row = queens.len();
        let Some(&free) = self.rows.get(row) else { return found.push(queens.clone()) };
        let mut open = queens.iter().zip(0..).fold(free, |open, (&column, above)| {
            open & self.spared[above * self.size + column as usize][row]
        });
        while open != 0 && found.len() < most {
            queens.push(open.trailing_zeros());
            self.search(queens, found, most);
            queens.pop();
            open &= open - 1;
        }
    }
}

fn slips(size: usize) -> impl Iterator<Item = Slip> {
    let lines = (0..size)
        .map(Place::Column)
        .chain((0..2 * size - 1).flat_map(|line| [Place::Rising(line), Place::Falling(line)]));
    let places = lines
        .clone()
        .chain((0..size).map(Place::Row))
        .chain(all_squares(size).map(|(row, column)| Place::Square(row, column)));
    places.flat_map(|place| [Slip::Misreads(place), Slip::NeverUses(place)]).chain(lines.map(Slip::Shares))
}

/// Whether the slip changes the answer for any board with blocked squares.
fn can_show(slip: Slip, size: usize) -> bool {
    let open = with_blocked(size, []);
    let slip = if let Slip::Misreads(place) = slip { Slip::NeverUses(place) } else { slip };
    match slip {
        Slip::Shares(Place::Rising(line) | Place::Falling(line)) if size > 9 => {
            ![0, 2 * size - 2].contains(&line)
        }
        _ => {
            size > 9
                || Solver::new(size, slip).solve(&open, usize::MAX)
                    != Solver::new(size, Slip::None).solve(&open, usize::MAX)
        }
    }
}

#[test]
fn no_slip_survives_on_small_blocked_boards() {
    assert_none_survives((1..=8).flat_map(|size| (1..=3).map(move |seed| (size, seed))));
}

#[test]
#[ignore = "slow"]
fn no_slip_survives_on_large_blocked_boards() {
    assert_none_survives([
        (9, 1),
        (9, 2),
        (9, 3),
        (10, 1),
        (10, 2),
        (10, 3),
        (12, 4),
        (14, 1),
        (14, 2),
        (15, 3),
    ]);
}

fn assert_none_survives(sizes_and_seeds: impl IntoIterator<Item = (usize, u64)>) {
    for (size, seed) in sizes_and_seeds {
        let boards: Vec<Board> = cover(size, Given::Nothing, seed).collect();
        let mut right = Solver::new(size, Slip::None);
        let counts: Vec<usize> = boards.iter().map(|board| right.solve(board, usize::MAX).len()).collect();
        assert!(boards.len() <= 12, "{size}: {} boards", boards.len());
        for slip in slips(size).filter(|&slip| can_show(slip, size)) {
            let mut wrong = Solver::new(size, slip);
            let is_caught = boards
                .iter()
                .zip(&counts)
                .any(|(board, &count)| wrong.solve(board, count + 1).len() != count);
            assert!(is_caught, "{slip:?} at size {size}, seed {seed}");
        }
    }
}

/// The slips whose first answer is right on each of `boards`.
fn survivors(size: usize, boards: &[Board]) -> Vec<Slip> {
    let mut right = Solver::new(size, Slip::None);
    let answers: Vec<_> = boards.iter().map(|board| right.solve(board, usize::MAX)).collect();
    let survives = |&slip: &Slip| {
        let mut wrong = Solver::new(size, slip);
        boards.iter().zip(&answers).all(|(board, all)| {
            wrong.solve(board, 1).first().map_or(all.is_empty(), |first| all.contains(first))
        })
    };
    slips(size).filter(survives).collect()
}

#[test]
#[ignore = "slow"]
fn no_slip_survives_on_boards_with_some_queens() {
    for (size, seed) in [(7, 1), (8, 1), (8, 2), (9, 3), (12, 1), (12, 2)] {
        let boards: Vec<Board> = cover(size, Given::NotEveryRow, seed).collect();
        assert!(boards.iter().all(|board| Given::NotEveryRow.allows(board)));
        let mut survivors = survivors(size, &boards);
        survivors.retain(|&slip| can_show(slip, size));
        assert_eq!(survivors, [], "size {size}, seed {seed}");
    }
}

#[test]
#[ignore = "slow"]
fn with_one_completion_only_the_slips_survive_that_no_input_shows() {
    let right = Solver::new(8, Slip::None).solve(&with_blocked(8, []), usize::MAX);
    let rows = (0..256_u32).filter(|rows| rows.count_ones() <= 4);
    let every_input = right.iter().flat_map(|columns| {
        rows.clone().map(|rows| {
            crate::cases::with_queens(
                8,
                (0..8).filter(|row| rows >> row & 1 == 1).map(|row| (row, columns[row] as usize)),
            )
        })
    });
    let every_input: Vec<Board> = every_input.filter(|board| Given::OneCompletion.allows(board)).collect();
    let harmless = survivors(8, &every_input);
    for seed in 1..=3 {
        let boards: Vec<Board> = cover(8, Given::OneCompletion, seed).collect();
        assert!(boards.iter().all(|board| Given::OneCompletion.allows(board)));
        assert_eq!(survivors(8, &boards), harmless, "seed {seed}");
    }
}
