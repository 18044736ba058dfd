//! What the user hands in: a source file, or a command that runs as it is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Result, anyhow, bail, ensure};

use super::Settings;
use crate::execute::languages;
use crate::execute::languages::{Language, Syntax, Tokens};
use crate::execute::process::{Environment, Sandbox, has_folder, starts_by_itself};
use crate::problem::Problem;
use crate::support::words;

#[derive(Clone, Debug)]
pub struct Submission {
    /// The source file or the command.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// `None` for a command.
    pub language: Option<&'static Language>,
    /// `None` unless it is one of a class.
    pub student: Option<OwnFiles>,
}

/// What a student has handed in beside a program. Of all the class, it may read only this.
#[derive(Clone, Debug)]
pub struct OwnFiles {
    /// What messages call the program, which may have been unpacked from an archive.
    pub shown_path: PathBuf,
    /// The program's folder, and the name of each other file, within the student's work. Then where that file is.
    pub folder: PathBuf,
    pub others: Vec<(PathBuf, PathBuf)>,
}

impl OwnFiles {
    /// Copies those that a build may need. Returns the program's folder there, and from that the paths of the
    /// sources in its `language`.
    pub(super) fn copy_into(&self, root: &Path, language: &Language) -> io::Result<(PathBuf, Vec<OsString>)> {
        const INCLUDED: [&str; 7] = ["h", "hh", "hpp", "hxx", "inc", "json", "mod"];
        let up: PathBuf = self.folder.components().map(|_| "..").collect();
        let mut parts = Vec::new();
        for (name, file) in &self.others {
            let is_part = languages::of(name).is_some_and(|own| own.extensions == language.extensions);
            if is_part || INCLUDED.iter().any(|extension| name.extension() == Some(extension.as_ref())) {
                fs::create_dir_all(root.join(name).with_file_name(""))?;
                fs::write(root.join(name), fs::read(file)?)?;
            }
            let path = name
                .strip_prefix(&self.folder)
                .map_or_else(|_| up.join(name), |below| Path::new(".").join(below));
            parts.extend(is_part.then(|| path.into()));
        }
        let folder: PathBuf = root.components().chain(self.folder.components()).collect();
        fs::create_dir_all(&folder).map(|()| (folder, parts))
    }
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
        Ok(Self { path, arguments: arguments.to_vec(), language, student: None })
    }

    /// A student's program, which is never looked up as a command.
    pub fn of_student(path: &Path, own: OwnFiles) -> Self {
        let language = languages::of(path);
        let folder = if language.is_none() && !has_folder(path) { "." } else { "" };
        Self { path: Path::new(folder).join(path), arguments: Vec::new(), language, student: Some(own) }
    }

    /// What it may read, beside the folder of its build. The user's own command is not confined.
    pub(super) fn sandbox(&self, settings: &Settings) -> Option<Sandbox> {
        let own_folder = self.path.with_file_name(".");
        let paths: Vec<&Path> = match (&self.student, self.language) {
            (None, None) => return None,
            (None, Some(_)) => {
                [&*own_folder, &self.path].into_iter().chain(self.arguments.iter().map(Path::new)).collect()
            }
            (Some(own), None) => own.others.iter().map(|(_, file)| &**file).chain([&*self.path]).collect(),
            (Some(_), Some(_)) => Vec::new(),
        };
        Some(settings.sandbox.as_ref()?.reading(paths))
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

    /// The problem whose method the source seems to define. That is only a reason to try it as one.
    pub fn problem_of_method(&self) -> Option<Problem> {
        let (language, tokens) =
            self.language.filter(|language| language.driver.is_some()).zip(self.tokens())?;
        let is_defined = |index: usize| {
            tokens.at(index + 1) == "(" || (tokens.at(index + 1) == "=" && language.extensions[0] == "js")
        };
        let found = Problem::with_methods()
            .find(|(_, method)| tokens.find(&(language.spell)(method)).any(is_defined));
        found.map(|(problem, _)| problem)
    }

    pub fn name(&self) -> String {
        words::file_name(self.student.as_ref().map_or(&self.path, |student| &student.shown_path))
    }
}
