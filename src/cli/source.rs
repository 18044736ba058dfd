//! Opens the bytes of an input, and tells whether reading more would block.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use nqueens::internal::words;

use super::{mistakes, say};

/// Where an input comes from.
#[derive(Clone)]
pub enum Origin {
    Stdin,
    Path(PathBuf),
    /// The open board of this size.
    Open(usize),
}

impl Origin {
    pub fn of_path(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Path(path.to_owned()) }
    }

    pub fn of_paths(paths: &[PathBuf]) -> Vec<Self> {
        if paths.is_empty() {
            vec![Self::Stdin]
        } else {
            paths.iter().map(|path| Self::of_path(path)).collect()
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Open(_) => "<open board>".to_owned(),
        }
    }

    pub fn printable_name(&self) -> String {
        words::printable(&self.name())
    }

    pub fn open(&self) -> Result<Source> {
        let name = self.printable_name();
        let file = match self {
            Self::Open(size) => {
                let bytes = Bytes::Text(io::Cursor::new(format!("{size}\n")));
                return Ok(Source { bytes, length: None, position: 0 });
            }
            Self::Stdin => stdin_file(),
            Self::Path(path) => File::open(path),
        };
        let file = file.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if name.parse::<u8>().is_ok() => {
                anyhow!("{name}: no such file; for the open board of that size, use `-n {name}`")
            }
            io::ErrorKind::NotFound if mistakes::could_be_meant_as_subcommand(&name) => {
                anyhow!("{name}: no such file or subcommand; `nqueens --help` lists the subcommands")
            }
            io::ErrorKind::NotFound => anyhow!("{name}: no such file"),
            _ => anyhow!("{name}: {error}"),
        })?;
        let metadata = file.metadata().ok();
        if metadata.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            bail!("{name}: this is a directory, not a file");
        }
        let length = metadata.filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        Ok(Source { bytes: Bytes::File(file), length, position: 0 })
    }
}

pub struct Source {
    bytes: Bytes,
    /// The length, if this is a regular file.
    pub length: Option<u64>,
    /// How many bytes have been read.
    pub position: u64,
}

enum Bytes {
    File(File),
    Text(io::Cursor<String>),
}

impl Source {
    pub fn is_terminal(&self) -> bool {
        matches!(&self.bytes, Bytes::File(file) if self.length.is_none() && file.is_terminal())
    }

    /// Keeps a wait for typed boards from looking like a hang.
    pub fn announce_keyboard(&self) {
        if self.is_terminal() {
            say::note(
                "reading boards from the keyboard; Ctrl-D ends. \
                 Or name a file, or try `nqueens -n 8` or `nqueens --help`",
            );
        }
    }

    /// Whether a read would return without blocking, after waiting up to `patience` for that.
    pub fn is_ready(&self, patience: Duration) -> bool {
        match &self.bytes {
            Bytes::File(file) if self.length.is_none() => is_readable(file, patience),
            _ => true,
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match &mut self.bytes {
            Bytes::File(file) => file.read(buffer)?,
            Bytes::Text(text) => text.read(buffer)?,
        };
        self.position += length as u64;
        Ok(length)
    }
}

#[cfg(unix)]
fn stdin_file() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn stdin_file() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from)
}

#[cfg(unix)]
fn is_readable(file: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut polled = [PollFd::new(file, PollFlags::IN)];
    let answered = poll(&mut polled, Timespec::try_from(patience).ok().as_ref()).is_ok();
    answered && polled[0].revents().intersects(PollFlags::IN | PollFlags::HUP)
}

/// With no way to ask, every read may block.
#[cfg(not(unix))]
fn is_readable(_: &File, _: Duration) -> bool {
    false
}
