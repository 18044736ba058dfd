//! Finds the tests in files, folders and archives, and names whatever is left out.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::archive::is_archive;
use super::config::{Config, Limits, is_config};
use super::conventions::Conventions;
use super::folders::{Entry, Folders, Kind};
use super::naming::{ANSWER_EXTENSIONS, Scheme};
use super::pairing::{Candidate, Role};
use super::{Test, TestFile};
use crate::execute::languages;
use crate::support::host::Remark;
use crate::support::words;
use crate::testset::{config, naming, pairing};

/// The tests at `paths`, each once, in natural order. There is at least one. If they are `for_programs`, their
/// config file is read too.
pub fn find(paths: &[PathBuf], for_programs: bool, say: fn(Remark)) -> Result<(Vec<Test>, Config)> {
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
        let is_program = languages::of(&input.file.path).is_some() || input.is_program();
        ensure!(!is_program, "{}: this is a program, so it goes after `--`", words::path(&input.file.path));
    }
    let mut tests: Vec<Test> = search.pair()?.into_iter().map(|(_, test)| test).collect();
    // Had a shell's pattern named the answers, some would have their inputs.
    let named: Vec<&PathBuf> = search
        .answers
        .iter()
        .map(|answer| &answer.file.path)
        .filter(|&path| search.named.contains(path))
        .collect();
    if !tests.is_empty() && !named.is_empty() && !named.iter().any(|path| search.is_claimed(path)) {
        bail!("{}: no input has this name; a saved output goes after --answers", words::path(named[0]));
    }
    tests.sort_by(|a, b| alphanumeric_sort::compare_path(&a.input.path, &b.input.path));
    let mut seen = HashSet::new();
    tests.retain(|test| seen.insert(search.real_paths.of(&test.input.path)));
    let config = if for_programs { search.apply_config(&mut tests)? } else { Config::default() };
    search.warn(say);
    config.warnings.iter().cloned().map(Remark::Warning).for_each(say);
    ensure!(
        !tests.is_empty(),
        "no cases found; they are files such as NAME.in with NAME.out, or input0.txt with output0.txt"
    );
    Ok((tests, config))
}

/// Whether the `tests` are named like those of subtasks, as `2-1.in` is.
pub fn suggests_subtasks(tests: &[Test]) -> bool {
    tests.iter().filter_map(config::subtask_in_name).count() > 1
}

/// For each of `paths`, which are files, folders and archives, the inputs that it stands for.
pub fn find_in_order(paths: &[PathBuf], say: fn(Remark)) -> Result<Vec<Vec<TestFile>>> {
    let mut search = Search::of(paths)?;
    let mut found = vec![Vec::new(); paths.len()];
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
    /// The files that were named outright.
    named: HashSet<PathBuf>,
    /// The answer files that have an input, by their real paths.
    claimed: HashSet<PathBuf>,
    /// The config files that were named, or are in a folder that was.
    configs: Vec<Entry>,
    /// What is left out, and why.
    left_out: Vec<(PathBuf, String)>,
}

