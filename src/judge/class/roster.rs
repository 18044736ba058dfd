//! Finds the programs of a class in files and folders.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::judge::languages;
use crate::judge::process::starts_by_itself;
use crate::judge::testset::is_hidden;
use crate::support::words;

/// One row of the table.
pub struct Entrant {
    pub name: String,
    /// The program, or the contestant's folder if that has none.
    pub path: PathBuf,
    pub has_program: bool,
}

/// The programs at `paths`. A folder holds programs, and a subfolder for each contestant.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for path in paths {
        if fs::metadata(path).with_context(|| words::path(path))?.is_dir() {
            let found = in_folder(path)?;
            ensure!(
                found.iter().any(|entrant| entrant.has_program),
                "{}: this folder has no source file and no executable",
                words::path(path)
            );
            entrants.extend(found);
        } else {
            entrants.push(Entrant {
                name: path.display().to_string(),
                path: path.clone(),
                has_program: true,
            });
        }
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    entrants.iter().for_each(|entrant| *uses.entry(entrant.name.clone()).or_default() += 1);
    for entrant in entrants.iter_mut().filter(|entrant| uses[&entrant.name] > 1) {
        entrant.name = entrant.path.display().to_string();
    }
    Ok(entrants)
}

fn in_folder(folder: &Path) -> Result<Vec<Entrant>> {
    let entrant = |named_after: &Path, path: &Path, has_program: bool| {
        let name = named_after.strip_prefix(folder).unwrap_or(named_after).display().to_string();
        Entrant { name, path: path.to_owned(), has_program }
    };
    let entries = entries_under(folder, 1)?;
    let mut entrants = Vec::new();
    for path in &entries {
        if path.is_dir() {
            let files = entries_under(path, usize::MAX)?;
            // What a contestant compiled while working is not a second program.
            let sources: Vec<&PathBuf> = files.iter().filter(|file| is_source(file)).collect();
            let programs = if sources.is_empty() {
                files.iter().filter(|file| starts_by_itself(file)).collect()
            } else {
                sources
            };
            match programs[..] {
                [] => entrants.push(entrant(path, path, false)),
                [only] => entrants.push(entrant(path, only, true)),
                _ => entrants.extend(programs.iter().map(|program| entrant(program, program, true))),
            }
        } else {
            let has_source =
                || entries.iter().any(|other| is_source(other) && other.file_stem() == path.file_stem());
            entrants.extend(
                (is_source(path) || (starts_by_itself(path) && !has_source()))
                    .then(|| entrant(path, path, true)),
            );
        }
    }
    Ok(entrants)
}

fn is_source(path: &Path) -> bool {
    languages::of(path).is_some() && !path.is_dir()
}

/// What `folder` holds down to `depth`, in natural order.
fn entries_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth);
    let walk = walk.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
    let shown = walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    Ok(shown.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<_, _>>()?)
}
