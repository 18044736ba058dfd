//! The boards for a problem whose given queens have exactly one completion. Its board is small, so all are looked at.
//!
//! A program with a slip may still meet the right completion first. So each slip is tried on a search that goes through
//! the columns from the left, and on one that goes from the right.

use super::goal::{AttackLine, Goal};
use super::some_rows;
use crate::board::symmetry::Position;
use crate::board::{Board, bits};
use crate::cases::generator::{with_blocked, with_queens};
use crate::question::list::placements;
use crate::support::random::Random;

pub(super) fn boards(size: usize, mut random: Random) -> Vec<Board> {
    let all: Vec<Vec<usize>> =
        placements(&with_blocked(size, [])).map(|placement| placement.columns().collect()).collect();
    let is_decisive = |columns: &[usize], rows: u64| {
        all.iter().filter(|other| bits(rows).all(|row| other[row] == columns[row])).count() == 1
    };
    // A queen that is not needed only leaves a slip less room to show.
    let is_least = |&(columns, rows): &(&Vec<usize>, u64)| {
        is_decisive(columns, rows) && bits(rows).all(|row| !is_decisive(columns, rows & !(1 << row)))
    };
    let mut cases: Vec<_> = all
        .iter()
        .flat_map(|columns| (0..1 << size).map(move |rows| (columns, rows)))
        .filter(is_least)
        .collect();
    let count = cases.len();
    random.shuffle_front(&mut cases, count);

    let mut goals: Vec<(Goal, bool)> =
        some_rows::goals(size).into_iter().flat_map(|goal| [(goal, false), (goal, true)]).collect();
    let mut boards = Vec::new();
    for (columns, rows) in cases {
        let given: Vec<Position> = bits(rows).map(|row| (row, columns[row])).collect();
        let before = goals.len();
        goals.retain(|&(goal, from_right)| !meets(goal, from_right, &given, columns));
        boards.extend((goals.len() < before).then(|| with_queens(size, given)));
    }
    boards
}

fn meets(goal: Goal, from_right: bool, given: &[Position], completion: &[usize]) -> bool {
    let misleads = |given: &[Position], lax: Option<AttackLine>| {
        let search = OrderedPlacements { size: completion.len(), given, lax, from_right };
        search.first(&mut Vec::new()).is_some_and(|first| first != completion)
    };
    match goal {
        Goal::Used((row, column)) => completion[row] == column && !given.contains(&(row, column)),
        Goal::Kept(square) => given.contains(&square),
        Goal::Heeded(square) => {
            given.contains(&square)
                && misleads(&given.iter().copied().filter(|&queen| queen != square).collect::<Vec<_>>(), None)
        }
        Goal::Shared { line, with_given } => {
            given.iter().any(|&queen| AttackLine::through(queen).contains(&line)) == with_given
                && misleads(given, Some(line))
        }
    }
}

/// The plain search row by row, of a program that lets queens share the `lax` line.
struct OrderedPlacements<'a> {
    size: usize,
    given: &'a [Position],
    lax: Option<AttackLine>,
    from_right: bool,
}

impl OrderedPlacements<'_> {
    fn first(&self, queens: &mut Vec<Position>) -> Option<Vec<usize>> {
        let row = queens.len();
        if row == self.size {
            return Some(queens.iter().map(|&(_, column)| column).collect());
        }
        let column = |step| if self.from_right { self.size - 1 - step } else { step };
        (0..self.size).map(|step| (row, column(step))).find_map(|square| {
            let lines = AttackLine::through(square);
            let is_shared = |line: AttackLine| lines.contains(&line) && Some(line) != self.lax;
            let attacks =
                |other: Position| other.0 == row || AttackLine::through(other).into_iter().any(is_shared);
            if self.given.iter().chain(&*queens).any(|&other| other != square && attacks(other)) {
                return None;
            }
            queens.push(square);
            let first = self.first(queens);
            queens.pop();
            first
        })
    }
}
