//! The bytes of an input, and whether reading more would block.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use super::is_regular;

pub struct Source {
    bytes: Bytes,
    /// The length, if this is a regular file.
    pub length: Option<u64>,
    /// How many bytes have been read.
    pub position: u64,
}

enum Bytes {
    File(File),
    /// Bytes of our own, which never block.
    Own(Box<dyn Read + Send>),
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Of a directory, Windows says only that access is denied.
        Self::of_file(File::open(path).map_err(|error| if path.is_dir() { directory() } else { error })?)
    }

    /// Fails on a directory, which some systems let a program open.
    pub fn of_file(file: File) -> io::Result<Self> {
        let metadata = file.metadata().ok();
        if metadata.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            return Err(directory());
        }
        let length = metadata.filter(|_| is_regular(&file)).map(|metadata| metadata.len());
        Ok(Self { bytes: Bytes::File(file), length, position: 0 })
    }

    pub fn of_text(text: String) -> Self {
        Self::of_reader(io::Cursor::new(text), None)
    }

    pub(crate) fn of_reader(reader: impl Read + Send + 'static, length: Option<u64>) -> Self {
        Self { bytes: Bytes::Own(Box::new(reader)), length, position: 0 }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(&self.bytes, Bytes::File(file) if self.length.is_none() && file.is_terminal())
    }

    /// Whether a read would return without blocking, after waiting up to `patience` for that.
    pub fn is_ready(&self, patience: Duration) -> bool {
        match &self.bytes {
            Bytes::File(file) if self.length.is_none() => is_readable(file, patience),
            _ => true,
        }
    }
}

fn directory() -> io::Error {
    io::Error::other("this is a directory, not a file")
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match &mut self.bytes {
            Bytes::File(file) => file.read(buffer)?,
            Bytes::Own(reader) => reader.read(buffer)?,
        };
        self.position += length as u64;
        Ok(length)
    }
}

#[cfg(unix)]
fn is_readable(file: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut polled = [PollFd::new(file, PollFlags::IN)];
    let answered = poll(&mut polled, Timespec::try_from(patience).ok().as_ref()).is_ok();
    answered && polled[0].revents().intersects(PollFlags::IN | PollFlags::HUP)
}

/// Windows can be asked what a pipe holds, but not to wait for it. A console may always block.
#[cfg(windows)]
fn is_readable(file: &File, patience: Duration) -> bool {
    /// A pipe holds only 4 KB, so a sleep after each would hold up a quick writer.
    const BUSY_WAIT: Duration = Duration::from_millis(1);
    let start = std::time::Instant::now();
    loop {
        match crate::support::win32::bytes_in_pipe(super::handle::Handle::as_handle(file)) {
            Err(error) => return error.kind() == io::ErrorKind::BrokenPipe,
            Ok(1..) => return true,
            Ok(0) if start.elapsed() >= patience => return false,
            Ok(0) if start.elapsed() < BUSY_WAIT => std::thread::yield_now(),
            Ok(0) => std::thread::sleep(BUSY_WAIT),
        }
    }
}
