//! The targets that are a limit on our time over another's.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Result, ensure};
use nqueens::{Board, Reader, Square};

use crate::process::{NOTHING, attempt, levels, lines, measure, median, verdict};
use crate::ratios::BASELINE;
use crate::{NQUEENS, ROOT, boards, files, reading, release, sharding};

/// The published count, which would take the baseline minutes.
const OPEN_18: &str = "666090624";

pub fn run() -> Result<()> {
    println!("\n| Ours | Over | Ratio | At most |\n| --- | --- | --- | --- |");
    [
        start_up,
        release::run,
        files::run,
        reading::run,
        listing,
        open_18,
        unique,
        heatmaps,
        grading,
        shards,
        sat_solver,
    ]
    .iter()
    .try_for_each(|benchmark| benchmark())
}

pub fn row(ours: &str, over: &str, ratio: f64, limit: f64) {
    println!("| {ours} | {over} | {ratio:.3} | {limit:.2}, {} |", verdict(ratio <= limit));
}

/// The median of `rounds` ratios, each from one run of both.
pub fn in_turn(
    rounds: usize,
    ours: impl Fn() -> Result<f64>,
    theirs: impl Fn() -> Result<f64>,
) -> Result<f64> {
    Ok(median((0..rounds).map(|_| Ok(ours()? / theirs()?)).collect::<Result<_>>()?))
}

pub fn seconds(program: &str, flags: &str, input: &str, output: &str) -> Result<f64> {
    Ok(measure(program, flags, input, output)?.seconds)
}

fn start_up() -> Result<()> {
    let sample = &format!("{ROOT}/fixtures/sample.in");
    let ratio = in_turn(
        1001,
        || seconds(NQUEENS, "", sample, "ours.out"),
        || seconds(BASELINE, "", sample, "baseline.out"),
    )?;
    ensure!(lines("ours.out")?.eq(lines("baseline.out")?), "the counts of the sample differ");
    row("the 4×4 sample", "the baseline", ratio, 1.3);
    Ok(())
}

fn listing() -> Result<()> {
    boards::write("open.in", [14], 0.0)?;
    let ratio = in_turn(
        11,
        || seconds(NQUEENS, "list", "open.in", NOTHING),
        || seconds(BASELINE, "", "open.in", "baseline.out"),
    )?;
    measure(NQUEENS, "list", "open.in", "ours.out")?;
    let listed = lines("ours.out")?.filter(|line| line.starts_with('=')).count();
    ensure!(lines("baseline.out")?.eq([listed.to_string()]), "the list has {listed} placements");
    row("listing open 14", "the baseline counting it", ratio, 1.5);
    Ok(())
}

fn open_18() -> Result<()> {
    boards::write("open.in", [16], 0.0)?;
    for simd in levels().into_iter().map(nqueens::Simd::name) {
        let ours = || seconds(NQUEENS, &format!("-n 18 --simd {simd}"), NOTHING, "ours.out");
        let ratio = in_turn(3, ours, || seconds(BASELINE, "", "open.in", NOTHING))?;
        ensure!(lines("ours.out")?.eq([OPEN_18]), "the count of open 18 is wrong");
        row(&format!("open 18, {simd}"), "the baseline on open 16", ratio, 0.4);
    }
    Ok(())
}

/// The published numbers of classes (OEIS A002562).
fn unique() -> Result<()> {
    for (size, rounds, published) in [(16, 31, "1846955"), (18, 7, "83263591")] {
        let ours = || seconds(NQUEENS, &format!("--unique -n {size}"), NOTHING, "ours.out");
        let ratio = in_turn(rounds, ours, || seconds(NQUEENS, &format!("-n {size}"), NOTHING, NOTHING))?;
        ensure!(lines("ours.out")?.eq([published]), "the number of classes of open {size} is wrong");
        row(&format!("`--unique` on open {size}"), "its count", ratio, 1.3);
    }
    Ok(())
}

fn heatmaps() -> Result<()> {
    for (size, blocked) in [(14, 0), (16, 0), (16, 5), (17, 10), (18, 0), (19, 25), (20, 40), (28, 68)] {
        boards::write("board.in", [size], f64::from(blocked) / 100.0)?;
        let ours = || seconds(NQUEENS, "heatmap", "board.in", "ours.out");
        let ratio = in_turn(3, ours, || seconds(NQUEENS, "", "board.in", "count.out"))?;
        let count: u128 = fs::read_to_string("count.out")?.trim().parse()?;
        let adds_up = |row: String| {
            row.split_whitespace().map(str::parse::<u128>).sum::<Result<u128, _>>() == Ok(count)
        };
        ensure!(
            lines("ours.out")?.filter(|row| adds_up(row.clone())).count() == size,
            "a heat map of {size} does not add up"
        );
        row(&format!("`heatmap` of {size}, {blocked}% blocked"), "its count", ratio, 2.0 * size as f64);
    }
    Ok(())
}

