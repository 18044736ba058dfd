//! Everything that reaches standard output or standard error.

pub mod diagnosis;
mod ending;
#[cfg(windows)]
mod narrow;
pub mod out;
pub mod progress;
pub mod report;
pub mod say;
pub mod shapes;
pub mod shell;
