//! What C and C++ share: a compiler that takes the flags of gcc.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::build::Build;
use super::language::ByHand;
use super::tool::{Tool, owned};
use crate::judge::process::Environment;

const JUDGE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
/// Without optimisation the build is quicker, and an error is reported on its own line. The program goes on after
/// an error, which shows whether the error changes its output. Shifts such as `~0 << n` do no harm anywhere.
const SANITIZERS: [&str; 5] =
    ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fsanitize-recover=address"];

pub(super) struct Native {
    pub compiler: Tool,
    /// The language, as the compiler's `-x` names it.
    pub name: &'static str,
    pub flags_variable: &'static str,
    /// Those that the compiler does not link by itself.
    pub libraries: &'static [&'static str],
}

impl Native {
    pub fn build(&self, build: &mut Build) -> Result<Vec<OsString>> {
        let environment = build.environment;
        let compiler = self.compiler.command(environment)?;
        let mut mingw = mingw_flags(&compiler);
        // MinGW cannot open a file whose path has a character that the system's code page lacks.
        if !mingw.is_empty() && !build.source.as_os_str().is_ascii() {
            mingw.extend(["-iquote".into(), build.source.with_file_name(".").into()]);
            build.copy_source("solution", &fs::read(&build.source)?)?;
        }
        build.compile(&[
            compiler,
            owned(&JUDGE_FLAGS),
            mingw,
            environment.words(&["CPPFLAGS", self.flags_variable])?,
            owned(if build.sanitized { &SANITIZERS } else { &[] }),
            vec!["-x".into(), self.name.into(), build.source.clone().into(), "-x".into(), "none".into()],
            vec!["-o".into(), build.executable()],
            environment.words(&["LDFLAGS", "LDLIBS"])?,
            owned(&["-lm"]),
        ])?;
        Ok(vec![build.executable()])
    }

    pub fn by_hand(&self, source: &Path, environment: &Environment) -> Result<ByHand> {
        let compiler = self.compiler.as_typed(environment)?;
        let mingw = mingw_flags(&compiler);
        let flags = environment.words(&["CPPFLAGS", self.flags_variable])?;
        Ok(ByHand::compiled([compiler, owned(&JUDGE_FLAGS), mingw, flags].concat(), source, self.libraries))
    }
}

/// With these, a program from MinGW needs none of the compiler's DLLs, and has the 8 MB of stack that it has
/// on Linux, where MinGW would give it 2.
fn mingw_flags(compiler: &[OsString]) -> Vec<OsString> {
    let name = Path::new(&compiler[0]).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_mingw = cfg!(windows) && !name.contains("clang") && (name.contains("gcc") || name.contains("g++"));
    owned(if is_mingw { &["-static", "-Wl,--stack=8388608"] } else { &[] })
}
