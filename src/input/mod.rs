//! From an open file or pipe to answers, as the boards arrive and in bounded memory.

mod answering;
mod bad_input;
mod batches;
mod detect;
mod gathering;
mod handle;
mod reading;
mod source;

pub use self::answering::Answering;
pub use self::bad_input::BadInput;
pub use self::gathering::{Gathering, Lines};
pub use self::handle::{file_of, is_regular};
pub use self::reading::{Event, Input};
pub use self::source::Source;
use crate::support::host::{Advance, Remark};
