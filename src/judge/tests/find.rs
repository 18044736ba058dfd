//! Finds the inputs in files and folders, and the answer file of each.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use walkdir::WalkDir;

use super::{Test, TestFile};
use crate::words;

/// The cases under `paths`, in natural order. A file named outright is an input, unless it is an answer file.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Test>> {
    let (mut inputs, mut named_answers) = (Vec::new(), Vec::new());
    for (index, path) in paths.iter().enumerate() {
        let advice = if index > 0 { "; a program goes after `--`" } else { "" };
        let metadata =
            fs::metadata(path).map_err(|error| anyhow!("{}: {error}{advice}", words::path(path)))?;
        if metadata.is_dir() {
            inputs.extend(inputs_under(path)?);
            continue;
        }
        ensure!(
            metadata.is_file(),
            "{}: an input is read more than once, so it must be a regular file",
            words::path(path)
        );
        if answer_rank(path).is_some() { &mut named_answers } else { &mut inputs }.push(path.clone());
        ensure!(
            has_extension(path, "in") || !is_program(path),
            "{}: this is a program, so it goes after `--`",
            words::path(path)
        );
    }
    inputs.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert((real_folder(input), input.file_name().map(OsStr::to_owned))));
    ensure!(!inputs.is_empty(), "no cases found; they are files named NAME.in, with NAME.out or NAME.ans");
    let tests: HashSet<_> = seen
        .into_iter()
        .map(|(folder, file)| (folder, folded_stem(file.unwrap_or_default().as_ref())))
        .collect();
    if let Some(stray) =
        named_answers.iter().find(|path| !tests.contains(&(real_folder(path), folded_stem(path))))
    {
        bail!("{}: no input has this name; a saved output goes after --answers", words::path(stray));
    }

    let mut folders = HashMap::new();
    let case = |input: PathBuf| {
        let folder = input.parent().unwrap_or(Path::new("")).to_owned();
        let answers = folders.entry(folder).or_insert_with_key(|folder| answers_in(folder));
        let candidates = answers.get(&folded_stem(&input)).into_iter().flatten();
        let answer = candidates
            .filter(|answer| answer.file_stem() == input.file_stem() || !has_own_input(answer, &input))
            .min_by_key(|answer| (answer.file_stem() != input.file_stem(), answer_rank(answer), *answer));
        Test { answer: answer.cloned().map(|path| TestFile { path }), input: TestFile { path: input } }
    };
    Ok(inputs.into_iter().map(case).collect())
}

fn inputs_under(folder: &Path) -> Result<Vec<PathBuf>> {
    // Hidden files are left-overs, such as the `._1.in` in an archive made on a Mac.
    let shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(shown) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => match error.path() {
                Some(link) if error.loop_ancestor().is_some() || (link.is_symlink() && !link.exists()) => {
                    link.to_owned()
                }
                _ => return Err(error.into()),
            },
        };
        inputs.extend((has_extension(&path, "in") && !is_special(&path)).then_some(path));
    }
    Ok(inputs)
}

/// The answer files of a folder, by their names without extension or case.
fn answers_in(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut answers: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for entry in fs::read_dir(folder.join(".")).into_iter().flatten().flatten() {
        let path = folder.join(entry.file_name());
        if answer_rank(&path).is_some() && !is_special(&path) {
            answers.entry(folded_stem(&path)).or_default().push(path);
        }
    }
    answers
}

/// `a.out` does not answer `A.in` where there is an `a.in` as well.
fn has_own_input(answer: &Path, input: &Path) -> bool {
    let own = answer.with_extension(input.extension().unwrap_or_default());
    own.exists() && fs::read(&own).ok() != fs::read(input).ok()
}

/// `.ans` goes before `.out`, which beside it is usually some program's output.
fn answer_rank(path: &Path) -> Option<usize> {
    ["ans", "out"].into_iter().position(|extension| has_extension(path, extension))
}

/// A folder, a pipe or a device. A broken link is not, so that it gets reported.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// A compiled program or a script.
fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && matches!(&start, b"\x7FELF" | [b'#', b'!', b'/', _])
}

/// The same for every way to spell the folder of `path`.
fn real_folder(path: &Path) -> PathBuf {
    let folder = path.with_file_name(".");
    fs::canonicalize(&folder).unwrap_or(folder)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn folded_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
