//! The environment variables that choose compilers and their flags. The caller supplies them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::Launcher;

/// The program or its compiler cannot be started. No other input would fare better.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CannotRun(pub String);

#[derive(Clone, Debug)]
pub struct Environment {
    variables: Arc<HashMap<OsString, OsString>>,
    pub launch: Launcher,
}

impl FromIterator<(OsString, OsString)> for Environment {
    fn from_iter<I: IntoIterator<Item = (OsString, OsString)>>(variables: I) -> Self {
        // Windows ignores the case of a name, and calls the search path `Path`.
        let key = |name: OsString| if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        let set = variables.into_iter().filter(|(_, value)| !value.is_empty());
        let variables = Arc::new(set.map(|(name, value)| (key(name), value)).collect());
        Self { variables, launch: super::LAUNCH }
    }
}

impl Environment {
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.variables.get(OsStr::new(name)).map(OsString::as_os_str)
    }

    /// The words of the variables, split as a shell would split them, but with nothing expanded.
    pub fn words(&self, names: &[&str]) -> Result<Vec<OsString>> {
        let mut words = Vec::new();
        for (name, value) in names.iter().filter_map(|name| Some((name, self.get(name)?))) {
            // Nobody puts quotes into a variable for the sake of `C:\Program Files`.
            if cfg!(windows) && self.find(value).is_some() {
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
    pub fn find(&self, name: &OsStr) -> Option<PathBuf> {
        std::path::absolute(which::which_in(name, self.get("PATH"), ".").ok()?).ok()
    }

    pub fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        self.get("PATH").into_iter().flat_map(std::env::split_paths)
    }
}
