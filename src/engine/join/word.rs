//! The queens of a quarter or a half as one word, with a bit for each diagonal that leaves a quarter.
//!
//! ```text
//! [     key     | tag, chunk 3 | chunk 2 | chunk 1 | chunk 0 ]
//! ```
//!
//! The key holds the diagonals on which the top and the bottom half clash most often, because the lists
//! are sorted by it. Every real placement of a half has the tag, which tells it from padding.
//!
//! Up to size 16 all this fits 32 bits, and then a vector holds twice as many words.

use std::cmp::Reverse;

use fearless_simd::SimdIntElement;

use crate::board::bits;
use crate::board::column_sets::ColumnSet;
use crate::engine::shared::workspace::Memory;

pub(super) const CHUNKS: usize = 4;
pub(super) const MOST_KEY_BITS: usize = 15;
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

/// Where the diagonals of one board are in its words.
pub(super) struct Layout {
    pub key_bits: usize,
    /// How many bits each chunk takes up, and how many of those are diagonals.
    pub chunk_width: usize,
    pub chunk_bits: [usize; CHUNKS],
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

impl Layout {
    /// The key gets about `wanted_key_bits`. `None` if the board needs a longer word than `W`.
    pub fn new<W: Word>(rows: &[u64], wanted_key_bits: usize) -> Option<Self> {
        let size = rows.len();
        let half = rows.len() / 2;
        let through = |row: usize, column: usize| [row + column, 3 * size + column - row];
        let free = || (0..size).flat_map(|row| bits(rows[row]).map(move |column| (row, column)));
        // For each diagonal, the columns of its free squares in each half.
        let mut diagonals = vec![[0_u64; 2]; 4 * size];
        for (row, column) in free() {
            for diagonal in through(row, column) {
                diagonals[diagonal][usize::from(row >= half)] |= 1 << column;
            }
        }

        let clashes = |diagonal: usize| diagonals[diagonal].map(u64::count_ones).iter().product::<u32>();
        let joins_west_and_east = |diagonal: usize| {
            let columns = ColumnSet::of_mask(diagonals[diagonal][0] | diagonals[diagonal][1], size);
            columns.west != 0 && columns.east != 0
        };
        let mut shared: Vec<usize> = (0..4 * size)
            .filter(|&diagonal| clashes(diagonal) > 0 || joins_west_and_east(diagonal))
            .collect();
        shared.sort_by_key(|&diagonal| Reverse(clashes(diagonal)));
        // The chunks have room for all their bits but the tag.
        let needed_key_bits = shared.len().saturating_sub(W::KEY_SHIFT - 1);
        if needed_key_bits > W::KEY_ROOM {
            return None;
        }
        let key_bits = wanted_key_bits.min(shared.len()).min(W::KEY_ROOM).max(needed_key_bits);
        let chunk_width = (shared.len() - key_bits + 1).div_ceil(CHUNKS);
        let mut masks = vec![0; 4 * size];
        let mut chunk_bits = [0; CHUNKS];
        let mut ranked = Vec::new();
        for (place, &diagonal) in shared.iter().enumerate() {
            let bit = place.checked_sub(key_bits).map_or(W::KEY_SHIFT + place, |place| {
                chunk_bits[place % CHUNKS] += 1;
                chunk_width * (place % CHUNKS) + place / CHUNKS
            });
            let [top, bottom] = diagonals[diagonal].map(|columns| packed(ColumnSet::of_mask(columns, size)));
            ranked.push(Diagonal { bit, top, bottom });
            masks[diagonal] = 1 << bit;
        }

        let mut squares = vec![vec![0; size]; size];
        for (row, column) in free() {
            squares[row][column] = through(row, column).iter().map(|&diagonal| masks[diagonal]).sum();
        }
        Some(Self { key_bits, chunk_width, chunk_bits, squares, key_shift: W::KEY_SHIFT, ranked })
    }

    /// The highest bit of the last chunk.
    pub fn tag(&self) -> u64 {
        1 << (CHUNKS * self.chunk_width - 1)
    }

    /// Chooses the diagonals that the halves of `set` contest most. Each half can use only the
    /// squares in its own columns, so they differ much from one set to the next.
    #[inline(always)]
    pub fn choose_key(&self, set: ColumnSet, key: &mut Key) {
        let columns = packed(set);
        let candidates = self.ranked.len().min(2 * self.key_bits + SPARE_CANDIDATES);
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
        let best = &best[..self.key_bits];
        let mut vacant = !best.iter().fold(0_u64, |places, place| places | 1 << place);
        key.swaps.clear();
        key.order.clear();
        for &place in best.iter().rev() {
            let mut key_bit = place;
            if place >= self.key_bits {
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
