//! What surrounds the boards in a pasted or saved file: titles, code fences and a closing Ctrl-Z.

use super::cursor::Cursor;
use super::symbols::Symbols;
use crate::format::error::{Cause, Note, Place};
use crate::format::judges::starts_instance;

const MOST_TITLES: usize = 3;
const LONGEST_TITLE: usize = 80;
const CONTROL_Z: char = '\u{1A}';

#[derive(Default)]
pub(crate) struct Margin {
    titles: usize,
    past_titles: bool,
    past_control_z: bool,
}

impl Margin {
    /// The part of a line that belongs to the boards, if any does.
    pub fn content<'a>(
        &mut self,
        number: u64,
        line: &'a str,
        symbols: &Symbols,
        notes: &mut Vec<Note>,
    ) -> Result<Option<&'a str>, (Cause, Place)> {
        let (text, after) = line.split_at(line.find(CONTROL_Z).unwrap_or(line.len()));
        let mut cursor = Cursor::new(text, 0, symbols);
        let blank = cursor.peek().is_none();
        let has_text_after = after.chars().any(|next| next != CONTROL_Z && !next.is_whitespace());
        if has_text_after || (self.past_control_z && !blank) {
            let offset = if self.past_control_z { 0 } else { text.len() };
            return Err((Cause::AfterControlZ, Place::new(number, line, offset)));
        }
        self.past_control_z |= !after.is_empty();
        if blank || is_fence(cursor) {
            return Ok(None);
        }
        if !self.past_titles && self.titles < MOST_TITLES && is_title(cursor) {
            let title = trimmed(cursor).to_owned();
            match notes.last_mut() {
                Some(Note::SkippedTitle(_, lines)) => lines.push(title),
                _ => notes.push(Note::SkippedTitle(number, vec![title])),
            }
            self.titles += 1;
            return Ok(None);
        }
        self.past_titles = true;
        Ok(Some(text))
    }

    /// Whether a clean line would pass through unchanged.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        self.past_titles && !self.past_control_z
    }
}

/// A run of backticks or tildes, perhaps with the name of a language.
fn is_fence(mut cursor: Cursor) -> bool {
    if cursor.at_square() || !(cursor.eat("```") || cursor.eat("~~~")) {
        return false;
    }
    while cursor.eat("`") || cursor.eat("~") {}
    let named = cursor.peek().is_some_and(char::is_alphabetic) && !cursor.at_square();
    let language = |next: char| next.is_alphanumeric() || "+-#_ ,;\t\"".contains(next);
    cursor.peek().is_none() || (named && cursor.rest().chars().all(language))
}

/// The rest of the line, without the empty cells that a spreadsheet adds.
fn trimmed(cursor: Cursor<'_>) -> &str {
    cursor.rest().trim_end_matches([',', ';', '\t', ' '])
}

fn is_title(mut cursor: Cursor) -> bool {
    let text = trimmed(cursor);
    let symbols = cursor.symbols;
    let letters = text.chars().filter(|&next| next.is_alphabetic() && !symbols.is_square(next)).count();
    let squares = text.chars().filter(|&next| symbols.is_square(next)).count();
    // A row or a whole case with typing errors must not vanish as a title. `**Input**` is one, though.
    let mistyped = squares >= 3 * letters || (cursor.at_digit() && squares > letters) || is_case(cursor);
    letters >= 2 && text.chars().count() <= LONGEST_TITLE && !mistyped && !starts_instance(cursor)
}

/// Whether the line is a size and then just the number of cells that its grid takes.
fn is_case(mut cursor: Cursor) -> bool {
    matches!(cursor.size(), Ok(Some(size)) if cursor.cells().count() == size * size)
}
