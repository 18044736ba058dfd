//! Finds the format of some tests from their inputs and their answer files, which may be wrong.

use super::saved;
use crate::board::Board;
use crate::cases::{size_has_placements, with_blocked};
use crate::format::listing::{NO_PLACEMENT, Selection, Style};
use crate::format::{Format, Note, ReadOptions, Reader};
use crate::problem::Problem;
use crate::testset::Test;
use crate::verdict::Outline;

/// So many tests are looked at, and so many boards of each.
const SAMPLED_TESTS: usize = 3;
const SAMPLED_BOARDS: u64 = 200;

/// The `preferred` format if it can read the tests, or else the one that fits them best. `Auto` if they have no answers,
/// or no format reads them.
pub(super) fn identify(tests: &[Test], preferred: Option<Format>, reading: &ReadOptions) -> Format {
    let with_answers = |test| Some((test, saved::answers(test, false).ok()??.start));
    let samples: Vec<(&Test, Vec<u8>)> = tests.iter().filter_map(with_answers).take(SAMPLED_TESTS).collect();
    let fit = |format: Format| -> u32 {
        samples.iter().filter_map(|(test, answers)| fit(test, answers, &reading.clone().format(format))).sum()
    };
    let is_readable = |&format: &Format| sample_of(&tests[0], &reading.clone().format(format)).is_some();
    let best = || {
        Format::explicit()
            .map(|format| (fit(format), format))
            .filter(|&(fit, _)| fit > 0)
            .min_by_key(|&(fit, _)| !fit)
    };
    preferred.filter(is_readable).or_else(|| Some(best()?.1)).unwrap_or(Format::Auto)
}

/// The size of the first board and the number of boards, if the input has nothing else.
fn sample_of(test: &Test, reading: &ReadOptions) -> Option<(usize, u64)> {
    let mut reader = Reader::with_options(test.input.open().ok()?, reading).ok()?;
    let boards: Vec<Board> = reader.by_ref().take(SAMPLED_BOARDS as usize).collect::<Result<_, _>>().ok()?;
    let has_more = reader.notes().iter().any(|note| matches!(note, Note::IgnoredAfterClose(_)));
    (!has_more).then(|| (boards.first().map_or(1, Board::size), boards.len() as u64))
}

/// 1 if the input can be read in this way, 2 if the `answers` also start as that judge's do, and 3 if they are as many.
fn fit(test: &Test, answers: &[u8], reading: &ReadOptions) -> Option<u32> {
    let (size, boards) = sample_of(test, reading)?;
    let problem = Problem::of_format(reading.format);
    let are_as_many = match problem.format.listing() {
        Some(_) => boards <= problem.boards as u64,
        None => {
            boards == SAMPLED_BOARDS
                || boards == answers.trim_ascii().split(|&byte| byte == b'\n').count() as u64
        }
    };
    Some(if starts_like(problem, size, answers) { 2 + u32::from(are_as_many) } else { 1 })
}

/// Whether `answers` start as those of `problem` do, for a first board of this `size`.
pub(super) fn starts_like(problem: Problem, size: usize, answers: &[u8]) -> bool {
    Outline::of(answers)
        == match problem.format.listing() {
            None => Outline::of(&problem.output(&[with_blocked(1, [])], &[1])),
            Some(listing) if !listing.heading.is_empty() => Outline::of(listing.heading.as_bytes()),
            Some(listing) => match (listing.selection, listing.style) {
                (Selection::AnyOne, _) if answers.starts_with(NO_PLACEMENT.as_bytes()) => Outline::Numbers(1),
                (Selection::AllInAnyOrder, _) if !size_has_placements(size) => Outline::Numbers(0),
                (_, Style::Grid) => Outline::Row(size),
                _ => Outline::Numbers(size),
            },
        }
}
