//! Counts as text: plain, numbered, JSON or CSV.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use serde_json::json;

use super::description::Answer;
use super::{Format, Printer};
use crate::question::Slot;
use crate::question::estimate::Estimate;
use crate::support::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// The count alone
    Plain,
    /// `Case k: x`
    Case,
    /// `#k x`
    #[value(skip)]
    Hash,
    /// One object a line
    Json,
    /// A header, and one row a board
    Csv,
}

impl Output {
    /// How the judge of `format` writes a count.
    pub fn of(format: Format) -> Self {
        match format.description().answer {
            Answer::Count | Answer::CountAsWord | Answer::Placements(_) => Self::Plain,
            Answer::NumberedCount => Self::Case,
            Answer::HashedCount => Self::Hash,
        }
    }

    /// What comes before the first line, where each line gives a `column`.
    pub fn header(self, column: &str) -> String {
        if self == Self::Csv { format!("file,case,size,{column}\n") } else { String::new() }
    }
}

/// A cell that no spreadsheet takes for a formula.
pub fn csv_text(text: &str) -> String {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    // In some countries a spreadsheet starts a new cell, and so perhaps a formula, after these.
    let quotes = if text.contains([';', '\t']) { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    writer.write_record([format!("{}{text}", if is_formula { "'" } else { "" })]).expect("it is in memory");
    let line = writer.into_inner().expect("it is in memory");
    String::from_utf8_lossy(&line[..line.len() - 1]).into_owned()
}

/// Writes the lines for one input.
pub struct Answers {
    output: Output,
    /// The input's name, quoted as the output needs it.
    file: String,
}

impl Answers {
    pub fn new(output: Output, file: &str) -> Self {
        let file = if output == Output::Csv { csv_text(file) } else { json!(file).to_string() };
        Self { output, file }
    }

    /// As an answer file of `format` has them, which names no input.
    pub fn for_judge(format: Format) -> Self {
        Self::new(Output::of(format), "")
    }

    /// Appends the line of board number `case`. `None` is a count that was given up on.
    pub fn count(&self, text: &mut Vec<u8>, case: u64, size: usize, count: Option<u128>) {
        let mut digits = itoa::Buffer::new();
        let value = match count {
            Some(count) if count <= u128::from(u32::MAX) => digits.format(count as u32),
            Some(count) => digits.format(count),
            None if self.output == Output::Json => "null",
            None => "timeout",
        };
        self.line(text, case, size, "count", value);
    }

    /// Appends the lines of the first boards, as far as they are plain or numbered and have short numbers.
    /// Returns how many those are. [`Self::count`] would take as long as counting a small board does.
    fn short_counts(&self, text: &mut Vec<u8>, first_case: u64, counts: &[Option<u128>]) -> usize {
        match self.output {
            Output::Plain => short_lines::<false>(text, first_case, counts),
            Output::Case => short_lines::<true>(text, first_case, counts),
            Output::Hash | Output::Json | Output::Csv => 0,
        }
    }

    /// Appends the line that says how long board number `case` would take.
    fn estimate(&self, text: &mut Vec<u8>, case: u64, size: usize, estimate: Estimate) {
        let Estimate { seconds, is_lower_bound } = estimate;
        let number = words::rounded(seconds);
        let value = match self.output {
            Output::Json if is_lower_bound => format!("{number},\"lower_bound\":true"),
            Output::Json | Output::Csv => number,
            Output::Plain | Output::Case | Output::Hash => {
                let bound = if is_lower_bound { "at least " } else { "" };
                let words = words::duration(seconds);
                let time = if words.ends_with(" s") { words } else { format!("{number} s ({words})") };
                format!("{bound}{time}")
            }
        };
        self.line(text, case, size, "seconds", &value);
    }

    #[inline]
    fn line(&self, text: &mut Vec<u8>, case: u64, size: usize, key: &str, value: &str) {
        let mut push = |parts: &[&str]| parts.iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
        let mut case_digits = itoa::Buffer::new();
        let mut size_digits = itoa::Buffer::new();
        match self.output {
            Output::Plain => push(&[value]),
            Output::Case => push(&["Case ", case_digits.format(case), ": ", value]),
            Output::Hash => push(&["#", case_digits.format(case), " ", value]),
            Output::Json => {
                push(&["{\"file\":", &self.file, ",\"case\":", case_digits.format(case)]);
                push(&[",\"size\":", size_digits.format(size), ",\"", key, "\":", value, "}"]);
            }
            Output::Csv => {
                push(&[&self.file, ",", case_digits.format(case), ",", size_digits.format(size), ",", value])
            }
        }
        text.push(b'\n');
    }
}

impl Printer<u128> for Answers {
    fn print(&mut self, text: &mut Vec<u8>, board: Slot, count: Option<&u128>) -> Result<()> {
        self.count(text, board.case(), board.size(), count.copied());
        Ok(())
    }

    fn print_all(&mut self, text: &mut Vec<u8>, first: Slot, counts: &[Option<u128>]) -> Result<()> {
        let short = self.short_counts(text, first.case(), counts);
        (short..counts.len())
            .try_for_each(|later| self.print(text, first.later(later), counts[later].as_ref()))
    }
}

impl Printer<Estimate> for Answers {
    fn print(&mut self, text: &mut Vec<u8>, board: Slot, estimate: Option<&Estimate>) -> Result<()> {
        self.estimate(text, board.case(), board.size(), *estimate.expect("an estimate has no time limit"));
        Ok(())
    }
}

/// The numbers below this have at most eight digits.
const SHORT: u128 = 100_000_000;

fn short_lines<const IS_NUMBERED: bool>(
    text: &mut Vec<u8>,
    first_case: u64,
    counts: &[Option<u128>],
) -> usize {
    let line_room = if IS_NUMBERED { "Case 12345678: 12345678\n".len() } else { "12345678\n".len() };
    let mut end = text.len();
    let mut lines = 0;
    text.resize(end + line_room * counts.len(), 0);
    let room = &mut text[..];
    for (case, &count) in (first_case..).zip(counts) {
        let Some(count @ ..SHORT) = count else { break };
        if IS_NUMBERED {
            let ..SHORT = u128::from(case) else { break };
            end = put(room, end, b"Case ");
            end = put_short(room, end, case as u32);
            end = put(room, end, b": ");
        }
        end = put_short(room, end, count as u32);
        (end, lines) = (put(room, end, b"\n"), lines + 1);
    }
    text.truncate(end);
    lines
}

/// Writes `bytes` at `start`, and returns where they end.
#[inline(always)]
fn put<const LENGTH: usize>(room: &mut [u8], start: usize, bytes: &[u8; LENGTH]) -> usize {
    room[start..start + LENGTH].copy_from_slice(bytes);
    start + LENGTH
}

/// The same for a short `number`. It needs room for eight digits.
#[inline(always)]
fn put_short(room: &mut [u8], start: usize, number: u32) -> usize {
    /// The four digits of each number below 10,000, the first in the lowest byte.
    static DIGITS: [u32; 10_000] = {
        let mut table = [0; 10_000];
        let mut number = 0;
        while number < 10_000 {
            table[number as usize] =
                (number / 1000) | (number / 100 % 10) << 8 | (number / 10 % 10) << 16 | (number % 10) << 24;
            number += 1;
        }
        table
    };
    let digits = match number as usize {
        low @ ..10_000 => u64::from(DIGITS[low]) << 32,
        number => u64::from(DIGITS[number / 10_000]) | u64::from(DIGITS[number % 10_000]) << 32,
    };
    let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    put(room, start, &((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * leading_zeros)).to_le_bytes())
        - leading_zeros
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_changed_only_if_it_would_be_a_formula() {
        let cases = [
            ("007 ", "007 "),
            ("=1+1.in", "'=1+1.in"),
            (" @x", "' @x"),
            ("a,\"b\"\n", "\"a,\"\"b\"\"\n\""),
            ("a;=b", "\"a;=b\""),
        ];
        cases.into_iter().for_each(|(name, cell)| assert_eq!(csv_text(name), cell));
    }

    #[test]
    fn a_lower_bound_is_marked_and_stays_a_number_for_programs() {
        let line = |output, seconds, is_lower_bound| {
            let mut text = Vec::new();
            Answers::new(output, "a").estimate(&mut text, 1, 64, Estimate { seconds, is_lower_bound });
            String::from_utf8(text).unwrap()
        };
        assert_eq!(line(Output::Plain, 600.0, false), "600 s (10 minutes)\n");
        assert_eq!(line(Output::Case, 600.0, true), "Case 1: at least 600 s (10 minutes)\n");
        assert_eq!(line(Output::Csv, 0.5, true), "a,1,64,0.5\n");
        assert!(line(Output::Json, 0.5, true).ends_with(",\"seconds\":0.5,\"lower_bound\":true}\n"));
        assert!(line(Output::Json, 0.5, false).ends_with(",\"seconds\":0.5}\n"));
    }

    #[test]
    fn short_numbers_are_written_as_usual() {
        let edges = (0..9).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        for number in (0..10_000).flat_map(|low| [low, 10_000 * low + 9_999 - low]).chain(edges) {
            let mut text = Vec::new();
            let lines =
                Answers::new(Output::Case, "").short_counts(&mut text, number, &[Some(number.into())]);
            let expected =
                if number < 100_000_000 { format!("Case {number}: {number}\n") } else { String::new() };
            assert_eq!((lines, text), (expected.lines().count(), expected.into_bytes()));
        }
    }

    #[test]
    fn a_count_keeps_all_its_digits() {
        let mut text = Vec::new();
        Answers::new(Output::Json, "a\"b").count(&mut text, 2, 64, Some(u128::MAX));
        let expected = format!("{{\"file\":\"a\\\"b\",\"case\":2,\"size\":64,\"count\":{}}}\n", u128::MAX);
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