impl Search {
    fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut search = Self::default();
        // Whoever names only such files means them.
        let non_tests: Vec<bool> = paths.iter().map(|path| pairing::is_among_non_tests(path)).collect();
        let skips_non_tests = non_tests.contains(&false);
        let mut unknown = Vec::new();
        for (argument, path) in paths.iter().enumerate() {
            if skips_non_tests && non_tests[argument] {
                search.leave_out(path, "that folder of a Kattis package holds no tests");
            } else if is_archive(path) {
                search.folders.mount(path)?;
                search.add_folder(argument, path)?;
            } else if path.is_dir() {
                search.add_folder(argument, path)?;
            } else {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let entry =
                    Entry { name, kind: Kind::File, file: TestFile { path: path.to_owned(), entry: None } };
                search.named.insert(path.clone());
                search.configs.extend(is_config(&entry.name).then(|| entry.clone()));
                match search.folders.role(&entry)? {
                    Role::Answer => search.answers.push(entry),
                    Role::Input => search.inputs.push((argument, entry)),
                    Role::Unknown => unknown.push((argument, entry)),
                }
            }
        }
        // A file that is named outright is an input, unless a shell's pattern swept it in with the tests.
        for (argument, entry) in unknown {
            let is_swept_in = || {
                search.answers.iter().any(|answer| {
                    search.named.contains(&answer.file.path)
                        && fit_one_pattern(&answer.file.path, &entry.file.path)
                })
            };
            if paths.len() > 1 && naming::is_companion(&entry.name) {
                continue;
            } else if is_swept_in() && !looks_like_a_test(&entry) {
                search.leave_out(&entry.file.path, "it does not look like a test");
            } else {
                search.inputs.push((argument, entry));
            }
        }
        Ok(search)
    }

    fn add_folder(&mut self, argument: usize, folder: &Path) -> Result<()> {
        let entries = self.folders.walk(folder, &pairing::holds_no_tests)?;
        let has_dot_in = entries.iter().any(is_dot_in);
        self.configs.extend(entries.iter().filter(|entry| is_config(&entry.name)).cloned());
        for entry in entries {
            let path = &entry.file.path;
            let mut role = self.folders.role(&entry)?;
            if role == Role::Input && has_dot_in && self.may_be_scratch(&entry)? {
                role = Role::Unknown;
            }
            match role {
                Role::Input | Role::Answer if entry.kind == Kind::Special => {
                    self.leave_out(path, "it is a link, a pipe or a device")
                }
                Role::Input => self.inputs.push((argument, entry)),
                Role::Answer => self.answers.push(entry),
                Role::Unknown if is_archive(path) => {
                    self.leave_out(path, "an archive is read only if you name it")
                }
                Role::Unknown if looks_like_a_test(&entry) => {
                    self.leave_out(path, "it looks like a test, but is not named like the tests here; name the file itself to use it");
                }
                Role::Unknown => {}
            }
        }
        Ok(())
    }

    /// In a set of `NAME.in` files, a `1` or an `input.txt` with no answer is more likely a scratch file. This is
    /// for one in any folder of the set. Right beside such files, [`Folders::role`] has a stricter rule.
    fn may_be_scratch(&mut self, input: &Entry) -> Result<bool> {
        Ok(!is_dot_in(input)
            && self.folders.answer_folder(input.folder())?.is_none()
            && self.folders.candidates(input)?.0.iter().all(|candidate| candidate.found.is_none()))
    }

    fn leave_out(&mut self, path: &Path, reason: &str) {
        self.left_out.push((path.to_owned(), reason.to_owned()));
    }

    /// Looks at all the tests in the `folder` of an input, named or not: for how their answers are named, and for
    /// files in their folder of answers that none of them claims.
    fn survey_folder(&mut self, folder: &Path, conventions: &mut Conventions) -> Result<()> {
        let mut claimed = HashSet::new();
        for entry in self.folders.files(folder)? {
            if self.folders.role(&entry)? == Role::Input {
                let candidates = self.folders.candidates(&entry)?.0.into_iter();
                let found: Vec<_> = candidates
                    .filter_map(|candidate| Some((candidate.convention, candidate.found?)))
                    .collect();
                found.first().inspect(|&&(convention, _)| conventions.see(folder, convention));
                claimed.extend(found.into_iter().map(|(_, answer)| answer.file.path));
            }
        }
        let Some(answers) = self.folders.answer_folder(folder)? else { return Ok(()) };
        for entry in self.folders.files(&answers)? {
            if !claimed.contains(&entry.file.path) && self.folders.role(&entry)? == Role::Answer {
                self.answers.push(entry);
            }
        }
        Ok(())
    }

    fn pair(&mut self) -> Result<Vec<(usize, Test)>> {
        let mut paired = Vec::new();
        let mut conventions = Conventions::default();
        let mut surveyed = HashSet::new();
        for (argument, input) in std::mem::take(&mut self.inputs) {
            if surveyed.insert(input.folder().to_owned()) {
                self.survey_folder(input.folder(), &mut conventions)?;
            }
            let (candidates, usual) = self.folders.candidates(&input)?;
            let answer = self.claim_answer(&candidates);
            paired.push((argument, input, answer, candidates, usual));
        }
        let mut tests = Vec::new();
        for (argument, input, answer, candidates, usual) in paired {
            let place_for_answer = match answer {
                Some(_) => Err("it has an answer file"),
                None if input.file.is_in_archive() => Err("an archive is only read; unpack it first"),
                None if pairing::is_among_non_tests(input.folder()) => {
                    Err("this folder of a Kattis package holds no tests")
                }
                None => Ok(self.place_for_answer(&input, (&candidates, usual), &conventions)?),
            };
            tests.push((
                argument,
                Test { input: input.file, answer, place_for_answer, limits: Limits::default() },
            ));
        }
        Ok(tests)
    }

    fn apply_config(&mut self, tests: &mut Vec<Test>) -> Result<Config> {
        let is_whole = !self.configs.is_empty();
        // A test that is named by itself keeps the limits of its set.
        if let Some(folder) = tests.first().and_then(|test| test.input.path.parent()).filter(|_| !is_whole) {
            self.configs =
                self.folders.files(folder)?.into_iter().filter(|entry| is_config(&entry.name)).collect();
        }
        let configs = std::mem::take(&mut self.configs);
        match &configs[..] {
            [file] if tests.iter().all(|test| test.input.path.starts_with(file.folder())) => {
                let config = config::apply(file, &mut self.folders, tests, is_whole)?;
                let files = tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer));
                let used: HashSet<&Path> = files.map(|file| &*file.path).collect();
                self.left_out.retain(|(path, _)| !used.contains(&**path));
                self.claimed.extend(used.into_iter().map(|path| self.real_paths.of(path)));
                return Ok(config);
            }
            [file] => self.leave_out(&file.file.path, "some of the tests are not in its folder"),
            files => files.iter().for_each(|file| {
                self.leave_out(&file.file.path, "there are several config files; grade one set at a time")
            }),
        }
        Ok(Config::default())
    }

    /// Claims every file among the `candidates` of an input, and returns the first, which is its answer.
    fn claim_answer(&mut self, candidates: &[Candidate]) -> Option<TestFile> {
        let mut found = candidates.iter().filter_map(|candidate| Some(&candidate.found.as_ref()?.file));
        self.claimed.extend(found.clone().map(|file| self.real_paths.of(&file.path)));
        let answer = found.next()?;
        let is_ans = answer
            .path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(ANSWER_EXTENSIONS[0]));
        for other in found {
            // `NAME.out` beside `NAME.ans` is some program's output.
            let is_output = is_ans && other.path.with_extension("") == answer.path.with_extension("");
            if !is_output {
                self.leave_out(
                    &other.path,
                    &format!("{} is the answer to its input", words::path(&answer.path)),
                );
            }
        }
        Some(answer.clone())
    }

    /// Which of its `candidates` a new answer to `input` goes to.
    fn place_for_answer(
        &mut self,
        input: &Entry,
        (candidates, usual): (&[Candidate], usize),
        conventions: &Conventions,
    ) -> Result<PathBuf> {
        // With nothing to follow, a file that was named by itself gets `NAME.out`.
        let is_alone =
            self.named.contains(&input.file.path) && self.folders.answer_folder(input.folder())?.is_none();
        let plain =
            |candidate: &&Candidate| is_alone && candidate.path == input.file.path.with_extension("out");
        let chosen = conventions.choose(input.folder(), candidates).or_else(|| candidates.iter().find(plain));
        Ok(chosen.unwrap_or(&candidates[usual]).path.clone())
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

fn is_dot_in(entry: &Entry) -> bool {
    Scheme::of(&entry.name) == Scheme::Extension
}

/// Whether a pattern such as `*` or `tests/*/*` could name both.
fn fit_one_pattern(one: &Path, other: &Path) -> bool {
    let depth = one.iter().count();
    let top = one.iter().next();
    depth == other.iter().count() && (depth == 1 || top == other.iter().next())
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
