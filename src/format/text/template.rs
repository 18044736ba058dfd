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

use fearless_simd::{
    Level, Simd, SimdBase, SimdFrom, SimdInt, SimdMask, dispatch, u8x16, u8x32, u8x64, u64x4,
};

use super::symbols::Symbols;

/// The bytes that are checked at once.
const CHUNK: usize = 32;
/// Loads reach at most so far past the end of a board.
const OVERREACH: usize = 64;
/// The number of short rows that are taken from one load.
const BAND: usize = 4;

pub(crate) struct Template {
    pub size: usize,
    pub length: usize,
    chunks: Vec<Chunk>,
    /// The bytes from one square of a row to the next, if that is 1 or 2 and a row fits into one vector.
    step: Option<usize>,
    /// Where each square is in the text, or with a step, just the first of each row.
    offsets: Vec<u32>,
    /// Bands that cover the board, or none if its rows are too long for that.
    bands: Vec<Band>,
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

/// Adjacent rows that fit into one load together. The last band of a board may overlap the one before.
struct Band {
    first_row: usize,
    /// Where its text starts, and where each row starts from there.
    offset: usize,
    shifts: [u64; BAND],
}

impl Band {
    /// From the `offsets` of rows whose squares are adjacent.
    fn covering(offsets: &[u32]) -> Option<Vec<Self>> {
        let size = offsets.len();
        let band = |row: usize| {
            let first_row = row.min(size.checked_sub(BAND)?);
            let shifts = std::array::from_fn(|row| u64::from(offsets[first_row + row] - offsets[first_row]));
            let offset = offsets[first_row] as usize;
            (shifts[BAND - 1] as usize + size <= OVERREACH).then_some(Self { first_row, offset, shifts })
        };
        (0..size).step_by(BAND).map(band).collect()
    }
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
            let chunk = &mut chunks[at / CHUNK];
            let lane = at % CHUNK;
            (chunk.blank[lane], chunk.inside[lane]) = (byte, u8::MAX);
            if at >= first && is_square(byte) {
                (chunk.blank[lane], chunk.changes[lane]) = (blocked, free ^ blocked);
                offsets.push(u32::try_from(at).ok()?);
            }
        }
        let has_step = |&step: &usize| {
            let is_even = |row: &[u32]| row.windows(2).all(|pair| (pair[1] - pair[0]) as usize == step);
            step * size <= OVERREACH && offsets.chunks(size).all(is_even)
        };
        let step = [1, 2].into_iter().find(has_step);
        if step.is_some() {
            offsets = offsets.into_iter().step_by(size).collect();
        }
        let bands = if step == Some(1) { Band::covering(&offsets).unwrap_or_default() } else { Vec::new() };
        Some(Self { size, length: text.len(), chunks, step, offsets, bands, free, level: Level::new() })
    }

    /// Fills `masks` with the rows of the boards that `text` starts with, and returns how many boards those are.
    /// It leaves a board that is very near the end of `text`.
    #[inline]
    pub fn read(&self, text: &[u8], masks: &mut [u64]) -> usize {
        dispatch!(self.level, simd => self.read_boards(simd, text, masks))
    }

    /// The boards are the inner loop where they can be, so that a chunk or a band stays in registers.
    #[inline(always)]
    fn read_boards<S: Simd>(&self, simd: S, text: &[u8], masks: &mut [u64]) -> usize {
        let boards = self.matching_boards(simd, text, masks.len() / self.size);
        let masks = &mut masks[..boards * self.size];
        if !self.bands.is_empty() {
            self.read_bands(simd, text, masks);
            return boards;
        }
        for (board, rows) in masks.chunks_exact_mut(self.size).enumerate() {
            let text = &text[board * self.length..];
            match (self.step, self.size) {
                (Some(1), ..=16) => self.read_rows::<S, u8x16<S>>(simd, text, rows, |squares| squares),
                (Some(1), _) => self.read_rows::<S, u8x64<S>>(simd, text, rows, |squares| squares),
                (Some(_), ..=8) => self.read_rows::<S, u8x16<S>>(simd, text, rows, even_bits::<3>),
                (Some(_), _) => self.read_rows::<S, u8x64<S>>(simd, text, rows, even_bits::<5>),
                (None, _) => self.read_squares(text, rows),
            }
        }
        boards
    }

    /// How many boards `text` starts with, up to `most`.
    #[inline(always)]
    fn matching_boards<S: Simd>(&self, simd: S, text: &[u8], most: usize) -> usize {
        let mut boards = most;
        if boards * self.length + OVERREACH > text.len() {
            boards = text.len().saturating_sub(OVERREACH) / self.length;
        }
        for (index, chunk) in self.chunks.iter().enumerate() {
            let blank = u8x32::from_slice(simd, &chunk.blank);
            let changes = u8x32::from_slice(simd, &chunk.changes);
            let inside = u8x32::from_slice(simd, &chunk.inside);
            for board in 0..boards {
                let start = board * self.length + index * CHUNK;
                // One of the two is 0 if the byte is the blank's, or differs from it by just the change.
                let difference = u8x32::from_slice(simd, &text[start..start + CHUNK]) ^ blank;
                if (difference.min(difference ^ changes) & inside).simd_eq(0).any_false() {
                    boards = board;
                    break;
                }
            }
        }
        boards
    }

    #[inline(always)]
    fn read_bands<S: Simd>(&self, simd: S, text: &[u8], masks: &mut [u64]) {
        let all = u64::MAX >> (64 - self.size);
        let free = u8x64::splat(simd, self.free);
        for &Band { first_row, offset, shifts } in &self.bands {
            let shifts = u64x4::simd_from(simd, shifts);
            let mut start = offset;
            let mut row = first_row;
            while let Some(rows) = masks.get_mut(row..row + BAND) {
                let bits =
                    u8x64::from_slice(simd, &text[start..start + OVERREACH]).simd_eq(free).to_bitmask();
                (u64x4::splat(simd, bits) >> shifts & all).store_slice(rows);
                start += self.length;
                row += self.size;
            }
        }
    }

    /// Each row fits into one vector of type `V`. `pack` takes one bit for each byte to one for each square.
    #[inline(always)]
    fn read_rows<S: Simd, V: SimdInt<S, Element = u8>>(
        &self,
        simd: S,
        text: &[u8],
        rows: &mut [u64],
        pack: impl Fn(u64) -> u64,
    ) {
        let free = V::splat(simd, self.free);
        let all = u64::MAX >> (64 - self.size);
        for (row, &at) in rows.iter_mut().zip(&self.offsets) {
            let bytes = V::from_slice(simd, &text[at as usize..at as usize + V::LEN]);
            *row = pack(bytes.simd_eq(free).to_bitmask()) & all;
        }
    }

    #[inline(always)]
    fn read_squares(&self, text: &[u8], rows: &mut [u64]) {
        for (row, offsets) in rows.iter_mut().zip(self.offsets.chunks_exact(self.size)) {
            *row = offsets.iter().rfold(0, |row, &at| 2 * row + u64::from(text[at as usize] == self.free));
        }
    }
}

/// Closes the gaps between the even bits of a word, in runs that double with each of the `STEPS`.
#[inline(always)]
fn even_bits<const STEPS: usize>(word: u64) -> u64 {
    let runs_of = |length: usize| u64::MAX / ((1 << length) + 1);
    (0..STEPS).fold(word & runs_of(1), |word, step| (word | word >> (1 << step)) & runs_of(2 << step))
}
