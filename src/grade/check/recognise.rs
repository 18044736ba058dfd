//! Finds the format of a test whose answer file holds placements, when no format was named.

use anyhow::Result;

use crate::board::Board;
use crate::format::listing::{Listing, Selection, Style};
use crate::format::{Format, Given, Note, ReadOptions, Reader, Writer};
use crate::testset::Test;
use crate::verdict::{Shown, illegality};

/// The format in which the input of `test` can be read, and its `answers` start as that judge's do.
pub(super) fn listing_format(test: &Test, answers: &[u8]) -> Result<Option<Format>> {
    let first_line =
        answers.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
    if first_line.starts_with(b"Case")
        || first_line.starts_with(b"#1 ")
        || (!first_line.is_empty() && first_line.iter().all(u8::is_ascii_digit))
    {
        return Ok(None);
    }
    for (format, listing) in Format::explicit().filter_map(|format| Some((format, format.listing()?))) {
        if first_board(test, format)?.is_some_and(|board| starts_like(listing, &board, answers)) {
            return Ok(Some(format));
        }
    }
    Ok(None)
}

/// The first board of `test`, if all of its input fits `format`.
pub(super) fn first_board(test: &Test, format: Format) -> Result<Option<Board>> {
    let mut boards = Reader::with_options(test.input.open()?, &ReadOptions::default().format(format))?;
    let Some(Ok(first)) = boards.next() else { return Ok(None) };
    // Any numbers can pass for sizes, and a queen in row 0 for the closing 0.
    let most_others = if Writer::new(format).given() == Given::Nothing { 0 } else { usize::MAX };
    let fits = boards.by_ref().take(most_others).all(|board| board.is_ok())
        && boards.next().is_none()
        && !boards.notes().iter().any(|note| matches!(note, Note::IgnoredAfterClose(_)));
    Ok(fits.then_some(first))
}

/// Only the first placement is looked at, so that a listing with a fault further on is still recognised.
fn starts_like(listing: &Listing, board: &Board, answers: &[u8]) -> bool {
    let heading = listing.heading_lines();
    let lines = answers.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let start: Vec<&[u8]> =
        lines.take(heading + if listing.style == Style::Grid { board.size() } else { 1 }).collect();
    let Ok(shown) = Shown::read(listing, board.size(), &start.concat(), 1) else { return false };
    match shown.placements.first() {
        // A line of numbers could also be the counts of several boards.
        Some((_, queens)) => listing.style != Style::ColumnOfEachRow || illegality(board, queens).is_none(),
        None if answers.trim_ascii().is_empty() => {
            listing.selection == Selection::AllInAnyOrder
                && !crate::question::completion::has_placement(board)
        }
        None => shown.says_none,
    }
}
