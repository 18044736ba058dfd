//! Undoes the text mode of Windows, so that a program gets the verdict that a judge on Linux would give it.
//!
//! In text mode a program reads CRLF as LF, and writes LF as CRLF. The first hides a common fault: `getchar`
//! works at home, and fails on the judge's tests with CRLF.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek};

use bstr::ByteSlice;

use crate::execute::languages::Language;
use crate::support::spool::{Spool, replace_in_lines};

/// Text mode reads this as CRLF.
const DISGUISED_CRLF: &str = "\r\r\n";

/// Of a command we cannot tell.
fn hides_crlf(language: Option<&Language>) -> bool {
    cfg!(windows) && language.is_some_and(|language| language.has_text_mode)
}

/// The file that a program in `language` must be given, if it is to read the bytes of `input`.
/// That is `input` itself unless it has a CRLF.
pub(super) fn input_for(language: Option<&Language>, input: File) -> io::Result<File> {
    if !hides_crlf(language) || !crate::input::is_regular(&input) {
        return Ok(input);
    }
    let mut copy = BufWriter::new(tempfile::tempfile()?);
    let has_crlf = replace_in_lines(BufReader::new(&input), &[("\r\n", DISGUISED_CRLF)], &mut copy)?;
    let mut file = if has_crlf { copy.into_inner()? } else { input };
    file.rewind().map(|()| file)
}

/// The same for an input in memory.
pub fn bytes_for(language: Option<&Language>, input: &[u8]) -> Vec<u8> {
    if hides_crlf(language) { input.replace("\r\n", DISGUISED_CRLF) } else { input.to_vec() }
}

/// What the program wrote, before Windows changed its line ends.
pub(super) fn as_written(output: &Spool) -> io::Result<Spool> {
    let mut written = BufWriter::new(Spool::writer());
    replace_in_lines(output.reader()?, &[("\r\n", "\n")], &mut written)?;
    Spool::of(written.into_inner()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_carriage_return_that_windows_added_is_taken_away() {
        let output = Spool::copy_of(&b"1\r\n2\r\r\n3\r4\n5\r"[..]).unwrap();
        assert_eq!(as_written(&output).unwrap().whole(), Some(&b"1\n2\r\n3\r4\n5\r"[..]));
    }
}
