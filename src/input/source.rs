//! The bytes of an input, and whether reading more would block.

use std::collections::VecDeque;
use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::is_regular;

/// A trial reading needs only the first boards, and all that it reads is copied.
const LONGEST_RECORDED_READ: usize = 16 << 10;
const LAST_BYTES: u64 = 1024;

/// Its clones are the same stream, so one can be asked about it while a reader owns another.
#[derive(Clone)]
pub struct Source {
    stream: Arc<Mutex<Stream>>,
    /// The length, if this is a regular file.
    pub length: Option<u64>,
}

struct Stream {
    bytes: Bytes,
    position: u64,
    /// A terminal would wait for more after its end.
    has_ended: bool,
    recording: Option<VecDeque<u8>>,
    /// What is to be read again.
    rewound: VecDeque<u8>,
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
        let is_file =
            |metadata: &Metadata| if cfg!(windows) { is_regular(&file) } else { metadata.is_file() };
        let length = metadata.filter(is_file).map(|metadata| metadata.len());
        Ok(Self::new(Bytes::File(file), length))
    }

    pub fn of_text(text: String) -> Self {
        Self::of_reader(io::Cursor::new(text), None)
    }

    pub(crate) fn of_reader(reader: impl Read + Send + 'static, length: Option<u64>) -> Self {
        Self::new(Bytes::Own(Box::new(reader)), length)
    }

    fn new(bytes: Bytes, length: Option<u64>) -> Self {
        let stream =
            Stream { bytes, position: 0, has_ended: false, recording: None, rewound: VecDeque::new() };
        Self { stream: Arc::new(Mutex::new(stream)), length }
    }

    fn stream(&self) -> MutexGuard<'_, Stream> {
        self.stream.lock().expect("no read panics")
    }

    /// How many bytes have been read.
    pub fn position(&self) -> u64 {
        self.stream().position
    }

    pub fn is_terminal(&self) -> bool {
        self.length.is_none() && matches!(&self.stream().bytes, Bytes::File(file) if file.is_terminal())
    }

    /// Whether a read would return without blocking, after waiting up to `patience` for that.
    pub fn is_ready(&self, patience: Duration) -> bool {
        match &*self.stream() {
            Stream { bytes: Bytes::File(file), has_ended: false, rewound, .. } if self.length.is_none() => {
                !rewound.is_empty() || is_readable(file, patience)
            }
            _ => true,
        }
    }

    /// Keeps what is read from now on, for [`Self::rewind`].
    pub(super) fn record(&self) {
        self.stream().recording = Some(VecDeque::new());
    }

    pub(super) fn rewind(&self) {
        let mut stream = self.stream();
        let mut recorded = stream.recording.take().unwrap_or_default();
        stream.position -= recorded.len() as u64;
        recorded.append(&mut stream.rewound);
        stream.rewound = recorded;
    }

    /// The end of a regular file.
    pub(super) fn last_bytes(&self) -> Option<Vec<u8>> {
        let (Bytes::File(file), Some(length)) = (&mut self.stream().bytes, self.length) else { return None };
        let (here, mut bytes) = (file.stream_position().ok()?, Vec::new());
        file.seek(SeekFrom::Start(length.saturating_sub(LAST_BYTES))).ok()?;
        let read = file.take(LAST_BYTES).read_to_end(&mut bytes);
        file.seek(SeekFrom::Start(here)).expect("it has just been there");
        read.ok().map(|_| bytes)
    }
}

fn directory() -> io::Error {
    io::Error::other("this is a directory, not a file")
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Stream { bytes, position, has_ended, recording, rewound } = &mut *self.stream();
        let room = if recording.is_some() { buffer.len().min(LONGEST_RECORDED_READ) } else { buffer.len() };
        let length = match bytes {
            _ if *has_ended || !rewound.is_empty() => rewound.read(&mut buffer[..room])?,
            Bytes::File(file) => file.read(&mut buffer[..room])?,
            Bytes::Own(reader) => reader.read(&mut buffer[..room])?,
        };
        recording.iter_mut().for_each(|recorded| recorded.extend(&buffer[..length]));
        *position += length as u64;
        *has_ended |= length == 0 && room > 0;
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
