//! `auto` against the best forced engine, wherever that needs from 10 ms to 2 s.

use std::fs::File;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use nqueens::Engine;
use nqueens::internal::program::{self, Capture};
use nqueens::internal::verdict::{Allowance, Ending, Run};

use crate::process::verdict;
use crate::{NQUEENS, boards};

const SHORTEST: f64 = 0.01;
const LONGEST: f64 = 2.0;

/// The fastest of a few runs, or `None` if it takes longer than `limit` seconds. `SIMD` forces a level.
fn best_run(engine: Engine, limit: f64) -> Result<Option<Run>> {
    let simd = std::env::var("SIMD").unwrap_or("auto".to_owned());

    let allowance =
        Allowance { time: Duration::from_secs_f64(limit), memory_bytes: u64::MAX, output_bytes: u64::MAX };
    let mut runs: Vec<Run> = Vec::new();
    while runs.len() < 3 && runs.iter().map(|run| run.time.as_secs_f64()).sum::<f64>() < 0.5 {
        let mut command = Command::new(NQUEENS);
        command.args(["--stats", "--simd", &simd, "--engine", engine.name()]).stdin(File::open("cell.in")?);
        runs.push(program::run(command, allowance, Capture::StderrTail(2048), &|| false)?);
    }
    Ok(runs.into_iter().filter(|run| run.ending == Ending::Code(0)).min_by_key(|run| run.time))
}

pub fn run() -> Result<()> {
    println!("| Size | Blocked | Boards | Best engine | Its time | Auto over best | Auto chose |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut ratios = Vec::new();
    for (blocked, batch) in [0, 10, 25, 40, 55, 65, 75, 85]
        .into_iter()
        .flat_map(|blocked| [1, 10, 1000].map(|batch| (blocked, batch)))
    {
        for size in (6..=18).chain((20..=32).step_by(2)) {
            boards::write("cell.in", std::iter::repeat_n(size, batch), f64::from(blocked) / 100.0)?;
            // An engine is stopped once it cannot be the best. Classic never is.
            let mut best: Option<(Engine, Run)> = None;
            for engine in [Engine::Sieve, Engine::Frontier, Engine::Join, Engine::Constrained, Engine::Lowbit]
            {
                let limit = best.as_ref().map_or(LONGEST, |(_, run)| run.time.as_secs_f64());
                let run = if size <= engine.max_size() { best_run(engine, limit)? } else { None };
                best = run.filter(|run| run.time.as_secs_f64() < limit).map(|run| (engine, run)).or(best);
            }
            let Some((engine, best)) = best else { break };
            let seconds = best.time.as_secs_f64();
            if seconds < SHORTEST {
                continue;
            }
            let Some(auto) = best_run(Engine::Auto, 20.0 * seconds + 1.0)? else {
                anyhow::bail!("auto did not finish {batch} boards of {size}, {blocked}% blocked");
            };
            ensure!(
                auto.stdout.start() == best.stdout.start(),
                "the counts differ on {batch} boards of {size}, {blocked}% blocked"
            );
            let (ratio, stats) =
                (auto.time.as_secs_f64() / seconds, String::from_utf8_lossy(&auto.stderr_tail));
            let chose = stats.lines().find_map(|line| line.strip_prefix("engine: ")).unwrap_or("?");
            println!(
                "| {size} | {blocked}% | {batch} | {} | {seconds:.3} s | {ratio:.2} | {chose} |",
                engine.name()
            );
            ratios.push(ratio);
        }
    }
    let (close, worst) =
        (ratios.iter().filter(|&&ratio| ratio <= 1.5).count(), ratios.iter().copied().fold(0.0, f64::max));
    println!(
        "\nWithin 1.5 times in {close} of {} cells: {}",
        ratios.len(),
        verdict(10 * close >= 9 * ratios.len())
    );
    println!("Worst cell {worst:.2} times, at most 3: {}", verdict(worst <= 3.0));
    Ok(())
}
