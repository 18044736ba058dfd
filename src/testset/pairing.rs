//! Finds the answer of an input: beside it, or in a folder of answers beside its own.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::naming::{ANSWER_FOLDERS, INPUT_FOLDERS};
use super::{TestFile, naming};
use crate::support::words;

/// The folders of a Kattis package that hold no tests.
const KATTIS_NON_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];
/// Those of a Polygon package. They have the tests of its checker and validator, which are wrong on purpose.
const POLYGON_NON_TESTS: [&str; 4] = ["files", "statements", "statement-sections", "stresses"];

/// Lists each folder once.
#[derive(Default)]
pub struct AnswerLookup {
    folders: HashMap<PathBuf, Rc<Folder>>,
    /// For inputs of one folder, extension and number of candidates: which candidate their neighbours use.
    habits: HashMap<(PathBuf, Option<OsString>, usize), Option<usize>>,
}

pub(super) struct Folder {
    /// Its one true path.
    pub real: PathBuf,
    /// Its entries, by their names in lower case.
    pub entries: HashMap<String, Vec<PathBuf>>,
}

/// A place where the answer to an input may be.
pub(super) struct AnswerPlace {
    pub path: PathBuf,
    pub exists: bool,
    /// Whether it is in the folder of answers.
    pub is_apart: bool,
}

impl AnswerPlace {
    pub fn has_folder(&self) -> bool {
        self.path.with_file_name("").is_dir()
    }
}

impl AnswerLookup {
    /// The empty path is the current folder.
    pub(super) fn list(&mut self, folder: &Path) -> Result<Rc<Folder>> {
        if let Some(listed) = self.folders.get(folder) {
            return Ok(Rc::clone(listed));
        }
        let failed = || format!("{}: cannot list this folder", words::path(folder));
        let mut entries: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for entry in fs::read_dir(folder.join(".")).with_context(failed)? {
            let name = entry.with_context(failed)?.file_name();
            entries.entry(name.to_string_lossy().to_lowercase()).or_default().push(folder.join(name));
        }
        let real = fs::canonicalize(folder.join(".")).unwrap_or(folder.to_owned());
        Ok(Rc::clone(self.folders.entry(folder.to_owned()).or_insert(Rc::new(Folder { real, entries }))))
    }

    /// The same for every spelling of a file's path.
    pub(super) fn identity(&mut self, file: &TestFile) -> Result<PathBuf> {
        Ok(self.list(file.folder())?.real.join(file.file_name()))
    }

    /// For a `folder` in or under one of inputs: the same place under the folder of answers beside that, which may
    /// not exist yet.
    pub(super) fn answer_folder(&mut self, folder: &Path) -> Result<Option<PathBuf>> {
        let own = self.list(folder)?;
        let kind = |above: &Path| {
            let name = above.file_name().or(own.real.file_name().filter(|_| above == folder))?;
            INPUT_FOLDERS.iter().position(|input| name.eq_ignore_ascii_case(input))
        };
        let Some((top, kind)) = folder.ancestors().find_map(|above| Some((above, kind(above)?))) else {
            return Ok(None);
        };
        let parent = if top.file_name().is_some() { top.with_file_name("") } else { top.join("..") };
        let beside = self.list(&parent)?;
        let named = |name: &&str| beside.entries.get(*name)?.iter().find(|path| path.is_dir());
        let found = ANSWER_FOLDERS.iter().find_map(named);
        let mut answers = found.cloned().unwrap_or_else(|| parent.join(ANSWER_FOLDERS[kind]));
        answers.extend(folder.strip_prefix(top)?);
        Ok((found.is_some() || top == folder).then_some(answers))
    }

