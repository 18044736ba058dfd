//! Standard output, written in whole lines however the run ends.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use nqueens::internal::stream::Blocking;

use super::progress;
use crate::cli::interrupt;

/// A write to a pipe of at most this many bytes happens whole or not at all.
const ATOMIC: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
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
        let is_file = std::fs::metadata("/dev/stdout").is_ok_and(|metadata| metadata.is_file());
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

    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= FULL { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        let written = match (self.is_file, self.is_terminal) {
            // A signal can cut a write to a file, which never blocks for long, so it can wait.
            (true, _) => interrupt::deferred(|| write(&self.buffer)),
            (_, true) => progress::hidden(|| write_in_lines(&self.buffer)),
            _ => write_in_lines(&self.buffer),
        };
        self.buffer.clear();
        Ok(written.map_err(WriteFailed)?)
    }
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
    let mut stdout = Blocking(io::stdout().lock());
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}
