//! The environment variables that choose compilers and their flags. The caller supplies them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::CannotRun;
use super::executable::{self, has_folder};

#[derive(Clone, Debug, Default)]
pub struct Environment(HashMap<OsString, OsString>);

impl FromIterator<(OsString, OsString)> for Environment {
    fn from_iter<I: IntoIterator<Item = (OsString, OsString)>>(variables: I) -> Self {
        // Windows ignores the case of a name, and calls the search path `Path`.
        let key = |name: OsString| if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        let set = variables.into_iter().filter(|(_, value)| !value.is_empty());
        Self(set.map(|(name, value)| (key(name), value)).collect())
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
            // Nobody puts quotes into a variable for the sake of `C:\Program Files`.
            if cfg!(windows) && executable::at(value.as_ref()).is_some() {
                words.push(value.to_owned());
                continue;
            }
            let mut text = value.to_string_lossy().into_owned();
            if cfg!(windows) {
                text = text.replace('\\', "\\\\");
            }
            let split = shlex::split(&text)
                .ok_or_else(|| CannotRun(format!("the variable {name} has an unclosed quote")))?;
            words.extend(split.into_iter().map(OsString::from));
        }
        Ok(words)
    }

    /// The file that the system would start for the command `name`.
    pub(super) fn find(&self, name: &OsStr) -> Option<PathBuf> {
        let path = Path::new(name);
        let found = match has_folder(path) {
            true => executable::at(path),
            false => self.search_path().find_map(|folder| executable::at(&folder.join(path))),
        };
        std::path::absolute(found?).ok()
    }

    pub(super) fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        self.get("PATH").into_iter().flat_map(std::env::split_paths)
    }
}
