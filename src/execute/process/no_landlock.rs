//! Takes the place of `landlock.rs` on the systems that have no sandbox.

use std::fs::File;
use std::io;
use std::path::Path;

use super::sandbox::Sandbox;

pub(super) fn is_available() -> bool {
    false
}

pub enum Rules {}

impl Rules {
    pub(super) fn new(_: &Sandbox, _: Option<&Path>, _: Option<&File>) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    #[cfg(unix)]
    pub(super) fn spawn(self, _: &mut std::process::Command) -> io::Result<std::process::Child> {
        match self {}
    }
}
