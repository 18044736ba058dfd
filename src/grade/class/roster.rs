//! Finds the students of a class in files, folders and zip files. Nobody is left out without a word.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::download::{Identity, Upload};
use super::student;
use super::student::{StudentFile, is_program, is_source};
use crate::execute::Submission;
use crate::explain::Finding;
use crate::support::words;
use crate::testset::{is_archive, is_hidden};

/// Files of these names or extensions lie in a class's folder, and are no student's work.
const PAPERWORK: [&str; 10] =
    ["readme", "thumbs", "desktop", "csv", "xls", "xlsx", "in", "out", "ans", "cdf"];

/// A program, or why there is none.
type Found = Result<Submission, Finding>;

/// One row of the table.
pub struct Student {
    pub name: String,
    /// Who it is, if the class was downloaded from a course site.
    pub identity: Option<Identity>,
    /// The program, or else the student's folder or file, as the user would name it.
    pub path: PathBuf,
    pub(super) program: Found,
}

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub notes: Vec<String>,
    source_name: Option<String>,
    unpacked: Vec<TempDir>,
}

impl Roster {
    /// A folder or a zip file holds programs, and a folder for each student. In that, the program may be picked by its
    /// `source_name`.
    pub fn find(paths: &[PathBuf], source_name: Option<&str>) -> Result<Self> {
        let mut roster = Self { source_name: source_name.map(str::to_owned), ..Self::default() };
        for path in paths {
            let metadata = fs::metadata(path).with_context(|| words::path(path))?;
            let class = StudentFile { name: PathBuf::new(), real: path.clone(), shown: path.clone() };
            let first = roster.students.len();
            if is_archive(path) {
                let unpacked = roster.unpack(&class)?;
                roster.class(&unpacked)?;
            } else if metadata.is_dir() {
                roster.class(&class)?;
            } else {
                roster.add(words::file_name(path), None, path, Ok(class.with_others([])));
            }
            let has_any =
                roster.students[first..].iter().any(|own| own.program.is_ok() || source_name.is_some());
            ensure!(has_any, "{}: this folder has no source file and no executable", words::path(path));
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        roster.students.iter().for_each(|student| *uses.entry(student.name.clone()).or_default() += 1);
        for student in roster.students.iter_mut().filter(|student| uses[&student.name] > 1) {
            student.name = words::file_name(&student.path);
        }
        Ok(roster)
    }

    fn add(&mut self, name: String, identity: Option<Identity>, place: &Path, program: Found) {
        let own = program.as_ref().ok().and_then(|program| program.student.as_ref());
        let path = own.map_or(place, |own| &own.shown_path).to_owned();
        self.students.push(Student { name, identity, path, program });
    }

    fn unpack(&mut self, archive: &StudentFile) -> Result<StudentFile> {
        let folder = crate::testset::unpack(&archive.real)?;
        let real = folder.path().to_owned();
        self.unpacked.push(folder);
        Ok(StudentFile { real, ..archive.clone() })
    }

    fn class(&mut self, class: &StudentFile) -> Result<()> {
        let mut uploads: BTreeMap<Identity, Vec<(Upload, StudentFile)>> = BTreeMap::new();
        let mut entries = Vec::new();
        for entry in entries_under(class, 1)? {
            match Upload::named(&words::file_name(&entry.name)) {
                Some(upload) => uploads.entry(upload.identity.clone()).or_default().push((upload, entry)),
                None => entries.push(entry),
            }
        }
        let (entries, paperwork) = work_among(entries);
        if !paperwork.is_empty() {
            let files = student::listed(paperwork.iter().map(|file| &*file.name)).en;
            self.notes
                .push(format!("{}: not taken for a student's work: {files}", words::path(&class.shown)));
        }
        let folders: Vec<&StudentFile> = entries.iter().filter(|entry| entry.real.is_dir()).collect();
        let has_others = !uploads.is_empty() || entries.iter().any(|entry| is_program(&entry.real));
        let is_wrapped = folders.len() == 1 && !has_others && !self.is_student(folders[0])?;
        for entry in &entries {
            if is_wrapped && entry.real.is_dir() {
                self.notes.push(format!("{} is taken for the class", words::path(&entry.shown)));
                self.class(entry)?;
            } else if entry.real.is_dir() {
                self.folder(entry)?;
            } else if is_archive(&entry.real) {
                self.student(&entry.name.with_extension(""), None, &entry.shown, vec![entry.clone()])?;
            } else {
                let program = is_program(&entry.real).then(|| entry.with_others([]));
                let program = program.ok_or_else(|| student::why_none(&[&entry.name]));
                self.add(words::file_name(&entry.name), None, &entry.shown, program);
            }
        }
        uploads.into_iter().try_for_each(|(identity, uploads)| self.uploads(identity, &uploads))
    }

    /// Whether the only folder of a class is one student's, and not what unpacking a zip file has put around them all.
    fn is_student(&self, folder: &StudentFile) -> Result<bool> {
        let (entries, _) = work_among(entries_under(folder, 1)?);
        let has_stem = |entry: &StudentFile, name: &Path| entry.name.file_stem() == name.file_stem();
        let is_one_program = || {
            entries.iter().all(|entry| !entry.real.is_dir())
                && entries.iter().filter(|entry| is_source(&entry.real)).count() > 1
                && student::programs(&entries, None).is_ok_and(|programs| programs.len() == 1)
        };
        Ok(match (&entries[..], &self.source_name) {
            _ if entries.iter().any(|entry| Upload::named(&words::file_name(&entry.name)).is_some()) => false,
            (_, Some(name)) if entries.iter().any(|entry| has_stem(entry, name.as_ref())) => true,
            ([only], _) if only.real.is_dir() => entries_under(only, 1)?
                .iter()
                .any(|inner| has_stem(inner, &only.name) && !inner.real.is_dir()),
            _ => entries.len() <= 1 || is_one_program(),
        })
    }

    fn folder(&mut self, folder: &StudentFile) -> Result<()> {
        let first = self.students.len();
        self.student(&folder.name, None, &folder.shown, files_in(folder)?)?;
        // The folder may be a group of students.
        let programs: Vec<PathBuf> = self.students[first..].iter().map(|row| row.path.clone()).collect();
        if programs.len() > 1 && programs.iter().all(|program| program.parent() != Some(&folder.shown)) {
            for inner in entries_under(folder, 1)? {
                if inner.real.is_dir() && !programs.iter().any(|program| program.starts_with(&inner.shown)) {
                    self.folder(&StudentFile { name: folder.name.join(&inner.name), ..inner })?;
                }
            }
        }
        Ok(())
    }

    /// Of several uploads of one file, the last counts.
    fn uploads(&mut self, identity: Identity, uploads: &[(Upload, StudentFile)]) -> Result<()> {
        let mut files = Vec::new();
        for (upload, entry) in uploads {
            let is_later = |other: &Upload| other.file == upload.file && other.version > upload.version;
            if entry.real.is_dir() {
                files.extend(files_in(entry)?);
            } else if !uploads.iter().any(|(other, _)| is_later(other)) {
                files.push(StudentFile { name: upload.file.clone().into(), ..entry.clone() });
            }
        }
        let name = format!("{}_{}", identity.name, identity.id);
        self.student(name.as_ref(), Some(identity), &uploads[0].1.shown, files)
    }

    /// Adds the rows for the `files` of one student, which lie at this `place`.
    fn student(
        &mut self,
        name: &Path,
        identity: Option<Identity>,
        place: &Path,
        mut files: Vec<StudentFile>,
    ) -> Result<()> {
        let mut programs = student::programs(&files, self.source_name.as_deref());
        if programs.is_err() {
            for archive in files.extract_if(.., |file| is_archive(&file.real)).collect::<Vec<_>>() {
                // A damaged archive is the student's trouble, and no reason to stop.
                match self.unpack(&archive) {
                    Ok(folder) => files.extend(without_wrapper(files_in(&folder)?)),
                    Err(_) => files.push(archive),
                }
            }
            programs = student::programs(&files, self.source_name.as_deref());
        }
        match programs {
            Ok(programs) if programs.len() > 1 => {
                self.notes.push(format!(
                    "{} has {} programs, and each has a row; `--source-name NAME` picks one from each student",
                    words::path(name),
                    programs.len()
                ));
                for (file, program) in programs {
                    self.add(words::file_name(&name.join(file)), identity.clone(), place, Ok(program));
                }
            }
            only => self.add(words::file_name(name), identity, place, only.map(|mut only| only.remove(0).1)),
        }
        Ok(())
    }
}

/// The `entries` of a folder that may be somebody's work, and its paperwork. What only goes with another entry, as
/// `a.exe` does with `a.cpp`, is in neither.
fn work_among(entries: Vec<StudentFile>) -> (Vec<StudentFile>, Vec<StudentFile>) {
    let sources = entries.iter().map(|entry| &entry.real).filter(|entry| is_source(entry));
    let stems: HashSet<_> = sources.flat_map(|entry| [entry.file_stem(), entry.file_name()]).collect();
    let goes_with_another = |entry: &Path| {
        stems.contains(&entry.file_stem()) || (is_archive(entry) && entry.with_extension("").is_dir())
    };
    let is_paperwork = |entry: &Path| {
        let mut parts = [entry.file_stem(), entry.extension()].into_iter().flatten();
        !entry.is_dir()
            && !is_program(entry)
            && parts.any(|part| PAPERWORK.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    let is_kept = |entry: &&StudentFile| {
        entry.real.is_dir() || is_source(&entry.real) || !goes_with_another(&entry.real)
    };
    entries.iter().filter(is_kept).cloned().partition(|entry| !is_paperwork(&entry.real))
}

/// What `folder` holds down to `depth`, in natural order.
fn entries_under(folder: &StudentFile, depth: usize) -> Result<Vec<StudentFile>> {
    let walk = WalkDir::new(&folder.real).min_depth(1).max_depth(depth);
    let walk = walk.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
    let entry = |entry: walkdir::Result<walkdir::DirEntry>| {
        let real = entry?.into_path();
        let name = real.strip_prefix(&folder.real)?.to_owned();
        Ok(StudentFile { shown: folder.shown.join(&name), name, real })
    };
    walk.into_iter().filter_entry(|entry| !is_hidden(entry.file_name())).map(entry).collect()
}

/// A link is left out, since it could lead to the tests or to another student's work.
fn files_in(folder: &StudentFile) -> Result<Vec<StudentFile>> {
    let is_file = |entry: &StudentFile| entry.real.is_file() && !entry.real.is_symlink();
    Ok(entries_under(folder, usize::MAX)?.into_iter().filter(is_file).collect())
}

/// The `files` of an archive, named without the folder that they are all in, if there is one.
fn without_wrapper(mut files: Vec<StudentFile>) -> Vec<StudentFile> {
    let top = |file: &StudentFile| file.folder().iter().next().map(OsStr::to_owned);
    if files.iter().all(|file| top(file).is_some() && top(file) == top(&files[0])) {
        files.iter_mut().for_each(|file| file.name = file.name.iter().skip(1).collect());
    }
    files
}
