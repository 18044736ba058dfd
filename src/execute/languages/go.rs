//! Go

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
    ..Language::new(&["go"], build)
};

const COMPILER: Tool = Tool { variable: "GO", commands: &["go"], to_install: "Go (golang)" };

/// Go gives names such as `a_test.go` and `a_windows.go` a meaning.
const COPY: &str = "copied_source.go";

fn build(build: &mut Build) -> Result<Built> {
    let go = COMPILER.command(build.environment)?;
    build.copy_source(COPY, build.read_source()?)?;
    // Without this, a package that is not `main` would become an archive under the program's name.
    build.compile(&[go, owned(&["build", "-buildmode=exe", "-o", &build.executable(), COPY])])?;
    let program = ByHand::executable(build.path);
    let typed = [
        COMPILER.as_typed(build.environment)?,
        vec!["build".into(), "-o".into(), program.clone(), build.path.into()],
    ];
    let by_hand = ByHand { compile: Some(typed.concat()), ..ByHand::running(vec![program]) };
    Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
}
