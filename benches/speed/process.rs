//! Times one whole process.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nqueens::Simd;
use wait4::Wait4;

pub const NOTHING: &str = "/dev/null";

#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The peak resident size. It is never below this program's own, which therefore holds no input or output.
    pub megabytes: f64,
    pub code: i32,
}

/// Runs `program` with `flags`, from the file `input` to the file `output`, whatever its exit code.
pub fn attempt(program: &str, flags: &str, input: impl Into<Stdio>, output: &str) -> Result<Usage> {
    let mut command = Command::new(program);
    command
        .args(shlex::split(flags).context("unbalanced quotes")?)
        .stdin(input)
        .stdout(File::create(output)?)
        .stderr(Stdio::piped());
    let start = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot run {program}"))?.wait4()?;
    Ok(Usage {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / f64::from(1 << 20),
        code: used.status.code().unwrap_or(-1),
    })
}

/// As [`attempt`], for a program that must succeed.
pub fn measure(program: &str, flags: &str, input: &str, output: &str) -> Result<Usage> {
    let usage = attempt(program, flags, File::open(input)?, output)?;
    ensure!(usage.code == 0, "{program} {flags} < {input} exited with {}", usage.code);
    Ok(usage)
}

pub fn lines(path: &str) -> Result<impl Iterator<Item = String> + use<>> {
    Ok(BufReader::new(File::open(path)?).lines().map_while(Result::ok))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The CPU's widest level, and AVX2 beside AVX-512, because users have both.
pub fn levels() -> Vec<Simd> {
    let widest = Simd::available().next();
    widest.into_iter().chain(Simd::Avx512.is_available().then_some(Simd::Avx2)).collect()
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
