//! What an output looks like, whether or not its answers are right. That tells the judges apart.

use bstr::ByteSlice;

/// The kind of an output's first line.
#[derive(PartialEq, Eq)]
pub enum Outline {
    /// This many numbers, or squares.
    Numbers(usize),
    Row(usize),
    /// It starts with this word, such as `case` or `#`.
    Label(Vec<u8>),
}

impl Outline {
    pub fn of(output: &[u8]) -> Self {
        let line = output.trim_ascii_start().lines().next().unwrap_or_default();
        let marks = || line.iter().filter(|byte| !byte.is_ascii_whitespace());
        if marks().all(|&mark| mark.is_ascii_digit() || mark == b'-') {
            Self::Numbers(line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count())
        } else if marks().all(|mark| b"Q.*".contains(mark)) {
            Self::Row(marks().count())
        } else {
            let letters = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            Self::Label(line[..letters.max(1)].to_ascii_lowercase())
        }
    }
}
