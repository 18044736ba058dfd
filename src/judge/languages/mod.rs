//! The languages, one file each, and what they share.
//!
//! To add one, give its file a [`Language`], declare the module here, and add it to [`ALL`].

mod build;
mod c;
mod cpp;
mod java;
mod language;
mod native;
mod python;
mod rust;
mod standards;
mod tool;

use std::path::Path;

pub use self::build::CompileError;
pub(super) use self::build::{Build, SourceNames};
pub use self::language::{Built, ByHand, Language};

pub const ALL: [&Language; 5] = [&c::C, &cpp::CPP, &rust::RUST, &java::JAVA, &python::PYTHON];

/// The language of a source file, by its extension.
pub fn of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let with = |extension: &str| ALL.into_iter().find(|language| language.extensions.contains(&extension));
    with(extension).or_else(|| with(&extension.to_lowercase()))
}

/// ".c, .cpp or .rs", for all the languages.
pub(super) fn usual_extensions() -> String {
    let [others @ .., last] = ALL.map(|language| format!(".{}", language.extensions[0]));
    format!("{} or {last}", others.join(", "))
}
