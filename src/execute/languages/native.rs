//! What C and C++ share: a compiler that takes the flags of gcc.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Build, CompileError, DRIVER_NAME, Purpose};
use super::language::{Built, ByHand};
use super::standards::Standards;
use super::tool::{Tool, owned};
use crate::support::text::{Text, text};
use crate::support::words;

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
        let files = self.files(build, is_mingw(&compiler))?;
        let libraries = [environment.words(&["LDFLAGS", "LDLIBS"])?, owned(&["-lm"])].concat();
        let typed = self.compiler.as_typed(environment)?;
        let for_purpose = match build.purpose {
            Purpose::Judge => Vec::new(),
            Purpose::Sanitized => owned(&SANITIZERS),
            Purpose::Warnings if is_clang(&compiler) => owned(&WARNINGS),
            // gcc otherwise folds an unset counter away before it would warn of it.
            Purpose::Warnings => [owned(&WARNINGS), owned(&["-fno-tree-ccp"])].concat(),
        };
        let compile = |standard: &[OsString]| {
            let executable = format!("program{}{EXE_SUFFIX}", standard.join("".as_ref()).display());
            let flags = [&flags, standard].concat();
            // The folder has stand-ins for headers that the system may lack.
            let compiler =
                [compiler.clone(), flags.clone(), vec!["-idirafter".into(), build.inside(".")]].concat();
            let output = owned(&["-o", &executable]);
            let messages = build.compile(&[&compiler, &for_purpose, &files, &output, &libraries])?;
            let by_hand = ByHand::compiled(build.path, |program| {
                [typed.clone(), flags, vec![build.path.into(), "-o".into(), program], owned(self.libraries)]
                    .concat()
            });
            Ok(Built { compiler, messages, ..Built::new(vec![build.inside(&executable)], by_hand) })
        };
        let built =
            if names_standard { compile(&[]) } else { self.standards.build_for(build.site, &compile) }?;
        let refusal = self.refused_optimize(build, &built)?.or(built.refusal);
        Ok(Built { refusal, ..built })
    }

    /// Each line that asks for optimisation becomes an `#error`, so the preprocessor tells whether it is in effect.
    fn refused_optimize(&self, build: &Build, built: &Built) -> Result<Option<Text>> {
        const MARK: &str = "refused-line-";
        if !build.site.refuses_optimize || build.purpose != Purpose::Judge || build.edited.is_some() {
            return Ok(None);
        }
        let marked = |(line, number): (&str, usize)| {
            let code: String = line.split("//").next().unwrap_or_default().split_whitespace().collect();
            let is_attribute = code.contains("__attribute__((")
                && (code.contains("optimize(") || code.contains("optimize__("));
            match is_attribute || code.starts_with("#pragmaGCCoptimize") {
                true => format!("#error {MARK}{number}\n"),
                false if code.starts_with("#include") => "\n".to_owned(),
                false => format!("{line}\n"),
            }
        };
        let source: String = words::decoded(&build.read_source()?).lines().zip(1..).map(marked).collect();
        if !source.contains(MARK) {
            return Ok(None);
        }
        build.write("marked", source)?;
        let flags = owned(&["-E", "-x", self.name, "marked", "-o", "preprocessed"]);
        let Err(error) = build.compile(&[&built.compiler, &flags]) else { return Ok(None) };
        let printed = error.downcast::<CompileError>()?.printed;
        let site = build.site.name;
        Ok(printed.split_once(MARK).and_then(|(_, rest)| rest.split_whitespace().next()).map(|line| text!(
            "line {line}: {site} refuses `#pragma GCC optimize` and `__attribute__((optimize))`. Remove that before you submit",
            "第 {line} 行：{site} 不接受 `#pragma GCC optimize` 和 `__attribute__((optimize))`。提交前请删掉"
        )))
    }

    /// The arguments that name what is compiled.
    fn files(&self, build: &mut Build, is_mingw: bool) -> Result<Vec<OsString>> {
        const COPY: &str = "copied-source";
        let mut files = driver_flags(build)?;
        let mut source = build.names.read.clone().into_os_string();
        if (is_mingw && !source.is_ascii()) || build.needs_copy {
            files.extend(["-iquote".into(), build.names.read.with_file_name(".").into()]);
            build.copy_source(COPY, build.read_source()?)?;
            source = COPY.into();
        }
        let sources = [vec![source], build.parts.clone()].concat();
        Ok([files, owned(&["-x", self.name]), sources, owned(&["-x", "none"])].concat())
    }
}

/// A driver comes before the source, out of reach of that one's macros.
pub(super) fn driver_flags(build: &Build) -> Result<Vec<OsString>> {
    let (Some(driver), file) = (&build.driver, format!("{DRIVER_NAME}.h")) else { return Ok(Vec::new()) };
    build.write(&file, driver).map(|_| owned(&["-include", &file]))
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
