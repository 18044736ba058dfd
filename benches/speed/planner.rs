//! `auto` against the best forced engine, wherever that needs from 10 ms to 2 s.

use std::fs::File;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nqueens::Engine;
use nqueens::internal::process::{self, Allowance, Capture, Execution, Termination};

use crate::process::verdict;
use crate::{NQUEENS, boards, shapes};

const SHORTEST: f64 = 0.01;
const LONGEST: f64 = 2.0;
/// What `auto` may take beyond twice the time of the best engine.
const SLACK: f64 = 0.02;

/// The fastest of a few runs, or `None` if it takes longer than `limit` seconds. `SIMD` forces a level.
fn best_run(engine: Engine, limit: f64) -> Result<Option<Execution>> {
    let allowance = Allowance::of_time(Duration::from_secs_f64(limit));
    let mut runs: Vec<Execution> = Vec::new();
    while runs.len() < 3 && runs.iter().map(|run| run.time.real.as_secs_f64()).sum::<f64>() < 0.5 {
        let mut command = Command::new(NQUEENS);
        command.args(["--stats", "--simd", &simd(), "--engine", engine.name()]).stdin(File::open("cell.in")?);
        runs.push(process::run(command, None, allowance, Capture::Both, &|| false)?);
    }
    Ok(runs.into_iter().filter(|run| run.ending == Termination::Code(0)).min_by_key(|run| run.time.real))
}

const HEADER: &str = "| Size | Blocked | Boards | Best engine | Its time | Auto over best | Estimate over auto | Auto chose |\n\
                      | --- | --- | --- | --- | --- | --- | --- | --- |";

/// For one input: the time of `auto` over that of the best engine, and `--estimate` over the time of `auto`.
struct Cell {
    best_seconds: f64,
    auto: f64,
    estimate: Option<f64>,
}

pub fn batches() -> Result<()> {
    println!("{HEADER}");
    let mut cells = Vec::new();
    for (name, shape) in shapes::SHAPES {
        let write = |size| Ok(std::fs::write("cell.in", shapes::batch(&shape(size), 100))?);
        cells.extend(sweep([16, 17, 18, 20].into_iter(), &format!("{name} | 100"), true, write)?);
    }
    sum_up(&cells);
    Ok(())
}

/// Random rectangles, bands and discs, in files of 1 to 1,000 boards. `SEED` picks others.
pub fn generated() -> Result<()> {
    println!("{HEADER}");
    let mut draws = boards::Draws::new(std::env::var("SEED").map_or(Ok(1), |seed| seed.parse())?);
    let mut cells = Vec::new();
    while cells.len() < 80 {
        let (size, count) = (14 + draws.below(11), [1, 1, 3, 10, 40, 200, 1000][draws.below(7)]);
        let (name, shape) = shapes::generated(size, &mut draws);
        let write = |_| Ok(std::fs::write("cell.in", shapes::batch(&shape, count))?);
        cells.extend(sweep([size].into_iter(), &format!("{name} | {count}"), true, write)?);
    }
    sum_up(&cells);
    Ok(())
}

fn sum_up(cells: &[Cell]) {
    let worst = cells.iter().map(|cell| cell.auto - SLACK / cell.best_seconds).fold(0.0, f64::max);
    println!(
        "\nWorst of {} cells {worst:.2} times plus 20 ms, at most 2: {}",
        cells.len(),
        verdict(worst <= 2.0)
    );
    let worst =
        cells.iter().filter_map(|cell| cell.estimate).map(|ratio| ratio.max(1.0 / ratio)).fold(0.0, f64::max);
    println!("Worst estimate off by {worst:.2} times, at most 3: {}", verdict(worst <= 3.0));
}

/// The seconds that `--estimate` gives for the whole input.
fn estimate() -> Result<f64> {
    let said = Command::new(NQUEENS).args(["--estimate", "--simd", &simd(), "cell.in"]).output()?.stderr;
    let said = String::from_utf8_lossy(&said);
    let seconds = said
        .split_once("take a")
        .and_then(|(_, rest)| rest.split_once(" s")?.0.rsplit(' ').next()?.parse().ok());
    seconds.with_context(|| format!("no estimate in seconds: {said}"))
}

