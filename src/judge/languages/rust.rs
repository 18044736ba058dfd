//! Rust, whose edition differs from judge to judge.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Build, CompileError};
use super::language::{ByHand, Language};
use super::tool::{Tool, owned};
use crate::judge::process::Environment;

pub(super) const RUST: Language = Language {
    extensions: &["rs"],
    build,
    by_hand,
    has_sanitizers: false,
    runtime_bytes: 0,
    out_of_memory: None,
    has_text_mode: false,
};

const RUSTC: Tool = Tool { variable: "RUSTC", commands: &["rustc"], to_install: "Rust (rustc)" };

/// The edition flags to try in turn. `None` leaves it to `RUSTFLAGS`.
fn editions(flags: &[OsString]) -> &'static [Option<&'static str>] {
    let is_named = flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
    if is_named { &[None] } else { &[Some("--edition=2021"), Some("--edition=2024")] }
}

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let flags = build.environment.words(&["RUSTFLAGS"])?;
    let mut first_error = None;
    for edition in editions(&flags) {
        let compiled = build.compile(&[
            RUSTC.command(build.environment)?,
            owned(&["-Copt-level=2", "--cfg", "ONLINE_JUDGE", "--crate-name", "solution"]),
            owned(edition.as_slice()),
            flags.clone(),
            vec![build.source.clone().into(), "-o".into(), build.executable()],
        ]);
        match compiled.map_err(anyhow::Error::downcast::<CompileError>) {
            Ok(_) => return Ok(vec![build.executable()]),
            Err(Ok(error)) if error.ending.is_none() => return Err(error.into()),
            Err(Ok(error)) => first_error = first_error.or(Some(error)),
            Err(Err(error)) => return Err(error),
        }
    }
    Err(first_error.expect("an edition was tried").into())
}

fn by_hand(source: &Path, environment: &Environment) -> Result<ByHand> {
    let flags = environment.words(&["RUSTFLAGS"])?;
    let edition = owned(editions(&flags)[0].as_slice());
    let command = [RUSTC.as_typed(environment)?, owned(&["-O", "--crate-name=solution"]), edition, flags];
    Ok(ByHand::compiled(command.concat(), source, &[]))
}
