//! What C and C++ share: a compiler that takes the flags of gcc.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;

use super::build::{Build, Purpose};
use super::language::{Built, ByHand};
use super::standards::Standards;
use super::tool::{Tool, owned};
use crate::explain::Finding;
use crate::support::text::text;

const JUDGE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
/// Without optimisation the build is quicker, and an error is reported on its own line. The program goes on after
/// an error, which shows whether the error changes its output. Shifts such as `~0 << n` do no harm anywhere.
const SANITIZERS: [&str; 5] =
    ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fsanitize-recover=address"];
/// An unset variable shows only when the code is optimised, so the compiler goes on to the assembly.
const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-fmessage-length=0", "-S"];
pub(super) const DRAFT_FLAGS: [&str; 2] = ["-O0", "-w"];

pub(super) struct Native {
    pub compiler: Tool,
    /// The language, as the compiler's `-x` names it.
    pub name: &'static str,
    pub flags_variable: &'static str,
    /// Those that the compiler does not link by itself.
    pub libraries: &'static [&'static str],
    pub standards: Standards,
}

impl Native {
    pub fn build(&self, build: &mut Build) -> Result<Built> {
        let environment = build.environment;
        let compiler = self.compiler.command(environment)?;
        let own_flags = environment.words(&["CPPFLAGS", self.flags_variable])?;
        let names_standard = own_flags.iter().any(|flag| flag.to_string_lossy().starts_with("-std="));
        let flags = [owned(&JUDGE_FLAGS), windows_flags(&compiler, build.stack_bytes), own_flags].concat();
        let with_standard = |standard: Option<u8>| {
            let flag = standard.map(|standard| format!("{}{standard}", self.standards.flag).into());
            [flags.clone(), flag.into_iter().collect()].concat()
        };
        let files = self.files(build, is_mingw(&compiler))?;
        let libraries = [environment.words(&["LDFLAGS", "LDLIBS"])?, owned(&["-lm"])].concat();
        let executable = |standard: Option<u8>| format!("program{}{EXE_SUFFIX}", standard.unwrap_or(0));
        let messages = Mutex::new(String::new());
        let compile = |standard: Option<u8>| {
            let more_flags = owned(match build.purpose {
                Purpose::Sanitized => &SANITIZERS,
                Purpose::Warnings => &WARNINGS,
                Purpose::Judge => &[],
            });
            // gcc otherwise folds an unset counter away before it would warn of it.
            let for_gcc = owned(if build.purpose == Purpose::Warnings && !is_clang(&compiler) {
                &["-fno-tree-ccp"]
            } else {
                &[]
            });
            let output = owned(&["-o", &executable(standard)]);
            build
                .compile(&[
                    compiler.clone(),
                    with_standard(standard),
                    more_flags,
                    for_gcc,
                    files.clone(),
                    output,
                    libraries.clone(),
                ])
                .map(|printed| *messages.lock().expect("its holders do not panic") = printed)
        };
        let site = build.site.filter(|site| !names_standard && !(self.standards.offered)(site).is_empty());
        let (standard, warning) = match site {
            Some(site) => self.standards.build_for(site, &compile)?,
            None if build.purpose != Purpose::Judge || build.edited.is_some() => {
                compile(None).map(|()| (None, None))?
            }
            None => compile(None)
                .map(|()| (None, None))
                .map_err(|error| self.standards.with_advice(error, self.flags_variable, &compile))?,
        };
        let typed = [self.compiler.as_typed(environment)?, with_standard(standard)].concat();
        Ok(Built {
            command: vec![build.inside(&executable(standard))],
            by_hand: ByHand::compiled(typed, build.path, self.libraries),
            compiler: [compiler.clone(), with_standard(standard)].concat(),
            messages: messages.into_inner().expect("its holders do not panic"),
            warnings: warning.into_iter().chain(refused_pragma(build)?).collect(),
        })
    }

    /// The arguments that name what is compiled.
    fn files(&self, build: &mut Build, is_mingw: bool) -> Result<Vec<OsString>> {
        const DRIVER: &str = "leetcode.h";
        const COPY: &str = "copied-source";
        let mut files = Vec::new();
        if let Some(driver) = &build.driver {
            build.write(DRIVER, driver)?;
            files = owned(&["-include", DRIVER]);
        }
        let mut source = build.names.read.clone().into_os_string();
        if (is_mingw && !source.is_ascii()) || build.edited.is_some() {
            files.extend(["-iquote".into(), build.names.read.with_file_name(".").into()]);
            build.copy_source(COPY, build.read_source()?)?;
            source = COPY.into();
        }
        Ok([files, vec!["-x".into(), self.name.into(), source, "-x".into(), "none".into()]].concat())
    }
}

fn is_named(compiler: &[OsString], part: &str) -> bool {
    Path::new(&compiler[0]).file_stem().unwrap_or_default().to_string_lossy().to_lowercase().contains(part)
}

/// On macOS, `gcc` is another name for it.
fn is_clang(compiler: &[OsString]) -> bool {
    cfg!(target_os = "macos") || is_named(compiler, "clang")
}

fn is_mingw(compiler: &[OsString]) -> bool {
    cfg!(windows) && !is_clang(compiler) && (is_named(compiler, "gcc") || is_named(compiler, "g++"))
}

/// With these, a program from MinGW needs none of the compiler's DLLs, and has the stack that it has on Linux.
fn windows_flags(compiler: &[OsString], stack_bytes: u64) -> Vec<OsString> {
    if is_mingw(compiler) { owned(&["-static", &format!("-Wl,--stack={stack_bytes}")]) } else { Vec::new() }
}

fn refused_pragma(build: &Build) -> Result<Option<Finding>> {
    let Some(site) = build.site.filter(|site| site.refuses_optimize_pragma) else { return Ok(None) };
    let is_pragma =
        |line: &str| line.split_whitespace().collect::<String>().starts_with("#pragmaGCCoptimize");
    let index = String::from_utf8_lossy(&build.read_source()?)
        .trim_start_matches('\u{FEFF}')
        .lines()
        .position(is_pragma);
    Ok(index.map(|index| {
        let line = index + 1;
        let site = site.name;
        let warning = text!(
            "{site} gives CE for `#pragma GCC optimize`. Remove line {line} before you submit",
            "{site} 会把 `#pragma GCC optimize` 判为 CE。提交前请删掉第 {line} 行"
        );
        Finding::new("forbidden", warning)
    }))
}
