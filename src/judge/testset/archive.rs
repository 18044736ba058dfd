//! Reads zip files. An entry is unpacked only into a temporary file that has no name.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};
use zip::{CompressionMethod, ZipArchive};

use crate::judge::spool::temporary_file;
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

        let (mut files, mut bytes, mut headers) = (Vec::new(), 0_u64, BufReader::new(File::open(path)?));
        let mut renamed = None;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            ensure!(!entry.encrypted(), "the archive is encrypted; unpack it with its password first");
            ensure!(
                matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
                "the archive is packed by a method other than deflate; unpack it first"
            );
            bytes = bytes.saturating_add(entry.size());
            // Windows writes names in GBK, and some of its programs write backslashes.
            let name = words::decoded(entry.name_raw());
            if !is_named_alike(&mut headers, entry.header_start(), entry.central_header_start()) {
                renamed.get_or_insert_with(|| words::printable(&name));
            }
            let parts = name.split(['/', '\\']).flat_map(|part| Path::new(part).components());
            let parts = parts.filter(|part| matches!(part, Component::Normal(_)));
            files.extend((!name.ends_with(['/', '\\'])).then(|| Packed {
                name: parts.collect(),
                index,
                is_link: entry.is_symlink(),
            }));
        }
        ensure!(bytes <= MOST_BYTES, too_large());
        let names: HashSet<&PathBuf> = files.iter().map(|file| &file.name).collect();
        ensure!(
            names.len() == files.len()
                && count_entries(&mut headers, zip.central_directory_start())? <= zip.len(),
            "the archive has two files of the same name, so it is unclear which is meant; pack it anew"
        );
        if let Some(name) = renamed {
            bail!("the archive is damaged at {name} (the file's own header does not have this name)");
        }
        for Packed { name, index, .. } in &files {
            verify(&mut zip, *index)
                .map_err(|error| anyhow!("the archive is damaged at {} ({error})", words::path(name)))?;
        }
        Ok((Self(Mutex::new(zip)), files))
    }

    pub fn unpack(&self, index: usize) -> io::Result<File> {
        temporary_file(self.0.lock().unwrap_or_else(PoisonError::into_inner).by_index(index)?)
    }
}

/// Whether an entry has the same name in its `own` header as where it is `listed`. No checksum covers a name,
/// and under another one a test would be passed over.
fn is_named_alike(file: &mut BufReader<File>, own: u64, listed: u64) -> bool {
    let mut name = |start: u64, length_at: usize, header: &mut [u8]| {
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(header)).ok()?;
        let mut name = vec![0; u16::from_le_bytes([header[length_at], header[length_at + 1]]).into()];
        file.read_exact(&mut name).ok()?;
        Some(words::decoded(&name).replace('\\', "/"))
    };
    name(own, 26, &mut [0; 30]).is_some_and(|own| name(listed, 28, &mut [0; 46]) == Some(own))
}

/// The entries in the directory at `start`. The zip crate shows only one of those that share a name.
fn count_entries(file: &mut BufReader<File>, start: u64) -> io::Result<usize> {
    let (mut header, mut entries) = ([0; 46], 0);
    file.seek(SeekFrom::Start(start))?;
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        // The lengths of the name, the extra field and the comment, which follow the header.
        let lengths = [28, 30, 32].map(|at| i64::from(u16::from_le_bytes([header[at], header[at + 1]])));
        file.seek_relative(lengths.iter().sum())?;
        entries += 1;
    }
    Ok(entries)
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
