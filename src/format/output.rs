//! Counts as text: plain, `Case k:`, JSON or CSV.

use super::Format;
use super::answer::Answer;
use crate::batch::Estimate;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The count alone
    Plain,
    /// `Case k: x`, with k from 1
    Case,
    /// One object a line
    Json,
    /// A header, and one row a board
    Csv,
}

impl Output {
    /// What the judge of `format` expects.
    pub fn of(format: Format) -> Self {
        match format.description().answer {
            Answer::Count => Self::Plain,
            Answer::NumberedCount => Self::Case,
        }
    }

    /// What comes before the first line, where each line gives a `column`.
    pub fn header(self, column: &str) -> String {
        if self == Self::Csv { format!("file,case,size,{column}\n") } else { String::new() }
    }
}

/// Writes the lines for one input.
pub struct Answers {
    output: Output,
    /// The input's name, quoted as the output needs it.
    file: String,
}

impl Answers {
    pub fn new(output: Output, file: &str) -> Self {
        Self {
            output,
            file: if output == Output::Csv {
                csv_text(file)
            } else {
                serde_json::Value::from(file).to_string()
            },
        }
    }

    /// As an answer file of `format` has them, which names no input.
    pub fn for_judge(format: Format) -> Self {
        Self::new(Output::of(format), "")
    }

    /// Appends the line of board number `case`. `None` is a count that was given up on.
    #[inline]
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

    /// Appends the line that says how long board number `case` would take.
    pub fn estimate(&self, text: &mut Vec<u8>, case: u64, size: usize, estimate: Estimate) {
        let Estimate { seconds, is_lower_bound } = estimate;
        let number = words::rounded(seconds);
        let value = match self.output {
            Output::Json if is_lower_bound => format!("{number},\"lower_bound\":true"),
            Output::Json | Output::Csv => number,
            Output::Plain | Output::Case => {
                let (bound, words) =
                    (if is_lower_bound { "at least " } else { "" }, words::duration(seconds));
                if words.ends_with(" s") {
                    format!("{bound}{words}")
                } else {
                    format!("{bound}{number} s ({words})")
                }
            }
        };
        self.line(text, case, size, "seconds", &value);
    }

    #[inline]
    fn line(&self, text: &mut Vec<u8>, case: u64, size: usize, key: &str, value: &str) {
        let mut push = |parts: &[&str]| parts.iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
        let (mut case_digits, mut size_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        match self.output {
            Output::Plain => push(&[value]),
            Output::Case => push(&["Case ", case_digits.format(case), ": ", value]),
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

/// A CSV cell that a spreadsheet shows as text: never as a formula, a number, a date or a truth value.
pub fn csv_text(text: &str) -> String {
    let formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    let numeric = text.contains(|next: char| next.is_ascii_digit())
        && text.split(|next: char| next.is_ascii_digit() || ".,:/-+%$() ".contains(next)).all(is_in_numbers);
    let truth = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    let cell = if formula || numeric || truth { format!("'{text}") } else { text.to_owned() };
    if cell.contains([',', ';', '"', '\t', '\n', '\r']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// Whether a spreadsheet takes `word` as part of a number, a date or a time.
fn is_in_numbers(word: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let word = word.to_lowercase();
    ["", "e", "t", "a", "p", "am", "pm"].contains(&word.as_str())
        || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_stays_text_in_a_spreadsheet() {
        let cases = [
            ("1.in", "1.in"),
            ("=1+1.in", "'=1+1.in"),
            (" @x", "' @x"),
            ("007", "'007"),
            ("1e5", "'1e5"),
            ("3-4", "'3-4"),
            ("Jan 1", "'Jan 1"),
            ("12:30 PM", "'12:30 PM"),
            ("jan1.in", "jan1.in"),
            ("TRUE", "'TRUE"),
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
    fn a_count_keeps_all_its_digits() {
        let mut text = Vec::new();
        Answers::new(Output::Json, "a\"b").count(&mut text, 2, 64, Some(u128::MAX));
        let expected = format!("{{\"file\":\"a\\\"b\",\"case\":2,\"size\":64,\"count\":{}}}\n", u128::MAX);
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
