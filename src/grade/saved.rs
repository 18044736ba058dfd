//! Reads texts as people saved them: with any line ends, in UTF-8 or UTF-16.

use std::io::{self, BufReader, Read};

use anyhow::{Context, Result, ensure};

use crate::format::LineEnds;
use crate::format::text::decode::decoder;
use crate::support::spool::{Spool, replace_in_lines};
use crate::testset::Test;

/// A saved text as UTF-8 with these `line_ends`, and without the Ctrl-Z with which Windows may end it.
pub(super) fn rewrite(source: impl Read, line_ends: LineEnds, target: &mut impl io::Write) -> io::Result<()> {
    let changes = [("\r\n", "\n"), ("\r", "\n"), ("\n", line_ends.text()), ("\x1A", "")];
    replace_in_lines(BufReader::new(decoder(source)), &changes, target).map(drop)
}

/// The lines of a saved output, however they were saved, unless the comparison is `strict`.
pub(super) fn output(source: impl Read, strict: bool) -> io::Result<Spool> {
    if strict {
        return Spool::copy_of(source);
    }
    let mut output = io::BufWriter::new(Spool::writer());
    rewrite(source, LineEnds::Lf, &mut output)?;
    Spool::of(output.into_inner()?)
}

/// The same for the answer file of a `test`. It must be text: `a.out` beside `a.in` is often a compiled program.
pub(super) fn answers(test: &Test, strict: bool) -> Result<Option<Spool>> {
    let Some(file) = &test.answer else { return Ok(None) };
    let answers = output(file.open()?, strict).with_context(|| file.shown())?;
    let is_binary = answers.start.contains(&0) && output(&answers.start[..], false)?.start.contains(&0);
    ensure!(!is_binary, "{}: this answer file is binary data, not text", file.shown());
    Ok(Some(answers))
}
