//! The tests of `gen --suite`: a whole set, from small to large, that wrong and slow programs fail.
//!
//! The same arguments give the same tests in every release, so everything here is frozen.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::generator::{Generator, Recipe, all_squares, size_has_placements, with_blocked};
use crate::board::symmetry::symmetries;
use crate::board::{Board, bits};
use crate::format::Given;
use crate::question::list::placements;
use crate::support::random::Random;

/// The share of blocked squares in the hardest tests. It leaves a board of 14 over 65,535 placements.
const LIGHT: RangeInclusive<f64> = 0.03..=0.07;
const ORDINARY: RangeInclusive<f64> = 0.05..=0.25;
/// A test that is not among the hardest holds at most this many boards, so that a person can read it.
const FEW_BOARDS: usize = 4;
/// Any program is quick up to this size.
const QUICK_SIZE: usize = 8;
/// So often a test is made anew when it repeats another, or a board when it is symmetric.
const TRIES: usize = 30;

pub struct Plan {
    pub sizes: RangeInclusive<usize>,
    pub most_boards: usize,
    /// Whether boards can have blocked squares.
    pub blocking: bool,
    pub given: Given,
    /// Whether every board must have a placement.
    pub solvable: bool,
    pub tests: usize,
    pub seed: u64,
}

/// The board that a test is made for. Any others in the test are smaller.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The largest size, lightly blocked, with as many boards as a file may hold.
    Hardest,
    /// Of this size, with no symmetry.
    Ordinary(usize),
    /// The largest size, with so few free squares that any program finishes and a short array overflows.
    Sparse,
    Open(usize),
    CornerBlocked(usize),
    AllBlocked(usize),
    /// Sizes 2 and 3, which have no placement.
    Impossible,
    /// Any number of boards of any sizes, the largest size among them if that is wanted.
    Any {
        with_largest: bool,
    },
}

/// The boards of each test. There are fewer tests than planned only if no other input exists.
pub fn suite(plan: &Plan) -> Vec<Vec<Board>> {
    if plan.given != Given::Nothing {
        return super::given_suite::suite(plan);
    }
    let generator =
        Generator::new(Recipe { sizes: plan.sizes.clone(), density: 0.0, solvable: false }, plan.seed);
    let mut maker = Maker { plan, generator, random: Random::new(!plan.seed) };
    let mut tests = Vec::new();
    let mut seen = HashSet::new();
    let mut every_input = plan.every_input();
    for kind in plan.kinds() {
        // Under narrow limits a test may repeat another. It then gives way to ever looser ones.
        let kinds = [kind]
            .into_iter()
            .chain([kind.or_random(), kind.or_any()].into_iter().flat_map(|kind| [kind; TRIES]));
        let made = kinds.map(|kind| (kind == Kind::Hardest, maker.test(kind)));
        let mut made = made.chain(every_input.by_ref().map(|boards| (false, boards)));
        let Some(test) = made.find(|(_, boards)| seen.insert(boards.clone())) else { break };
        tests.push(test);
    }
    let free_squares = |board: &Board| board.size().pow(2) - board.blocked().count();
    tests.sort_by_cached_key(|(is_hardest, boards)| {
        let largest =
            boards.iter().map(|board| (board.size(), free_squares(board))).max().unwrap_or_default();
        (largest.0, *is_hardest, largest.1, boards.len())
    });
    tests.into_iter().map(|(_, boards)| boards).collect()
}

impl Kind {
    fn or_random(self) -> Self {
        match self {
            Self::Open(size) | Self::CornerBlocked(size) | Self::AllBlocked(size) => Self::Ordinary(size),
            Self::Hardest | Self::Ordinary(_) | Self::Sparse | Self::Impossible | Self::Any { .. } => self,
        }
    }

    fn or_any(self) -> Self {
        Self::Any { with_largest: self == Self::Hardest }
    }
}

impl Plan {
    /// The sizes that have placements, or all sizes if none has.
    fn useful_sizes(&self) -> Vec<usize> {
        let useful: Vec<usize> = self.sizes.clone().filter(|&size| size_has_placements(size)).collect();
        if useful.is_empty() { self.sizes.clone().collect() } else { useful }
    }

    /// A kind for each test, those that a short suite needs most first.
    fn kinds(&self) -> Vec<Kind> {
        let smallest = *self.sizes.start();
        let largest = *self.sizes.end();
        let sizes = self.useful_sizes();
        let middle = QUICK_SIZE.clamp(smallest, largest);
        let mut kinds = vec![Kind::Hardest; self.tests.div_ceil(4)];
        kinds.extend([
            Kind::Ordinary(middle),
            Kind::Sparse,
            Kind::Open(largest),
            Kind::Open(sizes[0]),
            Kind::CornerBlocked(middle),
        ]);
        if !self.solvable {
            kinds.extend([Kind::Sparse, Kind::AllBlocked(sizes[0])]);
            let has_impossible = self.sizes.contains(&2) || self.sizes.contains(&3);
            kinds.extend((has_impossible && self.tests >= 16).then_some(Kind::Impossible));
        }
        // The others are spread evenly over the sizes from 4 up.
        let sizes = &sizes[usize::from(sizes[0] == 1 && sizes.len() > 1)..];
        let others = self.tests.saturating_sub(kinds.len());
        kinds.extend((0..others).map(|index| Kind::Ordinary(sizes[index * sizes.len() / others])));
        kinds.truncate(self.tests);
        kinds
    }

