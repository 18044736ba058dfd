//! A fault of a program, as a cause or as a warning.

use crate::support::text::Text;

#[derive(Clone, Debug)]
pub struct Finding {
    /// The short name, which programs may rely on.
    pub key: &'static str,
    /// What is wrong and what to change, in one line.
    pub explanation: Text,
    /// An input that shows it, where that is not the failing one.
    pub input: Option<Vec<u8>>,
}

impl Finding {
    pub fn new(key: &'static str, explanation: Text) -> Self {
        Self { key, explanation, input: None }
    }
}
