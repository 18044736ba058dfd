//! A text of any length in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

const IN_MEMORY: usize = 1 << 20;

/// Its start is in memory, and the rest in a temporary file that has no name.
#[derive(Debug, Default)]
pub struct Spool {
    start: Vec<u8>,
    rest: Option<File>,
    length: u64,
}

impl Spool {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The first megabyte.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// The whole text, if it is short enough to be in memory.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.length == self.start.len() as u64).then_some(&self.start)
    }

    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.length = self.length.min(length);
        self.start.truncate(self.length.min(IN_MEMORY as u64) as usize);
        self.rest.as_ref().map_or(Ok(()), |rest| rest.set_len(self.length - self.start.len() as u64))
    }

    /// Reads it from the start. Only one reader may be in use at a time.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(mut rest) = self.rest.as_ref() else { return Ok(Box::new(self.start())) };
        rest.rewind()?;
        Ok(Box::new(self.start().chain(BufReader::new(rest))))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (start, rest) = bytes.split_at(bytes.len().min(IN_MEMORY - self.start.len()));
        self.start.extend_from_slice(start);
        if !rest.is_empty() {
            let mut file = self.rest.take().map_or_else(tempfile::tempfile, Ok)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(rest)?;
            self.rest = Some(file);
        }
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file without a name that holds `bytes`, ready to be read.
pub(super) fn temporary_file(mut bytes: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut bytes, &mut file)?;
    file.rewind().map(|()| file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_reads_back_and_only_its_start_is_in_memory() {
        let text: Vec<u8> = (0..3 * IN_MEMORY).map(|index| (index % 251) as u8).collect();
        let mut spool = Spool::default();
        text.chunks(100_003).for_each(|chunk| spool.write_all(chunk).unwrap());
        assert!(spool.whole().is_none() && spool.start().len() == IN_MEMORY);
        for length in [text.len(), IN_MEMORY + 1, 7] {
            let mut read = Vec::new();
            spool.truncate(length as u64).unwrap();
            spool.reader().unwrap().read_to_end(&mut read).unwrap();
            assert!(read == text[..length] && spool.length() == length as u64);
        }
        assert_eq!(spool.whole(), Some(&text[..7]));
    }
}