    /// Every input that the limits allow, the shortest first, and of those the solvable first. It is only ever needed for the smallest limits.
    fn every_input(&self) -> impl Iterator<Item = Vec<Board>> {
        // No more boards than tests can be needed, but a search for that many solvable ones must end.
        const MOST_PATTERNS: u64 = 1 << 16;
        let boards = self.sizes.clone().flat_map(|size| {
            let patterns =
                if self.blocking { 1_u64.checked_shl((size * size) as u32).unwrap_or(u64::MAX) } else { 1 };
            (0..patterns.min(MOST_PATTERNS.max(self.tests as u64))).map(move |pattern| {
                with_blocked(size, bits(pattern).map(|square| (square / size, square % size)))
            })
        });
        let is_solvable = |board: &Board| placements(board).next().is_some();
        let others = boards.clone().filter(move |board| !is_solvable(board)).take(if self.solvable {
            0
        } else {
            usize::MAX
        });
        let boards = boards.filter(is_solvable).chain(others);
        let boards = std::cell::LazyCell::new(move || boards.take(self.tests).collect::<Vec<Board>>());
        // The digits of an odometer, each the index of a board.
        let mut digits: Vec<usize> = Vec::new();
        std::iter::from_fn(move || {
            match digits.iter().position(|&digit| digit + 1 < boards.len()) {
                Some(place) => {
                    digits[..place].fill(0);
                    digits[place] += 1;
                }
                None if digits.len() < self.most_boards && !boards.is_empty() => {
                    digits = vec![0; digits.len() + 1]
                }
                None => return None,
            }
            Some(digits.iter().map(|&digit| boards[digit].clone()).collect())
        })
    }
}

struct Maker<'a> {
    plan: &'a Plan,
    generator: Generator,
    random: Random,
}

impl Maker<'_> {
    fn test(&mut self, kind: Kind) -> Vec<Board> {
        let plan = self.plan;
        let first = self.main_board(kind);
        let size = first.size();
        let mut smaller = plan.useful_sizes();
        smaller.retain(|&other| match kind {
            Kind::Any { .. } => other <= size,
            Kind::Sparse => other < size && other <= QUICK_SIZE,
            _ => other < size,
        });
        let count = match kind {
            Kind::Hardest => plan.most_boards,
            Kind::Any { .. } => 1 + self.random.below(plan.most_boards),
            // Both sizes where a file can hold them.
            Kind::Impossible
                if plan.most_boards > 1 && plan.sizes.contains(&2) && plan.sizes.contains(&3) =>
            {
                return [3, 2].map(|size| with_blocked(size, [])).into();
            }
            Kind::Impossible => 1,
            Kind::AllBlocked(_) | Kind::Open(_) | Kind::Sparse if smaller.is_empty() => 1,
            _ => plan.most_boards.min(2 + self.random.below(FEW_BOARDS - 1)),
        };
        if smaller.is_empty() {
            smaller.push(size);
        }
        let mut boards = vec![first];
        for index in 1..count {
            // A tenth of the boards of the hardest tests have the largest size, so that a right program stays quick.
            boards.push(if kind == Kind::Hardest && index < count / 10 {
                self.random_board(size, LIGHT)
            } else {
                let size = self.pick(&smaller);
                self.random_board(size, ORDINARY)
            });
        }
        self.random.shuffle_front(&mut boards, count);
        // A small board after a large one shows what a program fails to reset.
        if boards.is_sorted_by_key(Board::size) {
            boards.rotate_right(1);
        }
        boards
    }

    fn pick(&mut self, sizes: &[usize]) -> usize {
        sizes[self.random.below(sizes.len())]
    }

    fn main_board(&mut self, kind: Kind) -> Board {
        let largest = *self.plan.useful_sizes().last().expect("a range of sizes is not empty");
        match kind {
            Kind::Hardest => self.random_board(largest, LIGHT),
            Kind::Any { with_largest } => {
                let size = if with_largest { largest } else { self.pick(&self.plan.useful_sizes()) };
                self.random_board(size, ORDINARY)
            }
            Kind::Impossible => {
                let sizes: Vec<usize> =
                    self.plan.sizes.clone().filter(|&size| !size_has_placements(size)).collect();
                with_blocked(self.pick(&sizes), [])
            }
            Kind::Ordinary(size) => self.random_board(size, ORDINARY),
            Kind::Sparse if self.plan.blocking && largest >= 4 => {
                let mut boards = self.generator.sparse(largest);
                boards.swap_remove(self.random.below(boards.len()))
            }
            Kind::Sparse => self.random_board(largest, ORDINARY),
            Kind::CornerBlocked(size) if self.plan.blocking && size > 1 => {
                with_blocked(size, [(0, size - 1)])
            }
            Kind::AllBlocked(size) if self.plan.blocking => with_blocked(size, all_squares(size)),
            Kind::Open(size) | Kind::CornerBlocked(size) | Kind::AllBlocked(size) => with_blocked(size, []),
        }
    }

    /// A board with a placement if its size has any, and with no symmetry if the format allows that.
    fn random_board(&mut self, size: usize, densities: RangeInclusive<f64>) -> Board {
        if !self.plan.blocking {
            return with_blocked(size, []);
        }
        let mut board = || {
            let density = densities.start() + self.random.fraction() * (densities.end() - densities.start());
            self.generator.board_of(size, density.max(1.0 / (size * size) as f64))
        };
        let asymmetric =
            (0..TRIES).map(|_| board()).find(|board| size == 1 || symmetries(board.rows()).len() == 1);
        asymmetric.unwrap_or_else(board)
    }
}
