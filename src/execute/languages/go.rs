//! Go

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::build::Build;
use super::language::{Built, ByHand, Language};
use super::tool::{Tool, owned};

pub(super) const GO: Language = Language {
    trace: Some(|stderr| {
        let mut lines = stderr.lines();
        let heading = lines.find(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "))?;
        Some((heading, lines.collect()))
    }),
    needs_main: true,
    ..Language::new(&["go"], &[&COMPILER], build)
};

const COMPILER: Tool = Tool { variable: "GO", commands: &["go"], to_install: "Go (golang)" };

/// Go gives names such as `a_test.go` and `a_windows.go` a meaning.
const COPY: &str = "copied_source.go";

/// Go compiles its standard library on first use, which takes ten seconds, and a confined build cannot keep the result.
/// So the usual packages go into Go's cache first. No code of the user's is part of that.
fn filled_cache(build: &Build, go: &[OsString]) -> Option<PathBuf> {
    static CACHE: OnceLock<Option<PathBuf>> = OnceLock::new();
    let run = |words: &str| build.compile(&[go, &Vec::from_iter(words.split(' ').map(OsString::from))]).ok();
    let fill = || run("build bufio fmt math sort strconv strings").and(run("env GOCACHE"));
    CACHE.get_or_init(|| fill().map(|path| path.trim_end().into())).clone()
}

fn build(build: &mut Build) -> Result<Built> {
    let go = COMPILER.command(build.environment)?;
    if let Some(sandbox) = build.sandbox.take() {
        build.sandbox = Some(sandbox.reading(filled_cache(build, &go)));
    }
    build.copy_source(COPY, build.read_source()?)?;
    // Without this, a package that is not `main` would become an archive under the program's name.
    build.compile(&[
        &go,
        &owned(&["build", "-buildmode=exe", "-o", &build.executable(), COPY]),
        &build.parts,
    ])?;
    let typed = [COMPILER.as_typed(build.environment)?, owned(&["build", "-o"])].concat();
    let by_hand = ByHand::compiled(build.path, |program| [typed, vec![program, build.path.into()]].concat());
    Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
}
