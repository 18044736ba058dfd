//! The flags that say how our own counts are made.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use nqueens::{CountError, CountOptions, Counter, Engine, Simd};

use super::headings;
use super::values::{one_of, seconds};

const MOST_THREADS: u64 = 4096;

#[derive(clap::Args)]
pub struct Searching {
    /// The search to count with; all give the same counts
    #[arg(long, value_name = "NAME", default_value_t, value_parser = one_of(Engine::ALL.iter().copied()))]
    #[arg(help_heading = headings::ENGINES)]
    engine: Engine,
    /// The vector instructions to count with
    #[arg(long, value_name = "LEVEL", default_value_t, value_parser = one_of(Simd::ALL.iter().copied()))]
    #[arg(help_heading = headings::ENGINES)]
    simd: Simd,
    /// The most threads to count with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    #[arg(help_heading = headings::ENGINES)]
    threads: Option<usize>,
    /// Give up on counting any board that takes this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    give_up_after: Option<Duration>,
    /// Show no progress bar
    #[arg(long, short)]
    pub quiet: bool,
}

impl Searching {
    /// Options that give up after `patience`, unless the flag says otherwise.
    pub fn options(&self, patience: Option<Duration>) -> Result<CountOptions> {
        let levels = || Simd::available().map(Simd::name).collect::<Vec<_>>().join(", ");
        ensure!(self.simd.is_available(), "{}; it has {}", CountError::SimdUnavailable(self.simd), levels());
        let options = CountOptions::default().engine(self.engine).simd(self.simd);
        Ok(options.threads(self.threads.unwrap_or(0)).give_up_after(self.give_up_after.or(patience)))
    }

    pub fn counter(&self, patience: Option<Duration>) -> Result<Counter> {
        Ok(Counter::new(&self.options(patience)?)?)
    }
}
