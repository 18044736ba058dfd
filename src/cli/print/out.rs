//! Standard output, written in whole lines however the run ends.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;

use crate::cli::{interrupt, progress};
use crate::input::{file_of, is_regular};

/// A write to a pipe of at most this many bytes happens whole or not at all.
const ATOMIC: usize = if cfg!(any(target_os = "linux", windows)) { 4096 } else { 512 };
const FULL: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub struct WriteFailed(io::Error);

impl WriteFailed {
    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

pub struct Out {
    /// Whole lines, waiting for a flush.
    pub buffer: Vec<u8>,
    is_file: bool,
    is_terminal: bool,
}

impl Out {
    pub fn new() -> Self {
        let is_file = file_of(&io::stdout()).is_ok_and(|file| is_regular(&file));
        Self { buffer: Vec::new(), is_file, is_terminal: io::stdout().is_terminal() }
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    /// Writes `text` at once.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.push(text);
        self.flush()
    }

    /// The same inside deferred work. A pipe takes a short text without blocking, so there Ctrl-C can wait.
    pub fn print_interruptibly(&mut self, text: &str) -> Result<()> {
        if text.len() <= ATOMIC { self.print(text) } else { interrupt::undeferred(|| self.print(text)) }
    }

    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= FULL { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = self.write(&self.buffer);
        self.buffer.clear();
        written
    }

    /// Writes whole `lines` at once, ahead of the buffer.
    pub fn write(&self, lines: &[u8]) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        let written = match (self.is_file, self.is_terminal) {
            // A signal can cut a write to a file, which never blocks for long, so it can wait.
            (true, _) => interrupt::deferred(|| write(lines)),
            (_, true) => progress::hidden(|| write_in_lines(lines)),
            _ => write_in_lines(lines),
        };
        Ok(written.map_err(WriteFailed)?)
    }
}

/// Whether the output is a terminal that shows colours, and `NO_COLOR` is not set.
pub fn has_colours() -> bool {
    // This also switches a Windows console to escape codes. One that is too old for them gets none.
    static HAS_COLOURS: LazyLock<bool> =
        LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);
    *HAS_COLOURS
}

fn write_in_lines(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        let length =
            memchr::memrchr(b'\n', &bytes[..bytes.len().min(ATOMIC)]).map_or(bytes.len(), |end| end + 1);
        write(&bytes[..length])?;
        bytes = &bytes[length..];
    }
    Ok(())
}

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}
