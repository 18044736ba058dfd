//! Building a program and running it within limits.

pub mod languages;
pub mod process;
mod program;
mod readable;

pub use self::languages::{ByHand, CompileError, Syntax, Tokens};
pub use self::process::{
    Allowance, CannotRun, Environment, Exceeded, Execution, Sandbox, Termination, Times, starts_by_itself,
};
pub use self::program::{Files, IoFiles, OwnFiles, Program, Settings, Submission, text_mode};
pub use self::readable::sandbox;
