//! Turns the bytes of a file into UTF-8, going by its byte order mark.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Decoder<R> = DecodeReaderBytes<ShortFirstLine<R>, Vec<u8>>;

/// Bytes that are not UTF-16 pass unchanged, so that an error can show where they are not UTF-8.
pub(crate) fn decoder<R: Read>(source: R) -> Decoder<R> {
    let source = ShortFirstLine { source, has_come: false };
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source)
}

/// The decoder first waits for three bytes, but a typed `8` and its line end are two. An empty read ends that wait.
pub(crate) struct ShortFirstLine<R> {
    source: R,
    has_come: bool,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if std::mem::take(&mut self.has_come) { 0 } else { self.source.read(buffer)? };
        self.has_come = buffer.len() == 3 && matches!(buffer[..length], [b'0'..=b'9', b'\n' | b'\r']);
        Ok(length)
    }
}
