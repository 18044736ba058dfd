//! All that the rest of the judge knows of a language.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::Build;
use super::drafts::Drafts;
use super::tool::Tool;
use crate::support::text::Text;

#[derive(Debug)]
pub struct Language {
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    pub tools: &'static [&'static Tool],
    pub build: fn(&mut Build) -> Result<Built>,
    /// Whether a source with no function `main` is only a part of a program.
    pub needs_main: bool,
    /// The pattern by which a source uses the one called `NAME`, which is then only a part too.
    pub import: Option<&'static str>,
    /// The code that stands in for the judge, with `METHOD` for the name of the method. For each size in its input it
    /// calls that, on a new `Solution` if there is one, and prints the count or the placements. What is no placement of the size is
    /// printed so that it cannot pass for one. What the solution itself prints goes to standard error.
    pub driver: Option<&'static str>,
    /// The name of that method in this language.
    pub spell: fn(&str) -> String,
    /// Whether its compiler has the sanitizers and the warnings of gcc.
    pub has_sanitizers: bool,
    pub drafts: Option<Drafts>,
    pub trace: Option<Trace>,
    /// What else to tell the author of a slow program.
    pub when_slow: Option<fn() -> Text>,
    /// The memory that its runtime gets beside the limit.
    pub runtime_bytes: u64,
    /// What its runtime writes to standard error when the program has used up its memory.
    pub out_of_memory: Option<&'static str>,
    /// Whether its programs read CRLF as LF on Windows, unless they get a second CR.
    pub has_text_mode: bool,
}

/// From a standard error that has an exception: its name and message, and the lines of its trace from the innermost call.
pub type Trace = fn(&str) -> Option<(&str, Vec<&str>)>;

impl Language {
    /// One that needs nothing but its `tools` and its `build`.
    pub(super) const fn new(
        extensions: &'static [&'static str],
        tools: &'static [&'static Tool],
        build: fn(&mut Build) -> Result<Built>,
    ) -> Self {
        Self {
            extensions,
            tools,
            build,
            needs_main: false,
            import: None,
            driver: None,
            spell: str::to_owned,
            has_sanitizers: false,
            drafts: None,
            trace: None,
            when_slow: None,
            runtime_bytes: 0,
            out_of_memory: None,
            has_text_mode: false,
        }
    }
}

/// A program that is ready to run.
#[derive(Default)]
pub struct Built {
    pub command: Vec<OsString>,
    pub by_hand: ByHand,
    /// Why the judge would give CE, although we could build it.
    pub refusal: Option<Text>,
    /// Which standard to pick on the judge, if that is not the default.
    pub standard_advice: Option<Text>,
    /// The compiler with the flags that took the source, and what it printed.
    pub compiler: Vec<OsString>,
    pub messages: String,
}

impl Built {
    pub fn new(command: Vec<OsString>, by_hand: ByHand) -> Self {
        Self { command, by_hand, ..Self::default() }
    }
}

/// How a user would build and run a source by hand, in the order of the fields.
#[derive(Clone, Default)]
pub struct ByHand {
    /// A file to copy, and where to. That folder may not exist yet.
    pub copy: Option<(PathBuf, PathBuf)>,
    pub compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
    /// What takes the place of that if the input has CRLF.
    pub run_on_crlf: Option<Vec<OsString>>,
}

impl ByHand {
    pub fn running(run: Vec<OsString>) -> Self {
        Self { run, ..Self::default() }
    }

    /// For the command that makes an executable of a `source`, given the name of that in the current folder.
    pub(super) fn compiled(source: &Path, command: impl FnOnce(OsString) -> Vec<OsString>) -> Self {
        let mut program = Path::new(".").join(source.file_stem().unwrap_or_default()).into_os_string();
        program.push(EXE_SUFFIX);
        Self { compile: Some(command(program.clone())), ..Self::running(vec![program]) }
    }
}
