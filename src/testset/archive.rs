//! Reads zip files. Nothing is unpacked outside the temporary folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use zip::{CompressionMethod, ZipArchive};

use crate::support::spool::temporary_file;
use crate::support::words;

const MOST_FILES: usize = 100_000;
/// For the archive itself, and for all its files once unpacked.
const MOST_BYTES: u64 = 2 << 30;

pub(super) struct Archive(Mutex<ZipArchive<BufReader<File>>>);

pub(super) struct Packed {
    pub name: PathBuf,
    pub index: usize,
    pub is_link: bool,
}

/// Whether `path` is named like a zip file, and is not a folder.
pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
        && !path.to_string_lossy().ends_with(std::path::is_separator)
}

impl Archive {
    /// Checks the whole archive, so that no verdict is given on a part of it.
    /// Also returns its files.
    pub fn open(path: &Path) -> Result<(Self, Vec<Packed>)> {
        let too_large =
            || anyhow!("the archive is too large: the limit is {} GB, packed or unpacked", MOST_BYTES >> 30);
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MOST_BYTES, too_large());
        let mut zip = ZipArchive::new(BufReader::new(file))
            .map_err(|error| anyhow!("this is not a zip file, or it is damaged ({error})"))?;
        ensure!(
            zip.len() <= MOST_FILES,
            "the archive has {} files, and the limit is {MOST_FILES}",
            zip.len()
        );

        let mut files = Vec::new();
        let mut bytes = 0_u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            ensure!(!entry.encrypted(), "the archive is encrypted; unpack it with its password first");
            ensure!(
                matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
                "the archive is packed by a method other than deflate; unpack it first"
            );
            bytes = bytes.saturating_add(entry.size());
            let (name, is_folder) = path_of(entry.name_raw());
            files.extend((!is_folder).then(|| Packed { name, index, is_link: entry.is_symlink() }));
        }
        ensure!(bytes <= MOST_BYTES, too_large());
        let names: HashSet<&PathBuf> = files.iter().map(|file| &file.name).collect();
        ensure!(
            names.len() == files.len() && !zip.has_duplicate_names(),
            "the archive has two files of the same name, so it is unclear which is meant; pack it anew"
        );
        for Packed { name, index, .. } in &files {
            verify(&mut zip, *index)
                .map_err(|error| anyhow!("the archive is damaged at {} ({error})", words::path(name)))?;
        }
        // No checksum covers a name, and under another one a test would be passed over.
        zip.validate_header_consistency().map_err(|error| anyhow!("the archive is damaged ({error})"))?;
        Ok((Self(Mutex::new(zip)), files))
    }

    pub fn unpack(&self, index: usize) -> io::Result<File> {
        temporary_file(self.0.lock().unwrap_or_else(PoisonError::into_inner).by_index(index)?)
    }
}

/// A path that cannot lead upwards, and whether it is that of a folder.
fn path_of(name: &[u8]) -> (PathBuf, bool) {
    // Windows writes names in GBK, and some of its programs write backslashes.
    let name = words::utf8_or_gbk(name);
    let parts = name.split(['/', '\\']).flat_map(|part| Path::new(part).components());
    (parts.filter(|part| matches!(part, Component::Normal(_))).collect(), name.ends_with(['/', '\\']))
}

/// Unpacks the archive at `path` into an empty `folder`. A link becomes a plain file, so nothing is written through one.
pub fn unpack_all(path: &Path, folder: &Path) -> Result<()> {
    let mut zip = Archive::open(path)?.0.0.into_inner().unwrap_or_else(PoisonError::into_inner);
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let (name, is_folder) = path_of(entry.name_raw());
        let place = folder.join(&name);
        let mut unpack = || {
            if is_folder {
                return fs::create_dir_all(&place);
            }
            fs::create_dir_all(place.parent().unwrap_or(folder))?;
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(
                &mut options,
                0o600 | entry.unix_mode().unwrap_or(0) & 0o100,
            );
            io::copy(&mut entry, &mut options.write(true).create_new(true).open(&place)?).map(drop)
        };
        unpack().with_context(|| format!("cannot unpack {}", words::path(&name)))?;
    }
    Ok(())
}

/// Reading an entry to its end checks its checksum. It may not be longer than it says, since the limit goes by that.
fn verify(zip: &mut ZipArchive<BufReader<File>>, index: usize) -> io::Result<()> {
    let entry = zip.by_index(index)?;
    let size = entry.size();
    match io::copy(&mut entry.take(size + 1), &mut io::sink())? == size {
        true => Ok(()),
        false => Err(io::Error::other("its size is not the stated one")),
    }
}
