//! Building a program and running it within limits.

pub mod languages;
pub mod process;
mod program;

pub use self::languages::{ByHand, CompileError, Syntax, Tokens};
pub use self::process::{
    Allowance, CannotRun, Environment, Exceeded, Execution, Termination, Times, starts_by_itself,
};
pub use self::program::{Files, IoFiles, Program, Settings, Submission, text_mode};
