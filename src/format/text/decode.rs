//! Turns the bytes of a file into UTF-8, going by its byte order mark.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

/// The free space that [`Decoded::read`] needs.
pub(crate) const ROOM: usize = 64 * 1024;
/// `copy` ends even UTF-16 with this one byte, which is then half a character.
pub(crate) const CONTROL_Z: u8 = 0x1A;

/// A source of bytes, and what is known of their encoding.
pub(crate) struct Decoded<R> {
    pub source: R,
    state: State,
    last_byte: Option<u8>,
}

enum State {
    /// These first bytes could still become a byte order mark.
    Opening(Vec<u8>),
    Plain,
    /// With a buffer for the bytes before they are decoded.
    Marked(Decoder, Vec<u8>),
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        Self { source, state: State::Opening(Vec::new()), last_byte: None }
    }

    /// Reads once. Returns the length of the new text, which may be 0, and whether the source ended.
    pub fn read(&mut self, text: &mut [u8]) -> io::Result<(usize, bool)> {
        let raw = match &mut self.state {
            State::Plain => &mut *text,
            // Decoding can grow the text by half.
            State::Opening(_) => &mut text[..ROOM / 2],
            State::Marked(_, raw) => {
                raw.resize(text.len() / 3 * 2 - 8, 0);
                &mut raw[..]
            }
        };
        let length = loop {
            match self.source.read(raw) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let ended = length == 0;
        self.last_byte = raw[..length].last().copied().or(self.last_byte);
        let written = match &mut self.state {
            State::Plain => length,
            State::Marked(decoder, raw) => {
                decoder.decode_to_utf8(&raw[..length], text, ended && self.last_byte != Some(CONTROL_Z)).2
            }
            State::Opening(opening) => {
                opening.extend_from_slice(&text[..length]);
                if !ended && matches!(opening[..], [0xEF | 0xFE | 0xFF] | [0xEF, 0xBB]) {
                    return Ok((0, false));
                }
                let opening = std::mem::take(opening);
                self.begin(&opening, text, ended)
            }
        };
        Ok((written, ended))
    }

    fn begin(&mut self, opening: &[u8], text: &mut [u8], ended: bool) -> usize {
        let (encoding, mark) = Encoding::for_bom(opening).unwrap_or((UTF_8, 0));
        let raw = &opening[mark..];
        if encoding == UTF_8 {
            self.state = State::Plain;
            text[..raw.len()].copy_from_slice(raw);
            return raw.len();
        }
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let written = decoder.decode_to_utf8(raw, text, ended).2;
        self.state = State::Marked(decoder, Vec::new());
        written
    }
}
