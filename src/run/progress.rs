//! What the observer of a count is told.

/// How far [`Counter::count_all_with`](crate::Counter::count_all_with) has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// How many of the first boards have their result.
    pub finished: usize,
    /// The number of all the boards.
    pub boards: usize,
    /// About how much of the work is done, from 0 to 1.
    pub share: f64,
}
