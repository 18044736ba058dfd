//! Test sets: finding them in folders and archives, making them, and writing them.

mod archive;
mod config;
mod conventions;
mod find;
mod folders;
pub mod make;
mod naming;
mod pairing;
pub mod save;
mod scoring;
pub mod set;

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use self::archive::Archive;
pub use self::archive::{is_archive, unpack_all};
pub use self::config::{Config, Limits};
pub use self::find::{find, find_in_order, suggests_subtasks};
pub use self::make::{TestMaker, write_in_portions};
pub use self::save::Saver;
pub use self::scoring::{Score, Scoring};
pub use self::set::{Request, TestSet};
use crate::support::words;

/// An input, and its answer file if it has one.
#[derive(Clone)]
pub struct Test {
    pub input: TestFile,
    pub answer: Option<TestFile>,
    /// Where an answer file would go, or why none may be written.
    pub place_for_answer: Result<PathBuf, &'static str>,
    /// Those that a config file gives it.
    pub limits: Limits,
}

/// A file that can be read any number of times.
#[derive(Clone)]
pub struct TestFile {
    /// For a file in an archive, the archive's path and then its name there.
    pub path: PathBuf,
    entry: Option<(Arc<Archive>, usize)>,
}

impl TestFile {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_in_archive(&self) -> bool {
        self.entry.is_some()
    }

    pub fn open(&self) -> Result<File> {
        match &self.entry {
            Some((archive, index)) => archive.unpack(*index),
            None => File::open(&self.path),
        }
        .with_context(|| words::path(&self.path))
    }
}

/// Whether a file or folder of this name is a left-over, such as the `._1.in` in an archive made on a Mac.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
