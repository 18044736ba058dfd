//! Finds a compiler or an interpreter.

use std::ffi::OsString;

use anyhow::Result;

use crate::execute::process::{CannotRun, Environment};
use crate::support::words;

#[derive(Debug)]
pub struct Tool {
    /// The variable that names it, and the commands that are tried without one.
    pub variable: &'static str,
    pub commands: &'static [&'static str],
    pub to_install: &'static str,
}

impl Tool {
    /// The words of its variable, or else the first of its commands that is installed.
    pub fn as_typed(&self, environment: &Environment) -> Result<Vec<OsString>> {
        let Self { variable, commands, to_install } = self;
        let named = environment.words(&[variable])?;
        if !named.is_empty() {
            return Ok(named);
        }
        let installed = commands.iter().find(|command| environment.find(command.as_ref()).is_some());
        let first = commands[0];
        let missing =
            format!("`{first}` was not found; install {to_install}, or name it in the variable {variable}");
        Ok(vec![installed.ok_or(CannotRun(missing))?.into()])
    }

    /// As a command that works in any folder.
    pub fn command(&self, environment: &Environment) -> Result<Vec<OsString>> {
        let mut command = self.as_typed(environment)?;
        let (Self { variable, to_install, .. }, name) = (self, words::path(command[0].as_ref()));
        let missing = format!("{variable} names `{name}`, which was not found; install {to_install}");
        command[0] = environment.find(&command[0]).ok_or(CannotRun(missing))?.into();
        Ok(command)
    }
}

pub(super) fn owned(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
