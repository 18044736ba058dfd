//! Draws `docs/ratios.svg` from the latest run of the ratios.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};

use crate::ROOT;

/// One line for each bar: the input, the vector level and the ratio, with tabs between.
pub const RESULTS: &str = "ratios.tsv";

const LEFT: f64 = 270.0;
const DECADE: f64 = 92.0;
const BAR: f64 = 15.0;
const COLOURS: [&str; 2] = ["#1f5fa8", "#e08a1e"];

pub fn run() -> Result<()> {
    let results = fs::read_to_string(RESULTS).context("run `make bench` first")?;
    let rows: Vec<Vec<&str>> = results.lines().map(|line| line.split('\t').collect()).collect();
    let (mut bars, mut y) = (String::new(), 44.0);
    for input in rows.chunk_by(|a, b| a[0] == b[0]) {
        let middle = y + BAR * input.len() as f64 / 2.0 + 4.0;
        writeln!(bars, r#"<text x="{}" y="{middle}" text-anchor="end">{}</text>"#, LEFT - 10.0, input[0][0])?;
        for (row, colour) in input.iter().zip(COLOURS) {
            let width = row[2].parse::<f64>()?.log10() * DECADE;
            writeln!(
                bars,
                r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="{}" fill="{colour}"/>"#,
                BAR - 1.0
            )?;
            writeln!(
                bars,
                r#"<text x="{:.1}" y="{}" font-size="11">{}× {}</text>"#,
                LEFT + width + 5.0,
                y + 11.0,
                row[2],
                row[1]
            )?;
            y += BAR;
        }
        y += 12.0;
    }
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"{}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"12\" y=\"22\" font-size=\"14\" font-weight=\"bold\">Times faster than a contestant's C++ program (log scale)</text>\n",
        y + 24.0
    );
    for power in 0..=4 {
        let x = LEFT + f64::from(power) * DECADE;
        writeln!(svg, r##"<path d="M{x} 36V{y}" stroke="#ddd"/>"##)?;
        writeln!(
            svg,
            r#"<text x="{x}" y="{}" text-anchor="middle">{}×</text>"#,
            y + 14.0,
            10_u32.pow(power)
        )?;
    }
    fs::write(format!("{ROOT}/docs/ratios.svg"), svg + &bars + "</svg>\n")?;
    println!("wrote docs/ratios.svg");
    Ok(())
}
