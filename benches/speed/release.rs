//! Small boards and grading, against the release that `NQUEENS_RELEASE` names.

use std::fs;

use anyhow::{Result, ensure};

use crate::others::{in_turn, row, seconds};
use crate::process::{NOTHING, levels, lines, measure};
use crate::{NQUEENS, ROOT, boards};

pub fn run() -> Result<()> {
    let Ok(release) = &std::env::var("NQUEENS_RELEASE") else { return Ok(()) };
    let compare = |name: &str, flags: &str, rounds: usize, speed_up: f64| {
        let ours = || seconds(NQUEENS, flags, NOTHING, "ours.out");
        let ratio = in_turn(rounds, ours, || seconds(release, flags, NOTHING, "release.out"))?;
        row(name, "the release", ratio, 1.0 / speed_up);
        anyhow::Ok(lines("ours.out")?.collect::<Vec<_>>())
    };
    fs::copy(format!("{ROOT}/fixtures/sample.in"), "sample.in")?;
    ensure!(compare("the 4×4 sample", "sample.in", 1001, 1.6)? == ["1"], "the count of the sample is wrong");
    boards::write("board.in", [14], 0.05)?;
    for (place, simd) in levels().into_iter().map(nqueens::Simd::name).enumerate() {
        let flags = if place == 0 { "board.in".to_owned() } else { format!("board.in --simd {simd}") };
        let count = compare(&format!("1 board of 14, 5% blocked, {simd}"), &flags, 301, 1.4)?;
        ensure!(lines("release.out")?.eq(count), "the counts of the board of 14 differ");
    }

    let _ = (fs::remove_dir_all("exam"), fs::remove_dir_all("class"));
    measure(NQUEENS, "gen --suite --save exam", NOTHING, NOTHING)?;
    fs::create_dir("class")?;
    (0..10).try_for_each(|student| {
        fs::copy(format!("{ROOT}/benches/speed/baseline.cpp"), format!("class/{student}.cpp")).map(drop)
    })?;
    // Both exit with 0 only if every verdict is AC.
    compare("grading 10 right programs on a suite", "check exam --programs class", 3, 1.6)?;
    if std::process::Command::new("javac").arg("--version").output().is_ok() {
        fs::copy(format!("{ROOT}/benches/speed/Masks.java"), "Main.java")?;
        let report = compare("`stress` on a right Java program", "stress Main.java", 3, 1.5)?;
        ensure!(!report.concat().contains("squares"), "some squares were not tried");
    }
    Ok(())
}
