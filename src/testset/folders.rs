//! Folders on disk and in archives, seen alike. Each is listed once.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::archive::{Archive, Packed};
use super::naming::Scheme;
use super::{TestFile, is_hidden};
use crate::support::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A broken link is one too, so that it gets reported.
    File,
    Folder,
    /// A pipe, a device, or a link in an archive.
    Special,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    pub kind: Kind,
    pub file: TestFile,
}

/// What a folder holds, hidden entries too.
#[derive(Default)]
pub(super) struct Listing {
    pub entries: Vec<Entry>,
    /// Whether any is named `NAME.in`.
    pub has_dot_in: bool,
    by_lower_name: HashMap<String, Vec<usize>>,
}

impl Listing {
    fn push(&mut self, entry: Entry) {
        self.by_lower_name.entry(entry.name.to_lowercase()).or_default().push(self.entries.len());
        self.has_dot_in |= !is_hidden(&entry.name) && Scheme::of(&entry.name) == Scheme::Extension;
        self.entries.push(entry);
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.named(name, Kind::File).next().is_some()
    }

    /// The entries of this `kind` that have this `name` in any letter case.
    pub fn named(&self, name: &str, kind: Kind) -> impl Iterator<Item = &Entry> + use<'_> {
        let indices = self.by_lower_name.get(&name.to_lowercase()).into_iter().flatten();
        indices.map(|&index| &self.entries[index]).filter(move |entry| entry.kind == kind)
    }
}

#[derive(Default)]
pub(super) struct Folders(HashMap<PathBuf, Rc<Listing>>);

impl Folders {
    /// Makes the archive at `path` a folder.
    pub fn mount(&mut self, path: &Path) -> Result<()> {
        let (archive, files) = Archive::open(path).with_context(|| words::path(path))?;
        let archive = Arc::new(archive);
        let mut listings = HashMap::from([(path.to_owned(), Listing::default())]);
        for Packed { name, index, is_link } in files {
            let own_kind = if is_link { Kind::Special } else { Kind::File };
            let mut folder = path.to_owned();
            let depth = name.iter().count();
            for (part, level) in name.iter().zip(1..) {
                let inner = folder.join(part);
                let kind = if level == depth { own_kind } else { Kind::Folder };
                if kind != Kind::Folder || !listings.contains_key(&inner) {
                    let file = TestFile { path: inner.clone(), entry: Some((Arc::clone(&archive), index)) };
                    listings.entry(folder).or_default().push(Entry {
                        name: part.to_string_lossy().into(),
                        kind,
                        file,
                    });
                }
                if kind == Kind::Folder {
                    listings.entry(inner.clone()).or_default();
                }
                folder = inner;
            }
        }
        self.0.extend(listings.into_iter().map(|(folder, listing)| (folder, Rc::new(listing))));
        Ok(())
    }

    /// The empty path is the current folder.
    pub fn list(&mut self, folder: &Path) -> Result<Rc<Listing>> {
        if let Some(listing) = self.0.get(folder) {
            return Ok(Rc::clone(listing));
        }
        let mut listing = Listing::default();
        let on_disk = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let failed = || format!("{}: cannot list this folder", words::path(on_disk));
        for entry in fs::read_dir(on_disk).with_context(failed)? {
            let entry = entry.with_context(failed)?;
            let path = folder.join(entry.file_name());
            let file_type = entry.file_type().ok().filter(|file_type| !file_type.is_symlink());
            let kind = match file_type.or_else(|| Some(fs::metadata(&path).ok()?.file_type())) {
                Some(file_type) if file_type.is_dir() => Kind::Folder,
                Some(file_type) if !file_type.is_file() => Kind::Special,
                _ => Kind::File,
            };
            listing.push(Entry {
                name: entry.file_name().to_string_lossy().into(),
                kind,
                file: TestFile { path, entry: None },
            });
        }
        Ok(Rc::clone(self.0.entry(folder.to_owned()).or_insert(Rc::new(listing))))
    }

    /// The files in `folder` that are not hidden.
    pub fn files(&mut self, folder: &Path) -> Result<Vec<Entry>> {
        let is_shown = |entry: &&Entry| entry.kind == Kind::File && !is_hidden(&entry.name);
        Ok(self.list(folder)?.entries.iter().filter(is_shown).cloned().collect())
    }

    /// Every entry under `root` that is not a folder. It leaves out what is hidden, and the folders to `skip`.
    pub fn walk(&mut self, root: &Path, skip: &dyn Fn(&Listing, &Entry) -> bool) -> Result<Vec<Entry>> {
        let mut found = Vec::new();
        let mut waiting = vec![(root.to_owned(), Vec::new())];
        while let Some((folder, mut above)) = waiting.pop() {
            // A link can lead back to a folder that we are in.
            if let Ok(real) = fs::canonicalize(&folder) {
                if above.contains(&real) {
                    continue;
                }
                above.push(real);
            }
            let listing = self.list(&folder)?;
            for entry in listing.entries.iter().filter(|entry| !is_hidden(&entry.name)) {
                match entry.kind {
                    Kind::Folder if skip(&listing, entry) => {}
                    Kind::Folder => waiting.push((entry.file.path.clone(), above.clone())),
                    Kind::File | Kind::Special => found.push(entry.clone()),
                }
            }
        }
        found.sort_by(|a, b| alphanumeric_sort::compare_path(&a.file.path, &b.file.path));
        Ok(found)
    }
}

impl Entry {
    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(Path::new(""))
    }

    /// Its first bytes, or none if it cannot be read.
    pub fn start(&self) -> Vec<u8> {
        let mut start = Vec::new();
        if self.kind == Kind::File {
            let _ = self.file.open().map(|file| file.take(64).read_to_end(&mut start));
        }
        start
    }

    /// A compiled program or a script.
    pub fn is_program(&self) -> bool {
        matches!(
            self.start()[..],
            [0x7F, b'E', b'L', b'F', ..] | [b'#', b'!', b'/', _, ..] | [b'M', b'Z', 0x90, 0, ..]
        )
    }
}
