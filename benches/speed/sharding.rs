//! What it costs to count in shards.

use anyhow::{Result, ensure};

use crate::process::{NOTHING, Usage, lines, measure, median, verdict};
use crate::{NQUEENS, boards};

const ROUNDS: usize = 3;
const MOST_OVER_UNSHARDED: f64 = 1.25;

/// Runs all the shards of `input`, and merges them into `merged.out`.
pub fn run_all(input: &str, shards: usize) -> Result<Vec<Usage>> {
    let shard = |index: usize| {
        measure(NQUEENS, &format!("--shard {index}/{shards}"), input, &format!("{index}.jsonl"))
    };
    let usages = (1..=shards).map(shard).collect::<Result<_>>()?;
    let results: String = (1..=shards).map(|index| format!(" {index}.jsonl")).collect();
    measure(NQUEENS, &format!("merge{results}"), NOTHING, "merged.out")?;
    Ok(usages)
}

/// Also on the file that `SHARDED` names, if it is set.
pub fn run() -> Result<()> {
    println!(
        "\n| Input | K | Unsharded CPU | Reading | CPU of all shards | Less K readings, over unsharded | At most |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, size, count, blocked) in [
        ("200 boards of 28, 72% blocked", 28, 200, 0.72),
        ("open 19", 19, 1, 0.0),
        ("100 boards of 17, 10% blocked", 17, 100, 0.1),
    ] {
        boards::write("sharded.in", std::iter::repeat_n(size, count), blocked)?;
        compare(name, "sharded.in")?;
    }
    std::env::var("SHARDED")
        .map_or(Ok(()), |path| compare(path.rsplit('/').next().unwrap_or_default(), &path))
}

fn compare(name: &str, input: &str) -> Result<()> {
    write_unsolvable(input, "unsolvable.in")?;
    for shards in [16, 1000] {
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let whole = measure(NQUEENS, "", input, "ours.out")?.cpu_seconds;
            let read = |_| {
                Ok(measure(NQUEENS, "--engine classic --threads 1", "unsolvable.in", NOTHING)?.cpu_seconds)
            };
            let reading = (0..200).map(read).sum::<Result<f64>>()? / 200.0;
            let together: f64 = run_all(input, shards)?.iter().map(|usage| usage.cpu_seconds).sum();
            ensure!(lines("merged.out")?.eq(lines("ours.out")?), "{name}: {shards} shards do not add up");
            rounds.push([whole, reading, together, (together - shards as f64 * reading) / whole]);
        }
        let [whole, reading, together, ratio] =
            [0, 1, 2, 3].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()));
        println!(
            "| {name} | {shards} | {whole:.2} s | {:.1} ms | {together:.2} s | {ratio:.2} | {MOST_OVER_UNSHARDED}, {} |",
            1e3 * reading,
            verdict(ratio <= MOST_OVER_UNSHARDED)
        );
    }
    Ok(())
}

/// Copies the boards with their first rows blocked. Counting those with `classic` is reading and nothing else.
fn write_unsolvable(input: &str, path: &str) -> Result<()> {
    let (mut text, mut is_first_row) = (String::new(), false);
    for line in lines(input)? {
        text += &if is_first_row { line.replace('*', ".") } else { line.clone() };
        text.push('\n');
        is_first_row = line.parse::<usize>().is_ok();
    }
    Ok(std::fs::write(path, text)?)
}
