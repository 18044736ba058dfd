//! Says which problem some tests are for, where their format stands for another one.
//!
//! In a folder that is a hidden file. In a zip file it is the comment, since judges take no other files there.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::problem::Problem;

pub(super) const FILE_NAME: &str = ".nqueens";
const PREFIX: &str = "nqueens tests:";

/// The marker for tests of `problem`, if they need one.
pub(super) fn text(problem: Problem) -> Option<String> {
    let Problem { name, format, .. } = problem;
    (name != Problem::of_format(format).name).then(|| format!("{PREFIX} {name} {format}\n"))
}

/// Marks a `folder`, unless that is not needed or has been done.
pub(super) fn write(folder: &Path, problem: Problem) -> Result<()> {
    let path = folder.join(FILE_NAME);
    let marker = text(problem).filter(|_| !path.exists());
    marker.map_or(Ok(()), |marker| super::new_files(&mut [(&path, &mut marker.as_bytes())]))
}

pub(super) fn read(folder: &Path) -> Option<Problem> {
    let marker = fs::read_to_string(folder.join(FILE_NAME)).ok()?;
    let (name, format) = marker.strip_prefix(PREFIX)?.trim().split_once(' ')?;
    Some(Problem::named(name).ok()?.in_format(format.parse().ok()?))
}
