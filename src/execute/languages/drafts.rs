//! Quick builds of many edited copies of a source. They only sort out the edits that are worth the judge's build.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Build, CompileError};
use super::language::Built;
use super::tokens::Syntax;

/// For each source, the command that runs it, unless it does not compile.
pub type Commands = Vec<Option<Vec<OsString>>>;

#[derive(Clone, Copy, Debug)]
pub struct Drafts {
    pub syntax: Syntax,
    /// The number of sources that are best built together.
    pub at_once: usize,
    /// It gets the build of the user's own source.
    pub build: fn(&Build, &Built, &[Vec<u8>]) -> Result<Commands>,
}

impl Drafts {
    /// For a language whose command ends with the path of the source.
    pub(super) const fn interpreted(syntax: Syntax) -> Self {
        Self { syntax, at_once: 4, build: write_each }
    }
}

fn write_each(build: &Build, built: &Built, sources: &[Vec<u8>]) -> Result<Commands> {
    let (own, interpreter) = built.command.split_last().expect("the command names the source");
    let extension = Path::new(own).extension().unwrap_or_default().to_string_lossy();
    let write = |(index, source)| build.write(&format!("{}.{extension}", name(index)), source);
    sources.iter().enumerate().map(write).map(|path| Ok(Some([interpreter, &[path?]].concat()))).collect()
}

/// What the source at `index` is called, as a file, a namespace or a package.
pub(super) fn name(index: usize) -> String {
    format!("draft{index}_")
}

/// Has `compile` build all of `count` sources in one go, and then again without those that it complains of.
/// Returns the `command` for each that is left.
pub(super) fn together(
    count: usize,
    compile: impl Fn(&[usize]) -> Result<String>,
    command: impl Fn(usize) -> Vec<OsString>,
) -> Result<Commands> {
    let mut left: Vec<usize> = (0..count).collect();
    while !left.is_empty() {
        let Err(error) = compile(&left) else { break };
        let printed = error.downcast::<CompileError>()?.printed;
        let before = left.len();
        left.retain(|&index| {
            !printed.lines().any(|line| line.starts_with(&name(index)) && !line.contains("note:"))
        });
        if left.len() == before {
            left.clear();
        }
    }
    Ok((0..count).map(|index| left.contains(&index).then(|| command(index))).collect())
}
