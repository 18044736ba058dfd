//! From an open file or pipe to counts, as the boards arrive and in bounded memory.

mod answering;
mod bad_input;
mod blocking;
mod estimating;
mod handle;
mod input;
mod load;
mod meaning;
mod pipeline;
mod source;

pub use self::answering::answer_with_placements;
pub use self::bad_input::BadInput;
pub use self::blocking::Blocking;
pub use self::estimating::{EstimateSink, estimate};
pub use self::handle::{Handle, file_of, is_regular};
pub use self::input::{Event, Input};
pub use self::meaning::Zeros;
pub use self::pipeline::{Advance, Sink, count, count_dealt};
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
