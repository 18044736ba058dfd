//! Runs plans: threads, progress, time limits, and the results in input order.

mod counter;
pub mod join_job;
mod measure;
mod memory;
mod options;
mod pool;
mod results;
mod runner;
mod sample;
mod schedule;
mod side_by_side;
mod threads;
mod together;

pub use self::counter::{Counter, Progress, Stats, count};
pub(crate) use self::measure::measure;
pub use self::options::{CountError, CountOptions};
pub(crate) use self::results::Report;
pub use self::results::{Snapshot, Update};
pub(crate) use self::threads::spawn_beside;
