//! The benchmarks. They run whole processes, check every answer, and print ratios within one run.
//!
//! The argument is `large`, `rates`, `shards`, `planner`, `batches`, `generated`, `estimate`, `chart`, or nothing for the ratios to the baseline.

#[cfg(unix)]
mod boards;
mod chart;
#[cfg(unix)]
mod estimate;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod large;
#[cfg(unix)]
mod others;
#[cfg(unix)]
mod planner;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod rates;
#[cfg(unix)]
mod ratios;
#[cfg(unix)]
mod reading;
#[cfg(unix)]
mod release;
#[cfg(unix)]
mod shapes;
#[cfg(unix)]
mod sharding;

use std::path::Path;

use anyhow::{Result, bail};

#[cfg(unix)]
const NQUEENS: &str = env!("CARGO_BIN_EXE_nqueens");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<()> {
    // `cargo test --all-targets` starts this too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let work = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    std::fs::create_dir_all(&work)?;
    std::env::set_current_dir(work)?;
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        cpus.lines().find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix(": ")).unwrap_or("?")
    };
    let cores = std::thread::available_parallelism()?;
    println!(
        "CPU: {} (family {}, model {}), {cores} cores\n",
        field("model name"),
        field("cpu family"),
        field("model")
    );

    match std::env::args().skip(1).find(|argument| argument != "--bench").as_deref() {
        #[cfg(unix)]
        None => ratios::run().and_then(|()| others::run()),
        #[cfg(unix)]
        Some("large") => large::run(),
        #[cfg(unix)]
        Some("rates") => rates::run(),
        #[cfg(unix)]
        Some("shards") => sharding::run(),
        #[cfg(unix)]
        Some("planner") => planner::run(),
        #[cfg(unix)]
        Some("batches") => planner::batches(),
        #[cfg(unix)]
        Some("generated") => planner::generated(),
        #[cfg(unix)]
        Some("estimate") => estimate::run(),
        Some("chart") => chart::run(),
        other => bail!("no benchmark {other:?} on this system"),
    }
}
