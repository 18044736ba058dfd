//! All that the rest of the judge knows of a language.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::Build;
use super::tool::owned;
use crate::judge::process::Environment;

#[derive(Debug)]
pub struct Language {
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    /// Builds the source, and returns the command that runs it.
    pub(in crate::judge) build: fn(&mut Build) -> Result<Vec<OsString>>,
    pub by_hand: fn(source: &Path, &Environment) -> Result<ByHand>,
    pub has_sanitizers: bool,
    /// The memory that its runtime gets beside the limit.
    pub runtime_bytes: u64,
    /// What its runtime writes to standard error when the program has used up its memory.
    pub out_of_memory: Option<&'static str>,
    /// Whether its programs read CRLF as LF on Windows, but not on Linux.
    pub has_text_mode: bool,
}

/// How a user would build and run a source by hand, in the order of the fields.
#[derive(Default)]
pub struct ByHand {
    /// A file to copy, and where to. That folder may not exist yet.
    pub copy: Option<(PathBuf, PathBuf)>,
    pub compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
}

impl ByHand {
    /// For a `compiler`, with its flags, that makes an executable in the current folder.
    pub(super) fn compiled(compiler: Vec<OsString>, source: &Path, libraries: &[&str]) -> Self {
        let mut program = Path::new(".").join(source.file_stem().unwrap_or_default()).into_os_string();
        program.push(EXE_SUFFIX);
        let files = vec![source.into(), "-o".into(), program.clone()];
        Self { copy: None, compile: Some([compiler, files, owned(libraries)].concat()), run: vec![program] }
    }
}
