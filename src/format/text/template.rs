//! The text of one board, as a pattern for the next ones.
//!
//! The boards of a file are nearly always laid out alike, whatever the layout is. So once a board has been
//! read line by line, any text that differs from it only in its squares must be a board too, and can be
//! checked and taken many bytes at a time.
//!
//! ```text
//! text      2 CR LF * , . CR LF * , * CR LF
//! blank     2 CR LF . , . CR LF . , . CR LF    every square is blocked
//! changes   0 0  0  d 0 d 0  0  d 0 d 0  0     d turns a blocked square into a free one, by XOR
//! ```

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdMask, dispatch, u8x16, u8x32, u8x64};

use super::symbols::Symbols;

/// The bytes that are checked at once.
const CHUNK: usize = 32;
/// Loads reach at most so far past the end of a board.
const OVERREACH: usize = 64;

pub(crate) struct Template {
    pub size: usize,
    pub length: usize,
    chunks: Vec<Chunk>,
    /// Where each square is in the text, or just the first of each row if the rows have no gaps.
    offsets: Vec<u32>,
    free: u8,
    level: Level,
}

#[derive(Clone, Default)]
#[repr(align(32))]
struct Chunk {
    blank: [u8; CHUNK],
    changes: [u8; CHUNK],
    /// All ones for the bytes that belong to the board.
    inside: [u8; CHUNK],
}

impl Template {
    /// Learns from `text`, which was read as one board of this `size`. `None` if it has anything but the
    /// size, the two usual squares and ASCII separators.
    pub fn learn(text: &[u8], size: usize, symbols: &Symbols) -> Option<Self> {
        let [free, blocked] = symbols.usual_bytes()?;
        let is_square = |byte: u8| byte == free || byte == blocked;
        let is_separator = |byte: u8| byte.is_ascii() && symbols.is_separator(byte.into());
        // Where digits are squares, the size may hold some too.
        let first = (0..text.len()).rev().filter(|&at| is_square(text[at])).nth(size * size - 1)?;
        let (head, grid) = text.split_at(first);
        let could_join_the_size = head.last().is_some_and(u8::is_ascii_digit)
            && (free.is_ascii_digit() || blocked.is_ascii_digit());
        if could_join_the_size
            || !head.iter().all(|&byte| byte.is_ascii_digit() || is_separator(byte))
            || !grid.iter().all(|&byte| is_square(byte) || is_separator(byte))
        {
            return None;
        }

        let mut chunks = vec![Chunk::default(); text.len().div_ceil(CHUNK)];
        let mut offsets = Vec::with_capacity(size * size);
        for (at, &byte) in text.iter().enumerate() {
            let (chunk, lane) = (&mut chunks[at / CHUNK], at % CHUNK);
            (chunk.blank[lane], chunk.inside[lane]) = (byte, u8::MAX);
            if at >= first && is_square(byte) {
                (chunk.blank[lane], chunk.changes[lane]) = (blocked, free ^ blocked);
                offsets.push(u32::try_from(at).ok()?);
            }
        }
        if offsets.chunks(size).all(|row| (row[size - 1] - row[0]) as usize == size - 1) {
            offsets = offsets.into_iter().step_by(size).collect();
        }
        Some(Self { size, length: text.len(), chunks, offsets, free, level: Level::new() })
    }

    /// Fills `masks` with the rows of the boards that `text` starts with, and returns how many boards those are.
    /// It leaves a board that is very near the end of `text`.
    #[inline]
    pub fn read(&self, text: &[u8], masks: &mut [u64]) -> usize {
        dispatch!(self.level, simd => self.read_boards(simd, text, masks))
    }

    #[inline(always)]
    fn read_boards<S: Simd>(&self, simd: S, mut text: &[u8], masks: &mut [u64]) -> usize {
        let mut boards = 0;
        for rows in masks.chunks_exact_mut(self.size) {
            if text.len() < self.length + OVERREACH || !self.matches(simd, text) {
                break;
            }
            if self.offsets.len() > self.size {
                self.read_squares(text, rows);
            } else if self.size <= 16 {
                self.read_rows::<S, u8x16<S>>(simd, text, rows);
            } else {
                self.read_rows::<S, u8x64<S>>(simd, text, rows);
            }
            (text, boards) = (&text[self.length..], boards + 1);
        }
        boards
    }

    #[inline(always)]
    fn matches<S: Simd>(&self, simd: S, text: &[u8]) -> bool {
        let mut faults = u8x32::splat(simd, 0);
        for (bytes, Chunk { blank, changes, inside }) in text.as_chunks::<CHUNK>().0.iter().zip(&self.chunks)
        {
            // One of the two is 0 if the byte is the blank's, or differs from it by just the change.
            let difference = u8x32::from_slice(simd, bytes) ^ u8x32::from_slice(simd, blank);
            faults |= difference.min(difference ^ u8x32::from_slice(simd, changes))
                & u8x32::from_slice(simd, inside);
        }
        faults.simd_eq(0).all_true()
    }

    /// Each row fits into one vector of type `V`.
    #[inline(always)]
    fn read_rows<S: Simd, V: SimdInt<S, Element = u8>>(&self, simd: S, text: &[u8], rows: &mut [u64]) {
        let (free, all) = (V::splat(simd, self.free), u64::MAX >> (64 - self.size));
        for (row, &at) in rows.iter_mut().zip(&self.offsets) {
            *row = V::from_slice(simd, &text[at as usize..at as usize + V::LEN]).simd_eq(free).to_bitmask()
                & all;
        }
    }

    #[inline(always)]
    fn read_squares(&self, text: &[u8], rows: &mut [u64]) {
        for (row, offsets) in rows.iter_mut().zip(self.offsets.chunks_exact(self.size)) {
            *row = offsets.iter().rfold(0, |row, &at| 2 * row + u64::from(text[at as usize] == self.free));
        }
    }
}
