//! Writes new files: whole or not at all, and never over an existing one.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::interrupt;

/// Writes each file under a temporary name, and gives them their names once all are complete.
pub fn new_files(files: &mut [(&Path, &mut dyn Read)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    interrupt::deferred(|| {
        let mut drafts = Vec::new();
        for (path, content) in files {
            drafts.push((draft(path, content).with_context(|| failed(path))?, *path));
        }
        drafts.into_iter().try_for_each(|(draft, path)| {
            draft.persist_noclobber(path).map(drop).map_err(|error| error.error).with_context(|| failed(path))
        })
    })
}

fn draft(path: &Path, content: &mut dyn Read) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, and this one is to stay.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.tempfile_in(folder)?;
    io::copy(content, &mut draft)?;
    Ok(draft)
}

/// Saves a test as `STEM.in` and `STEM.out`, or as `STEM-2` and so on if another test has that name.
pub fn test(folder: &Path, stem: &str, input: &str, answer: &[u8]) -> Result<PathBuf> {
    let taken = tests_in(folder);
    for attempt in 1.. {
        let stem = if attempt == 1 { stem.to_owned() } else { format!("{stem}-{attempt}") };
        let [input_path, answer_path] =
            ["in", "out"].map(|extension| folder.join(format!("{stem}.{extension}")));
        let holds = |path: &Path, content: &[u8]| fs::read(path).is_ok_and(|found| found == content);
        if holds(&input_path, input.as_bytes()) && holds(&answer_path, answer) {
            return Ok(input_path);
        }
        if !taken.contains_key(&stem.to_lowercase()) {
            new_files(&mut [(&input_path, &mut input.as_bytes()), (&answer_path, &mut &*answer)])?;
            return Ok(input_path);
        }
    }
    unreachable!("some name is free")
}

/// A file of each test in `folder`, by its name in lower case. `check` would pair a new file with any of them.
pub fn tests_in(folder: &Path) -> HashMap<String, PathBuf> {
    let test = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        matches!(extension, "in" | "out" | "ans").then(|| (stem.to_owned(), entry.path()))
    };
    fs::read_dir(folder.join(".")).into_iter().flatten().flatten().filter_map(test).collect()
}
