//! Rust, whose edition differs from judge to judge.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Build, CompileError};
use super::language::{Built, ByHand, Language};
use super::tool::{Tool, owned};
use crate::support::text::text;

pub(super) const RUST: Language = Language { needs_main: true, ..Language::new(&["rs"], &[&RUSTC], build) };

const RUSTC: Tool = Tool { variable: "RUSTC", commands: &["rustc"], to_install: "Rust (rustc)" };

fn build(build: &mut Build) -> Result<Built> {
    let rustc = RUSTC.command(build.environment)?;
    let own_flags = build.environment.words(&["RUSTFLAGS"])?;
    let stack = if cfg!(windows) { vec![stack_flag(build, &rustc)?] } else { Vec::new() };
    if build.needs_copy {
        build.copy_source("copied_source.rs", build.read_source()?)?;
    }
    let compile = |edition: &[&str]| {
        let judge_flags = owned(&["-Copt-level=2", "--cfg", "ONLINE_JUDGE", "--crate-name", "solution"]);
        let flags = [judge_flags, stack.clone(), owned(edition), own_flags.clone()].concat();
        let files = |source: &Path, program| vec![source.into(), "-o".into(), program];
        build.compile(&[&rustc, &flags, &files(&build.names.read, build.executable().into())])?;
        let typed = RUSTC.as_typed(build.environment)?;
        let by_hand =
            ByHand::compiled(build.path, |program| [typed, flags, files(build.path, program)].concat());
        Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
    };
    if own_flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition")) {
        return compile(&[]);
    }
    let first = build.site.only_rust_edition.unwrap_or("2021");
    compile(&["--edition", first]).or_else(|error: anyhow::Error| {
        let error: CompileError = error.downcast()?;
        let other = if first == "2021" { "2024" } else { "2021" };
        let Some(built) = error.ending.and_then(|_| compile(&["--edition", other]).ok()) else {
            return Err(error.into());
        };
        let (site, messages) = (build.site.name, error.messages);
        let refusal = text!([messages]
            "{site} has only edition {first}, which gives these errors:\n{messages}",
            "{site} 只支持 {first} 版，会报这些错：\n{messages}"
        );
        Ok(Built { refusal: build.site.only_rust_edition.map(|_| refusal), ..built })
    })
}

/// On Windows the linker sets the stack, and Rust may use Microsoft's or MinGW's.
fn stack_flag(build: &Build, rustc: &[OsString]) -> Result<OsString> {
    let is_microsoft = build.compile(&[rustc, &owned(&["-vV"])])?.contains("-msvc");
    Ok(format!("-Clink-arg={}{}", if is_microsoft { "/STACK:" } else { "-Wl,--stack=" }, build.stack_bytes)
        .into())
}
