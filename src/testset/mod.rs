//! Tests on disk: finding them in folders and zip files, their points, and writing them.

mod archive;
mod config;
mod find;
mod make;
mod marker;
mod naming;
mod pairing;
mod save;
mod scoring;
mod writer;

use std::ffi::OsStr;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use self::archive::{is_archive, unpack};
use self::config::Config;
pub use self::config::suggests_subtasks;
pub use self::find::find;
pub use self::make::{make_test, write_in_portions};
pub use self::naming::has_extension;
pub use self::pairing::AnswerLookup;
pub use self::save::{new_files, replace, save_test};
pub use self::scoring::{Score, Scoring};
pub use self::writer::{Destination, TestWriter};
use crate::problem::{Limits, Problem};
use crate::support::words;

#[derive(Default)]
pub struct TestSet {
    /// Each once, in natural order.
    pub tests: Vec<Test>,
    pub config: Config,
    /// The problem that `gen` has marked them with.
    pub marked: Option<Problem>,
}

/// An input, and its answer file if it has one.
#[derive(Clone)]
pub struct Test {
    pub input: TestFile,
    pub answer: Option<TestFile>,
    /// Those that a config file gives it.
    pub limits: Limits,
}

#[derive(Clone)]
pub struct TestFile {
    /// Where it is on disk.
    pub real: PathBuf,
    /// The zip file that it came from, and the folder that this was unpacked into.
    archive: Option<Arc<(PathBuf, TempDir)>>,
}

impl TestFile {
    /// As the user knows it. For a file in a zip file, that is the zip file's path and then its name there.
    pub fn path(&self) -> PathBuf {
        let Some((zip, folder)) = self.archive.as_deref() else { return self.real.clone() };
        zip.join(self.real.strip_prefix(folder).unwrap_or(&self.real))
    }

    pub fn name(&self) -> String {
        words::file_name(&self.path())
    }

    /// Its name in a message.
    pub fn shown(&self) -> String {
        words::path(&self.path())
    }

    pub fn open(&self) -> Result<File> {
        File::open(&self.real).with_context(|| self.shown())
    }

    /// A hash of its content, if it can be read.
    pub fn digest(&self) -> Option<u64> {
        let (file, mut hasher, mut piece) = (self.open().ok()?, DefaultHasher::new(), Vec::new());
        while (&file).take(1 << 16).read_to_end(&mut piece).ok()? > 0 {
            hasher.write(&piece);
            piece.clear();
        }
        Some(hasher.finish())
    }

    /// Another file of the same test set.
    fn other(&self, real: PathBuf) -> Self {
        Self { real, archive: self.archive.clone() }
    }

    fn folder(&self) -> &Path {
        self.real.parent().unwrap_or(Path::new(""))
    }

    fn file_name(&self) -> String {
        self.real.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its first bytes, or none if it cannot be read.
    fn start(&self) -> Vec<u8> {
        let mut start = Vec::new();
        let _ = File::open(&self.real).map(|file| file.take(64).read_to_end(&mut start));
        start
    }

    /// A source, a compiled program or a script.
    fn is_program(&self) -> bool {
        naming::is_source(&self.file_name())
            || [&b"\x7FELF"[..], b"#!/", b"MZ\x90\0"].iter().any(|magic| self.start().starts_with(magic))
    }
}

/// Whether a file or folder of this name is a left-over, such as the `._1.in` in an archive made on a Mac.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
