//! Text as a cell of a CSV file.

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
}
