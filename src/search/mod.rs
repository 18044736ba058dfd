//! The searches. Each takes one mask of free squares a row, with bit 0 as the leftmost column.

pub(crate) mod control;
pub(crate) mod engines;
mod list;
mod lowbit;
pub(crate) mod part;
pub(crate) mod plan;
pub(crate) mod simd;
pub(crate) mod split;
mod symmetry;
mod walk;

#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::control::{Control, Stopped, count_visited};
use self::engines::{classic, constrained, frontier, sieve};
use self::part::Part;
use crate::board::Board;

pub use self::control::Step;
pub use self::list::{Placement, Placements, list, placements};
pub use self::simd::Simd;

/// A way to search. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is expected to be fastest, for each board.
    #[default]
    Auto,
    /// Plain backtracking over a list of queens: the reference for the others.
    Classic,
    /// Depth-first search over bit masks.
    Lowbit,
    /// The lowbit search in vector lanes, for sizes up to 32.
    Frontier,
    /// One enumeration of the open board shared by a batch, for sizes up to 16.
    Sieve,
    /// Branches on the line with the fewest free squares; best on large, mostly blocked boards.
    Constrained,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Classic, Self::Lowbit, Self::Frontier, Self::Sieve, Self::Constrained];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Classic => "classic",
            Self::Lowbit => "lowbit",
            Self::Frontier => "frontier",
            Self::Sieve => "sieve",
            Self::Constrained => "constrained",
        }
    }

    /// The largest board it takes.
    pub fn max_size(self) -> usize {
        match self {
            Self::Frontier => frontier::MAX_SIZE,
            Self::Sieve => sieve::MAX_SIZE,
            Self::Auto | Self::Classic | Self::Lowbit | Self::Constrained => Board::MAX_SIZE,
        }
    }
}

/// One thread's means of searching: its vector level, and memory that it keeps between boards.
pub(crate) struct Searcher {
    pub level: Level,
    pub frontier: frontier::Frontier,
}

impl Searcher {
    pub fn new(level: Level) -> Self {
        Self { level, frontier: frontier::Frontier::default() }
    }

    /// Counts one board on this thread. `engine` is a search of single boards, and they are in its range.
    pub fn count(&mut self, engine: Engine, rows: &[u64], control: Control) -> Result<u64, Stopped> {
        match engine {
            Engine::Classic => count_visited(control, |visit| classic::search(rows, visit)),
            Engine::Lowbit => engines::lowbit::count(rows, control),
            Engine::Frontier => self.frontier.count(self.level, rows, control),
            Engine::Constrained => {
                count_visited(control, |visit| constrained::search(self.level, rows, visit))
            }
            Engine::Auto | Engine::Sieve => {
                unreachable!("{} is not a search of single boards", engine.name())
            }
        }
    }

    /// What `part` adds to the count of its board.
    pub fn count_part(&mut self, engine: Engine, part: &Part, control: Control) -> Result<u128, Stopped> {
        Ok(u128::from(part.weight) * u128::from(self.count(engine, &part.rows, control)?))
    }
}
