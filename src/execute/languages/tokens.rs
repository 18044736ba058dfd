//! Cuts a source into tokens, well enough to edit one of them. It need not be valid in any language.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// That of C, C++, Java and JavaScript.
    C,
    Python,
}

const LONG_OPERATORS: [&str; 27] = [
    "<<=", ">>=", ">>>", "===", "!==", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=",
    "-=", "*=", "/=", "|=", "&=", "^=", "->", "=>", "::", "//", "**",
];

pub struct Tokens {
    /// The source with `_` for each byte that is not ASCII, so that every offset is the same in both.
    pub masked: String,
    /// Where each token starts and ends.
    spans: Vec<(usize, usize)>,
}

impl Tokens {
    pub fn of(source: &[u8], syntax: Syntax) -> Self {
        let masked: String =
            source.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '_' }).collect();
        let mut spans = Vec::new();
        let mut start = if source.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
        while start < masked.len() {
            let (length, is_token) = first_piece(&masked[start..], syntax);
            spans.extend(is_token.then_some((start, start + length)));
            start += length;
        }
        Self { masked, spans }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The token at `index`, or an empty text outside the source.
    pub fn at(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |&(start, end)| &self.masked[start..end])
    }

    /// The indices at which this `token` stands.
    pub fn find(&self, token: &str) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&index| self.at(index) == token)
    }

    pub fn has(&self, token: &str) -> bool {
        self.find(token).next().is_some()
    }

    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub fn start(&self, index: usize) -> usize {
        self.spans[index].0
    }

    pub fn end(&self, index: usize) -> usize {
        self.spans[index].1
    }

    /// The text from one token to another, with both.
    pub fn text(&self, first: usize, last: usize) -> &str {
        &self.masked[self.start(first)..self.end(last)]
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.at(index).starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn are_on_one_line(&self, first: usize, last: usize) -> bool {
        first <= last && last < self.len() && !self.text(first, last).contains('\n')
    }

    /// The bracket that closes the innermost one that is open just after `index`.
    pub fn closing(&self, index: usize) -> Option<usize> {
        self.unmatched(index + 1..self.len(), 1)
    }

    /// The innermost bracket that is open just before `index`.
    pub fn opening(&self, index: usize) -> Option<usize> {
        self.unmatched((0..index).rev(), -1)
    }

    /// An opening bracket adds `step` to the depth, and a closing one takes it away.
    fn unmatched(&self, mut indices: impl Iterator<Item = usize>, step: i32) -> Option<usize> {
        let mut depth = 0;
        indices.find(|&index| {
            let is_among = |brackets: [&str; 3]| i32::from(brackets.contains(&self.at(index)));
            depth += step * (is_among(["(", "[", "{"]) - is_among([")", "]", "}"]));
            depth < 0
        })
    }

    /// The last brace of the function whose name is at `index`, if this is its definition.
    pub fn end_of_function(&self, index: usize) -> Option<usize> {
        let parameters = self.closing(index + 1).filter(|_| self.at(index + 1) == "(")?;
        self.closing(parameters + 1).filter(|_| self.at(parameters + 1) == "{")
    }
}

/// The length of what `text` starts with, and whether that is a token and not a space, a comment or an `#include`.
fn first_piece(text: &str, syntax: Syntax) -> (usize, bool) {
    let up_to =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let is_in_word = |next: char| next.is_ascii_alphanumeric() || next == '_';
    let skipped: &[&str] = if syntax == Syntax::C { &["//", "#include", "#pragma"] } else { &["#"] };
    match text.as_bytes()[0] {
        _ if skipped.iter().any(|start| text.starts_with(start)) => (up_to(0, "\n"), false),
        _ if syntax == Syntax::C && text.starts_with("/*") => (up_to(2, "*/"), false),
        _ if text.starts_with("\"\"\"") || text.starts_with("'''") => (up_to(3, &text[..3]), true),
        quote @ (b'"' | b'\'' | b'`') => {
            let mut is_escaped = false;
            let end = text.bytes().skip(1).position(|byte| {
                let ends = !is_escaped && (byte == quote || byte == b'\n');
                is_escaped = !is_escaped && byte == b'\\';
                ends
            });
            (end.map_or(text.len(), |end| end + 2), true)
        }
        first if first.is_ascii_whitespace() => (1, false),
        first if is_in_word(first.into()) => {
            (text.find(|next| !is_in_word(next)).unwrap_or(text.len()), true)
        }
        _ => (LONG_OPERATORS.iter().find(|long| text.starts_with(**long)).map_or(1, |long| long.len()), true),
    }
}
