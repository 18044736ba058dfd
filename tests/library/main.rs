//! Tests of the library that need no process.

mod counting;
mod formats;
mod invariants;
mod judging;
mod sharding;

use nqueens::Board;
use nqueens::internal::generate::{Generator, Recipe};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn random(sizes: std::ops::RangeInclusive<usize>, density: f64, count: usize, seed: u64) -> Vec<Board> {
    let mut generator = Generator::new(Recipe { sizes, density, solvable: false }, seed);
    (0..count).map(|_| generator.board()).collect()
}
