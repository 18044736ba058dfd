//! Counts by meeting in the middle.
//!
//! ```text
//!  NW | NE     Choose which columns get their queen in the top half. That fixes the columns of all four
//!  ---+---     quarters. The queens of a quarter are one word, with a bit for each diagonal that leaves
//!  SW | SE     it. Two quarters make a half, and two halves a placement, if their words share no bit.
//! ```
//!
//! ```text
//! for each column set:                                              tile.rs, set.rs
//!     list the placements of each quarter, by the rows they fill    quarter.rs
//!     top    = the pairs from NW and NE that fill all their rows    half.rs
//!     bottom = the same from SW and SE
//!     sort both by their most contested diagonals                   word.rs, sort.rs
//!     count the pairs from top and bottom that share no bit         matching.rs, block.rs
//! ```
//!
//! A tree search finds the same bottom half again under every top half with the same columns. Here
//! each is found once, and the pairs are tested hundreds at a time. Blocked squares and placed queens
//! only shorten the lists. A quarter's list serves many column sets, so the jobs are tiles of sets.
//!
//! From size 24 on the lists outgrow the cache, and then the memory. `wide.rs` and `slice.rs` cut them down by their
//! most contested diagonals.
//!
//! The idea of joining quarters is known from Evgeny Kluev's counter for open boards, which credits an
//! earlier page by deepgreen.
//!
//! Sizes 1 to 28.

mod block;
mod cost;
mod half;
mod jobs;
mod matching;
mod quarter;
mod set;
mod slice;
mod sort;
mod tile;
mod wide;
mod word;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod wide_tests;

pub(crate) use self::jobs::of_tiles;
use super::{Engine, Search};
use crate::engine::shared::walk;
use crate::engine::{Control, Job, Part, Stopped, Time, Workspace};

pub(crate) const MAX_SIZE: usize = 28;

pub(crate) static SEARCH: Search = Search {
    engine: Engine::Join,
    name: "join",
    max_size: MAX_SIZE,
    max_planned_size: MAX_SIZE,
    uses_symmetry: true,
    cost: cost::cost,
    memory: cost::memory,
    count,
    jobs: jobs::of_part,
    // A smaller tile uses each list of a quarter too few times.
    sample_time: Time::millis(10.0),
    list: walk::list,
};

fn count(workspace: &mut Workspace, rows: &[u64], control: Control) -> Result<u64, Stopped> {
    let jobs = Part::settle(rows.to_vec(), 1).into_iter().flat_map(jobs::of_part);
    // Even the open board of 28 is expected to have fewer than 2 to the 62 placements.
    jobs.map(|job| job.run(workspace, control).map(|count| count as u64)).sum()
}
