//! Finds the students of a class in files, folders and zip files. Nobody is left out without a word.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::student;
use super::student::{is_program, is_source};
use crate::explain::Finding;
use crate::support::words;
use crate::testset::{is_archive, is_hidden};

/// Files of these names or extensions lie in a class's folder, and are no student's work.
const PAPERWORK: [&str; 10] =
    ["readme", "thumbs", "desktop", "csv", "xls", "xlsx", "in", "out", "ans", "cdf"];

/// One row of the table.
pub struct Student {
    pub name: String,
    /// The program, or else the student's folder or file, as the user would name it.
    pub path: PathBuf,
    /// Where the program really is, or why there is none.
    pub(super) program: Result<PathBuf, Finding>,
}

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub notes: Vec<String>,
    unpacked: Vec<TempDir>,
}

impl Roster {
    /// A folder or a zip file holds programs, and a folder for each student. In that, the program may be picked by its
    /// `source_name`.
    pub fn find(paths: &[PathBuf], source_name: Option<&str>) -> Result<Self> {
        let mut roster = Self::default();
        for path in paths {
            let metadata = fs::metadata(path).with_context(|| words::path(path))?;
            let root = if is_archive(path) {
                let folder = crate::testset::unpack(path)?;
                let root = folder.path().to_owned();
                roster.unpacked.push(folder);
                root
            } else if metadata.is_dir() {
                path.clone()
            } else {
                roster.students.push(Student {
                    name: path.display().to_string(),
                    path: path.clone(),
                    program: Ok(path.clone()),
                });
                continue;
            };
            let first = roster.students.len();
            RosterSearch { root: &root, shown_root: path, source_name, roster: &mut roster }.class(&root)?;
            let found = &roster.students[first..];
            ensure!(
                found.iter().any(|student| student.program.is_ok() || source_name.is_some()),
                "{}: this folder has no source file and no executable",
                words::path(path)
            );
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        roster.students.iter().for_each(|student| *uses.entry(student.name.clone()).or_default() += 1);
        for student in roster.students.iter_mut().filter(|student| uses[&student.name] > 1) {
            student.name = student.path.display().to_string();
        }
        Ok(roster)
    }
}

struct RosterSearch<'a> {
    /// The folder that is searched, and what the user calls it.
    root: &'a Path,
    shown_root: &'a Path,
    source_name: Option<&'a str>,
    roster: &'a mut Roster,
}

impl RosterSearch<'_> {
    fn shown(&self, path: &Path) -> PathBuf {
        self.shown_root.join(path.strip_prefix(self.root).unwrap_or(path))
    }

    /// Adds a row that is named after this `place` in the folder of the `class`.
    fn add(&mut self, class: &Path, place: &Path, program: Result<&Path, Finding>) {
        let name = place.strip_prefix(class).unwrap_or(place).display().to_string();
        let path = self.shown(program.as_ref().map_or(place, |program| program));
        self.roster.students.push(Student { name, path, program: program.map(Path::to_owned) });
    }

    fn class(&mut self, class: &Path) -> Result<()> {
        let (entries, paperwork) = work_in(class)?;
        if !paperwork.is_empty() {
            let files = student::listed(paperwork.iter().filter_map(|file| file.strip_prefix(class).ok())).en;
            self.roster.notes.push(format!(
                "{}: not taken for a student's work: {files}",
                words::path(&self.shown(class))
            ));
        }
        let folders: Vec<&PathBuf> = entries.iter().filter(|entry| entry.is_dir()).collect();
        let wrapper = match folders[..] {
            [only] if !entries.iter().any(|entry| is_program(entry)) && !self.is_student(only)? => Some(only),
            _ => None,
        };
        for path in &entries {
            if Some(path) == wrapper {
                self.roster.notes.push(format!("{} is taken for the class", words::path(&self.shown(path))));
                self.class(path)?;
            } else if path.is_dir() {
                self.student(class, path)?;
            } else {
                let name = Path::new(path.file_name().unwrap_or_default());
                self.add(
                    class,
                    path,
                    if is_program(path) { Ok(path) } else { Err(student::why_none(&[name])) },
                );
            }
        }
        Ok(())
    }

    /// Whether the only folder of a class is one student's, and not what unpacking a zip file has put around them all.
    fn is_student(&self, folder: &Path) -> Result<bool> {
        let (entries, _) = work_in(folder)?;
        let has_namesake = |entry: &Path| -> Result<bool> {
            Ok(entries_under(entry, 1)?
                .iter()
                .any(|inner| inner.file_stem() == entry.file_name() && !inner.is_dir()))
        };
        match (&entries[..], self.source_name) {
            (_, Some(name))
                if entries.iter().any(|entry| entry.file_stem() == Path::new(name).file_stem()) =>
            {
                Ok(true)
            }
            ([only], _) if only.is_dir() => has_namesake(only),
            _ => Ok(entries.len() <= 1),
        }
    }

    fn student(&mut self, class: &Path, folder: &Path) -> Result<()> {
        let files = entries_under(folder, usize::MAX)?;
        let programs = match student::programs(folder, &files, self.source_name) {
            Ok(programs) if programs.len() > 1 => programs,
            only => {
                self.add(class, folder, only.map(|programs| programs[0]));
                return Ok(());
            }
        };
        programs.iter().for_each(|program| self.add(class, program, Ok(program)));
        self.roster.notes.push(format!(
            "{} has {} programs, and each has a row; `--source-name NAME` picks one from each student",
            words::path(&self.shown(folder)),
            programs.len()
        ));
        // The folder may be a group of students.
        if programs.iter().all(|program| program.parent() != Some(folder)) {
            let is_idle = |inner: &&PathBuf| {
                inner.is_dir()
                    && inner.parent() == Some(folder)
                    && !programs.iter().any(|program| program.starts_with(inner))
            };
            files.iter().filter(is_idle).try_for_each(|inner| self.student(class, inner))?;
        }
        Ok(())
    }
}

/// The entries of a `folder` that may be somebody's work, and its paperwork. What only goes with another entry, as
/// `a.exe` does with `a.cpp`, is in neither.
fn work_in(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let entries = entries_under(folder, 1)?;
    let is_main = |entry: &PathBuf| entry.is_dir() || is_source(entry);
    let stems: HashSet<_> = entries
        .iter()
        .filter(|entry| is_source(entry))
        .flat_map(|entry| [entry.file_stem(), entry.file_name()])
        .collect();
    let goes_with_another = |entry: &PathBuf| {
        stems.contains(&entry.file_stem()) || (is_archive(entry) && entry.with_extension("").is_dir())
    };
    let is_paperwork = |entry: &PathBuf| {
        let mut parts = [entry.file_stem(), entry.extension()].into_iter().flatten();
        !entry.is_dir()
            && !is_program(entry)
            && parts.any(|part| PAPERWORK.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    Ok(entries
        .iter()
        .filter(|entry| is_main(entry) || !goes_with_another(entry))
        .cloned()
        .partition(|entry| !is_paperwork(entry)))
}

/// What `folder` holds down to `depth`, in natural order.
fn entries_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth);
    let walk = walk.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
    let shown = walk.into_iter().filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    Ok(shown.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<_, _>>()?)
}
