//! The engines, one file or folder each. They take one mask of free squares a row, with bit 0 as the leftmost column.
//!
//! To add one, give its file a [`Search`], declare the module here, and add it to the end of `engines!`.

pub(crate) mod classic;
pub(crate) mod constrained;
pub(crate) mod frontier;
pub(crate) mod join;
pub(crate) mod lowbit;
pub(crate) mod shared;
pub(crate) mod sieve;
#[cfg(test)]
pub(crate) mod tests;

pub use self::shared::control::Step;
pub(crate) use self::shared::control::{Control, Deadline, NodeCounter, Stopped, Visit, count_visited};
pub(crate) use self::shared::job::{Assignment, CountJob, Counts, Executor, Job, Resumable, Summand, Work};
pub(crate) use self::shared::part::Part;
pub(crate) use self::shared::search::Search;
pub use self::shared::simd::Simd;
pub(crate) use self::shared::split::{Piece, Pieces};
pub(crate) use self::shared::time::Time;
pub(crate) use self::shared::workspace::Workspace;
use crate::board::Board;
use crate::support::name::named;

/// Defines [`Engine`], its list and the [`Search`] of each variant, so that they cannot disagree.
macro_rules! engines {
    ($($(#[$doc:meta])* $variant:ident => $search:expr,)*) => {
        /// A way to search. All give the same counts.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Engine {
            /// Whichever is expected to be fastest, for each board.
            #[default]
            Auto,
            $($(#[$doc])* $variant,)*
        }

        impl Engine {
            /// Every engine.
            pub const ALL: &[Self] = &[Self::Auto, $(Self::$variant),*];

            /// The search that it forces on a board by itself, if any.
            #[inline]
            pub(crate) fn search(self) -> Option<&'static Search> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => $search,)*
                }
            }
        }
    };
}

engines! {
    /// Plain backtracking over a list of queens: the reference for the others.
    Classic => Some(&classic::SEARCH),
    /// Depth-first search over bit masks.
    Lowbit => Some(&lowbit::SEARCH),
    /// The lowbit search in vector lanes, for sizes up to 32.
    Frontier => Some(&frontier::SEARCH),
    /// One enumeration of the open board shared by a batch, for sizes up to 20.
    Sieve => None,
    /// Branches on the line with the fewest free squares; best on large, mostly blocked boards.
    Constrained => Some(&constrained::SEARCH),
    /// Meets in the middle; best on large boards with few blocked squares, for sizes up to 28.
    Join => Some(&join::SEARCH),
}

named!(Engine, "engine");

impl Engine {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.search().map_or(if self == Self::Sieve { sieve::NAME } else { "auto" }, |search| search.name)
    }

    /// The largest board it takes.
    #[inline]
    pub fn max_size(self) -> usize {
        let otherwise = if self == Self::Sieve { sieve::MAX_SIZE } else { Board::MAX_SIZE };
        self.search().map_or(otherwise, |search| search.max_size)
    }

    /// Counts the boards of an `assignment` on all threads. It may keep memory for the next one in `shared`.
    pub(crate) fn count(
        self,
        assignment: Assignment,
        shared: &mut Workspace,
        executor: &mut impl Executor,
    ) -> Result<(), Stopped> {
        let Some(search) = self.search() else { return sieve::count(assignment, shared.memory(), executor) };
        let Assignment { window, boards, work, simd } = assignment;
        let work = work.cloned().unwrap_or_else(|| Work::of_board(window.rows(boards[0])));
        executor.add_up(search.jobs_of(&work, simd), 1, |sums, count| sums[0] += count)
    }
}
