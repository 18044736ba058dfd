//! A text of any length in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use bstr::ByteSlice;
use tempfile::{SpooledData, SpooledTempFile, TempDir};

pub const CANNOT_WRITE: &str = "cannot write a temporary file";
const IN_MEMORY: usize = 1 << 20;

/// A [`SpooledTempFile`] that has been written to its end, and so can be read through a shared reference.
#[derive(Debug, Default)]
pub struct Spool {
    /// The first megabyte.
    pub start: Vec<u8>,
    pub length: u64,
    /// All of a longer text.
    file: Option<File>,
}

impl Spool {
    pub fn writer() -> SpooledTempFile {
        SpooledTempFile::new(IN_MEMORY)
    }

    pub fn of(writer: SpooledTempFile) -> io::Result<Self> {
        match writer.into_inner() {
            SpooledData::InMemory(text) => {
                Ok(Self { length: text.get_ref().len() as u64, start: text.into_inner(), file: None })
            }
            SpooledData::OnDisk(mut file) => {
                let mut start = Vec::new();
                file.rewind()?;
                (&file).take(IN_MEMORY as u64).read_to_end(&mut start)?;
                Ok(Self { start, length: file.metadata()?.len(), file: Some(file) })
            }
        }
    }

    pub fn copy_of(mut source: impl Read) -> io::Result<Self> {
        let mut writer = Self::writer();
        io::copy(&mut source, &mut writer)?;
        Self::of(writer)
    }

    /// The whole text, if it is short enough to be in memory.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.length == self.start.len() as u64).then_some(&self.start)
    }

    /// Reads it from the start. Only one reader may be in use at a time.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(mut file) = self.file.as_ref() else { return Ok(Box::new(&self.start[..])) };
        file.rewind()?;
        Ok(Box::new(BufReader::new(file)))
    }
}

/// A file without a name that holds `bytes`, ready to be read.
pub fn temporary_file(mut bytes: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut bytes, &mut file)?;
    file.rewind().map(|()| file)
}

pub fn temporary_folder() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("nqueens-").tempdir();
    folder.map_err(|error| io::Error::other(format!("cannot make a temporary folder: {error}")))
}

/// Copies a text, with each of the `changes` made in turn to each of its lines. Returns whether that changed any.
pub fn replace_in_lines(
    mut source: impl BufRead,
    changes: &[(&str, &str)],
    target: &mut impl Write,
) -> io::Result<bool> {
    let (mut line, mut has_changed) = (Vec::new(), false);
    while source.read_until(b'\n', &mut line)? > 0 {
        for (old, new) in changes.iter().filter(|(old, new)| old != new) {
            if line.contains_str(old) {
                (line, has_changed) = (line.replace(old, new), true);
            }
        }
        target.write_all(&line)?;
        line.clear();
    }
    Ok(has_changed)
}
