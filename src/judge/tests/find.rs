//! Finds the tests in files, folders and archives, and names whatever is left out.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::archive::is_archive;
use super::folders::{Entry, Folders, Kind};
use super::naming::{self, ANSWER_EXTENSIONS};
use super::pairing::{self, Candidate, Habit, Role};
use super::{Test, TestFile};
use crate::judge::program::Language;
use crate::stream::Remark;
use crate::words;

/// The tests at `paths`, each once, in natural order. There is at least one.
pub fn find(paths: &[PathBuf], say: fn(Remark)) -> Result<Vec<Test>> {
    for (index, path) in paths.iter().enumerate() {
        let advice = if index > 0 { "; a program goes after `--`" } else { "" };
        let metadata =
            fs::metadata(path).map_err(|error| anyhow!("{}: {error}{advice}", words::path(path)))?;
        ensure!(
            metadata.is_dir() || metadata.is_file(),
            "{}: an input is read more than once, so it must be a regular file",
            words::path(path)
        );
    }
    let mut search = Search::of(paths)?;
    for (_, input) in search.inputs.iter().filter(|(_, input)| !naming::has_extension(&input.name, &["in"])) {
        let is_program = Language::of(&input.file.path).is_some() || input.is_program();
        ensure!(!is_program, "{}: this is a program, so it goes after `--`", words::path(&input.file.path));
    }
    let mut tests: Vec<Test> = search.pair()?.into_iter().map(|(_, test)| test).collect();
    // Had a shell's pattern named the answers, some would have their inputs.
    let named: Vec<&PathBuf> =
        search.answers.iter().map(|answer| &answer.file.path).filter(|&path| paths.contains(path)).collect();
    if !tests.is_empty() && !named.is_empty() && !named.iter().any(|path| search.is_claimed(path)) {
        bail!("{}: no input has this name; a saved output goes after --answers", words::path(named[0]));
    }
    search.warn(say);
    ensure!(
        !tests.is_empty(),
        "no cases found; they are files such as NAME.in with NAME.out, or input0.txt with output0.txt"
    );
    tests.sort_by(|a, b| alphanumeric_sort::compare_path(&a.input.path, &b.input.path));
    let mut seen = HashSet::new();
    tests.retain(|test| seen.insert(search.real_paths.of(&test.input.path)));
    Ok(tests)
}

/// For each of `paths`, which are files, folders and archives, the inputs that it stands for.
pub fn find_in_order(paths: &[PathBuf], say: fn(Remark)) -> Result<Vec<Vec<TestFile>>> {
    let (mut search, mut found) = (Search::of(paths)?, vec![Vec::new(); paths.len()]);
    search.pair()?.into_iter().for_each(|(argument, test)| found[argument].push(test.input));
    search.warn(say);
    Ok(found)
}

#[derive(Default)]
struct Search {
    folders: Folders,
    real_paths: RealPaths,
    /// Each with the index of the path that led to it.
    inputs: Vec<(usize, Entry)>,
    answers: Vec<Entry>,
    /// The answer files that have an input, by their real paths.
    claimed: HashSet<PathBuf>,
    /// What is left out, and why.
    left_out: Vec<(PathBuf, String)>,
}

