//! Expands `*` and `?` in the names of files, which the shells of Windows leave to the program.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use glob::MatchOptions;

use crate::support::words;

/// `paths`, with the files that match in place of each pattern. Elsewhere the shell has done that already.
pub fn expanded(paths: &[PathBuf]) -> Result<Cow<'_, [PathBuf]>> {
    if !cfg!(windows) {
        return Ok(paths.into());
    }
    let each = paths.iter().map(|path| if is_pattern(path) { matches(path) } else { Ok(vec![path.clone()]) });
    Ok(each.collect::<Result<Vec<_>>>()?.concat().into())
}

/// No name on Windows has these characters, but a prefix such as `\\?\C:` may.
fn is_pattern(path: &Path) -> bool {
    path.components()
        .any(|part| matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?'])))
}

/// In the order of Explorer, where `2.in` comes before `10.in`.
fn matches(pattern: &Path) -> Result<Vec<PathBuf>> {
    // Brackets are plain characters on Windows, and `**` means no more than `*`.
    let mut text = pattern.to_string_lossy().replace('[', "[[]");
    while text.contains("**") {
        text = text.replace("**", "*");
    }
    let options =
        MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..MatchOptions::new() };
    let mut found = glob::glob_with(&text, options)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(!found.is_empty(), "{}: no file matches this pattern", words::path(pattern));
    alphanumeric_sort::sort_path_slice(&mut found);
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_stars_and_question_marks_are_special() {
        let folder = tempfile::tempdir().unwrap();
        let tests = folder.path().join("题 [1]");
        std::fs::create_dir(&tests).unwrap();
        for name in ["10.in", "2.IN", "2.out", ".hidden.in"] {
            std::fs::write(tests.join(name), "").unwrap();
        }
        assert!(!is_pattern(&tests) && is_pattern(&tests.join("?.in")));
        assert_eq!(matches(&tests.join("**.in")).unwrap(), [tests.join("2.IN"), tests.join("10.in")]);
        assert!(matches(&tests.join("*.ans")).unwrap_err().to_string().contains("no file matches"));
    }
}
