//! Finds the tests in files, folders and zip files, and names whatever is left out.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive::{is_archive, unpack};
use super::config::Config;
use super::pairing::{AnswerLookup, AnswerPlace};
use super::{Test, TestFile, TestSet, config, is_hidden, marker, naming, pairing};
use crate::problem::Limits;
use crate::support::host::Remark;
use crate::support::words;

/// The tests at `paths`. There is at least one. If they are `for_programs`, their config file is read too.
pub fn find(paths: &[PathBuf], for_programs: bool, say: fn(Remark)) -> Result<TestSet> {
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
    let mut finder = Finder::of(paths)?;
    let mut tests = finder.pair(paths.len() > 1)?;
    let is_program = |test: &&Test| !naming::is_dot_in(&test.input.file_name()) && test.input.is_program();
    if let Some(test) = tests.iter().find(is_program) {
        bail!("{}: this is a program, so it goes after `--`", test.input.shown());
    }
    // Had a shell's pattern named the answers, some would have their inputs.
    let named = named_answers(&finder.files);
    let is_used = |found: &&FoundFile| finder.used.contains(&found.identity);
    if !tests.is_empty() && !named.is_empty() && !named.iter().any(is_used) {
        bail!("{}: no input has this name; a saved output goes after --answers", named[0].file.shown());
    }
    tests.sort_by(|a, b| alphanumeric_sort::compare_path(a.input.path(), b.input.path()));
    let marked = tests.first().and_then(|test| marker::read(test.input.folder()));
    let config = if for_programs { finder.apply_config(&mut tests, say)? } else { Config::default() };
    finder.warn(say);
    ensure!(
        !tests.is_empty(),
        "no cases found; they are files such as NAME.in with NAME.out, or input0.txt with output0.txt"
    );
    Ok(TestSet { tests, config, marked })
}

#[derive(Default)]
struct Finder {
    pairing: AnswerLookup,
    files: Vec<FoundFile>,
    /// The identities of the files that are part of a test, and of the folders that hold only answers.
    used: HashSet<PathBuf>,
    answer_folders: HashSet<PathBuf>,
    warnings: Vec<String>,
}

struct FoundFile {
    file: TestFile,
    name: String,
    identity: PathBuf,
    /// Whether it was named outright.
    is_named: bool,
}

