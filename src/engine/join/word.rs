//! The queens of a quarter or a half as one word, with a bit for each diagonal that leaves a quarter.
//!
//! ```text
//! [     key     | tag, chunk 3 | chunk 2 | chunk 1 | chunk 0 ]
//! ```
//!
//! The key holds the diagonals on which the top and the bottom half clash most often, because the lists
//! are sorted by it. Every real placement of a half has the tag, which tells it from padding.
//!
//! Up to size 16 all this fits 32 bits, and then a vector holds twice as many words. From size 24 on the key is too
//! long to sort by. Such a *wide* word has its most contested diagonal highest, and goes through `wide.rs` first.

use std::cmp::Reverse;

use fearless_simd::SimdIntElement;

use crate::board::column_sets::{ColumnSet, Condition, diagonals_through};
use crate::board::positions;
use crate::engine::shared::workspace::Memory;

pub(super) const CHUNKS: usize = 4;
pub(super) const MOST_KEY_BITS: usize = 15;
/// The bits of a wide word above its chunks, but for the one that `wide.rs` needs.
const WIDE_ROOM: usize = 31;
/// A key is chosen from twice as many diagonals as it has bits, and from this many more.
const SPARE_CANDIDATES: usize = 4;
const MOST_CANDIDATES: usize = 2 * MOST_KEY_BITS + SPARE_CANDIDATES;

pub(super) trait Word: SimdIntElement + Into<u64> + Memory {
    /// Where the key starts, and how many bits it has room for.
    const KEY_SHIFT: usize;
    const KEY_ROOM: usize;

    /// The low bits of `bits`.
    fn truncated(bits: u64) -> Self;

    #[inline(always)]
    fn key(self) -> u16 {
        (self.into() >> Self::KEY_SHIFT) as u16
    }
}

impl Word for u32 {
    const KEY_SHIFT: usize = 28;
    const KEY_ROOM: usize = 4;

    #[inline(always)]
    fn truncated(bits: u64) -> Self {
        bits as Self
    }
}

impl Word for u64 {
    const KEY_SHIFT: usize = 32;
    const KEY_ROOM: usize = MOST_KEY_BITS;

    #[inline(always)]
    fn truncated(bits: u64) -> Self {
        bits
    }
}

/// The parts of a word.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub key_bits: usize,
    /// How many bits each chunk takes up, and how many of those are diagonals.
    pub chunk_width: usize,
    pub chunk_bits: [usize; CHUNKS],
}

impl Shape {
    fn new(key_bits: usize, in_chunks: usize) -> Self {
        let chunk_bits = std::array::from_fn(|chunk| (in_chunks + CHUNKS - 1 - chunk) / CHUNKS);
        Self { key_bits, chunk_width: (in_chunks + 1).div_ceil(CHUNKS), chunk_bits }
    }

    /// The chunks take the diagonals in turn.
    fn bit_in_chunks(&self, place: usize) -> usize {
        self.chunk_width * (place % CHUNKS) + place / CHUNKS
    }

    /// The highest bit of the last chunk.
    pub fn tag(&self) -> u64 {
        1 << (CHUNKS * self.chunk_width - 1)
    }
}

/// Where the diagonals of one board are in its words.
pub(super) struct Layout {
    pub shape: Shape,
    /// If the words are wide, the bits that a placement of the top and of the bottom half must have.
    pub required: Option<[u64; 2]>,
    /// The bits of each square, by row and column.
    pub squares: Vec<Vec<u64>>,
    key_shift: usize,
    /// From the most contested on the whole board to the least. The first are in the key.
    ranked: Vec<Diagonal>,
}

/// A diagonal with free squares in more than one quarter.
struct Diagonal {
    bit: usize,
    /// The columns of its free squares in each half, [`packed`].
    top: u32,
    bottom: u32,
}

/// The key of one column set.
#[derive(Default)]
pub(super) struct Key {
    /// Masks of two bits, one in a chunk and one in the key, that change places in every word.
    pub swaps: Vec<u64>,
    /// The bits of the key as masks, from the least contested to the most.
    pub order: Vec<u16>,
}

/// The diagonals of a board, by their numbers.
struct Diagonals<'a> {
    rows: &'a [u64],
    /// For each, the columns of its free squares in each half.
    columns: Vec<[u64; 2]>,
}

impl<'a> Diagonals<'a> {
    fn of(rows: &'a [u64]) -> Self {
        let mut columns = vec![[0_u64; 2]; 4 * rows.len()];
        for (row, column) in positions(rows) {
            for diagonal in diagonals_through(rows.len(), row, column) {
                columns[diagonal][usize::from(row >= rows.len() / 2)] |= 1 << column;
            }
        }
        Self { rows, columns }
    }

    fn clashes(&self, diagonal: usize) -> u32 {
        self.columns[diagonal].map(u64::count_ones).iter().product()
    }

    /// Those with free squares in more than one quarter, and the `wanted` ones, the most contested first.
    fn shared(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let joins_west_and_east = |diagonal: usize| {
            let [top, bottom] = self.columns[diagonal];
            let columns = ColumnSet::of_mask(top | bottom, self.rows.len());
            columns.west != 0 && columns.east != 0
        };
        let is_shared = |&diagonal: &usize| {
            self.clashes(diagonal) > 0 || joins_west_and_east(diagonal) || wanted(diagonal)
        };
        let mut shared: Vec<usize> = (0..self.columns.len()).filter(is_shared).collect();
        shared.sort_by_key(|&diagonal| Reverse(self.clashes(diagonal)));
        shared
    }

