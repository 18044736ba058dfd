//! A fault of a program, as a cause or as a warning.

#[derive(Clone, Debug)]
pub struct Finding {
    /// The short name, which programs may rely on.
    pub key: &'static str,
    /// What is wrong and what to change, in one line.
    pub explanation: String,
    /// An input that shows it, where that is not the failing one.
    pub input: Option<Vec<u8>>,
}

impl Finding {
    pub(super) fn new(key: &'static str, explanation: String) -> Self {
        Self { key, explanation, input: None }
    }
}
