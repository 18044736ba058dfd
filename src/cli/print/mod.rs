//! Everything that reaches standard output or standard error.

pub mod diagnosis;
pub mod out;
pub mod report;
pub mod say;
pub mod score;
pub mod shell;
pub mod stress;
pub mod svg;
mod termination;
