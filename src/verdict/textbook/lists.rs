//! Finds boards that are given in numbers: as the column of each row, or as pairs.
//!
//! The numbers of a board are a run in which the text between them repeats, after one, two or three numbers. That holds
//! for `1 5 8`, for `(1, 1) (2, 5)` and for `Queen 1: row 1, column 1`, and a heading or a total breaks it.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::boards::Boards;

struct Number<'t> {
    value: u8,
    span: Range<usize>,
    /// The text since the number before.
    gap: &'t str,
}

pub(super) fn read(text: &str, sizes: RangeInclusive<usize>) -> Option<Boards> {
    let mut readings = Vec::new();
    for (by_digits, periods) in [(false, 1..=3), (true, 1..=1)] {
        let numbers = numbers(text, by_digits);
        for period in periods {
            let runs = runs(&numbers, period);
            let ways = sizes.clone().flat_map(|size| [(size, false), (size, true)]);
            let boards = ways.map(|(size, has_label)| assemble(&runs, period, size, has_label));
            // The digits of any large number may pass for one illegal board.
            readings.extend(boards.filter(|boards| !by_digits || boards.all.len() > 2 || boards.has_legal()));
        }
    }
    readings.into_iter().filter(|boards| boards.score() > 0).min_by_key(|boards| !boards.score())
}

/// If it goes `by_digits`, each digit of a long number is a number of its own.
fn numbers(text: &str, by_digits: bool) -> Vec<Number<'_>> {
    let (mut numbers, mut start, mut last_end) = (Vec::new(), 0, 0);
    for word in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let end = start + word.len();
        let step = if by_digits && word.len() > 3 && !text[..start].ends_with('.') { 1 } else { word.len() };
        for start in (start..end).step_by(step).filter(|_| word[0].is_ascii_digit()) {
            let (span, gap) = (start..start + step, kind_of_gap(&text[last_end..start]));
            last_end = span.end;
            numbers.push(Number { value: text[span.clone()].parse().unwrap_or(u8::MAX), span, gap });
        }
        start = end;
    }
    numbers
}

/// Padding makes no difference, nor does the letter of a square such as `c8`.
fn kind_of_gap(gap: &str) -> &str {
    let word = gap.trim_end_matches(|next: char| next.is_ascii_alphabetic());
    match if gap.len() - word.len() == 1 { word.trim() } else { gap.trim() } {
        "" if gap.contains('\n') => "\n",
        "" if !gap.is_empty() => " ",
        text => text,
    }
}

/// The runs of at least four queens.
fn runs<'n, 't>(mut numbers: &'n [Number<'t>], period: usize) -> Vec<&'n [Number<'t>]> {
    let mut runs = Vec::new();
    while !numbers.is_empty() {
        let breaks = |&index: &usize| numbers[index].gap != numbers[index - period].gap;
        let length = (period + 1..numbers.len()).find(breaks).unwrap_or(numbers.len());
        let is_long = length >= 4 * period;
        runs.extend(is_long.then_some(&numbers[..length]));
        numbers = &numbers[if is_long { length } else { 1 }..];
    }
    runs
}

/// The boards in those `runs` that hold whole ones. If each `has_label`, the number of its board has joined it in front.
fn assemble(runs: &[&[Number]], period: usize, size: usize, has_label: bool) -> Boards {
    let mut boards = Boards::new(size);
    let fits = |run: &&[Number]| {
        run.len() >= size * period
            && run.len() % (size * period) < period
            && run[..run.len() / period * period].iter().all(|number| usize::from(number.value) <= size + 1)
    };
    let labelled: Vec<&[Number]> =
        runs.iter().copied().filter(|run| fits(&&run[has_label.into()..])).collect();
    // Otherwise the label may as well be the first queen.
    if has_label && period == 1 && HashSet::<u8>::from_iter(labelled.iter().map(|run| run[0].value)).len() < 2
    {
        return boards;
    }
    let all = || labelled.iter().flat_map(|run| run[has_label.into()..].chunks_exact(size * period));
    // The last number of a queen is its column, and the one before that its row. Each may count from 0 or from 1.
    let values = |back: usize| {
        all().flat_map(move |board| board.chunks(period)).map(move |own| own[period - back].value)
    };
    let [first_row, first_column] =
        [2, 1].map(|back| i32::from(values(back.min(period)).all(|value| value > 0)));
    for board in all() {
        let queen = |(own, row): (&[Number], i32)| match own {
            [.., row, column] => (i32::from(row.value) - first_row, i32::from(column.value) - first_column),
            _ => (row, i32::from(own[0].value) - first_column),
        };
        let queens: Vec<_> = board.chunks(period).zip(0..).map(queen).collect();
        // Labels count up or down, and the rows of a grid have only 0 and 1.
        let is_labels =
            [1, -1].iter().any(|step| queens.windows(2).all(|pair| pair[1].1 - pair[0].1 == *step));
        let reaches_edge = queens.iter().any(|queen| queen.0.max(queen.1) + 1 >= size as i32);
        if !(period == 1 && is_labels) && reaches_edge && board.iter().any(|number| number.value > 1) {
            boards.push(board[0].span.start..board[board.len() - 1].span.end, queens.into_iter());
        }
    }
    boards
}
