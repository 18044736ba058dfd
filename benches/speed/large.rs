//! The frontier's time over ours on boards from 17 up, and our peak memory.

use anyhow::{Result, ensure};

use crate::process::{NOTHING, attempt, levels, lines, measure, median, verdict};
use crate::{NQUEENS, boards};

/// How the frontier's time is found.
#[derive(Clone, Copy)]
enum Frontier {
    Whole,
    /// It counts this many of the first boards, and its time is scaled.
    FirstBoards(usize),
    /// Both times are those of `--estimate`.
    Estimated,
}

struct Input {
    name: &'static str,
    size: usize,
    count: usize,
    blocked: f64,
    frontier: Frontier,
    rounds: usize,
    target: f64,
}

/// How long a count that would take hours runs, to show its memory.
const SECONDS_FOR_MEMORY: u32 = 20;

pub fn run() -> Result<()> {
    let one = |name: &'static str, size: usize, blocked: f64, rounds: usize, target: f64| Input {
        name,
        size,
        count: 1,
        blocked,
        frontier: Frontier::Whole,
        rounds,
        target,
    };
    let batch = |name: &'static str, size: usize, first: usize| Input {
        count: 100,
        frontier: Frontier::FirstBoards(first),
        ..one(name, size, 0.1, 3, 15.0)
    };
    let inputs = [
        one("open 18", 18, 0.0, 5, 3.5),
        one("open 19", 19, 0.0, 1, 4.0),
        one("open 20", 20, 0.0, 1, 6.0),
        Input { frontier: Frontier::Estimated, ..one("open 22", 22, 0.0, 5, 4.0) },
        one("1 board of 18, 5% blocked", 18, 0.05, 5, 5.0),
        one("1 board of 19, 15% blocked", 19, 0.15, 3, 3.0),
        batch("100 boards of 17, 10% blocked", 17, 5),
        batch("100 boards of 18, 10% blocked", 18, 2),
    ];
    println!(
        "| Input | Level | Frontier | Ours | Ratio | Target | Peak MB |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
    for input in inputs {
        boards::write("all.in", std::iter::repeat_n(input.size, input.count), input.blocked)?;
        levels().into_iter().try_for_each(|simd| input.compare(simd.name()))?;
    }
    Ok(())
}

impl Input {
    fn compare(&self, simd: &str) -> Result<()> {
        let flags = format!("--simd {simd} --threads 2");
        let rounds = (0..self.rounds).map(|_| self.round(&flags)).collect::<Result<Vec<_>>>()?;
        let ratio = median(rounds.iter().map(|[theirs, ours, _]| theirs / ours).collect());
        let [theirs, ours, mut peak] =
            [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()));
        let (how, most_megabytes) = match self.frontier {
            Frontier::Whole => (String::new(), 64.0),
            Frontier::FirstBoards(first) => (format!(" (scaled from {first} boards)"), 64.0),
            Frontier::Estimated => {
                peak = self.peak_on_a_sample(&flags)?;
                (" (both estimated)".to_owned(), 256.0)
            }
        };
        let (Self { name, target, .. }, met) =
            (self, verdict(ratio >= self.target && peak <= most_megabytes));
        println!(
            "| {name} | {simd} | {theirs:.1} s{how} | {ours:.2} s | {ratio:.1} | {target}, {met} | {peak:.0} |"
        );
        Ok(())
    }

    /// The frontier's seconds, our seconds, and our megabytes.
    fn round(&self, flags: &str) -> Result<[f64; 3]> {
        let frontier = |input: &str| {
            measure(NQUEENS, &format!("{flags} --engine frontier"), input, "frontier.out")
                .map(|usage| usage.seconds)
        };
        let (theirs, verified): (f64, Vec<String>) = match self.frontier {
            Frontier::Whole => (frontier("all.in")?, lines("frontier.out")?.collect()),
            Frontier::FirstBoards(first) => {
                boards::write("share.in", std::iter::repeat_n(self.size, first), self.blocked)?;
                (frontier("share.in")? * self.count as f64 / first as f64, lines("frontier.out")?.collect())
            }
            Frontier::Estimated => {
                return Ok([estimate(&format!("{flags} --engine frontier"))?, estimate(flags)?, 0.0]);
            }
        };
        let ours = measure(NQUEENS, flags, "all.in", "ours.out")?;
        let counts: Vec<String> = lines("ours.out")?.collect();
        ensure!(
            counts.len() == self.count && counts.starts_with(&verified),
            "{}: the counts differ",
            self.name
        );
        Ok([theirs, ours.seconds, ours.megabytes])
    }

    /// The more of the start of the count, and of one shard, whose tiles are of every shape.
    fn peak_on_a_sample(&self, flags: &str) -> Result<f64> {
        let flags = format!("{flags} -n {}", self.size);
        let limited = format!("{flags} --give-up-after {SECONDS_FOR_MEMORY}");
        let start = attempt(NQUEENS, &limited, std::process::Stdio::null(), NOTHING)?;
        ensure!(start.code == 124, "{}: it exited with {}", self.name, start.code);
        let shard = measure(NQUEENS, &format!("{flags} --shard 1/200"), NOTHING, NOTHING)?;
        Ok(start.megabytes.max(shard.megabytes))
    }
}

fn estimate(flags: &str) -> Result<f64> {
    measure(NQUEENS, &format!("{flags} --estimate --output csv"), "all.in", "ours.out")?;
    crate::estimate::read("ours.out")
}
