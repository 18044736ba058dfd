//! Turns the bytes of a file into UTF-8, going by its byte order mark.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE};

/// The free space that [`Decoded::read`] needs.
pub(crate) const ROOM: usize = 64 * 1024;
/// Windows's `copy` may end a file with this one byte, which in UTF-16 is half a character.
pub(crate) const CONTROL_Z: u8 = 0x1A;

/// A source of bytes, and what is known of their encoding.
pub(crate) struct Decoded<R> {
    pub source: R,
    state: State,
    last_byte: Option<u8>,
    /// Whether an odd number of bytes has been read, and whether the decoder is known to hold none of them.
    is_at_odd_byte: bool,
    is_between_characters: bool,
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
        Self {
            source,
            state: State::Opening(Vec::new()),
            last_byte: None,
            is_at_odd_byte: false,
            is_between_characters: false,
        }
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
        self.is_at_odd_byte ^= length % 2 == 1;
        self.last_byte = raw[..length].last().copied().or(self.last_byte);
        let written = match &mut self.state {
            State::Plain => length,
            State::Marked(decoder, raw)
                if self.is_between_characters && narrow(decoder.encoding(), &raw[..length], text) =>
            {
                length / 2
            }
            State::Marked(decoder, raw) => {
                // A read that ends in a whole ASCII character leaves nothing behind in the decoder.
                self.is_between_characters = !self.is_at_odd_byte
                    && length >= 2
                    && narrow(decoder.encoding(), &raw[length - 2..length], text);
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

/// Copies UTF-16 to `text`, and returns whether it was all whole ASCII characters. The compiler does this
/// in vectors, several times faster than the general decoder, which is why `encoding_rs_io` is not used.
fn narrow(encoding: &Encoding, raw: &[u8], text: &mut [u8]) -> bool {
    let (units, rest) = raw.as_chunks::<2>();
    let turn = if encoding == UTF_16BE { 8 } else { 0 };
    let mut all_bits = 0;
    for (byte, &unit) in text.iter_mut().zip(units) {
        let unit = u16::from_le_bytes(unit).rotate_left(turn);
        (*byte, all_bits) = (unit as u8, all_bits | unit);
    }
    rest.is_empty() && all_bits < 0x80
}
