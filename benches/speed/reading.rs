//! A million small boards in other forms, against the same boards in a clean LF file.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};

use crate::others::{in_turn, row, seconds};
use crate::process::{NOTHING, lines, measure};
use crate::{NQUEENS, boards};

const ROUNDS: usize = 21;

/// Turns one line of the LF file into the bytes of another form.
type Rewrite = fn(&str) -> Vec<u8>;

pub fn run() -> Result<()> {
    boards::write("lf.in", std::iter::repeat_n(8, 1_000_000), 0.1)?;
    let rewritten: [(&str, &[u8], Rewrite, f64); 5] = [
        ("CRLF", b"", |line| format!("{line}\r\n").into(), 1.3),
        (
            "a blank line between boards",
            b"",
            |line| format!("{}{line}\n", if line == "8" { "\n" } else { "" }).into(),
            1.3,
        ),
        ("spaced squares", b"", |line| separated(line, " "), 3.0),
        ("comma-separated squares", b"", |line| separated(line, ","), 3.0),
        (
            "UTF-16 with CRLF",
            b"\xFF\xFE",
            |line| format!("{line}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            8.0,
        ),
    ];
    for (name, opening, rewrite, limit) in rewritten {
        let mut file = BufWriter::new(File::create("form.in")?);
        file.write_all(opening)?;
        lines("lf.in")?.try_for_each(|line| file.write_all(&rewrite(&line)))?;
        file.flush()?;
        compare(name, "", limit)?;
    }
    for (format, limit) in [("uva", 1.3), ("cses", 1.3), ("holes", 3.0)] {
        measure(NQUEENS, &format!("convert --to {format} lf.in"), NOTHING, "form.in")?;
        compare(&format!("`{format}`"), &format!("--format {format}"), limit)?;
    }
    Ok(())
}

fn separated(line: &str, separator: &str) -> Vec<u8> {
    (line.chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n").into()
}

fn compare(name: &str, flags: &str, limit: f64) -> Result<()> {
    // Or the system would write it to disk in the middle of a run.
    File::open("form.in")?.sync_all()?;
    let ratio = in_turn(
        ROUNDS,
        || seconds(NQUEENS, flags, "form.in", "ours.out"),
        || seconds(NQUEENS, "", "lf.in", "lf.out"),
    )?;
    let counts = lines("ours.out")?.map(|line| line.rsplit(' ').next().unwrap_or_default().to_owned());
    ensure!(counts.eq(lines("lf.out")?), "the counts differ with {name}");
    row(&format!("1,000,000 boards of 8, {name}"), "the same with LF", ratio, limit);
    Ok(())
}
