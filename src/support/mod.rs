//! What is not about queens, and serves several folders.

pub(crate) mod name;
pub(crate) mod random;
#[cfg(all(feature = "cli", windows))]
pub(crate) mod win32;
pub mod words;
