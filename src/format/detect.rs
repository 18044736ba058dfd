//! What `auto` makes of the first lines of an input.

use std::ops::RangeInclusive;

use super::error::Cause;
use super::judges::starts_instance;
use super::text::cursor::Cursor;
use super::text::symbols::fold;
use super::{Format, neighbours};
use crate::board::Board;

/// Looks at the first lines, none of them blank. `None` asks for another, which happens at most twice.
/// Grids with no size line have no format of their own, and stay `Auto`. An error comes with the index of its line.
pub(super) fn detect(lines: &[Cursor], ended: bool) -> Result<Option<Format>, (usize, Cause)> {
    if starts_instance(lines[0]) {
        return Ok(Some(Format::Csplib));
    }
    let mut values: Vec<Option<u64>> = Vec::new();
    'lines: for mut cursor in lines.iter().copied() {
        while cursor.peek().is_some() {
            if !at_number(cursor, values.is_empty()) {
                return Ok(Some(match values.len() {
                    0 if cursor.at_square() => Format::Auto,
                    0 | 1 => Format::Luogu,
                    _ => Format::Counted,
                }));
            }
            values.push(cursor.number().ok());
            if values.len() == 3 {
                break 'lines;
            }
        }
    }
    let closed = values.last() == Some(&Some(0));
    if !(ended || closed || values.len() == 3 || values.contains(&None)) {
        return Ok(None);
    }
    if let Some(format) = format_of_queens(lines) {
        return Err((lines.len() - 1, Cause::PlacedQueens(format)));
    }
    let under_a_size = lines[0].numbers_left() == Some(1);
    let under_the_size = || lines.iter().copied().enumerate().skip(1).filter(|_| under_a_size);
    if let Some((index, _)) = under_the_size().find(|&(_, line)| is_digit_row(line, &values)) {
        return Err((index, Cause::DigitGrid));
    }
    // The lone numbers above such a line are no sizes, and the count of one might never end.
    let several =
        |(index, line): (usize, Cursor)| Some((index, line.numbers_left().filter(|&numbers| numbers > 1)?));
    match under_the_size().find_map(several) {
        Some((1, numbers)) if values[0] == Some(numbers as u64) && are_sizes(lines[1]) => {
            Err((1, Cause::SeveralSizes))
        }
        Some((index, numbers)) => Err((index, Cause::OtherKind(neighbours::kind_of_numbers(numbers)))),
        None => Ok(Some(Format::Sizes)),
    }
}

/// The format that these first `lines` would fit, if they can be placed queens. They are too few to be sure.
fn format_of_queens(lines: &[Cursor]) -> Option<Format> {
    let numbers = |&(mut line): &Cursor| -> Option<Vec<u64>> {
        std::iter::from_fn(|| line.peek().map(|_| line.number().ok())).take(Board::MAX_SIZE + 2).collect()
    };
    let lines: Vec<Vec<u64>> = lines.iter().map(numbers).collect::<Option<_>>()?;
    let (first, rest) = match &lines[..] {
        [first, rest] if first.len() == 1 => (first[0], &rest[..]),
        [line] if line.len() > 3 => (line[0], &line[1..]),
        _ => return None,
    };
    let is_within = |range: RangeInclusive<u64>| rest.iter().all(|number| range.contains(number));
    let has_repeats = (1..rest.len()).any(|index| rest[index] > 0 && rest[..index].contains(&rest[index]));
    match rest.len() {
        // With no more than zeros and ones, it is more likely a grid of digits.
        2 if first == 2 && is_within(0..=1) => None,
        2 if (1..=8).contains(&first) && is_within(0..=7) => Some(Format::Aizu),
        2 if is_within(1..=8) => Some(Format::Uva750),
        3.. if first == rest.len() as u64 && is_within(0..=first) && !is_within(0..=1) && !has_repeats => {
            Some(Format::Partial)
        }
        _ => None,
    }
}

fn are_sizes(mut line: Cursor) -> bool {
    std::iter::from_fn(|| line.peek().map(|_| line.size())).all(|size| matches!(size, Ok(Some(_))))
}

/// Where digits are squares too, only a first line can be a number made of them.
fn at_number(mut cursor: Cursor, first: bool) -> bool {
    let start = cursor;
    let digits = cursor.digits();
    let all_squares = digits.chars().all(|digit| cursor.symbols.is_square(digit));
    !all_squares || (first && cursor.peek().is_none() && start.at_size())
}

/// Whether a line is better explained as a row of digits, under one of the first `numbers`.
fn is_digit_row(line: Cursor, numbers: &[Option<u64>]) -> bool {
    let width = line.rest().chars().filter(|&cell| fold(cell).is_ascii_digit()).count() as u64;
    let has_single_digits =
        line.numbers_left().is_some_and(|numbers| numbers == 1 || numbers as u64 == width);
    let fits = width > 1 && has_single_digits && numbers.iter().take(2).any(|&size| size == Some(width));
    let one_size = line.numbers_left() == Some(1) && line.at_size();
    let two_by_two = matches!(numbers, [Some(2), Some(10 | 11), Some(10 | 11)]);
    let zero_first = line.at_digit_row() && line.at_leading_zero();
    (fits && !one_size && (line.at_digit_row() || width > 2)) || two_by_two || zero_first
}