fn simd() -> String {
    std::env::var("SIMD").unwrap_or("auto".to_owned())
}

pub fn run() -> Result<()> {
    println!("{HEADER}");
    let (mut random, mut shaped) = (Vec::new(), Vec::new());
    for (blocked, batch) in [0, 10, 25, 40, 55, 65, 75, 85]
        .into_iter()
        .flat_map(|blocked| [1, 10, 1000].map(|batch| (blocked, batch)))
    {
        let write =
            |size| boards::write("cell.in", std::iter::repeat_n(size, batch), f64::from(blocked) / 100.0);
        random.extend(sweep(
            (6..=18).chain((20..=32).step_by(2)),
            &format!("{blocked}% | {batch}"),
            false,
            write,
        )?);
    }
    for (name, shape) in shapes::SHAPES {
        let write = |size| Ok(std::fs::write("cell.in", format!("{size}\n{}", shape(size)))?);
        shaped.extend(sweep(15..=32, &format!("{name} | 1"), false, write)?);
    }
    for (kind, cells) in [("Random", random), ("Shaped", shaped)] {
        let ratios: Vec<f64> = cells.iter().map(|cell| cell.auto).collect();
        let (close, cells) = (ratios.iter().filter(|&&ratio| ratio <= 1.5).count(), ratios.len());
        let worst = ratios.into_iter().fold(0.0, f64::max);
        println!(
            "\n{kind} boards: within 1.5 times in {close} of {cells} cells: {}",
            verdict(10 * close >= 9 * cells)
        );
        println!("Worst cell {worst:.2} times, at most 3: {}", verdict(worst <= 3.0));
    }
    Ok(())
}

/// Prints a row for each of the `sizes` that `write` makes an input of, until one takes too long.
fn sweep(
    sizes: impl Iterator<Item = usize>,
    label: &str,
    with_estimates: bool,
    write: impl Fn(usize) -> Result<()>,
) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    // Classic is never the best.
    let mut engines = [Engine::Sieve, Engine::Frontier, Engine::Join, Engine::Constrained, Engine::Lowbit];
    for size in sizes {
        write(size)?;
        // An engine is stopped once it cannot be the best, so the last winner goes first.
        let mut best: Option<(Engine, Execution)> = None;
        for engine in engines {
            let limit = best.as_ref().map_or(LONGEST, |(_, run)| run.time.real.as_secs_f64());
            let run = if size <= engine.max_size() { best_run(engine, limit)? } else { None };
            best = run.filter(|run| run.time.real.as_secs_f64() < limit).map(|run| (engine, run)).or(best);
        }
        let Some((engine, best)) = best else { break };
        engines.sort_by_key(|&other| other != engine);
        let seconds = best.time.real.as_secs_f64();
        if seconds < SHORTEST {
            continue;
        }
        let auto = best_run(Engine::Auto, 20.0 * seconds + 1.0)?;
        let auto = auto.with_context(|| format!("auto did not finish size {size}, {label}"))?;
        ensure!(
            auto.stdout.start.as_slice() == best.stdout.start.as_slice(),
            "the counts differ on size {size}, {label}"
        );
        let (ratio, stats) =
            (auto.time.real.as_secs_f64() / seconds, String::from_utf8_lossy(&auto.stderr_tail));
        let chose = stats.lines().find_map(|line| line.strip_prefix("engine: ")).unwrap_or("?");
        let estimate =
            with_estimates.then(estimate).transpose()?.map(|estimate| estimate / (ratio * seconds));
        let shown = estimate.map_or(String::new(), |ratio| format!("{ratio:.2}"));
        println!(
            "| {size} | {label} | {} | {seconds:.3} s | {ratio:.2} | {shown} | {chose} |",
            engine.name()
        );
        cells.push(Cell { best_seconds: seconds, auto: ratio, estimate });
    }
    Ok(cells)
}