    /// The bits of each square, from the `masks` of the diagonals.
    fn squares(&self, masks: &[u64]) -> Vec<Vec<u64>> {
        let size = self.rows.len();
        let mut squares = vec![vec![0; size]; size];
        for (row, column) in positions(self.rows) {
            squares[row][column] =
                diagonals_through(size, row, column).iter().map(|&diagonal| masks[diagonal]).sum();
        }
        squares
    }
}

impl Layout {
    /// The key gets about `wanted_key_bits`. `None` if the board needs a longer word than `W`.
    pub fn new<W: Word>(rows: &[u64], wanted_key_bits: usize) -> Option<Self> {
        let diagonals = Diagonals::of(rows);
        let shared = diagonals.shared(|_| false);
        // The chunks have room for all their bits but the tag.
        let needed_key_bits = shared.len().saturating_sub(W::KEY_SHIFT - 1);
        if needed_key_bits > W::KEY_ROOM {
            return None;
        }
        let key_bits = wanted_key_bits.min(shared.len()).min(W::KEY_ROOM).max(needed_key_bits);
        let shape = Shape::new(key_bits, shared.len() - key_bits);
        let mut masks = vec![0; 4 * rows.len()];
        let mut ranked = Vec::new();
        for (place, &diagonal) in shared.iter().enumerate() {
            let bit =
                place.checked_sub(key_bits).map_or(W::KEY_SHIFT + place, |place| shape.bit_in_chunks(place));
            let [top, bottom] =
                diagonals.columns[diagonal].map(|columns| packed(ColumnSet::of_mask(columns, rows.len())));
            ranked.push(Diagonal { bit, top, bottom });
            masks[diagonal] = 1 << bit;
        }
        Some(Self {
            shape,
            required: None,
            squares: diagonals.squares(&masks),
            key_shift: W::KEY_SHIFT,
            ranked,
        })
    }

    /// Wide words, for the placements that meet some `conditions`. Up to `chunk_room` diagonals go into the chunks.
    /// Those on which the halves cannot clash matter only within a half, and go above the key if there is room.
    pub fn wide(rows: &[u64], conditions: &[Condition], chunk_room: usize) -> Self {
        let diagonals = Diagonals::of(rows);
        let taken = || conditions.iter().filter(|condition| condition.is_taken);
        let shared = diagonals.shared(|diagonal| taken().any(|condition| condition.diagonal == diagonal));
        let contested = shared.iter().filter(|&&diagonal| diagonals.clashes(diagonal) > 0).count();
        let key_bits = contested.saturating_sub(chunk_room);
        let in_chunks = (contested - key_bits).max(shared.len().saturating_sub(WIDE_ROOM));
        let shape = Shape::new(key_bits, in_chunks);
        let mut masks = vec![0; 4 * rows.len()];
        for (place, &diagonal) in shared.iter().enumerate() {
            masks[diagonal] = 1
                << match place.checked_sub(key_bits) {
                    None => u64::KEY_SHIFT + key_bits - 1 - place,
                    Some(place) if place < in_chunks => shape.bit_in_chunks(place),
                    Some(_) => u64::KEY_SHIFT + place - in_chunks,
                };
        }
        let mut required = [0; 2];
        taken().for_each(|condition| required[condition.half] |= masks[condition.diagonal]);
        Self {
            shape,
            required: Some(required),
            squares: diagonals.squares(&masks),
            key_shift: u64::KEY_SHIFT,
            ranked: Vec::new(),
        }
    }

    /// Chooses the diagonals that the halves of `set` contest most. Each half can use only the
    /// squares in its own columns, so they differ much from one set to the next.
    #[inline(always)]
    pub fn choose_key(&self, set: ColumnSet, key: &mut Key) {
        let columns = packed(set);
        let candidates = self.ranked.len().min(2 * self.shape.key_bits + SPARE_CANDIDATES);
        let mut scores = [0_i16; MOST_CANDIDATES.next_multiple_of(16)];
        for (place, (score, diagonal)) in scores.iter_mut().zip(&self.ranked[..candidates]).enumerate() {
            let clashes = (diagonal.top & columns).count_ones() * (diagonal.bottom & !columns).count_ones();
            *score = (clashes as i16 + 1) * 64 - place as i16;
        }
        // Counting the better ones needs no branch, unlike a sort.
        let mut best = [0; MOST_CANDIDATES];
        for (place, &score) in scores[..candidates].iter().enumerate() {
            best[usize::from(scores.iter().map(|&other| u16::from(other > score)).sum::<u16>())] = place;
        }
        let best = &best[..self.shape.key_bits];
        let mut vacant = !best.iter().fold(0_u64, |places, place| places | 1 << place);
        key.swaps.clear();
        key.order.clear();
        for &place in best.iter().rev() {
            let mut key_bit = place;
            if place >= self.shape.key_bits {
                key_bit = vacant.trailing_zeros() as usize;
                vacant &= vacant - 1;
                key.swaps.push(1 << self.ranked[place].bit | 1 << (self.key_shift + key_bit));
            }
            key.order.push(1 << key_bit);
        }
    }
}

fn packed(set: ColumnSet) -> u32 {
    u32::from(set.east) << 16 | u32::from(set.west)
}