fn grading() -> Result<()> {
    let _ = fs::remove_dir_all("tests");
    measure(NQUEENS, "gen --size 4..8 --save tests --files 1000", NOTHING, NOTHING)?;
    let in_a_loop = format!("-c 'for f in tests/*.in; do {BASELINE} < $f; done'");
    let checked = || seconds(NQUEENS, &format!("check tests -- {BASELINE}"), NOTHING, "ours.out");
    let ratio = in_turn(5, checked, || seconds("sh", &in_a_loop, NOTHING, NOTHING))?;
    ensure!(lines("ours.out")?.any(|line| line.starts_with("1000 passed")), "not every file passed");
    row("grading 1,000 files", "a shell loop that only runs the program", ratio, 1.5);
    Ok(())
}

fn shards() -> Result<()> {
    const SHARDS: usize = 16;
    boards::write("open.in", [18], 0.0)?;
    let (mut totals, mut each) = (Vec::new(), vec![Vec::new(); SHARDS]);
    for _ in 0..5 {
        let whole = measure(NQUEENS, "", "open.in", NOTHING)?.cpu_seconds;
        let usages = sharding::run_all("open.in", SHARDS)?;
        ensure!(lines("merged.out")?.eq([OPEN_18]), "the shards of open 18 do not add up");
        each.iter_mut().zip(&usages).for_each(|(times, usage)| times.push(usage.seconds));
        totals.push(usages.iter().map(|usage| usage.cpu_seconds).sum::<f64>() / whole);
    }
    let each: Vec<f64> = each.into_iter().map(median).collect();
    let (mean, slowest) = (each.iter().sum::<f64>() / SHARDS as f64, each.into_iter().fold(0.0, f64::max));
    row("the slowest of 16 shards of open 18", "their mean", slowest / mean, 1.25);
    row("the CPU time of all 16", "the unsharded count's", median(totals), 1.25);
    Ok(())
}

/// On generated boards, and on the `.param` files in the folder that `CSPLIB` names, if it is set.
fn sat_solver() -> Result<()> {
    if attempt("cadical", "--version", Stdio::null(), NOTHING).is_err() {
        println!("| sparse boards | CaDiCaL | not measured: `cadical` is not installed | |");
        return Ok(());
    }
    boards::write("sparse.in", [48; 10], 0.85)?;
    against_cadical("10 boards of 48, 85% blocked", &["sparse.in".into()])?;
    let Some(folder) = std::env::var_os("CSPLIB") else { return Ok(()) };
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension() == Some("param".as_ref()));
    against_cadical(&format!("{} CSPLib 080 boards", files.len()), &files)
}

fn against_cadical(name: &str, files: &[PathBuf]) -> Result<()> {
    let (mut theirs, mut satisfiable) = (0.0, Vec::new());
    for file in files {
        for board in Reader::new(File::open(file)?) {
            write_clauses(&board?, "board.cnf")?;
            let usage = attempt("cadical", "-q board.cnf", Stdio::null(), NOTHING)?;
            ensure!(matches!(usage.code, 10 | 20), "cadical exited with {}", usage.code);
            theirs += usage.seconds;
            satisfiable.push(usage.code == 10);
        }
    }
    let names = shlex::try_join(files.iter().filter_map(|file| file.to_str()))?;
    for simd in levels().into_iter().map(nqueens::Simd::name) {
        let ratio = in_turn(
            3,
            || seconds(NQUEENS, &format!("--simd {simd} {names}"), NOTHING, "ours.out"),
            || Ok(theirs),
        )?;
        ensure!(lines("ours.out")?.map(|count| count != "0").eq(satisfiable.clone()), "CaDiCaL disagrees");
        row(
            &format!("counting {name}, {simd}"),
            &format!("CaDiCaL deciding them ({theirs:.1} s)"),
            ratio,
            1.0 / 3.0,
        );
    }
    Ok(())
}

/// One variable for each free square, a queen in each row and column, and no two on any line.
fn write_clauses(board: &Board, path: &str) -> Result<()> {
    let free: Vec<(usize, usize)> = board
        .squares()
        .filter(|square| square.2 == Square::Free)
        .map(|(row, column, _)| (row, column))
        .collect();
    let mut clauses: Vec<Vec<i32>> = vec![Vec::new(); 2 * board.size()];
    for (&(row, column), variable) in free.iter().zip(1..) {
        clauses[row].push(variable);
        clauses[board.size() + column].push(variable);
        let attacks = |&(other_row, other_column): &(usize, usize)| {
            row == other_row
                || column == other_column
                || row.abs_diff(other_row) == column.abs_diff(other_column)
        };
        clauses.extend(
            free.iter()
                .zip(1..variable)
                .filter(|(other, _)| attacks(other))
                .map(|(_, other)| vec![-variable, -other]),
        );
    }
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "p cnf {} {}", free.len(), clauses.len())?;
    for clause in clauses {
        writeln!(file, "{}0", clause.iter().map(|literal| format!("{literal} ")).collect::<String>())?;
    }
    Ok(file.flush()?)
}
