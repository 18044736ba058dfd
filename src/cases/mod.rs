//! The inputs that test a problem. `gen`, `stress` and the search for a fix all draw on the one list in `list.rs`.

mod cover;
mod generator;
mod given;
mod list;
mod pace;
mod shrink;
mod suite;

pub use self::cover::cover;
pub use self::generator::{Generator, Recipe, all_squares, size_has_placements, with_blocked, with_queens};
pub use self::list::{COVERING_BOARDS, Case, Cases, MIDDLE_SIZE, SearchCost};
pub use self::pace::Pace;
pub use self::shrink::shrink;
pub use self::suite::{Suite, suite};
