//! Reads the placements that an answer shows, whether they are legal or not.

use bstr::ByteSlice;

use crate::board::symmetry::Position;
use crate::format::listing::{Listing, NO_PLACEMENT, Selection, Style};
use crate::support::text::{Text, text};
use crate::support::words;

/// A row and a column from 0, which may be outside the board.
pub type Queen = (i32, i32);

#[derive(Default)]
pub struct Shown {
    /// The line on which each placement starts, and its queens in reading order.
    pub placements: Vec<(u64, Vec<Queen>)>,
    pub total: Option<u128>,
    /// It says that there is no placement.
    pub says_none: bool,
}

impl Shown {
    /// Reads `text`, the answer for a board of this `size`. An error says which line is not what it should be.
    pub fn read(listing: &Listing, size: usize, text: &[u8], first_line: u64) -> Result<Self, Text> {
        let lines =
            (first_line..).zip(text.lines().map(<[u8]>::trim_ascii)).filter(|(_, line)| !line.is_empty());
        let mut lines: Vec<(u64, &[u8])> = lines.collect();
        let mut shown = Self::default();
        // A wrong heading is left to the comparison of the text.
        let heading = listing.heading_lines();
        lines.drain(..lines.iter().take(heading).take_while(|(_, line)| numbers(line).is_none()).count());
        match (listing.selection, &lines[..]) {
            (Selection::AnyOne, [(_, line)]) if *line == NO_PLACEMENT.as_bytes() => {
                return Ok(Self { says_none: true, ..shown });
            }
            (Selection::FirstAndTotal(_), [.., (_, last)]) => {
                shown.total = last.to_str().ok().and_then(|total| total.parse().ok());
                lines.truncate(lines.len() - usize::from(shown.total.is_some()));
            }
            _ => {}
        }
        for lines in lines.chunks(if listing.style == Style::Grid { size } else { 1 }) {
            let mut queens = match listing.style {
                Style::Grid => grid(lines, size)?,
                Style::ColumnOfEachRow => (0..).zip(sequence(listing, lines[0], size)?).collect(),
                Style::RowOfEachColumn => sequence(listing, lines[0], size)?.into_iter().zip(0..).collect(),
            };
            queens.sort_unstable();
            shown.placements.push((lines[0].0, queens));
        }
        Ok(shown)
    }

    /// Its placements, unless one has a queen outside a board of this `size`.
    pub fn on_board(&self, size: usize) -> Option<Vec<Vec<Position>>> {
        let inside = |line: i32| usize::try_from(line).ok().filter(|&line| line < size);
        let square = |&(row, column): &Queen| inside(row).zip(inside(column));
        self.placements.iter().map(|(_, queens)| queens.iter().map(square).collect()).collect()
    }
}

fn grid(lines: &[(u64, &[u8])], size: usize) -> Result<Vec<Queen>, Text> {
    let is_row = |line: &[u8]| line.len() == size && line.iter().all(|square| b".Q".contains(square));
    if let Some(&(number, line)) = lines.iter().find(|(_, line)| !is_row(line)) {
        let line = quoted(line);
        return Err(text!([line]
            "line {number} should be a row of {size} `.` and `Q`, but is {line}",
            "第 {number} 行应该是 {size} 个 `.` 或 `Q`，却是 {line}"
        ));
    }
    if lines.len() < size {
        let line = lines[0].0;
        let rows = lines.len();
        return Err(text!(
            "the placement at line {line} has only {rows} of {size} rows",
            "从第 {line} 行开始的方案只有 {rows} 行，应该有 {size} 行"
        ));
    }
    let in_row = |row: usize| lines[row].1.find_iter("Q").map(move |column| (row as i32, column as i32));
    Ok((0..size).flat_map(in_row).collect())
}

/// The numbers of one placement, from 0.
fn sequence(listing: &Listing, (number, line): (u64, &[u8]), size: usize) -> Result<Vec<i32>, Text> {
    let label = usize::from(listing.is_numbered);
    if let Some(numbers) = numbers(line).filter(|numbers| numbers.len() == label + size) {
        return Ok(numbers[label..].iter().map(|number| number.saturating_sub(1)).collect());
    }
    let label = if listing.is_numbered { text!("its number and ", "序号加上") } else { Text::default() };
    let numbers = text!("number", "个数").times(size as u64);
    let line = quoted(line);
    Err(text!([label, numbers, line]
        "line {number} should be a placement, as {label}{numbers} with spaces between, but is {line}",
        "第 {number} 行应该是一个方案，即{label}用空格隔开的 {numbers}，却是 {line}"
    ))
}

/// `None` if the line has anything else, or a number that is not in its usual form.
fn numbers(line: &[u8]) -> Option<Vec<i32>> {
    let number = |word: &str| word.parse().ok().filter(|number: &i32| number.to_string() == word);
    line.to_str().ok()?.split_ascii_whitespace().map(number).collect()
}

/// A line as a message shows it.
pub fn quoted(line: &[u8]) -> Text {
    match words::printable(&words::excerpt(line)) {
        line if line.is_empty() => text!("an empty line", "空行"),
        line => Text::verbatim(format!("`{line}`")),
    }
}
