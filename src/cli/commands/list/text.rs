//! Placements as text.

use super::ListOutput;
use crate::board::{Board, Square};
use crate::format::output::csv_text;

/// Writes the placements of one board.
pub struct Sheet {
    style: ListOutput,
    /// The drawing with no queens on it, or the start of each line.
    blank: Vec<u8>,
}

impl Sheet {
    pub fn new(style: ListOutput, board: &Board, file: &str, case: u64) -> Self {
        let size = board.size();
        let blank = match style {
            ListOutput::Stars => {
                let square = |(_, column, square): (usize, usize, Square)| {
                    format!("{} {}", square.symbol(), if column + 1 == size { "\n" } else { "" })
                };
                board.squares().map(square).collect::<String>() + &"=".repeat(2 * size - 1) + "\n"
            }
            ListOutput::Dots => (".".repeat(size) + "\n").repeat(size) + "\n",
            ListOutput::Json => {
                format!("{{\"file\":{},\"case\":{case},\"size\":{size},", serde_json::Value::from(file))
            }
            ListOutput::Csv => format!("{},{case},{size},", csv_text(file)),
            ListOutput::Columns | ListOutput::Svg => String::new(),
        };
        Self { style, blank: blank.into_bytes() }
    }

    pub fn placement(&self, text: &mut Vec<u8>, columns: &[u8]) {
        let start = text.len();
        text.extend_from_slice(&self.blank);
        let mut numbers = |before: &[u8], between: u8, after: &[u8]| {
            text.extend_from_slice(before);
            for column in columns {
                text.extend_from_slice(itoa::Buffer::new().format(column + 1).as_bytes());
                text.push(between);
            }
            text.pop();
            text.extend_from_slice(after);
        };
        let square_width = match self.style {
            ListOutput::Json => return numbers(b"\"columns\":[", b',', b"]}\n"),
            ListOutput::Columns | ListOutput::Csv | ListOutput::Svg => return numbers(b"", b' ', b"\n"),
            ListOutput::Stars => 2,
            ListOutput::Dots => 1,
        };
        for (row, &column) in text[start..].chunks_exact_mut(square_width * columns.len() + 1).zip(columns) {
            row[square_width * usize::from(column)] = b'Q';
        }
    }

    /// `None` is a total that was given up on.
    pub fn total(&self, text: &mut Vec<u8>, total: Option<u128>) {
        let or_else = |word: &str| total.map_or(word.to_owned(), |total| total.to_string());
        if self.style == ListOutput::Json {
            text.extend_from_slice(&self.blank);
            text.extend_from_slice(format!("\"total\":{}}}\n", or_else("null")).as_bytes());
        } else {
            text.extend_from_slice(format!("{}\n", or_else("timeout")).as_bytes());
        }
    }
}
