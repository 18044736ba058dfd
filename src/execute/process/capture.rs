//! The pipes through which a process's output reaches us.

use std::io::{self, PipeReader};
use std::process::{Command, Stdio};

/// A stack trace or a sanitizer's report must fit whole.
pub(super) const STDERR_TAIL: usize = 256 << 10;

/// Which streams of a process are kept. Of the standard error, that is only the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    Both,
    OnlyStderr,
    /// The standard error goes with the standard output.
    Merged,
}

impl Capture {
    /// Returns our ends of the standard output and of the standard error.
    pub(super) fn connect(self, command: &mut Command) -> io::Result<[PipeReader; 2]> {
        let ((stdout, into_stdout), (stderr, into_stderr)) = (io::pipe()?, io::pipe()?);
        command.stderr(if self == Self::Merged { into_stdout.try_clone()? } else { into_stderr });
        command.stdout(if self == Self::OnlyStderr { Stdio::null() } else { into_stdout.into() });
        Ok([stdout, stderr])
    }
}
