//! A search for one placement that looks at the whole board before each step.
//!
//! Queens that crowd the centre leave a board whose rows all have room, but whose diagonals hardly do. A
//! search by the narrowest line learns that only deep down. So this one first spreads each queen over her
//! row in fractions: a square's fraction is the product of one factor for each of its four lines, and the
//! factors are scaled in turn until each row and column holds 1, and each diagonal at most 1 (Sinkhorn's
//! iteration). The squares with the largest fractions are tried first. If no such fractions exist, the
//! factors drift apart, and their logarithms prove that there is no placement.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::board::symmetry::Position;
use crate::board::{Board, bits};
use crate::engine::{Part, Step, Visit, constrained};

/// With this few rows left, the constrained search is done before the factors would have settled.
const FEW_ROWS: usize = 14;
/// Each step scales all the factors this many times, and looks for a proof after each round.
const ROUNDS: usize = 6;
const SCALINGS_IN_A_ROUND: usize = 8;
/// The logarithms are rounded to this many parts of 1, so that a proof is checked in whole numbers.
const PRECISION: f64 = 65_536.0;

/// The kinds of line: rows, columns, and the diagonals of each direction.
const ROWS: usize = 0;
const COLUMNS: usize = 1;
const KINDS: usize = 4;
const MOST_LINES: usize = 2 * Board::MAX_SIZE;

type Factors = [[f64; MOST_LINES]; KINDS];
/// The line of each kind that a square is on.
type Lines = [usize; KINDS];

/// Visits the placements of `part`, the likeliest first.
pub(super) fn list(level: Level, part: &Part, visit: Visit) -> ControlFlow<()> {
    search(level, part, &[[1.0; MOST_LINES]; KINDS], visit)
}

/// It goes up to 50 calls deep, so the factors are kept off the stack, which some threads have little of.
fn search(level: Level, part: &Part, inherited: &Factors, visit: Visit) -> ControlFlow<()> {
    if part.open_rows().count() <= FEW_ROWS {
        return (constrained::SEARCH.list)(level, &part.rows, visit);
    }
    visit(Step::Working)?;
    let squares = open_squares(part);
    let Some(factors) = balanced(&squares, inherited) else { return ControlFlow::Continue(()) };
    let mut choices = narrowest_line(&squares);
    choices.sort_by(|&one, &other| fraction(&factors, other).total_cmp(&fraction(&factors, one)));
    for [row, column, ..] in choices {
        let mut rows = part.rows.clone();
        rows[row] = 1 << column;
        Part::settle(rows, 1)
            .map_or(ControlFlow::Continue(()), |smaller| search(level, &smaller, &factors, visit))?;
    }
    ControlFlow::Continue(())
}

fn open_squares(part: &Part) -> Vec<Lines> {
    let lines = |(row, column): Position| [row, column, row + column, Board::MAX_SIZE + row - column];
    part.open_rows().flat_map(|(row, free)| bits(free).map(move |column| lines((row, column)))).collect()
}

/// The squares of the row or column that has the fewest.
fn narrowest_line(squares: &[Lines]) -> Vec<Lines> {
    let mut widths = [[0; MOST_LINES]; 2];
    squares
        .iter()
        .for_each(|lines| [ROWS, COLUMNS].into_iter().for_each(|kind| widths[kind][lines[kind]] += 1));
    let lines = squares.iter().flat_map(|lines| [ROWS, COLUMNS].map(|kind| (kind, lines[kind])));
    let (kind, line) = lines.min_by_key(|&(kind, line)| widths[kind][line]).expect("a row is open");
    squares.iter().copied().filter(|lines| lines[kind] == line).collect()
}

fn fraction(factors: &Factors, lines: Lines) -> f64 {
    (0..KINDS).map(|kind| factors[kind][lines[kind]]).product()
}

/// Scales the `inherited` factors. `None` if that proves that the `squares` hold no placement.
///
/// If it were inlined, its arrays would be in every frame of [`search`].
#[inline(never)]
fn balanced(squares: &[Lines], inherited: &Factors) -> Option<Box<Factors>> {
    let mut factors = Box::new(*inherited);
    let may_have_placement = (0..ROUNDS).all(|_| {
        let before = *factors;
        for kind in (0..SCALINGS_IN_A_ROUND).flat_map(|_| 0..KINDS) {
            let mut sums = [0.0_f64; MOST_LINES];
            factors[kind] = [1.0; MOST_LINES];
            squares.iter().for_each(|&lines| sums[lines[kind]] += fraction(&factors, lines));
            // A diagonal may stay empty, so it is only ever scaled down.
            factors[kind] =
                sums.map(|sum| if sum == 0.0 || (kind > COLUMNS && sum < 1.0) { 1.0 } else { 1.0 / sum });
        }
        // The direction of the drift shows long before the factors themselves do.
        !proves_none(squares, |kind, line| factors[kind][line] / before[kind][line])
            && !proves_none(squares, |kind, line| factors[kind][line])
    });
    may_have_placement.then_some(factors)
}

/// Gives each column and each diagonal a price, none above 0 for a diagonal, and a square the sum of its three.
/// A placement uses every column and some diagonals, so its squares cost at least all the prices together.
/// If the dearest squares of the rows do not reach that, there is none. This holds whatever the `factor`s are.
fn proves_none(squares: &[Lines], factor: impl Fn(usize, usize) -> f64) -> bool {
    let mut prices = [[None; MOST_LINES]; KINDS];
    let mut dearest = [None; MOST_LINES];
    for lines in squares {
        let price = |kind: usize| {
            *prices[kind][lines[kind]].get_or_insert_with(|| {
                let price = i64::from((factor(kind, lines[kind]).ln() * PRECISION) as i32);
                if kind == COLUMNS { price } else { price.min(0) }
            })
        };
        dearest[lines[ROWS]] = dearest[lines[ROWS]].max(Some((COLUMNS..KINDS).map(price).sum::<i64>()));
    }
    dearest.iter().flatten().sum::<i64>() < prices.iter().flatten().flatten().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{listed_by, overlay, random};

    /// The tightest boards that have a placement are those with nothing else.
    #[test]
    fn no_board_with_a_placement_is_proved_to_have_none() {
        for (size, placements) in (4..=64).flat_map(|size| (2..=4).map(move |placements| (size, placements)))
        {
            let part = Part::settle(overlay(size, placements, 3), 1).unwrap();
            assert!(
                balanced(&open_squares(&part), &[[1.0; MOST_LINES]; KINDS]).is_some(),
                "{:x?}",
                part.rows
            );
        }
    }

    #[test]
    fn the_deepest_search_fits_a_small_stack() {
        let part = Part::settle(Board::open(Board::MAX_SIZE).unwrap().masks(), 1).unwrap();
        let first = move || {
            list(Level::new(), &part, &mut |step| match step {
                Step::Found(_) => ControlFlow::Break(()),
                Step::Working => ControlFlow::Continue(()),
            })
        };
        let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(first).unwrap();
        assert!(thread.join().unwrap().is_break());
    }

    #[test]
    fn it_finds_what_the_constrained_search_does() {
        for seed in 0..12 {
            let (rows, mut found) = (random(19, 0.62, seed % 2 == 0, seed).masks(), Vec::new());
            let _ = list(Level::new(), &Part::settle(rows.clone(), 1).unwrap(), &mut |step| {
                if let Step::Found(columns) = step {
                    found.push(columns.to_vec());
                }
                ControlFlow::Continue(())
            });
            let mut expected = listed_by(&constrained::SEARCH, &rows);
            expected.sort();
            found.sort();
            assert_eq!(found, expected);
        }
    }
}
