//! Plants each slip in a plain search of its own, and sees that some board shows it.

use super::cover;
use crate::board::symmetry::Position;
use crate::board::{Board, Square, bits};
use crate::cases::generator::{all_squares, with_blocked, with_queens};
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
    /// For each square, those that a queen there leaves to each row.
    spared: Vec<Vec<u64>>,
}

impl Solver {
    fn new(size: usize, slip: Slip) -> Self {
        let mut solver = Self { size, slip, spared: Vec::new() };
        let spared = |square| {
            let lines = solver.places(square);
            let is_safe = |line: Place| !lines.contains(&line) || slip == Slip::Shares(line);
            solver.mask(|other| other == square || solver.places(other).into_iter().all(is_safe))
        };
        solver.spared = all_squares(size).map(spared).collect();
        solver
    }

    fn places(&self, (row, column): Position) -> [Place; 5] {
        let rising = Place::Rising(row + column);
        let falling = Place::Falling(row + self.size - 1 - column);
        [Place::Row(row), Place::Column(column), rising, falling, Place::Square(row, column)]
    }

    fn mask(&self, has: impl Fn(Position) -> bool) -> Vec<u64> {
        (0..self.size)
            .map(|row| (0..self.size).map(|column| u64::from(has((row, column))) << column).sum())
            .collect()
    }

    /// The first `most` arrangements that it finds.
    fn solve(&self, board: &Board, most: usize) -> Vec<Vec<u32>> {
        let is_at = |square, place| self.places(square).contains(&place);
        let seen = |square @ (row, column)| match (self.slip, board.square(row, column)) {
            (Slip::Misreads(place), _) if is_at(square, place) => Square::Free,
            (Slip::NeverUses(place), Square::Free) if is_at(square, place) => Square::Blocked,
            (_, real) => real,
        };
        let mut rows = self.mask(|square| seen(square) != Square::Blocked);
        for (row, column) in all_squares(self.size).filter(|&square| seen(square) == Square::Queen) {
            rows.iter_mut()
                .zip(&self.spared[row * self.size + column])
                .for_each(|(free, spared)| *free &= spared);
        }
        let mut found = Vec::new();
        self.search(&rows, &mut Vec::new(), &mut found, most);
        found
    }

    fn search(&self, rows: &[u64], queens: &mut Vec<u32>, found: &mut Vec<Vec<u32>>, most: usize) {
        let row = queens.len();
        let Some(&free) = rows.get(row) else { return found.push(queens.clone()) };
        let mut open = queens.iter().zip(0..).fold(free, |open, (&column, above)| {
            open & self.spared[above * self.size + column as usize][row]
        });
        while open != 0 && found.len() < most {
            queens.push(open.trailing_zeros());
            self.search(rows, queens, found, most);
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
    let slip = if let Slip::Misreads(place) = slip { Slip::NeverUses(place) } else { slip };
    match slip {
        _ if size <= 9 => on_open_board(size, slip) != on_open_board(size, Slip::None),
        Slip::Shares(Place::Rising(line) | Place::Falling(line)) => ![0, 2 * size - 2].contains(&line),
        _ => true,
    }
}

fn on_open_board(size: usize, slip: Slip) -> Vec<Vec<u32>> {
    Solver::new(size, slip).solve(&with_blocked(size, []), usize::MAX)
}

#[test]
fn no_slip_survives_on_small_blocked_boards() {
    (1..=8).for_each(|size| assert_none_survives(size, 1..=3));
}

#[test]
#[ignore = "slow"]
fn no_slip_survives_on_large_blocked_boards() {
    for (size, seeds) in [(9, 1..=3), (10, 1..=3), (12, 4..=4), (14, 1..=2), (15, 3..=3)] {
        assert_none_survives(size, seeds);
    }
}

fn assert_none_survives(size: usize, seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let boards: Vec<Board> = cover(size, Given::Nothing, seed).collect();
        let right = Solver::new(size, Slip::None);
        let counts: Vec<usize> = boards.iter().map(|board| right.solve(board, usize::MAX).len()).collect();
        assert!(boards.len() <= 12, "{size}: {} boards", boards.len());
        for slip in slips(size).filter(|&slip| can_show(slip, size)) {
            let wrong = Solver::new(size, slip);
            let catches = |(board, &count): (&Board, &usize)| wrong.solve(board, count + 1).len() != count;
            assert!(boards.iter().zip(&counts).any(catches), "{slip:?} at size {size}, seed {seed}");
        }
    }
}

/// The slips whose first answer is right on each of `boards`.
fn survivors(size: usize, boards: &[Board]) -> Vec<Slip> {
    let right = Solver::new(size, Slip::None);
    let answers: Vec<_> = boards.iter().map(|board| right.solve(board, usize::MAX)).collect();
    let survives = |&slip: &Slip| {
        let wrong = Solver::new(size, slip);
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
    let right = on_open_board(8, Slip::None);
    let rows = (0..256_u64).filter(|rows| rows.count_ones() <= 4);
    let every_input = right.iter().flat_map(|columns| {
        rows.clone().map(|rows| with_queens(8, bits(rows).map(|row| (row, columns[row] as usize))))
    });
    let every_input: Vec<Board> = every_input.filter(|board| Given::OneCompletion.allows(board)).collect();
    let harmless = survivors(8, &every_input);
    for seed in 1..=3 {
        let boards: Vec<Board> = cover(8, Given::OneCompletion, seed).collect();
        assert!(boards.iter().all(|board| Given::OneCompletion.allows(board)));
        assert_eq!(survivors(8, &boards), harmless, "seed {seed}");
    }
}
