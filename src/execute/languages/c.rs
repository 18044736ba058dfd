//! C

use anyhow::Result;

use super::build::{Build, CompileError};
use super::drafts::{Commands, Drafts};
use super::language::{Built, Language};
use super::native::{DRAFT_FLAGS, Native};
use super::standards::Standards;
use super::tokens::Syntax;
use super::tool::{Tool, owned};
use crate::execute::languages::drafts;

pub(super) const C: Language = Language {
    has_sanitizers: true,
    drafts: Some(Drafts { syntax: Syntax::C, at_once: 4, build: one_by_one }),
    has_text_mode: true,
    needs_main: true,
    ..Language::new(&["c"], &[&NATIVE.compiler], |build| NATIVE.build(build))
};

const NATIVE: Native = Native {
    compiler: Tool {
        variable: "CC",
        commands: &["gcc", "clang", "cc"],
        to_install: "a C compiler (gcc or clang)",
    },
    name: "c",
    flags_variable: "CFLAGS",
    libraries: &["-lm"],
    standards: Standards { name: "C", all: &[11, 99, 23, 90], offered: |site| site.c_standards },
};

fn one_by_one(build: &Build, built: &Built, sources: &[Vec<u8>]) -> Result<Commands> {
    let command = |(index, source)| {
        let file = drafts::name(index) + ".c";
        let program = drafts::name(index) + std::env::consts::EXE_SUFFIX;
        build.write(&file, source)?;
        let files = owned(&[&file, "-o", &program, "-lm"]);
        let compiled = build.compile(&[&built.compiler, &owned(&DRAFT_FLAGS), &files]);
        CompileError::allowed(compiled.map(|_| vec![build.inside(&program)]))
    };
    sources.iter().enumerate().map(command).collect()
}
