//! A heat map as a table, as JSON or as CSV. `None` is one that was given up on.

use clap::builder::styling::Ansi256Color;

use crate::cases::all_squares;
use crate::cli::commands::heatmap::scale::Scale;
use crate::cli::print::out;
use crate::format::output::csv_text;
use crate::question::heatmap::Heatmap;

pub const CSV_HEADER: &str = "file,case,size,row,column,count\n";

/// Blues among a terminal's 256 colours, from pale to dark, and the black and the white that go on them.
const BLUES: [u8; 7] = [195, 153, 117, 75, 33, 26, 19];
const FIRST_DARK: usize = 4;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

pub fn table(heatmap: Option<&Heatmap>) -> String {
    let Some(heatmap) = heatmap else { return "timeout\n".to_owned() };
    let scale = Scale::of(heatmap);
    let is_shaded = out::has_colours();
    let width = heatmap.rows().flatten().max().map_or(1, |most| most.to_string().len());
    let cell = |&number: &u128| match scale.shade(number) {
        _ if !is_shaded => format!("{number:width$}"),
        None => format!(" {number:width$} "),
        Some(shade) => {
            let blue = (shade * (BLUES.len() - 1) as f64).round() as usize;
            let ink = Ansi256Color(if blue < FIRST_DARK { BLACK } else { WHITE });
            let style = ink.on(Ansi256Color(BLUES[blue]));
            let style = if scale.is_forced(number) { style.bold().underline() } else { style };
            format!("{style} {number:width$} {style:#}")
        }
    };
    let gap = if is_shaded { "" } else { " " };
    heatmap.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap) + "\n").collect()
}

pub fn json(file: &str, case: u64, size: usize, heatmap: Option<&Heatmap>) -> String {
    let count = heatmap.map_or("null".to_owned(), |heatmap| heatmap.count().to_string());
    let rows: Option<Vec<&[u128]>> = heatmap.map(|heatmap| heatmap.rows().collect());
    let squares = serde_json::to_string(&rows).expect("they are numbers");
    let file = serde_json::Value::from(file);
    format!("{{\"file\":{file},\"case\":{case},\"size\":{size},\"count\":{count},\"squares\":{squares}}}\n")
}

pub fn csv(file: &str, case: u64, size: usize, heatmap: Option<&Heatmap>) -> String {
    let file = csv_text(file);
    let line = |(row, column): (usize, usize)| {
        let count = heatmap.and_then(|heatmap| heatmap.get(row, column));
        let count = count.map_or("timeout".to_owned(), |count| count.to_string());
        format!("{file},{case},{size},{},{},{count}\n", row + 1, column + 1)
    };
    all_squares(size).map(line).collect()
}
