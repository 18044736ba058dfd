//! Settles the format of an input that names none, before the first answer.
//!
//! A [`Reader`] decides by the first lines alone. Some judges' files differ only later: in the squares that their
//! first boards leave free, or in a closing 0. So the start is read on trial here, and then read again.

use std::time::Instant;

use anyhow::{Result, bail};

use super::reading::{LONGEST_HOLD, SILENCE};
use super::{BadInput, Source};
use crate::board::Board;
use crate::format::stars::{FIRST_BOARDS, StarReading, reading_of};
use crate::format::{Cause, Format, Note, Poll, ReadOptions, Reader};

/// A pipe that never pauses is read this far, in the hope of its end.
const MOST_BYTES_OF_PIPE: u64 = 1 << 20;

pub(super) const SIZES_OR_CASES: &str = "the first number may be a size, or the number of cases";
pub(super) const SIZES_OR_CASES_FLAGS: &str = "use `--format sizes` or `--format counted`";

pub(super) struct Decision {
    /// To read the input with.
    pub options: ReadOptions,
    /// Never `Auto`.
    pub format: Format,
    /// It holds only if the input ends with a closing 0.
    pub needs_closing: bool,
    /// What the user should know of it.
    pub note: Option<&'static str>,
}

/// Leaves `source` at its start. Bad input is left for the real reading to report, after the boards before it.
pub(super) fn decide(name: &str, source: &Source, given: &ReadOptions) -> Result<Decision> {
    let as_given = |format| Decision { options: given.clone(), format, needs_closing: false, note: None };
    let of_judge = |format, note| Decision {
        options: given.clone().format(format),
        note: Some(note),
        ..as_given(format)
    };
    if given.format != Format::Auto {
        return Ok(as_given(given.format));
    }
    let names_squares = *given != ReadOptions::default();
    // Naming the free square is what allows grids with no size line.
    let trial = TrialRead::of(source, &if names_squares { given.clone() } else { given.clone().free("*") })?;
    let is_sizeless = trial.reader.is_sizeless();
    let format = Some(trial.reader.format()).filter(|&found| found != Format::Auto).unwrap_or(Format::Luogu);
    // Without Kattis's closing `0 0`, the pairs could as well be queens.
    let may_be_kattis = |holes: TrialRead| holes.is_closed.unwrap_or(!holes.boards.is_empty());
    if trial.starts_with_pair && may_be_kattis(TrialRead::of(source, &given.clone().format(Format::Holes))?) {
        let note = "read as Kattis's Holey N-Queens, whose pairs are blocked squares";
        return Ok(Decision { needs_closing: true, ..of_judge(Format::Holes, note) });
    }
    if trial.reader.notes().contains(&Note::LooksCounted) {
        bail!("{name}: {SIZES_OR_CASES}; {SIZES_OR_CASES_FLAGS}");
    }
    let is_open_to_doubt = is_sizeless || (format.has_grids() && trial.is_closed == Some(true));
    if names_squares || !is_open_to_doubt || (trial.boards.is_empty() && !is_sizeless) {
        return Ok(as_given(format));
    }
    let with_free =
        |free: &str, note| Decision { options: given.clone().free(free), note, ..as_given(format) };
    let decision = match reading_of(&trial.boards) {
        StarReading::Unclear => {
            let error = trial.reader.error_at_start(Cause::UnclearSquares);
            let (name, format) = (name.to_owned(), trial.reader.format());
            bail!(BadInput { name, format, guessed_among_digits: false, error });
        }
        _ if trial.boards.is_empty() => with_free("*", None),
        StarReading::AsRead => with_free("*", Some("read with `*` as the free square, as on Luogu P1562")),
        _ if !is_sizeless && format == Format::Luogu => {
            of_judge(Format::Uva, "read as UVa 11195, where `.` is free")
        }
        _ if is_sizeless && trial.boards.iter().all(|board| board.size() == 8) => {
            of_judge(Format::Cses, "read as CSES 1624, where `.` is free")
        }
        _ => with_free(".", Some("read with `.` as the free square, as on UVa and CSES")),
    };
    Ok(Decision { needs_closing: !is_sizeless, ..decision })
}

/// What the start of an input shows.
struct TrialRead {
    reader: Reader<Source>,
    /// The first ones.
    boards: Vec<Board>,
    /// Whether the input has a closing 0, if that can be known yet.
    is_closed: Option<bool>,
    starts_with_pair: bool,
}

impl TrialRead {
    /// Reads until there are enough boards, or as far as a pipe goes without keeping its first board waiting.
    fn of(source: &Source, options: &ReadOptions) -> Result<Self> {
        source.record();
        let mut reader = Reader::with_options(source.clone(), options)?;
        let (mut boards, mut first_board) = (Vec::new(), None);
        let outcome = loop {
            let has_enough = |since: Instant| match source.length {
                Some(_) => boards.len() == FIRST_BOARDS,
                None => {
                    let is_long = source.position() > MOST_BYTES_OF_PIPE || since.elapsed() > LONGEST_HOLD;
                    is_long || !source.is_ready(SILENCE)
                }
            };
            match reader.poll() {
                Ok(Poll::Starved) if !reader.is_closed() && !first_board.is_some_and(has_enough) => {
                    if let Err(error) = reader.fill() {
                        break Err(error);
                    }
                }
                Ok(Poll::Board) if boards.len() < FIRST_BOARDS => {
                    first_board.get_or_insert_with(Instant::now);
                    boards.push(reader.board().clone());
                }
                Ok(Poll::Board) if source.length.is_none() => {}
                outcome => break outcome,
            }
        };
        let is_closed = match outcome {
            _ if reader.is_closed() => Some(true),
            Ok(Poll::End) => Some(false),
            _ => source.last_bytes().map(|bytes| ends_with_zero(&bytes)),
        };
        let starts_with_pair =
            boards.is_empty() && outcome.is_err_and(|error| matches!(error.cause(), Cause::Pair));
        source.rewind();
        Ok(Self { reader, boards, is_closed, starts_with_pair })
    }
}

/// A guess, which passes over line ends, separators and the NUL bytes of UTF-16. The real reading verifies it.
fn ends_with_zero(bytes: &[u8]) -> bool {
    bytes.iter().rfind(|byte| byte.is_ascii_digit() || b"*.Qq".contains(byte)) == Some(&b'0')
}
