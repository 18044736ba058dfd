//! The slips that a program may have, and the search for an arrangement of queens that shows one.

use crate::board::symmetry::Position;
use crate::board::{bits, full_row, place_queen};
use crate::cases::generator::all_squares;
use crate::support::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The answer has a queen on this square, which the program must find.
    Used(Position),
    /// The square is blocked or has a given queen, and the answer would be another without that.
    Heeded(Position),
    /// The square has a given queen, which is part of the answer.
    Kept(Position),
    /// An arrangement is illegal only because two of its queens share this line. One of the two may have to be given.
    Shared { line: AttackLine, with_given: bool },
}

/// A column by its number, and a diagonal by the sum or the difference of row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AttackLine {
    Column(usize),
    Rising(usize),
    Falling(isize),
}

impl AttackLine {
    /// Those with two squares or more.
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        let diagonals = (1..2 * size - 2)
            .flat_map(move |sum| [Self::Rising(sum), Self::Falling(sum as isize + 1 - size as isize)]);
        (0..size).map(Self::Column).chain(diagonals)
    }

    pub fn through((row, column): Position) -> [Self; 3] {
        [Self::Column(column), Self::Rising(row + column), Self::Falling(row as isize - column as isize)]
    }

    fn squares(self, size: usize) -> impl Iterator<Item = Position> {
        all_squares(size).filter(move |&square| Self::through(square).contains(&self))
    }

    /// Each three or more of its squares on a small board.
    pub fn crowds(self, size: usize) -> impl Iterator<Item = Vec<Position>> {
        let squares: Vec<Position> = self.squares(size).collect();
        let choices = (0..1_u64 << squares.len()).filter(|choice| choice.count_ones() > 2);
        choices.map(move |choice| bits(choice).map(|index| squares[index]).collect())
    }

    /// Each two of its squares that `rows` have free.
    pub fn pairs(self, rows: &[u64]) -> Vec<[Position; 2]> {
        let free: &Vec<_> =
            &self.squares(rows.len()).filter(|&(row, column)| rows[row] >> column & 1 == 1).collect();
        (0..free.len()).flat_map(|last| (0..last).map(move |first| [free[first], free[last]])).collect()
    }
}

/// A search that tries the fullest rows last, and in each row some squares first and then the others, in random order.
pub(super) struct ArrangementSearch<'a> {
    pub preferred: &'a [u64],
    pub random: &'a mut Random,
    /// How many more queens it may put down. If any are left when it fails, there is no arrangement.
    pub steps: usize,
}

impl ArrangementSearch<'_> {
    /// An arrangement on the free squares of `rows`, as one bit a row. Only its `forced` queens may attack each other.
    pub fn arrangement(&mut self, rows: &[u64], forced: &[Position]) -> Option<Vec<u64>> {
        let mut rows = rows.to_vec();
        let mut open = full_row(rows.len());
        forced.iter().for_each(|&(row, column)| place_queen(&mut rows, row, column));
        for &(row, column) in forced {
            rows[row] = 1 << column;
            open &= !(1 << row);
        }
        self.complete(rows, open)
    }

    fn complete(&mut self, rows: Vec<u64>, open: u64) -> Option<Vec<u64>> {
        let Some(row) = bits(open).min_by_key(|&row| rows[row].count_ones()) else { return Some(rows) };
        let mut columns: Vec<usize> = bits(rows[row]).collect();
        let count = columns.len();
        self.random.shuffle_front(&mut columns, count);
        columns.sort_by_key(|column| self.preferred[row] >> column & 1 == 0);
        for column in columns {
            self.steps = self.steps.checked_sub(1)?;
            let mut rest = rows.clone();
            place_queen(&mut rest, row, column);
            if let Some(arrangement) = self.complete(rest, open & !(1 << row)) {
                return Some(arrangement);
            }
        }
        None
    }
}

/// An arrangement with the `forced` queens on the open board, if there is one. A bad start can take very long to undo,
/// so the search starts again with twice the steps.
pub(super) fn on_open_board(size: usize, forced: &[Position], random: &mut Random) -> Option<Vec<u64>> {
    let rows = vec![full_row(size); size];
    let mut steps = 4 * size;
    loop {
        let mut search = ArrangementSearch { preferred: &rows, random, steps };
        let found = search.arrangement(&rows, forced);
        if found.is_some() || search.steps > 0 {
            return found;
        }
        steps *= 2;
    }
}

impl Goal {
    /// The ways to put down the queens that this goal is about, on the free squares of `rows`, in random order.
    pub fn starts(self, rows: &[u64], random: &mut Random) -> Vec<Vec<Position>> {
        let mut starts: Vec<Vec<Position>> = match self {
            Self::Used(square) | Self::Heeded(square) | Self::Kept(square) => vec![vec![square]],
            Self::Shared { line, .. } => line.pairs(rows).into_iter().map(Vec::from).collect(),
        };
        let count = starts.len();
        random.shuffle_front(&mut starts, count);
        starts
    }
}
