//! Text to boards and back. Each file in `judges` describes one format, and the rest serves them all.

pub(crate) mod description;
mod detect;
mod error;
mod grammar;
mod judges;
pub(crate) mod listing;
pub(crate) mod neighbours;
mod options;
#[cfg(feature = "cli")]
pub(crate) mod output;
mod parse;
mod printer;
mod reader;
pub(crate) mod stars;
mod strict;
pub(crate) mod text;
mod write;

pub use error::{Cause, Note, Place, ReadError};
pub use judges::Format;
pub use options::ReadOptions;
pub use printer::Printer;
pub use reader::{Poll, Reader};
pub use strict::{Bounds, Violation, validate};
pub use text::symbols::SymbolError;
pub use write::{Given, LineEnds, WriteError, Writer};
