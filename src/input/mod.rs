//! From an open file or pipe to answers, as the boards arrive and in bounded memory.

mod answering;
mod bad_input;
mod batches;
mod handle;
mod reading;
mod source;
mod stars;

pub use self::answering::{Advance, Answering, Output};
pub use self::bad_input::BadInput;
pub use self::handle::{Handle, file_of, is_regular};
pub use self::reading::{Event, Input};
pub use self::source::Source;

/// Something that the user should hear of, although the work goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Note(String),
    Warning(String),
    /// The flags may be the wrong ones. That is worth saying only once in a run.
    Hint(String),
    /// Placed queens attack each other. That too is said only once in a run.
    Attack(String),
}

/// The user asked to stop. The error unwinds the work, which saves checkpoints and removes temporary files.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;
