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
pub(crate) use self::shared::job::{Assignment, CountJob, Executor, Job, Resumable, Work};
pub(crate) use self::shared::part::Part;
pub(crate) use self::shared::search::Search;
pub use self::shared::simd::Simd;
pub(crate) use self::shared::split::{Piece, Pieces};
pub(crate) use self::shared::time::Time;
pub(crate) use self::shared::workspace::Workspace;
use crate::board::Board;
use crate::support::name::named;

/// Defines [`Engine`], its list and the [`Method`] of each variant, so that they cannot disagree.
macro_rules! engines {
    ($($(#[$doc:meta])* $variant:ident => $method:expr,)*) => {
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

            /// How it counts. `None` leaves that to the planner.
            #[inline]
            pub(crate) fn method(self) -> Option<Method> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => Some($method),)*
                }
            }
        }
    };
}

engines! {
    /// Plain backtracking over a list of queens: the reference for the others.
    Classic => Method::Search(&classic::SEARCH),
    /// Depth-first search over bit masks.
    Lowbit => Method::Search(&lowbit::SEARCH),
    /// The lowbit search in vector lanes, for sizes up to 32.
    Frontier => Method::Search(&frontier::SEARCH),
    /// One enumeration of the open board shared by a batch, for sizes up to 20.
    Sieve => Method::Sieve,
    /// Branches on the line with the fewest free squares; best on large, mostly blocked boards.
    Constrained => Method::Search(&constrained::SEARCH),
    /// Meets in the middle; best on large boards with few blocked squares, for sizes up to 28.
    Join => Method::Search(&join::SEARCH),
}

named!(Engine, "engine");

/// An engine that really runs: an [`Engine`] that is not `Auto`.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// Takes one board at a time.
    Search(&'static Search),
    /// Takes all the boards of one size together.
    Sieve,
}

impl Engine {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self.method() {
            None => "auto",
            Some(Method::Search(search)) => search.name,
            Some(Method::Sieve) => sieve::NAME,
        }
    }

    /// The largest board it takes.
    #[inline]
    pub fn max_size(self) -> usize {
        match self.method() {
            None => Board::MAX_SIZE,
            Some(Method::Search(search)) => search.max_size,
            Some(Method::Sieve) => sieve::MAX_SIZE,
        }
    }

    /// Counts the boards of an `assignment` on all threads. It may keep memory for the next one in `shared`.
    pub(crate) fn count(
        self,
        assignment: Assignment,
        shared: &mut Workspace,
        executor: &mut impl Executor,
    ) -> Result<(), Stopped> {
        match self.method().expect("a plan names an engine") {
            Method::Search(search) => search.count_together(assignment, executor),
            Method::Sieve => sieve::count(assignment, shared.memory(), executor),
        }
    }

    /// The search that it forces on a board by itself, if any.
    pub(crate) fn search(self) -> Option<&'static Search> {
        match self.method()? {
            Method::Search(search) => Some(search),
            Method::Sieve => None,
        }
    }
}
