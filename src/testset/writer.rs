//! Writes numbered tests into a folder, or into a flat zip file.
//!
//! A folder gets each test whole or not at all, and an archive all of them or none. The caller holds signals
//! back while it adds tests and finishes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::is_archive;
use super::naming::has_extension;
use super::{is_hidden, marker, naming, save};
use crate::problem::Problem;
use crate::support::host::Remark;
use crate::support::spool::{CANNOT_WRITE, Spool, temporary_file};
use crate::support::words;

pub struct Destination<'a> {
    pub path: &'a Path,
    pub problem: Problem,
    pub tests: usize,
    /// Whether to number on from the tests that are there.
    pub append: bool,
    /// `None` is `out`, or when appending that of the answers that are there.
    pub answer_extension: Option<&'a str>,
}

pub struct TestWriter<'a> {
    path: &'a Path,
    problem: Problem,
    /// The draft of the archive, and whether it is to replace one whose files it has.
    archive: Option<(ZipWriter<File>, bool)>,
    next: u64,
    /// The files that this run has put into the folder.
    written: Vec<PathBuf>,
    answer_extension: &'a str,
    /// The inputs that were there, by their hashes.
    earlier: HashMap<u64, PathBuf>,
    say: fn(Remark),
}

impl<'a> TestWriter<'a> {
    /// Fails if any test would take the name of one that is there.
    pub fn open(destination: Destination<'a>, say: fn(Remark)) -> Result<Self> {
        let Destination { path, problem, tests, append, answer_extension } = destination;
        let exists = path.symlink_metadata().is_ok();
        let is_archive = is_archive(path);
        ensure!(
            append || !(exists && is_archive),
            "{} already exists, so nothing was written; --append adds to it",
            words::path(path)
        );
        let unpacked = (exists && is_archive).then(|| super::unpack(path)).transpose()?;
        let folder = unpacked.as_ref().map_or(path, TempDir::path);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        alphanumeric_sort::sort_str_slice(&mut names);
        let shown = |name: &String| words::path(&path.join(name));
        let number = |name: &String| {
            let number = name.rsplit_once('.')?.0;
            number.parse::<u64>().ok().filter(|_| has_extension(name, &["in", "ans", "out", "a"]))
        };

        let is_other_layout = |name: &&String| match folder.join(name).is_dir() {
            true => is_archive && !is_hidden(name.as_ref()),
            false if has_extension(name, &["a"]) => folder.join(name).with_extension("").is_file(),
            false => naming::is_answer(name) && !has_extension(name, &["ans", "out"]),
        };
        if let Some(name) = names.iter().find(is_other_layout).filter(|_| append) {
            bail!(
                "--append adds to tests named 1.in, 2.in and so on, with no folders in an archive; {} does not fit that",
                shown(name)
            );
        }
        let next = names.iter().filter_map(number).max().filter(|_| append).map_or(1, |last| last + 1);
        let is_ours = |name: &&String| {
            !name.starts_with('0')
                && number(name).is_some_and(|own| (next..next + tests as u64).contains(&own))
        };
        if let Some(name) = names.iter().find(is_ours) {
            bail!("{} already exists, so nothing was written; --append numbers on from it", shown(name));
        }
        let mut earlier = HashMap::new();
        for name in names.iter().filter(|name| append && has_extension(name, &["in"])) {
            earlier.insert(digest(&Spool::copy_of(File::open(folder.join(name))?)?), path.join(name));
        }
        let is_used = |extension: &&str| append && names.iter().any(|name| has_extension(name, &[extension]));
        let usual = ["ans", "a"].into_iter().find(is_used).unwrap_or("out");
        let draft = || match exists {
            true => ZipWriter::new_append(temporary_file(File::open(path)?)?),
            false => Ok(ZipWriter::new(tempfile::tempfile()?)),
        };
        let archive = is_archive.then(draft).transpose().context(CANNOT_WRITE)?.map(|draft| (draft, exists));
        let answer_extension = answer_extension.unwrap_or(usual);
        Ok(Self { path, problem, archive, next, written: Vec::new(), answer_extension, earlier, say })
    }

    pub fn add(&mut self, [input, answer]: &[Spool; 2]) -> Result<()> {
        let names = ["in", self.answer_extension].map(|extension| format!("{}.{extension}", self.next));
        let [input_path, answer_path] = names.each_ref().map(|name| self.path.join(name));
        self.next += 1;
        if let Some(same) = self.earlier.get(&digest(input)) {
            let [new, same] = [&input_path, same].map(|path| words::path(path));
            (self.say)(Remark::Warning(format!("{new} is the same as {same}")));
        }
        let Some((archive, _)) = &mut self.archive else {
            let (mut input, mut answer) = (input.reader()?, answer.reader()?);
            save::new_files(&mut [(&input_path, &mut input), (&answer_path, &mut answer)])?;
            self.written.extend([input_path, answer_path]);
            return Ok(());
        };
        let mut pack = |name: &str, text: &Spool| {
            archive.start_file(name, SimpleFileOptions::default().unix_permissions(0o644))?;
            io::copy(&mut text.reader()?, archive)
        };
        pack(&names[0], input).and_then(|_| pack(&names[1], answer)).map(drop).context(CANNOT_WRITE)
    }

    /// Adds all of `tests` or none, since the first part of a suite would pass for a set, and be a weak one.
    pub fn add_all(&mut self, tests: &[[Spool; 2]]) -> Result<()> {
        let before = self.written.len();
        let added = tests.iter().try_for_each(|test| self.add(test));
        added.inspect_err(|_| self.written.drain(before..).for_each(|path| _ = fs::remove_file(path)))
    }

    pub fn finish(self) -> Result<()> {
        let Some((mut archive, replaces)) = self.archive else {
            return marker::write(self.path, self.problem);
        };
        marker::text(self.problem).map_or(Ok(()), |marker| archive.set_comment(marker))?;
        let mut draft = archive.finish().context(CANNOT_WRITE)?;
        draft.rewind()?;
        if replaces {
            save::replace(self.path, &mut draft)
        } else {
            save::new_files(&mut [(self.path, &mut draft)])
        }
    }
}

/// Tells inputs apart, by their length and their first megabyte.
fn digest(input: &Spool) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((input.length, &input.start))
}
