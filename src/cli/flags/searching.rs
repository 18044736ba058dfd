//! The flags that say how our own counts are made.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;

use crate::cli::flags::headings;
use crate::cli::flags::values::{one_of, seconds};
use crate::engine::{Engine, Simd};
use crate::run::{CountError, CountOptions, Counter};

const MOST_THREADS: u64 = 4096;

#[derive(Default, clap::Args)]
pub struct Searching {
    /// The search to count with; all give the same counts
    #[arg(long, value_name = "NAME", default_value_t, value_parser = one_of(Engine::ALL.iter().copied()))]
    #[arg(help_heading = headings::ENGINES)]
    engine: Engine,
    #[command(flatten)]
    hardware: Hardware,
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
        Ok(self.hardware.options()?.engine(self.engine).give_up_after(self.give_up_after.or(patience)))
    }

    pub fn counter(&self) -> Result<Counter> {
        Ok(Counter::new(&self.options(None)?)?)
    }
}

#[derive(Default, clap::Args)]
pub struct Hardware {
    /// The vector instructions to search with
    #[arg(long, value_name = "LEVEL", default_value_t, value_parser = one_of(Simd::ALL.iter().copied()))]
    #[arg(help_heading = headings::ENGINES)]
    simd: Simd,
    /// The most threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    #[arg(help_heading = headings::ENGINES)]
    threads: Option<usize>,
}

impl Hardware {
    pub fn options(&self) -> Result<CountOptions> {
        let levels = || Simd::available().map(Simd::name).collect::<Vec<_>>().join(", ");
        ensure!(self.simd.is_available(), "{}; it has {}", CountError::SimdUnavailable(self.simd), levels());
        Ok(CountOptions::default().simd(self.simd).threads(self.threads.unwrap_or(0)))
    }
}

/// For the commands that grade programs, whose users seldom care how our own answers are found.
pub fn without_engines_in_short_help(flag: clap::Arg) -> clap::Arg {
    let is_about_engines = flag.get_help_heading() == Some(headings::ENGINES);
    flag.hide_short_help(is_about_engines)
}
