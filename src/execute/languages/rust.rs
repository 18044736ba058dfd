//! Rust, whose edition differs from judge to judge.

use std::ffi::OsString;

use anyhow::Result;

use super::build::{Build, CompileError};
use super::language::{Built, ByHand, Language};
use super::tool::{Tool, owned};

pub(super) const RUST: Language = Language::new(&["rs"], build);

const RUSTC: Tool = Tool { variable: "RUSTC", commands: &["rustc"], to_install: "Rust (rustc)" };

/// The edition flags to try in turn. `None` leaves it to `RUSTFLAGS`.
fn editions(flags: &[OsString]) -> &'static [Option<&'static str>] {
    let is_named = flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
    if is_named { &[None] } else { &[Some("--edition=2021"), Some("--edition=2024")] }
}

fn build(build: &mut Build) -> Result<Built> {
    let rustc = RUSTC.command(build.environment)?;
    let own_flags = build.environment.words(&["RUSTFLAGS"])?;
    let stack = if cfg!(windows) { vec![stack_flag(build, &rustc)?] } else { Vec::new() };
    let mut first_error = None;
    for edition in editions(&own_flags) {
        let judge_flags = owned(&["-Copt-level=2", "--cfg", "ONLINE_JUDGE", "--crate-name", "solution"]);
        let flags = [judge_flags, stack.clone(), owned(edition.as_slice()), own_flags.clone()].concat();
        let files = vec![build.names.read.clone().into(), "-o".into(), build.executable().into()];
        match build
            .compile(&[rustc.clone(), flags.clone(), files])
            .map_err(anyhow::Error::downcast::<CompileError>)
        {
            Ok(_) => {
                let typed = [RUSTC.as_typed(build.environment)?, flags].concat();
                return Ok(Built::new(
                    vec![build.inside(&build.executable())],
                    ByHand::compiled(typed, build.path, &[]),
                ));
            }
            Err(Ok(error)) if error.ending.is_none() => return Err(error.into()),
            Err(Ok(error)) => first_error = first_error.or(Some(error)),
            Err(Err(error)) => return Err(error),
        }
    }
    Err(first_error.expect("an edition was tried").into())
}

/// On Windows the linker sets the stack, and Rust may use Microsoft's or MinGW's.
fn stack_flag(build: &Build, rustc: &[OsString]) -> Result<OsString> {
    let is_microsoft = build.compile(&[rustc.to_vec(), owned(&["-vV"])])?.contains("-msvc");
    Ok(format!("-Clink-arg={}{}", if is_microsoft { "/STACK:" } else { "-Wl,--stack=" }, build.stack_bytes)
        .into())
}
