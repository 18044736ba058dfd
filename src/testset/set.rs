//! Writes numbered tests into a folder, or into a flat zip file.
//!
//! A folder gets each test whole or not at all, and an archive all of them or none. The caller holds signals
//! back while it adds tests and finishes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::is_archive;
use super::folders::{Entry, Folders, Kind};
use super::is_hidden;
use super::naming::{ANSWER_EXTENSIONS, POLYGON_EXTENSION, has_extension};
use crate::support::host::Remark;
use crate::support::spool::{Spool, temporary_file};
use crate::support::words;
use crate::testset::{naming, save};

pub struct Request<'a> {
    pub path: &'a Path,
    pub tests: usize,
    /// Whether to number on from the tests that are there.
    pub append: bool,
    /// `None` is `out`, or when appending that of the answers that are there.
    pub answer_extension: Option<&'a str>,
}

pub struct TestSet<'a> {
    path: &'a Path,
    /// The draft of the archive, and whether it is to replace one whose files it has.
    archive: Option<(ZipWriter<File>, bool)>,
    next: u64,
    /// The files that this run has put into the folder.
    written: Vec<PathBuf>,
    answer_extension: &'a str,
    /// The inputs that were there, by their hashes.
    earlier: HashMap<[u8; 32], PathBuf>,
    say: fn(Remark),
}

impl<'a> TestSet<'a> {
    /// Fails if any test would take the name of one that is there.
    pub fn open(
        &Request { path, tests, append, answer_extension }: &Request<'a>,
        say: fn(Remark),
    ) -> Result<Self> {
        let exists = path.symlink_metadata().is_ok();
        let is_archive = is_archive(path);
        ensure!(
            append || !(exists && is_archive),
            "{} already exists, so nothing was written; --append adds to it",
            words::path(path)
        );
        let mut folders = Folders::default();
        if exists && is_archive {
            folders.mount(path)?;
        }
        let listing =
            if path.is_dir() || (exists && is_archive) { folders.list(path)? } else { Default::default() };
        let with_extension = |extensions: &'static [&str]| {
            listing.entries.iter().filter(move |entry| has_extension(&entry.name, extensions))
        };
        let number = |entry: &Entry| entry.name.rsplit_once('.')?.0.parse::<u32>().ok().map(u64::from);
        let numbered = || {
            with_extension(&["in", "ans", "out", POLYGON_EXTENSION])
                .filter_map(|entry| Some((number(entry)?, entry)))
        };

        let is_other_layout = |entry: &&Entry| match entry.kind {
            Kind::Folder => is_archive && !is_hidden(&entry.name),
            _ if has_extension(&entry.name, &[POLYGON_EXTENSION])
                && number(entry).is_some_and(|number| listing.has_file(&format!("{number}.in"))) =>
            {
                false
            }
            _ => naming::is_answer(&entry.name) && !has_extension(&entry.name, &ANSWER_EXTENSIONS),
        };
        if let Some(entry) = listing.entries.iter().find(is_other_layout).filter(|_| append) {
            bail!(
                "--append adds to tests named 1.in, 2.in and so on, with no folders in an archive; {} does not fit that",
                words::path(&entry.file.path)
            );
        }
        let next = if append { numbered().map(|(number, _)| number + 1).max().unwrap_or(1) } else { 1 };
        let is_ours = |&(number, entry): &(u64, &Entry)| {
            (next..next + tests as u64).contains(&number) && entry.name.starts_with(&format!("{number}."))
        };
        if let Some((_, entry)) =
            numbered().filter(is_ours).min_by_key(|&(number, entry)| (number, &entry.name))
        {
            bail!(
                "{} already exists, so nothing was written; --append numbers on from it",
                words::path(&entry.file.path)
            );
        }
        let mut earlier = HashMap::new();
        for input in with_extension(&["in"]).filter(|entry| append && entry.kind == Kind::File) {
            earlier.insert(digest(input.file.open()?)?, input.file.path.clone());
        }
        let is_used = |extension: &&str| {
            append && listing.entries.iter().any(|entry| has_extension(&entry.name, &[extension]))
        };
        let usual = ["ans", POLYGON_EXTENSION].into_iter().find(is_used).unwrap_or("out");
        let draft = || match exists {
            true => ZipWriter::new_append(temporary_file(File::open(path)?)?),
            false => Ok(ZipWriter::new(tempfile::tempfile()?)),
        };
        let archive = is_archive
            .then(draft)
            .transpose()
            .context("cannot write a temporary file")?
            .map(|draft| (draft, exists));
        Ok(Self {
            path,
            archive,
            next,
            written: Vec::new(),
            answer_extension: answer_extension.unwrap_or(usual),
            earlier,
            say,
        })
    }

    pub fn add(&mut self, [input, answer]: &[Spool; 2]) -> Result<()> {
        let names = ["in", self.answer_extension].map(|extension| format!("{}.{extension}", self.next));
        let [input_path, answer_path] = names.each_ref().map(|name| self.path.join(name));
        self.next += 1;
        if !self.earlier.is_empty()
            && let Some(same) = self.earlier.get(&digest(input.reader()?)?)
        {
            let new = words::path(&input_path);
            let same = words::path(same);
            (self.say)(Remark::Warning(format!("{new} is the same as {same}")));
        }
        let Some((archive, _)) = &mut self.archive else {
            save::new_files(&mut [
                (&input_path, &mut input.reader()?),
                (&answer_path, &mut answer.reader()?),
            ])?;
            self.written.extend([input_path, answer_path]);
            return Ok(());
        };
        let mut pack = |name: &str, text: &Spool| {
            archive.start_file(name, SimpleFileOptions::default().unix_permissions(0o644))?;
            io::copy(&mut text.reader()?, archive)
        };
        pack(&names[0], input)
            .and_then(|_| pack(&names[1], answer))
            .map(drop)
            .context("cannot write a temporary file")
    }

    /// Adds all of `tests` or none, since the first part of a suite would pass for a set, and be a weak one.
    pub fn add_all(&mut self, tests: &[[Spool; 2]]) -> Result<()> {
        let before = self.written.len();
        let added = tests.iter().try_for_each(|test| self.add(test));
        added.inspect_err(|_| self.written.drain(before..).for_each(|path| _ = fs::remove_file(path)))
    }

    pub fn finish(self) -> Result<()> {
        let Some((archive, replaces)) = self.archive else { return Ok(()) };
        let mut draft = archive.finish().context("cannot write a temporary file")?;
        draft.rewind()?;
        if replaces {
            save::replace(self.path, &mut draft)
        } else {
            save::new_files(&mut [(self.path, &mut draft)])
        }
    }
}

fn digest(mut text: impl Read) -> io::Result<[u8; 32]> {
    let mut hash = Sha256::new();
    let mut buffer = [0; 16 << 10];
    while let length @ 1.. = text.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hash.finalize().into())
}
