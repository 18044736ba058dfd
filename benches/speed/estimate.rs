//! `--estimate` against the real time, on boards that take from about 1 to 60 s.

use anyhow::{Context, Result, ensure};

use crate::process::{lines, measure, verdict};
use crate::{NQUEENS, boards};

/// Sizes and blocked shares: open, lightly blocked, and sparse.
const BOARDS: [(usize, f64); 8] =
    [(18, 0.0), (19, 0.0), (18, 0.05), (19, 0.12), (21, 0.35), (28, 0.64), (30, 0.66), (36, 0.75)];

/// The seconds of the first board in the output of `--estimate --output csv`.
pub fn read(path: &str) -> Result<f64> {
    let line = lines(path)?.nth(1).context("no estimate")?;
    Ok(line.rsplit(',').next().unwrap_or_default().parse()?)
}

pub fn run() -> Result<()> {
    println!("| Size | Blocked | Estimate | Real | Ratio | Time to estimate | Within 3 times and a second |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (size, blocked) in BOARDS {
        boards::write("board.in", [size], blocked)?;
        let asking = measure(NQUEENS, "--estimate --output csv", "board.in", "ours.out")?.seconds;
        let estimate = read("ours.out")?;
        let real = measure(NQUEENS, "", "board.in", "ours.out")?.seconds;
        // The baseline would take hours here, so the count is checked against the same work cut another way.
        measure(NQUEENS, "--shard 1/1", "board.in", "shard.jsonl")?;
        measure(NQUEENS, "merge -", "shard.jsonl", "merged.out")?;
        ensure!(lines("ours.out")?.eq(lines("merged.out")?), "the counts of a board of {size} differ");
        let ratio = estimate / real;
        let met = verdict((1.0 / 3.0..=3.0).contains(&ratio) && asking <= 1.0);
        println!(
            "| {size} | {:.0}% | {estimate} s | {real:.1} s | {ratio:.2} | {asking:.2} s | {met} |",
            100.0 * blocked
        );
    }
    Ok(())
}
