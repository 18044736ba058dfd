//! The languages, and the commands that build and run a source in each.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{Build, CompileError};
use super::{CannotRun, Environment, java, python};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

/// How a user would build and run a source by hand, in the order of the fields.
#[derive(Default)]
pub struct ByHand {
    /// A file to copy, and where to. That folder may not exist yet.
    pub copy: Option<(PathBuf, PathBuf)>,
    pub compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
}

/// A compiler or an interpreter.
pub(super) struct Tool {
    /// The variable that names it, and the commands that are tried without one.
    pub variable: &'static str,
    pub commands: &'static [&'static str],
    pub to_install: &'static str,
}

const CC: Tool =
    Tool { variable: "CC", commands: &["gcc", "clang", "cc"], to_install: "a C compiler (gcc or clang)" };
const CXX: Tool = Tool {
    variable: "CXX",
    commands: &["g++", "clang++", "c++"],
    to_install: "a C++ compiler (g++ or clang++)",
};
const RUSTC: Tool = Tool { variable: "RUSTC", commands: &["rustc"], to_install: "Rust (rustc)" };
/// Without optimisation the build is quicker, and an error is reported on its own line. The program goes on after
/// an error, which shows whether the error changes its output. Shifts such as `~0 << n` do no harm anywhere.
const SANITIZERS: [&str; 5] =
    ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fsanitize-recover=address"];

impl Language {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            // Compilers take a capital `.C` for C++.
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    pub fn has_sanitizers(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Builds the source, and returns the command that runs it.
    pub(super) fn build(self, build: &mut Build) -> Result<Vec<OsString>> {
        match self {
            Self::C => build_native(build, &CC, "c", "CFLAGS"),
            Self::Cpp => build_native(build, &CXX, "c++", "CXXFLAGS"),
            Self::Rust => build_rust(build),
            Self::Java => java::build(build),
            Self::Python => python::build(build),
        }
    }

    pub fn by_hand(self, source: &Path, environment: &Environment) -> Result<ByHand> {
        let source =
            Path::new(if source.to_string_lossy().starts_with(['-', '@']) { "." } else { "" }).join(source);
        let mut program = Path::new(".").join(source.file_stem().unwrap_or_default()).into_os_string();
        program.push(EXE_SUFFIX);
        let compile = |tool: &Tool, flags: &[&str], variables: &[&str], libraries: &[&str]| -> Result<_> {
            let compiler = tool.as_typed(environment)?;
            let (mingw, files) =
                (mingw_flags(&compiler), vec![source.clone().into(), "-o".into(), program.clone()]);
            let words =
                [compiler, owned(flags), mingw, environment.words(variables)?, files, owned(libraries)];
            Ok(ByHand { copy: None, compile: Some(words.concat()), run: vec![program.clone()] })
        };
        match self {
            Self::C => compile(&CC, &JUDGE_FLAGS, &["CPPFLAGS", "CFLAGS"], &["-lm"]),
            Self::Cpp => compile(&CXX, &JUDGE_FLAGS, &["CPPFLAGS", "CXXFLAGS"], &[]),
            Self::Rust => compile(
                &RUSTC,
                &[&["-O", "--crate-name=solution"], rust_editions(environment)?[0].as_slice()].concat(),
                &["RUSTFLAGS"],
                &[],
            ),
            Self::Java => java::by_hand(&source, environment),
            Self::Python => Ok(ByHand {
                run: [python::PYTHON.as_typed(environment)?, vec![source.into()]].concat(),
                ..ByHand::default()
            }),
        }
    }
}

impl Tool {
    /// The words of its variable, or else the first of its commands that is installed.
    pub fn as_typed(&self, environment: &Environment) -> Result<Vec<OsString>> {
        let Self { variable, commands, to_install } = self;
        let named = environment.words(&[variable])?;
        if !named.is_empty() {
            return Ok(named);
        }
        let installed = commands.iter().find(|command| environment.find(command.as_ref()).is_some());
        let missing = || {
            CannotRun(format!(
                "`{}` was not found; install {to_install}, or name it in the variable {variable}",
                commands[0]
            ))
        };
        Ok(vec![installed.ok_or_else(missing)?.into()])
    }

    /// As a command that works in any folder.
    pub fn command(&self, environment: &Environment) -> Result<Vec<OsString>> {
        let mut command = self.as_typed(environment)?;
        let Some(path) = environment.find(&command[0]) else {
            let (name, Self { variable, to_install, .. }) =
                (crate::support::words::path(command[0].as_ref()), self);
            return Err(CannotRun(format!(
                "{variable} names `{name}`, which was not found; install {to_install}"
            ))
            .into());
        };
        command[0] = path.into();
        Ok(command)
    }
}

const JUDGE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];

/// With these, a program from MinGW needs none of the compiler's DLLs, and has the 8 MB of stack that it has
/// on Linux, where MinGW would give it 2.
fn mingw_flags(compiler: &[OsString]) -> Vec<OsString> {
    let name = Path::new(&compiler[0]).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_mingw = cfg!(windows) && !name.contains("clang") && (name.contains("gcc") || name.contains("g++"));
    owned(if is_mingw { &["-static", "-Wl,--stack=8388608"] } else { &[] })
}

fn build_native(build: &mut Build, tool: &Tool, language: &str, flags: &str) -> Result<Vec<OsString>> {
    let (environment, program) = (build.environment, build.path(&format!("program{EXE_SUFFIX}")));
    let compiler = tool.command(environment)?;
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
        environment.words(&["CPPFLAGS", flags])?,
        owned(if build.sanitized { &SANITIZERS } else { &[] }),
        vec!["-x".into(), language.into(), build.source.clone().into(), "-x".into(), "none".into()],
        vec!["-o".into(), program.clone().into()],
        environment.words(&["LDFLAGS", "LDLIBS"])?,
        owned(&["-lm"]),
    ])?;
    Ok(vec![program.into()])
}

/// The edition flags to try in turn, since judges differ in theirs. `None` leaves it to `RUSTFLAGS`.
fn rust_editions(environment: &Environment) -> Result<&'static [Option<&'static str>]> {
    let named =
        environment.words(&["RUSTFLAGS"])?.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
    Ok(if named { &[None] } else { &[Some("--edition=2021"), Some("--edition=2024")] })
}

fn build_rust(build: &mut Build) -> Result<Vec<OsString>> {
    let (environment, program, mut first_error) =
        (build.environment, build.path(&format!("program{EXE_SUFFIX}")), None);
    for edition in rust_editions(environment)? {
        let compiled = build.compile(&[
            RUSTC.command(environment)?,
            owned(&["-Copt-level=2", "--cfg", "ONLINE_JUDGE", "--crate-name", "solution"]),
            owned(edition.as_slice()),
            environment.words(&["RUSTFLAGS"])?,
            vec![build.source.clone().into(), "-o".into(), program.clone().into()],
        ]);
        match compiled.map_err(anyhow::Error::downcast::<CompileError>) {
            Ok(_) => return Ok(vec![program.into()]),
            Err(Ok(error)) if error.ending.is_none() => return Err(error.into()),
            Err(Ok(error)) => first_error = first_error.or(Some(error)),
            Err(Err(error)) => return Err(error),
        }
    }
    Err(first_error.expect("an edition was tried").into())
}

pub(super) fn owned(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
