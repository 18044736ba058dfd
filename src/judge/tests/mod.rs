//! Test sets: finding them and writing them.

mod find;
pub mod save;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::words;

pub use self::find::find;

/// An input, and its answer file if it has one.
pub struct Test {
    pub input: TestFile,
    pub answer: Option<TestFile>,
}

/// A file that can be read any number of times.
#[derive(Clone, Debug)]
pub struct TestFile {
    pub path: PathBuf,
}

impl TestFile {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn open(&self) -> Result<File> {
        File::open(&self.path).with_context(|| words::path(&self.path))
    }
}

/// Whether a file or folder of this name is a left-over, such as the `._1.in` in an archive made on a Mac.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
