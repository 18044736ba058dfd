//! What the user hands in: a source file, or a command that runs as it is.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use bstr::ByteSlice;

use super::environment::{has_folder, is_executable};
use super::{Environment, Language};
use crate::words;

#[derive(Clone, Debug)]
pub struct Submission {
    /// The source file or the command.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// `None` for a command.
    pub language: Option<Language>,
}

impl Submission {
    /// `command` is a source file if it has such an extension, unless the system can start it by itself.
    pub fn new(command: &[OsString], environment: &Environment) -> Result<Self> {
        let [first, arguments @ ..] = command else { bail!("no program is named") };
        let (found, mut path) = (environment.find(first), PathBuf::from(first));
        let language = Language::of(&path).filter(|_| !found.as_deref().is_some_and(starts_by_itself));
        if language.is_some() {
            let metadata = fs::metadata(&path).map_err(|error| anyhow!("{}: {error}", words::path(&path)))?;
            ensure!(metadata.is_file(), "{}: a source must be a regular file", words::path(&path));
            let is_source =
                |word: &OsString| Language::of(word.as_ref()).is_some() && Path::new(word).is_file();
            ensure!(
                !arguments.iter().any(is_source),
                "these are several source files; to grade each of them, use `nqueens check TESTS --programs FILE...`"
            );
        } else if found.is_none() && !has_folder(&path) && path.is_file() {
            path = Path::new(".").join(path);
        }
        Ok(Self { path, arguments: arguments.to_vec(), language })
    }

    /// The program in the file at `path`, which is never looked up as a command.
    pub fn of_file(path: &Path, environment: &Environment) -> Result<Self> {
        let needs_folder = !has_folder(path) && (Language::of(path).is_none() || starts_by_itself(path));
        let path = if needs_folder { Path::new(".").join(path) } else { path.to_owned() };
        Self::new(&[path.into()], environment)
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// Whether the file is a compiled program, or a script whose `#!` line works. Its mode alone says little:
/// every file on a Windows drive looks executable.
pub(crate) fn starts_by_itself(path: &Path) -> bool {
    const MACH_O: [&[u8]; 2] = [b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE\0\0\0\x02"];
    let mut start = Vec::new();
    if !is_executable(path)
        || File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_err()
    {
        return false;
    }
    match start.split_str("\n").next().and_then(|line| line.strip_prefix(b"#!")) {
        Some(line) => {
            let interpreter = line
                .split(u8::is_ascii_whitespace)
                .find(|name| !name.is_empty())
                .and_then(|name| name.to_path().ok());
            !line.ends_with(b"\r") && interpreter.is_some_and(is_executable)
        }
        None => start.starts_with(b"\x7FELF") || MACH_O.iter().any(|magic| start.starts_with(magic)),
    }
}
