//! The environment variables that choose compilers and their flags. The caller supplies them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::CannotRun;

#[derive(Clone, Debug, Default)]
pub struct Environment(HashMap<OsString, OsString>);

impl FromIterator<(OsString, OsString)> for Environment {
    fn from_iter<I: IntoIterator<Item = (OsString, OsString)>>(variables: I) -> Self {
        Self(variables.into_iter().filter(|(_, value)| !value.is_empty()).collect())
    }
}

impl Environment {
    pub(super) fn get(&self, name: &str) -> Option<&OsStr> {
        self.0.get(OsStr::new(name)).map(OsString::as_os_str)
    }

    /// The words of the variables, split as a shell would split them, but with nothing expanded.
    pub(super) fn words(&self, names: &[&str]) -> Result<Vec<OsString>> {
        let mut words = Vec::new();
        for (name, value) in names.iter().filter_map(|name| Some((name, self.get(name)?))) {
            let split = shlex::split(&value.to_string_lossy());
            let split =
                split.ok_or_else(|| CannotRun(format!("the variable {name} has an unclosed quote")))?;
            words.extend(split.into_iter().map(OsString::from));
        }
        Ok(words)
    }

    /// The file that the system would start for the command `name`.
    pub(super) fn find(&self, name: &OsStr) -> Option<PathBuf> {
        let path = Path::new(name);
        let found = if has_folder(path) {
            Some(path.to_owned()).filter(|path| is_executable(path))
        } else {
            std::env::split_paths(self.get("PATH")?)
                .map(|folder| folder.join(path))
                .find(|path| is_executable(path))
        };
        std::path::absolute(found?).ok()
    }
}

pub(super) fn has_folder(path: &Path) -> bool {
    path.components().nth(1).is_some()
}

pub(super) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 == 0 {
            return false;
        }
        metadata.is_file()
    })
}
