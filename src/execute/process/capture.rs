//! The pipes through which a process's output reaches us.

use std::io;
use std::io::PipeReader;
use std::process::Command;
use std::process::Stdio;

/// What becomes of a process's standard error.
#[derive(Clone, Copy)]
pub enum Capture {
    /// This many of its last bytes are kept.
    StderrTail(usize),
    /// The same, and the standard output is thrown away.
    OnlyStderrTail(usize),
    /// It goes with the standard output.
    Merged,
}

impl Capture {
    /// Returns our ends of the standard output and, unless it is merged, of the standard error.
    pub(super) fn connect(self, command: &mut Command) -> io::Result<(PipeReader, Option<PipeReader>)> {
        let (stdout, into_stdout) = io::pipe()?;
        let (stderr, into_stderr) = match self {
            Self::StderrTail(_) | Self::OnlyStderrTail(_) => {
                io::pipe().map(|(reader, writer)| (Some(reader), writer))?
            }
            Self::Merged => (None, into_stdout.try_clone()?),
        };
        command.stdout(into_stdout).stderr(into_stderr);
        if let Self::OnlyStderrTail(_) = self {
            command.stdout(Stdio::null());
        }
        Ok((stdout, stderr))
    }

    pub(super) fn tail_bytes(self) -> usize {
        match self {
            Self::StderrTail(bytes) | Self::OnlyStderrTail(bytes) => bytes,
            Self::Merged => 0,
        }
    }
}
