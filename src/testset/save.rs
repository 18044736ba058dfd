//! Writes new files: whole or not at all, and never over an existing one.
//!
//! The caller holds signals back meanwhile, so that no temporary file stays.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::problem::Problem;
use crate::support::words;

/// Writes each file under a temporary name, and gives them their names once all are complete.
pub fn new_files(files: &mut [(&Path, &mut dyn Read)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, content) in files {
        drafts.push((draft(path, content).with_context(|| failed(path))?, *path));
    }
    drafts.into_iter().try_for_each(|(draft, path)| give_name(draft, path).with_context(|| failed(path)))
}

/// An empty file claims the name first. A hard link would do both in one step, but shared folders have none.
fn give_name(draft: tempfile::NamedTempFile, path: &Path) -> io::Result<()> {
    fs::File::create_new(path)?;
    draft.persist(path).map(drop).map_err(|error| error.error).inspect_err(|_| _ = fs::remove_file(path))
}

/// Gives the file at `path` a new `content` in one step. The caller sees to it that nothing in it is lost.
pub fn replace(path: &Path, content: &mut dyn Read) -> Result<()> {
    let replaced = fs::canonicalize(path).and_then(|real| {
        let draft = draft(&real, content)?;
        draft.as_file().set_permissions(fs::metadata(&real)?.permissions())?;
        draft.persist(real).map(drop).map_err(|error| error.error)
    });
    replaced.with_context(|| format!("cannot write {}", path.display()))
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

/// Saves a test of `problem` as `STEM.in` and `STEM.out`, or as `STEM-2` and so on if another test has that name.
/// A test that is already there is not written again.
pub fn save_test(folder: &Path, stem: &str, problem: Problem, files: [&[u8]; 2]) -> Result<PathBuf> {
    let [input, answer] = files;
    for name in words::numbered(stem.to_owned()) {
        let paths = ["in", "out", "ans", "a"].map(|extension| folder.join(format!("{name}.{extension}")));
        let holds = |index: usize, text: &[u8]| fs::read(&paths[index]).is_ok_and(|own| own == text);
        if !paths.iter().any(|path| path.symlink_metadata().is_ok()) {
            new_files(&mut [(&paths[0], &mut &*input), (&paths[1], &mut &*answer)])?;
            super::marker::write(folder, problem)?;
        }
        if holds(0, input) && holds(1, answer) {
            return Ok(paths[0].clone());
        }
    }
    unreachable!("the numbers do not end")
}
