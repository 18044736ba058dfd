//! Everything that reaches standard output or standard error.

pub mod diagnosis;
pub mod lang;
pub mod out;
pub mod report;
pub mod say;
pub mod score;
pub mod shapes;
pub mod shell;
pub mod stress;
mod termination;
