//! Finds the numbers in an output that may be its total.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

/// The first group is a number that is not just the expected one. If the second matches, it is a fraction or a time.
const NUMBER: &str =
    r"(?i:expected|should be|应为|预期)\D*\d+|(\d+)(\.\d+|\s*(?:[mnu]?s\b|sec|mil|mic|nano|秒|毫秒|%))?";
/// The starts of words that call a number the total, that call it something else, and that say there is no placement.
const TOTAL: &str =
    "total|solu|count|found|ways|answer|result|placements|arrangem|lösung|реш|解|种|種|共|总|方案|개";
const OTHER: &str = "time|step|node|calls|iterat|backtr|attempt|tries|tried|compar|check|move|visit|generation|\
                     restart|conflict|press|exit|quit|choice|时|步|次数|回溯";
const NONE: &str =
    "no solution|not exist|n't exist|not possible|no existe|keine lösung|нет решен|无解|没有解";

static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    // A number beside such a word, or at the end of its line.
    let named = format!(r"(?:{TOTAL})\w*[\s:=：有]*\d+|\d+(?:\s*(?:\w+ ){{0,2}}个?(?:{TOTAL})|[\s.!。个]*$)");
    [NUMBER, TOTAL, OTHER, NONE, &named].map(|pattern| Regex::new(pattern).expect("it is valid"))
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Total,
    Unknown,
    /// The size, a heading or a statistic. It counts as the total only if it is the right one.
    Other,
}

pub(super) fn numbers(line: &str) -> Vec<u128> {
    let whole = PATTERNS[0].captures_iter(line).filter(|found| found.get(2).is_none());
    whole.filter_map(|found| found.get(1)?.as_str().parse().ok()).collect()
}

/// The numbers before and after the `boards`, which are an empty range at the start if there are none.
pub(super) fn claims(text: &str, boards: Range<usize>, size: usize) -> Vec<(u128, Meaning)> {
    let [_, total, other, none, named] = &*PATTERNS;
    let without_digits = |line: &str| line.trim().replace(|next: char| next.is_ascii_digit(), "");
    let mut uses: HashMap<String, usize> = HashMap::new();
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .for_each(|line| *uses.entry(without_digits(line)).or_default() += 1);
    let before = text[..boards.start].lines().map(|line| (line, true));
    let mut claims = Vec::new();
    for (line, is_before) in before.chain(text[boards.end..].lines().map(|line| (line, false))) {
        let all = numbers(line);
        // A line that comes again and again is a heading, and one with many numbers is a board in another form.
        if uses.get(&without_digits(line)) > Some(&1) || all.len() > 3 + 2 * usize::from(boards.is_empty()) {
            continue;
        }
        let line = line.to_lowercase();
        let is_bare = !line.contains(char::is_alphabetic) && all.len() == 1;
        // Many programs refuse the smallest sizes, or those too large for their arrays, and name their limits.
        let limits = if size < 4 { 3..u128::MAX } else { 8..size as u128 };
        let is_refusal = !is_bare && boards.is_empty() && all.iter().any(|number| limits.contains(number));
        // Before the boards, any other number belongs to a title or to a prompt, which may run into a heading.
        let named: Vec<u128> = named.find_iter(&line).flat_map(|found| numbers(found.as_str())).collect();
        for clause in line.split([',', ';', '，', '；']) {
            let meaning = |number: u128| match number {
                _ if is_refusal || other.is_match(clause) => Meaning::Other,
                _ if is_before && !is_bare && !named.contains(&number) => Meaning::Other,
                _ if number == size as u128 && !is_bare => Meaning::Other,
                0 | 1 if is_before && !line.contains("total") => Meaning::Other,
                _ if is_bare || total.is_match(&line) => Meaning::Total,
                _ if is_before => Meaning::Other,
                _ => Meaning::Unknown,
            };
            claims.extend(numbers(clause).into_iter().map(|number| (number, meaning(number))));
        }
        claims.extend((size > 1 && boards.is_empty() && none.is_match(&line)).then_some((0, Meaning::Total)));
    }
    claims
}

/// The lines of a table with a size and then its count, each as that size and its other numbers.
pub(super) fn table(text: &str) -> Vec<(usize, Vec<u128>)> {
    let is_row = |numbers: &Vec<u128>| (2..=4).contains(&numbers.len()) && (1..=16).contains(&numbers[0]);
    let rows = text.lines().take(40).map(numbers).filter(is_row);
    let rows: Vec<_> = rows.map(|row| (row[0] as usize, row[1..].to_vec())).collect();
    rows.chunk_by(|a, b| a.0 + 1 == b.0).max_by_key(|rows| rows.len()).unwrap_or_default().to_vec()
}
