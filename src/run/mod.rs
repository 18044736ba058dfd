//! Runs plans: threads, progress, time limits, and the results in input order.

mod counter;
pub mod join_job;
mod memory;
mod options;
mod pool;
mod race;
mod results;
mod runner;
mod sample;
mod schedule;
mod side_by_side;
mod together;
mod trial;

pub use self::counter::{Counter, Progress, Stats, count};
pub use self::options::{CountError, CountOptions};
pub(crate) use self::results::Report;
pub use self::results::{Snapshot, Update};
pub(crate) use self::sample::Sampler;
