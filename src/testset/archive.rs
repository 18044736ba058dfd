//! Unpacks zip files. Nothing is written outside the temporary folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipArchive};

use super::marker;
use crate::support::spool::temporary_folder;
use crate::support::words;

const MOST_FILES: usize = 100_000;
/// For the archive itself, and for all its files once unpacked.
const MOST_BYTES: u64 = 2 << 30;
const SAME_NAMES: &str =
    "the archive has two files of the same name, so it is unclear which is meant; pack it anew";

/// Whether `path` is named like a zip file, and is not a folder.
pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
        && !path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Unpacks all of the archive or fails, so that no verdict is given on a part of it. A link becomes a plain file, so
/// nothing is written through one.
pub fn unpack(path: &Path) -> Result<TempDir> {
    let unpack = || {
        let folder = temporary_folder()?;
        let mut zip = open(path)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| anyhow!("the archive is damaged ({error})"))?;
            // Windows writes names in GBK, and some of its programs write backslashes.
            let name = words::decoded(entry.name_raw()).into_owned();
            let parts = name.split(['/', '\\']).flat_map(|part| Path::new(part).components());
            let place = folder
                .path()
                .join(PathBuf::from_iter(parts.filter(|part| matches!(part, Component::Normal(_)))));
            let written = match name.ends_with(['/', '\\']) {
                true => fs::create_dir_all(&place),
                false => write_file(&place, entry.size(), entry.unix_mode(), entry),
            };
            written.map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => anyhow!(SAME_NAMES),
                io::ErrorKind::StorageFull => error.into(),
                _ => anyhow!("the archive is damaged at {} ({error})", words::printable(&name)),
            })?;
        }
        // No checksum covers a name, and under another one a test would be passed over.
        // But the crate is too strict with the second name, in Unicode, that WinRAR and 7-Zip write.
        if let Err(error) = zip.validate_header_consistency() {
            ensure!(error.to_string().contains("UnicodePath"), "the archive is damaged ({error})");
        }
        if !zip.comment().is_empty() {
            fs::write(folder.path().join(marker::FILE_NAME), zip.comment())?;
        }
        anyhow::Ok(folder)
    };
    unpack().with_context(|| words::path(path))
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    let file = File::open(path)?;
    let packed = file.metadata()?.len();
    let zip = ZipArchive::new(BufReader::new(file))
        .map_err(|error| anyhow!("this is not a zip file, or it is damaged ({error})"))?;
    ensure!(zip.len() <= MOST_FILES, "the archive has {} files, and the limit is {MOST_FILES}", zip.len());
    ensure!(!zip.has_duplicate_names(), SAME_NAMES);
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        ensure!(!entry.encrypted(), "the archive is encrypted; unpack it with its password first");
        ensure!(
            matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
            "the archive is packed by a method other than deflate; unpack it first"
        );
        unpacked = unpacked.saturating_add(entry.size());
    }
    ensure!(
        packed.max(unpacked) <= MOST_BYTES,
        "the archive is too large: the limit is {} GB, packed or unpacked",
        MOST_BYTES >> 30
    );
    Ok(zip)
}

/// Reading an entry to its end checks its checksum. It may not be longer than it says, since the limit goes by that.
fn write_file(place: &Path, size: u64, _mode: Option<u32>, entry: impl Read) -> io::Result<()> {
    fs::create_dir_all(place.with_file_name(""))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600 | _mode.unwrap_or(0) & 0o100);
    let written =
        io::copy(&mut entry.take(size + 1), &mut options.write(true).create_new(true).open(place)?)?;
    if written == size { Ok(()) } else { Err(io::Error::other("its size is not the stated one")) }
}
