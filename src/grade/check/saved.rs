//! Reads texts as people saved them: with any line ends, in UTF-8 or UTF-16.

use std::io::{self, Read, Seek, Write};

use anyhow::{Result, ensure};
use bstr::ByteSlice;

use crate::format::LineEnds;
use crate::format::text::decode::{CONTROL_Z, Decoded, ROOM};
use crate::support::spool::Spool;

/// The lines of a saved output, however they were saved, unless the comparison is `strict`.
pub(super) fn output(source: impl Read, strict: bool) -> io::Result<Spool> {
    if strict {
        return Spool::copy_of(source);
    }
    let mut output = Spool::writer();
    let mut significant = 0;
    for_each_piece(source, |piece| {
        if let Some(last) = piece.iter().rposition(|&byte| byte != CONTROL_Z && !byte.is_ascii_whitespace()) {
            significant = output.stream_position()? + last as u64 + 1;
        }
        output.write_all(piece)
    })?;
    output.set_len(significant)?;
    Spool::of(output)
}

/// As [`output`], but it must be text: `a.out` beside `a.in` is often a compiled program.
pub(super) fn answers(source: impl Read, strict: bool) -> Result<Spool> {
    let answers = output(source, strict)?;
    let mut is_binary = false;
    for_each_piece(answers.reader()?, |piece| {
        is_binary |= piece.contains(&0);
        Ok(())
    })?;
    ensure!(!is_binary, "this answer file is binary data, not text");
    Ok(answers)
}

/// Copies a text as UTF-8 with these `line_ends`.
pub(super) fn rewrite(source: impl Read, line_ends: LineEnds, target: &mut impl Write) -> io::Result<()> {
    for_each_piece(source, |piece| target.write_all(&piece.replace("\n", line_ends.text())))
}

/// Hands the text to `take` piece by piece, decoded and with LF for every line end.
fn for_each_piece(source: impl Read, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let mut decoded = Decoded::new(source);
    let mut buffer = vec![0; ROOM];
    let mut after_cr = false;
    loop {
        let (length, ended) = decoded.read(&mut buffer)?;
        let piece = &buffer[..length];
        let rest = piece.strip_prefix(b"\n").filter(|_| after_cr).unwrap_or(piece);
        after_cr = piece.last().map_or(after_cr, |&last| last == b'\r');
        take(&rest.replace("\r\n", "\n").replace("\r", "\n"))?;
        if ended {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_result_does_not_depend_on_where_a_read_ends() {
        let text = "\u{FEFF}1\r\n2\r\r\n3 \r\n\u{1A}";
        for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
            for cut in 0..bytes.len() {
                let read = answers(bytes[..cut].chain(&bytes[cut..]), false).unwrap();
                assert_eq!(read.whole(), Some(&b"1\n2\n\n3"[..]), "{cut}");
            }
        }
    }
}