impl Finder {
    fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut finder = Self::default();
        // Whoever names only such files means them.
        let skips_non_tests = !paths.iter().all(|path| pairing::is_among_non_tests(path));
        for path in paths {
            let archive = is_archive(path).then(|| unpack(path)).transpose()?;
            let real = archive.as_ref().map_or(&**path, TempDir::path).to_owned();
            let root = TestFile { real, archive: archive.map(|folder| Arc::new((path.clone(), folder))) };
            if skips_non_tests && pairing::is_among_non_tests(path) {
                finder.leave_out(&root, "that folder of a Kattis package holds no tests");
            } else {
                finder.walk(&root, usize::MAX)?;
            }
        }
        Ok(finder)
    }

    /// Adds the file `root`, or the files in that folder down to `depth`.
    fn walk(&mut self, root: &TestFile, depth: usize) -> Result<()> {
        let walk = WalkDir::new(&root.real).follow_links(true).max_depth(depth);
        let walk =
            walk.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name())).into_iter();
        let is_skipped = |entry: &walkdir::DirEntry| {
            is_hidden(entry.file_name())
                || (entry.file_type().is_dir() && pairing::holds_no_tests(entry.path()))
        };
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
            let (real, is_named) = match entry {
                Ok(entry) if entry.file_type().is_file() => (entry.path().to_owned(), entry.depth() == 0),
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => {
                    self.leave_out(&root.other(entry.into_path()), "it is a pipe or a device");
                    continue;
                }
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => match error.path().unwrap_or(&root.real) {
                    // A broken link is reported when it is opened.
                    link if !link.exists() => (link.to_owned(), false),
                    folder => bail!("{}: cannot list this folder: {error}", words::path(folder)),
                },
            };
            let file = root.other(real);
            let (name, identity) = (file.file_name(), self.pairing.identity(&file)?);
            self.files.push(FoundFile { file, name, identity, is_named });
        }
        Ok(())
    }

    fn pair(&mut self, has_several_paths: bool) -> Result<Vec<Test>> {
        let files = std::mem::take(&mut self.files);
        let has_dot_in = files.iter().any(|found| naming::is_dot_in(&found.name));
        let named_answers = named_answers(&files);
        let mut inputs = Vec::new();
        for found @ FoundFile { file, name, .. } in
            files.iter().filter(|found| !naming::has_extension(&found.name, &["ans", "out"]))
        {
            let candidates = self.pairing.candidates(file)?;
            let apart = candidates.last().filter(|last| last.is_apart);
            let has_answer = candidates.iter().any(|place| place.exists);
            let is_input = naming::is_dot_in(name)
                || match naming::answers_to(name).1 {
                    // As in `in/ans_1.txt` with `out/ans_1.txt`.
                    _ if naming::is_answer(name) => apart.is_some_and(|same_name| same_name.exists),
                    // A file that is named outright is an input, unless a shell's pattern swept it in with the tests.
                    _ if found.is_named => {
                        let is_swept_in =
                            named_answers.iter().any(|answer| fit_one_pattern(&answer.file.real, &file.real));
                        !(has_several_paths && naming::is_companion(name))
                            && (!is_swept_in || looks_like_a_test(found))
                    }
                    _ if naming::is_companion(name) || naming::has_extension(name, &["md", "zip"]) => false,
                    _ if file.is_program() => false,
                    _ if apart.is_some_and(|place| !has_dot_in || place.has_folder()) => true,
                    // Beside `NAME.in` files, a lone `1` or `input.txt` is more likely a scratch file.
                    true => !has_dot_in || (has_answer && name.contains(char::is_numeric)),
                    false => has_answer && !has_dot_in && naming::has_extension(name, &["txt"]),
                };
            if is_input {
                inputs.push((found, self.claim_answer(file, &candidates)?));
            }
        }
        let mut tests = Vec::new();
        for (found, answer) in inputs {
            let is_answer = answer.is_none()
                && self.answer_folders.contains(&self.pairing.list(found.file.folder())?.real);
            if !is_answer && self.used.insert(found.identity.clone()) {
                tests.push(Test { input: found.file.clone(), answer, limits: Limits::default() });
            }
        }
        // The folder of answers may not have been named, and may hold some without an input.
        let mut seen = HashSet::new();
        let walked = files.iter().filter(|found| !found.is_named && seen.insert(found.file.folder()));
        for FoundFile { file, .. } in walked {
            let folder = self.pairing.answer_folder(file.folder())?.filter(|folder| folder.is_dir());
            folder.map_or(Ok(()), |folder| self.walk(&file.other(folder), 1))?;
        }
        self.files
            .retain(|found| self.answer_folders.iter().any(|folder| found.identity.parent() == Some(folder)));
        self.files.splice(..0, files);
        Ok(tests)
    }

    /// Claims every file among the `candidates` of an `input`, and returns the first, which is its answer.
    fn claim_answer(&mut self, input: &TestFile, candidates: &[AnswerPlace]) -> Result<Option<TestFile>> {
        let mut answer: Option<TestFile> = None;
        for AnswerPlace { path, is_apart, .. } in candidates.iter().filter(|place| place.exists) {
            let file = input.other(path.clone());
            let identity = self.pairing.identity(&file)?;
            self.answer_folders.extend(identity.parent().filter(|_| *is_apart).map(Path::to_owned));
            match (&answer, self.used.insert(identity)) {
                (None, _) => answer = Some(file),
                // `NAME.out` beside `NAME.ans` is some program's output.
                (Some(first), true) if first.real != path.with_extension("ans") => {
                    self.leave_out(&file, &format!("{} is the answer to its input", first.shown()));
                }
                (Some(_), _) => {}
            }
        }
        Ok(answer)
    }

    fn apply_config(&mut self, tests: &mut Vec<Test>, say: fn(Remark)) -> Result<Config> {
        let is_config =
            |file: &TestFile| naming::is_one_of(&file.file_name(), &["config.yaml", "config.yml"]);
        let mut configs: Vec<TestFile> =
            self.files.iter().map(|found| found.file.clone()).filter(is_config).collect();
        let is_whole = !configs.is_empty();
        // A test that is named by itself keeps the limits of its set.
        if let Some(Test { input, .. }) = tests.first().filter(|_| !is_whole) {
            let beside = self.pairing.list(input.folder())?;
            let files = beside.entries.values().flatten().map(|path| input.other(path.clone()));
            configs = files.filter(is_config).collect();
        }
        let reason = match &configs[..] {
            [file] if tests.iter().all(|test| test.input.real.starts_with(file.folder())) => {
                let config = config::apply(file, tests, is_whole, say)?;
                for file in tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer)) {
                    self.used.insert(self.pairing.identity(file)?);
                }
                return Ok(config);
            }
            [_] => "some of the tests are not in its folder",
            _ => "there are several config files; grade one set at a time",
        };
        configs.iter().for_each(|file| self.leave_out(file, reason));
        Ok(Config::default())
    }

    fn leave_out(&mut self, file: &TestFile, reason: &str) {
        self.warnings.push(format!("{} is left out: {reason}", file.shown()));
    }

    fn warn(mut self, say: fn(Remark)) {
        for found @ FoundFile { file, name, identity, is_named, .. } in &std::mem::take(&mut self.files) {
            if !self.used.insert(identity.clone()) || naming::is_companion(name) {
                continue;
            }
            let is_answer = naming::is_answer(name)
                || identity.parent().is_some_and(|folder| self.answer_folders.contains(folder));
            let reason = match () {
                () if *is_named && !is_answer => "it does not look like a test",
                // `a.out` is what a compiler writes.
                () if file.is_program() => continue,
                () if is_answer => "it is an answer file with no input",
                () if is_archive(&file.real) => "an archive is read only if you name it",
                () if looks_like_a_test(found) => {
                    "it looks like a test, but is not named like the tests here; name the file itself to use it"
                }
                () => continue,
            };
            self.leave_out(file, reason);
        }
        self.warnings.into_iter().map(Remark::Warning).for_each(say);
    }
}

fn named_answers(files: &[FoundFile]) -> Vec<&FoundFile> {
    files.iter().filter(|found| found.is_named && naming::is_answer(&found.name)).collect()
}

/// Whether a pattern such as `*` or `tests/*/*` could name both.
fn fit_one_pattern(one: &Path, other: &Path) -> bool {
    let depth = one.iter().count();
    depth == other.iter().count() && (depth == 1 || one.iter().next() == other.iter().next())
}

fn looks_like_a_test(FoundFile { file, name, .. }: &FoundFile) -> bool {
    let start = file.start();
    naming::is_suggestive(name)
        || start.starts_with(b"letting")
        || (!start.trim_ascii().is_empty() && start.iter().all(|byte| b"0123456789*. \r\n".contains(byte)))
}
