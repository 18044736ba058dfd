//! Tests of the library that need no process.

mod counting;
mod formats;
mod invariants;
mod judging;
mod layout;
mod loading;
mod sharding;

use nqueens::internal::{Generator, Recipe, Writer};
use nqueens::{Board, Format};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Boards with blocked squares at this `density`, or with queens, whichever `format` holds.
fn random_in(
    format: Format,
    sizes: std::ops::RangeInclusive<usize>,
    density: f64,
    count: usize,
    seed: u64,
) -> Vec<Board> {
    let writer = Writer::new(format);
    let recipe = Recipe {
        sizes,
        density: if writer.holds_blocked_squares() { density } else { 0.0 },
        solvable: false,
    };
    let mut generator = Generator::new(recipe, seed).with_given(writer.given());
    (0..count).map(|_| generator.board()).collect()
}

fn random(sizes: std::ops::RangeInclusive<usize>, density: f64, count: usize, seed: u64) -> Vec<Board> {
    let mut generator = Generator::new(Recipe { sizes, density, solvable: false }, seed);
    (0..count).map(|_| generator.board()).collect()
}
