//! Recognises the files of other problems and tools, so that an error can say what a file is.

pub(crate) const ASSIGNMENTS: &str = "assignments such as `n = 8`, as in MiniZinc data";

/// What a file with this `line` at its start looks like, if it is a known kind that holds no boards for us.
pub(super) fn kind_of(line: &str) -> Option<&'static str> {
    let line = line.trim();
    let is_name = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|next| next.is_alphanumeric() || "_: ".contains(next))
    };
    let is_value =
        |text: &str| text.trim_start().starts_with(|next: char| next.is_ascii_digit() || next == '[');
    if let Some(inside) = line.strip_prefix(['{', '[']).map(str::trim_start) {
        (inside.is_empty() || is_value(inside) || inside.starts_with(['"', '\'', '{']))
            .then_some("JSON, or a list in a program")
    } else if line.starts_with('<') && line.ends_with('>') {
        Some("XML or HTML")
    } else if line.starts_with("p cnf ") {
        Some("a formula for a SAT solver")
    } else if line.ends_with(").")
        && line.split_once('(').is_some_and(|(name, rest)| is_name(name) && is_value(rest))
    {
        Some("facts for an ASP solver or Prolog")
    } else if line.split_once('=').is_some_and(|(name, value)| is_name(name) && is_value(value)) {
        Some(ASSIGNMENTS)
    } else {
        None
    }
}

/// The same for a file that has a lone number, and then a line with this many `numbers`.
pub(super) fn kind_of_numbers(numbers: usize) -> &'static str {
    match numbers {
        2 => "a number and then pairs of numbers, such as the positions of queens",
        _ => "a number and then rows of numbers, such as a score for each square",
    }
}
