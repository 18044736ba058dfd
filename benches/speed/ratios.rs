//! The baseline's time over ours, and our peak memory.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nqueens::Simd;

use crate::process::{attempt, levels, lines, measure, median, verdict};
use crate::{NQUEENS, ROOT, boards, chart};

pub const BASELINE: &str = "./baseline";
const ROUNDS: usize = 3;
/// In each round our time is the median of as many runs as fit in this many seconds.
const REPEAT_FOR: f64 = 0.7;
const MOST_MEGABYTES: f64 = 64.0;

struct Input {
    name: &'static str,
    /// Runs of boards, as their size and their number.
    sizes: Vec<(usize, usize)>,
    blocked: f64,
    /// The baseline counts only this many of the first boards, and its time is scaled.
    share: Option<usize>,
    /// Our flags, and the ratio to reach with AVX2 and with AVX-512.
    runs: &'static [(&'static str, f64, f64)],
}

fn inputs() -> Vec<Input> {
    let input =
        |name: &'static str, size: usize, count: usize, blocked: f64, runs: &'static [(&str, f64, f64)]| {
            Input { name, sizes: vec![(size, count)], blocked, share: None, runs }
        };
    // The share is shuffled apart from the rest, so that it holds every size equally often.
    let shuffled = [boards::shuffled_sizes(1100), boards::shuffled_sizes(8900)].concat();
    let each_engine = &[
        ("--engine frontier --threads 1", 12.0, 45.0),
        ("--engine lowbit --threads 1", 1.0, 1.0),
        ("", 100.0, 100.0),
    ];
    vec![
        input("100 boards of 14, 10% blocked", 14, 100, 0.1, each_engine),
        Input {
            share: Some(100),
            ..input("10,000 boards of 14, 10% blocked", 14, 10_000, 0.1, &[("", 18_000.0, 18_000.0)])
        },
        input("1,000,000 boards of 8, 10% blocked", 8, 1_000_000, 0.1, &[("", 200.0, 200.0)]),
        Input {
            sizes: shuffled.into_iter().map(|size| (size, 1)).collect(),
            share: Some(1100),
            ..input("10,000 boards of 4 to 14, 10% blocked", 0, 0, 0.1, &[("", 1000.0, 1000.0)])
        },
        input("1 board of 14, 5% blocked", 14, 1, 0.05, &[("", 14.0, 14.0)]),
        input("1 board of 16, 5% blocked", 16, 1, 0.05, &[("", 45.0, 70.0)]),
        input("open 16", 16, 1, 0.0, &[("", 90.0, 90.0)]),
        input("5 boards of 26, 68% blocked", 26, 5, 0.68, &[("", 80.0, 80.0)]),
    ]
}

pub fn run() -> Result<()> {
    let built = Command::new("g++")
        .args(["-O2", "-o", BASELINE, &format!("{ROOT}/benches/speed/baseline.cpp")])
        .status();
    ensure!(built.context("the baseline needs g++")?.success(), "the baseline did not compile");
    println!(
        "| Input | Flags | Level | Baseline | Ours | Ratio | Target | Peak MB | Peak MB, ten times the boards |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    let charted = inputs().iter().map(Input::compare).collect::<Result<Vec<String>>>()?;
    Ok(fs::write(chart::RESULTS, charted.concat())?)
}

impl Input {
    /// Prints the rows of this input, and returns those for the chart.
    fn compare(&self) -> Result<String> {
        let sizes = || self.sizes.iter().flat_map(|&(size, count)| std::iter::repeat_n(size, count));
        let (count, share) = (sizes().count(), self.share.unwrap_or(sizes().count()));
        boards::write("all.in", sizes(), self.blocked)?;
        boards::write("share.in", sizes().take(share), self.blocked)?;
        // Lowbit has no vector code.
        let at_each_level = |&(flags, avx2, avx512): &(&'static str, f64, f64)| {
            let levels = levels().into_iter().take(if flags.contains("lowbit") { 1 } else { 2 });
            levels.map(move |simd| (flags, simd, if simd == Simd::Avx512 { avx512 } else { avx2 }))
        };
        let rows: Vec<(&str, Simd, f64)> = self.runs.iter().flat_map(at_each_level).collect();

        let (mut theirs, mut ours, mut peaks) =
            (Vec::new(), vec![Vec::new(); rows.len()], vec![0.0_f64; rows.len()]);
        for _ in 0..ROUNDS {
            theirs.push(
                measure(BASELINE, "", "share.in", "baseline.out")?.seconds * count as f64 / share as f64,
            );
            for (index, (flags, simd, _)) in rows.iter().enumerate() {
                let mut times = Vec::new();
                while times.iter().sum::<f64>() < REPEAT_FOR {
                    let usage =
                        measure(NQUEENS, &format!("{flags} --simd {}", simd.name()), "all.in", "ours.out")?;
                    times.push(usage.seconds);
                    peaks[index] = peaks[index].max(usage.megabytes);
                }
                let agree = lines("ours.out")?.count() == count
                    && lines("ours.out")?.take(share).eq(lines("baseline.out")?);
                ensure!(agree, "{}: the counts differ with `{flags}` at {}", self.name, simd.name());
                ours[index].push(median(times));
            }
        }

        let (tenfold, mut charted) = (tenfold_peak()?, String::new());
        for (((flags, simd, target), ours), peak) in rows.into_iter().zip(ours).zip(peaks) {
            let ratio = median(theirs.iter().zip(&ours).map(|(theirs, ours)| theirs / ours).collect());
            let scaled = self.share.map(|share| format!(" (scaled from {share} boards)")).unwrap_or_default();
            let (theirs, ours, simd) = (median(theirs.clone()), 1e3 * median(ours), simd.name());
            let met = verdict(ratio >= target && peak.max(tenfold) <= MOST_MEGABYTES);
            let tenfold = if flags.is_empty() { format!("{tenfold:.0}") } else { String::new() };
            let digits = if ratio < 10.0 { 2 } else { 0 };
            println!(
                "| {} | {flags} | {simd} | {theirs:.1} s{scaled} | {ours:.1} ms | {ratio:.digits$} | {target}, {met} | {peak:.0} | {tenfold} |",
                self.name
            );
            if flags.is_empty() {
                charted += &format!("{}\t{simd}\t{ratio:.0}\n", self.name);
            }
        }
        Ok(charted)
    }
}

/// Our peak on the input ten times over, from a pipe.
fn tenfold_peak() -> Result<f64> {
    let mut cat = Command::new("cat").args(["all.in"; 10]).stdout(Stdio::piped()).spawn()?;
    let usage = attempt(NQUEENS, "", cat.stdout.take().context("no pipe")?, "tenfold.out")?;
    cat.wait()?;
    let repeated = (0..10).map(|_| lines("ours.out")).collect::<Result<Vec<_>>>()?;
    ensure!(
        lines("tenfold.out")?.eq(repeated.into_iter().flatten()),
        "the counts differ on ten times the boards"
    );
    Ok(usage.megabytes)
}
