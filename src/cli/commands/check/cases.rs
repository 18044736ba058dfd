//! Finds the inputs in files and folders, and the answer file of each.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::cli::say;

pub struct Case {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The cases under `paths`, in natural order. A file named outright is an input, unless it is an answer file.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let mut inputs = Vec::new();
    for path in paths {
        let name = || say::printable(&path.to_string_lossy());
        let metadata = fs::metadata(path).with_context(name)?;
        if !metadata.is_dir() {
            ensure!(
                metadata.is_file(),
                "{}: an input is read more than once, so it must be a regular file",
                name()
            );
            inputs.extend((answer_rank(path).is_none()).then(|| path.clone()));
            continue;
        }
        // Hidden files are left-overs, such as the `._1.in` in an archive made on a Mac.
        let shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(path).into_iter().filter_entry(shown) {
            let path = entry?.into_path();
            inputs.extend((has_extension(&path, "in") && !is_special(&path)).then_some(path));
        }
    }
    inputs.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
    inputs.dedup();
    ensure!(!inputs.is_empty(), "no cases found; they are files named NAME.in, with NAME.out or NAME.ans");

    let mut folders = HashMap::new();
    let case = |input: PathBuf| {
        let folder = input.parent().unwrap_or(Path::new("")).to_owned();
        let answers = folders.entry(folder).or_insert_with_key(|folder| answers_in(folder));
        let candidates = answers.get(&folded_stem(&input)).into_iter().flatten();
        let answer = candidates
            .filter(|answer| answer.file_stem() == input.file_stem() || !has_own_input(answer, &input))
            .min_by_key(|answer| (answer.file_stem() != input.file_stem(), answer_rank(answer), *answer));
        Case { answer: answer.cloned(), input }
    };
    Ok(inputs.into_iter().map(case).collect())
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

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn folded_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
