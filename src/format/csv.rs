//! Text as a cell of a CSV file.

use csv::{QuoteStyle, WriterBuilder};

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
}
