//! The languages, one file each, and what they share.
//!
//! To add one, give its file a [`Language`], declare the module here, and add it to [`ALL`].

mod build;
mod c;
mod cpp;
mod drafts;
mod go;
mod java;
mod javascript;
mod language;
mod native;
mod others;
mod pascal;
mod python;
mod rust;
mod standards;
mod tokens;
mod tool;

use std::path::Path;

pub use self::build::{Build, CompileError, DRIVER_NAME, Purpose, SourceNames};
pub use self::language::{Built, ByHand, Language};
pub use self::others::advice;
pub use self::tokens::{Syntax, Tokens};

pub const ALL: [&Language; 8] = [
    &c::C,
    &cpp::CPP,
    &rust::RUST,
    &java::JAVA,
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &go::GO,
    &pascal::PASCAL,
];

/// The language of a source file, by its extension.
pub fn of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let with = |extension: &str| ALL.into_iter().find(|language| language.extensions.contains(&extension));
    with(extension).or_else(|| with(&extension.to_lowercase()))
}