impl Search {
    fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut search = Self::default();
        // Whoever names only such files means them.
        let non_tests: Vec<bool> = paths.iter().map(|path| pairing::is_among_non_tests(path)).collect();
        let skips_non_tests = non_tests.contains(&false);
        for (argument, path) in
            paths.iter().enumerate().filter(|&(argument, _)| !(skips_non_tests && non_tests[argument]))
        {
            if is_archive(path) {
                search.folders.mount(path)?;
            } else if !path.is_dir() {
                search.add_named(argument, path, paths.len() > 1)?;
                continue;
            }
            for entry in search.folders.walk(path, &pairing::holds_no_tests)? {
                search.add_found(argument, entry)?;
            }
        }
        Ok(search)
    }

    /// A file that is named outright is an input, unless it is known to be something else.
    fn add_named(&mut self, argument: usize, path: &Path, among_others: bool) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let entry = Entry { name, kind: Kind::File, file: TestFile { path: path.to_owned(), entry: None } };
        match self.folders.role(&entry)? {
            Role::Answer => self.answers.push(entry),
            Role::Unknown if among_others && naming::is_companion(&entry.name) => {}
            Role::Input | Role::Unknown => self.inputs.push((argument, entry)),
        }
        Ok(())
    }

    fn add_found(&mut self, argument: usize, entry: Entry) -> Result<()> {
        let mut leave_out = |reason: &str| self.left_out.push((entry.file.path.clone(), reason.to_owned()));
        match self.folders.role(&entry)? {
            Role::Input | Role::Answer if entry.kind == Kind::Special => {
                leave_out("it is not a regular file")
            }
            Role::Input => self.inputs.push((argument, entry)),
            Role::Answer => self.answers.push(entry),
            Role::Unknown if is_archive(&entry.file.path) => {
                leave_out("an archive is read only if you name it")
            }
            Role::Unknown if looks_like_a_test(&entry) => {
                leave_out("it looks like a test, but its name fits no layout here")
            }
            Role::Unknown => {}
        }
        Ok(())
    }

    fn pair(&mut self) -> Result<Vec<(usize, Test)>> {
        let (mut paired, mut habits) = (Vec::new(), Habits::default());
        for (argument, input) in std::mem::take(&mut self.inputs) {
            let (candidates, usual) = self.folders.candidates(&input)?;
            let mut found =
                candidates.iter().filter_map(|candidate| Some((candidate.habit, candidate.found.as_ref()?)));
            let answer = found.next().map(|(habit, answer)| {
                habits.see(input.folder(), habit);
                self.claimed.insert(self.real_paths.of(&answer.file.path));
                answer.file.clone()
            });
            for (_, other) in found {
                self.claimed.insert(self.real_paths.of(&other.file.path));
                // `NAME.out` beside `NAME.ans` is some program's output.
                let chosen = &answer.as_ref().expect("the first was taken").path;
                if other.file.path.with_extension("") != chosen.with_extension("") {
                    let reason = format!("{} is the answer to its input", words::path(chosen));
                    self.left_out.push((other.file.path.clone(), reason));
                }
            }
            paired.push((argument, input, answer, candidates, usual));
        }
        let test = |(argument, input, answer, candidates, usual): (
            usize,
            Entry,
            Option<TestFile>,
            Vec<Candidate>,
            usize,
        )| {
            let place_for_answer = match answer {
                Some(_) => Err("it has an answer file"),
                None if input.file.is_in_archive() => Err("an archive is only read; unpack it first"),
                None if pairing::is_among_non_tests(input.folder()) => {
                    Err("this folder of a Kattis package holds no tests")
                }
                None => {
                    Ok(habits.choose(input.folder(), &candidates).unwrap_or(&candidates[usual]).path.clone())
                }
            };
            (argument, Test { input: input.file, answer, place_for_answer })
        };
        Ok(paired.into_iter().map(test).collect())
    }

    fn is_claimed(&self, answer: &Path) -> bool {
        self.claimed.contains(&self.real_paths.of(answer))
    }

    fn warn(&self, say: fn(Remark)) {
        // `a.out` is what a compiler writes.
        let strays =
            self.answers.iter().filter(|answer| !self.is_claimed(&answer.file.path) && !answer.is_program());
        let strays = strays.map(|answer| (&answer.file.path, "it is an answer file with no input"));
        let mut said = HashSet::new();
        for (path, reason) in self.left_out.iter().map(|(path, reason)| (path, reason.as_str())).chain(strays)
        {
            if said.insert(self.real_paths.of(path)) {
                say(Remark::Warning(format!("{} is left out: {reason}", words::path(path))));
            }
        }
    }
}

fn looks_like_a_test(entry: &Entry) -> bool {
    let is_like_boards = |start: &[u8]| {
        start.starts_with(b"letting")
            || (!start.trim_ascii().is_empty()
                && start.iter().all(|byte| b"0123456789*. \r\n".contains(byte)))
    };
    !naming::is_companion(&entry.name)
        && (naming::is_suggestive(&entry.name) || is_like_boards(&entry.start()))
}

/// How the answers that are there are named, so that a new one can follow them.
#[derive(Default)]
struct Habits(HashMap<(Option<PathBuf>, Habit), usize>);

impl Habits {
    fn see(&mut self, folder: &Path, habit: Habit) {
        for place in [Some(folder.to_owned()), None] {
            *self.0.entry((place, habit)).or_default() += 1;
        }
    }

    /// The commonest in `folder`, or else what Kattis needs, or else the commonest in the whole set.
    fn choose<'c>(&self, folder: &Path, candidates: &'c [Candidate]) -> Option<&'c Candidate> {
        let commonest = |place: Option<PathBuf>| {
            let used = candidates
                .iter()
                .rev()
                .filter_map(|candidate| Some((self.0.get(&(place.clone(), candidate.habit))?, candidate)));
            used.max_by_key(|&(uses, _)| uses).map(|(_, candidate)| candidate)
        };
        let for_kattis = || {
            let is_ans =
                |candidate: &&Candidate| candidate.path.extension() == Some(ANSWER_EXTENSIONS[0].as_ref());
            candidates.iter().find(is_ans).filter(|_| pairing::is_kattis_group(folder))
        };
        commonest(Some(folder.to_owned())).or_else(for_kattis).or_else(|| commonest(None))
    }
}

/// Gives every spelling of a file's path the same form. Each folder is resolved once.
#[derive(Default)]
struct RealPaths(std::cell::RefCell<HashMap<PathBuf, PathBuf>>);

impl RealPaths {
    fn of(&self, path: &Path) -> PathBuf {
        let mut folders = self.0.borrow_mut();
        let real = folders
            .entry(path.with_file_name("."))
            .or_insert_with_key(|folder| fs::canonicalize(folder).unwrap_or(folder.clone()));
        real.join(path.file_name().unwrap_or_default())
    }
}
