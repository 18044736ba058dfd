//! Reads answer files and saved outputs.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use nqueens::internal::decode_text;

use crate::cli::flags::Origin;

/// The lines of `origin`, however they were saved, unless bytes are to be compared.
pub fn output(origin: &Origin, strict: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    origin.open()?.read_to_end(&mut bytes).with_context(|| origin.printable_name())?;
    if strict {
        return Ok(bytes);
    }
    let text = decode_text(&bytes);
    let text = text.trim_end_matches(|last: char| last == '\u{1A}' || last.is_ascii_whitespace());
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").into_bytes())
}

/// As [`output`], but it must be text: `a.out` beside `a.in` is often a compiled program.
pub fn answers(origin: &Origin, strict: bool) -> Result<Vec<u8>> {
    let text = output(origin, strict)?;
    let name = origin.printable_name();
    ensure!(!decode_text(&text).contains('\0'), "{name}: this answer file is binary data, not text");
    Ok(text)
}
