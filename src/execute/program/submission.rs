//! What the user hands in: a source file, or a command that runs as it is.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use crate::execute::languages;
use crate::execute::languages::{Language, Syntax, Tokens};
use crate::execute::process::{Environment, has_folder, starts_by_itself};
use crate::problem::{PROBLEMS, Problem};
use crate::support::words;

#[derive(Clone, Debug)]
pub struct Submission {
    /// The source file or the command.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// `None` for a command.
    pub language: Option<&'static Language>,
    /// What messages call it, if it was unpacked from an archive.
    pub shown_path: Option<PathBuf>,
}

impl Submission {
    /// `command` is a source file if it has such an extension, unless the system can start it by itself.
    pub fn new(command: &[OsString], environment: &Environment) -> Result<Self> {
        let [first, arguments @ ..] = command else { bail!("no program is named") };
        let found = environment.find(first);
        let mut path = PathBuf::from(first);
        // On Windows a source never starts by itself, even if an editor has left `a.cpp.exe` beside it.
        let is_script = cfg!(unix) && found.as_deref().is_some_and(starts_by_itself);
        let language = languages::of(&path).filter(|_| !is_script);
        if language.is_some() {
            let metadata = fs::metadata(&path).map_err(|error| anyhow!("{}: {error}", words::path(&path)))?;
            ensure!(metadata.is_file(), "{}: a source must be a regular file", words::path(&path));
            let is_source =
                |word: &OsString| languages::of(word.as_ref()).is_some() && Path::new(word).is_file();
            ensure!(
                !arguments.iter().any(is_source),
                "these are several source files; to grade each of them, use `nqueens check TESTS --programs FILE...`"
            );
        } else if cfg!(windows) {
            // As in cmd, the current folder comes before the search path. A batch file is not found by itself.
            let here = Path::new(if has_folder(&path) { "" } else { "." }).join(&path);
            let batch_file =
                found.filter(|found| !found.extension().is_some_and(|own| own.eq_ignore_ascii_case("exe")));
            let with_extension = |found: PathBuf| Some(here.with_file_name(found.file_name()?));
            path = environment.find(here.as_os_str()).and_then(with_extension).or(batch_file).unwrap_or(path);
        } else if found.is_none() && !has_folder(&path) && path.is_file() {
            path = Path::new(".").join(path);
        }
        Ok(Self { path, arguments: arguments.to_vec(), language, shown_path: None })
    }

    /// The program in the file at `path`, which is never looked up as a command.
    pub fn of_file(path: &Path, environment: &Environment) -> Result<Self> {
        let needs_folder = !has_folder(path) && (languages::of(path).is_none() || starts_by_itself(path));
        let path = if needs_folder { Path::new(".").join(path) } else { path.to_owned() };
        Self::new(&[path.into()], environment)
    }

    /// The path as a compiler must be given it.
    pub(super) fn path_as_argument(&self) -> PathBuf {
        let looks_like_a_flag = self.path.to_string_lossy().starts_with(['-', '@']);
        Path::new(if looks_like_a_flag { "." } else { "" }).join(&self.path)
    }

    /// The time and the memory that `problem` allows in its language.
    pub fn limits(&self, problem: Problem) -> (Duration, u64) {
        problem.limits_for(self.language.map(|language| language.extensions[0]))
    }

    /// `None` for a command.
    pub fn tokens(&self) -> Option<Tokens> {
        let syntax = self.language?.drafts.map_or(Syntax::C, |drafts| drafts.syntax);
        Some(Tokens::of(&fs::read(&self.path).ok()?, syntax))
    }

    /// The problem of LeetCode whose method the source mentions. That is only a reason to try it as one.
    pub fn leetcode_problem(&self) -> Option<Problem> {
        let language = self.language.filter(|language| language.driver.is_some())?;
        let tokens =
            self.tokens().filter(|tokens| tokens.has("Solution") || language.extensions[0] == "js")?;
        // A solution of 52 often calls that of 51.
        PROBLEMS.iter().rfind(|problem| problem.method.is_some_and(|method| tokens.has(method))).copied()
    }

    pub fn name(&self) -> String {
        self.shown_path.as_ref().unwrap_or(&self.path).display().to_string()
    }
}
