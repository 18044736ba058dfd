//! The flags that several subcommands share, so that one concept has one name.
//!
//! The structs have plain comments, because clap would take a doc comment for the subcommand's help.

mod judge;
pub mod mistakes;
mod origin;
mod program;
mod reading;
mod searching;
pub mod values;
pub mod wildcards;

pub use self::judge::Judge;
pub use self::origin::{Origin, Origins};
pub use self::program::Running;
pub use self::reading::Reading;
pub use self::searching::{Hardware, Searching, without_engines_in_short_help};

/// Where `--help` puts the flags that most users never need. The headings appear in the order of their first flags.
pub mod headings {
    pub const CHARACTERS: &str = "Boards drawn with other characters";
    pub const LONG_COUNTS: &str = "Long counts";
    pub const ENGINES: &str = "Engines, vectors and threads";
}