    /// Where the answer to `input` may be, the preferred first.
    pub(super) fn candidates(&mut self, input: &TestFile) -> Result<Vec<AnswerPlace>> {
        let name = input.file_name();
        let (names, _) = naming::answers_to(&name);
        let own = self.list(input.folder())?;
        // `a.out` does not answer `A.in` where there is an `a.in` as well.
        let has_twin = own.entries.get(&name.to_lowercase()).is_some_and(|files| files.len() > 1);
        let look = |folder: &Path, listed: Option<&Folder>, name: &String, is_apart| {
            let path = folder.join(name);
            let alike =
                listed.and_then(|listed| listed.entries.get(&name.to_lowercase())).into_iter().flatten();
            let found = alike
                .filter(|other| !has_twin || other.file_stem() == path.file_stem())
                .min_by_key(|other| **other != path);
            AnswerPlace { exists: found.is_some(), path: found.cloned().unwrap_or(path), is_apart }
        };
        let mut candidates: Vec<AnswerPlace> =
            names.iter().map(|name| look(input.folder(), Some(&own), name, false)).collect();
        if let Some(folder) = self.answer_folder(input.folder())? {
            let listed = folder.is_dir().then(|| self.list(&folder)).transpose()?;
            let look_there = |name| look(&folder, listed.as_deref(), name, true);
            let apart: Vec<AnswerPlace> = names.iter().chain([&name]).map(look_there).collect();
            // With an input of this name and an answer to it, that folder is a test set of its own.
            let is_own_set =
                apart[names.len()].exists && apart[..names.len()].iter().any(|place| place.exists);
            candidates.extend(apart.into_iter().filter(|_| !is_own_set));
        }
        Ok(candidates)
    }

    /// Where a new answer to `input` goes: as those of its neighbours are named, or else as its judge wants it.
    pub fn place_for_answer(&mut self, input: &TestFile) -> Result<PathBuf> {
        let refusal = |reason: &str| format!("{}: no answer file is written: {reason}", input.shown());
        ensure!(input.archive.is_none(), refusal("an archive is only read; unpack it first"));
        ensure!(
            !is_among_non_tests(input.folder()),
            refusal("this folder of a Kattis package holds no tests")
        );
        let mut candidates = self.candidates(input)?;
        let own = self.list(input.folder())?;
        let kind = (input.folder().to_owned(), input.real.extension().map(OsStr::to_owned), candidates.len());
        if !self.habits.contains_key(&kind) {
            let mut neighbours: Vec<&PathBuf> = own.entries.values().flatten().collect();
            neighbours.retain(|other| kind.1.is_none() || other.extension() == kind.1.as_deref());
            neighbours.sort();
            let habit = neighbours.into_iter().find_map(|other| {
                let theirs = self.candidates(&input.other(other.clone())).ok()?;
                theirs.iter().position(|place| place.exists).filter(|_| theirs.len() == candidates.len())
            });
            self.habits.insert(kind.clone(), habit);
        }
        if let Some(index) = self.habits[&kind] {
            return Ok(candidates.swap_remove(index).path);
        }
        let is_data = |above: &Path| above.ends_with("data/secret") || above.ends_with("data/sample");
        let is_kattis = own.real.ancestors().any(is_data);
        // CMS and AtCoder look for answers only in the other folder.
        let is_apart = candidates.last().is_some_and(|last| {
            last.is_apart && (last.has_folder() || !naming::is_dot_in(&input.file_name()))
        });
        let is_usual = |place: &AnswerPlace| {
            place.is_apart == is_apart && (place.path.extension() == Some("ans".as_ref())) == is_kattis
        };
        let index = candidates.iter().position(is_usual).unwrap_or(0);
        Ok(candidates.swap_remove(index).path)
    }
}

/// Whether `folder` is one of those of a Kattis or Polygon package that hold no tests.
pub(super) fn holds_no_tests(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let has_beside = |name: &str| folder.with_file_name(name).exists();
    let is_in_data = || fs::canonicalize(folder.join("..")).is_ok_and(|parent| parent.ends_with("data"));
    (naming::is_one_of(&name, &KATTIS_NON_TESTS)
        && (has_beside("secret") || has_beside("sample") || is_in_data()))
        || (naming::is_one_of(&name, &POLYGON_NON_TESTS) && has_beside("problem.xml"))
}

/// Whether `path` is, or is in, such a folder of a Kattis package.
pub(super) fn is_among_non_tests(path: &Path) -> bool {
    let path = std::path::absolute(path.join(".")).unwrap_or_default();
    path.ancestors()
        .any(|folder| KATTIS_NON_TESTS.iter().any(|name| folder.ends_with(name)) && holds_no_tests(folder))
}
