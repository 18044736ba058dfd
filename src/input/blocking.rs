//! Waits for a standard stream that another program has left in non-blocking mode.
//!
//! The mode belongs to the pipe or terminal, which that program may still use, so it is not ours to change.

use std::io::{self, ErrorKind, Read, Write};

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};

use super::Handle;

/// A stream whose reads and writes block.
pub struct Blocking<T>(pub T);

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
}

impl<T: Handle> Blocking<T> {
    fn retry<R>(
        &mut self,
        direction: Direction,
        mut call: impl FnMut(&mut T) -> io::Result<R>,
    ) -> io::Result<R> {
        loop {
            match call(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => wait(&self.0, direction),
                result => return result,
            }
        }
    }
}

impl<T: Handle + Read> Read for Blocking<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::In, |stream| stream.read(buffer))
    }
}

impl<T: Handle + Write> Write for Blocking<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Out, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Direction::Out, T::flush)
    }
}

#[cfg(unix)]
fn wait(stream: &impl Handle, direction: Direction) {
    let flags = match direction {
        Direction::In => PollFlags::IN,
        Direction::Out => PollFlags::OUT,
    };
    // After a signal, the call is simply tried again.
    let _ = poll(&mut [PollFd::new(stream, flags)], None);
}

#[cfg(windows)]
fn wait(_: &impl Handle, _: Direction) {
    std::thread::sleep(std::time::Duration::from_millis(1));
}
