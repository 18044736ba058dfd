//! What each character means in a grid.

use crate::board::Square;
use crate::format::Format;

/// Why the characters chosen for free and blocked squares cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolError {
    /// This character is in both sets.
    #[error("{0:?} cannot be both free and blocked")]
    Both(char),
    /// Only one set was given, and it does not imply the other.
    #[error("both the free and the blocked characters are needed, unless one set has '*' or '.'")]
    OtherSetNeeded,
    /// A set holds a line end.
    #[error("a line end cannot be a square")]
    LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// A number of squares of one kind: three for an ellipsis, otherwise one.
    Squares(Square, usize),
    Separator,
    Other,
}

pub(crate) struct Symbols {
    free: String,
    blocked: String,
    ascii: [Symbol; 128],
}

impl Symbols {
    pub fn new(format: Format, free: Option<&str>, blocked: Option<&str>) -> Result<Self, SymbolError> {
        let (free, blocked) = match (free, blocked) {
            (None, None) => format.squares().map(String::from).into(),
            (Some(free), None) => (free.to_owned(), the_other(free)?),
            (None, Some(blocked)) => (the_other(blocked)?, blocked.to_owned()),
            (Some(free), Some(blocked)) => (free.to_owned(), blocked.to_owned()),
        };
        if let Some(both) = free.chars().find(|&character| blocked.contains(character)) {
            return Err(SymbolError::Both(both));
        }
        if free.contains(['\n', '\r']) || blocked.contains(['\n', '\r']) {
            return Err(SymbolError::LineEnd);
        }
        let mut ascii = [Symbol::Other; 128];
        let mut symbols = Self { free, blocked, ascii };
        // Looking up all the others too would take longer than reading a small file.
        for byte in (symbols.free.bytes().chain(symbols.blocked.bytes()).chain(*b"Qq,;\" \t\n\x0B\x0C\r"))
            .filter(u8::is_ascii)
        {
            ascii[usize::from(byte)] = symbols.look_up(byte.into());
        }
        symbols.ascii = ascii;
        Ok(symbols)
    }

    #[inline]
    pub fn classify(&self, character: char) -> Symbol {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| self.look_up(character))
    }

    pub fn is_square(&self, character: char) -> bool {
        matches!(self.classify(character), Symbol::Squares(..))
    }

    #[inline]
    pub fn is_separator(&self, character: char) -> bool {
        self.classify(character) == Symbol::Separator
    }

    /// One printable ASCII byte for a free square and one for a blocked square, if there are such.
    pub fn usual_bytes(&self) -> Option<[u8; 2]> {
        let first = |set: &str| set.bytes().find(u8::is_ascii_graphic);
        Some([first(&self.free)?, first(&self.blocked)?])
    }

    /// The first character of each set, or the usual one where a set is empty.
    pub fn first_characters(&self) -> [char; 2] {
        [self.free.chars().next().unwrap_or('*'), self.blocked.chars().next().unwrap_or('.')]
    }

    fn look_up(&self, character: char) -> Symbol {
        let named = |character: char| {
            let free = self.free.contains(character).then_some(Square::Free);
            free.or(self.blocked.contains(character).then_some(Square::Blocked))
        };
        if let Some(square) = named(character).or_else(|| named(fold(character))) {
            return Symbol::Squares(square, 1);
        }
        match fold(character) {
            'Q' | 'q' => Symbol::Squares(Square::Queen, 1),
            '…' => named('.').map_or(Symbol::Other, |square| Symbol::Squares(square, 3)),
            ',' | ';' | '"' | '“' | '”' | '\u{200B}' | '\u{FEFF}' => Symbol::Separator,
            other if other.is_whitespace() => Symbol::Separator,
            _ => Symbol::Other,
        }
    }
}

/// Whichever of `*` and `.` the set does not name.
fn the_other(set: &str) -> Result<String, SymbolError> {
    let other: String = ['*', '.'].into_iter().filter(|&usual| !set.contains(usual)).collect();
    if other.len() == 2 { Err(SymbolError::OtherSetNeeded) } else { Ok(other) }
}

/// The ASCII character that a Chinese keyboard's full-width form stands for.
#[inline]
pub(crate) fn fold(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '。' => '.',
        other => other,
    }
}
