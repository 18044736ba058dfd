//! The placements of the open board, in the form that the tables of a group take.

use super::kept::Found;
use crate::board::symmetry::Transform;
use crate::engine::frontier::{ROW_BITS, Trails};

/// The 64-bit lanes of one table entry.
pub(super) const LANES: usize = 8;
/// The entries of one table: one for each number of two rows.
pub(super) const ENTRIES: usize = 1 << (2 * ROW_BITS);
/// With fewer placements than this, most entries are never looked up, and are not worth making.
const FEW_PLACEMENTS: usize = 256;
const LARGEST_GROWTH: usize = 1 << 20;

/// Some placements of an open board, up to symmetry.
pub(crate) struct Sieve {
    pub(super) size: usize,
    /// Those at index k stand for 2 to the k placements each. A placement is the offset of its entry in
    /// the table of each pair of columns.
    pub(super) by_weight: [Vec<u16>; 4],
    /// The table entries to make.
    pub(super) entries: Vec<Entry>,
    /// For each square, by row and then column, where its images are among the bit slices of a group.
    pub(super) images: Vec<[u16; LANES]>,
}

/// A way to put queens in two adjacent columns. At an odd size, the last column is paired with itself.
pub(super) struct Entry {
    /// Where it is among all the tables.
    pub offset: u32,
    pub squares: [u16; 2],
}

impl Sieve {
    pub fn new(size: usize) -> Self {
        let mut entries = Vec::new();
        for (pair, left) in (0..size).step_by(2).enumerate() {
            let right = (left + 1).min(size - 1);
            for (first, second) in (0..size).flat_map(|first| (0..size).map(move |second| (first, second))) {
                if if left == right { first == second } else { first.abs_diff(second) > 1 } {
                    // A trail has no bits for a column beyond the board.
                    let traced = if left == right { 0 } else { second };
                    let bits = |bit: usize| (first >> bit & 1 | (traced >> bit & 1) << 1) as u32;
                    let offset = (pair * ENTRIES * LANES) as u32 + u32::from(offset(bits));
                    let squares = [first * size + left, second * size + right].map(|square| square as u16);
                    entries.push(Entry { offset, squares });
                }
            }
        }
        let rows_per_slice = 64 / size;
        let slot =
            |(row, column): (usize, usize)| row / rows_per_slice * 64 + row % rows_per_slice * size + column;
        let images = |square: usize| {
            Transform::ALL.map(|transform| slot(transform.apply((square / size, square % size), size)) as u16)
        };
        Self { size, by_weight: Default::default(), entries, images: (0..size * size).map(images).collect() }
    }

    pub(super) fn pairs(&self) -> usize {
        self.size.div_ceil(2)
    }

    /// How many placements it holds.
    pub(super) fn len(&self) -> usize {
        self.by_weight.iter().map(Vec::len).sum::<usize>() / self.pairs()
    }

    /// The placements that stand for `weight` images each.
    pub(super) fn of_weight(&mut self, weight: u64) -> &mut Vec<u16> {
        assert!(matches!(weight, 1 | 2 | 4 | 8), "a class has {weight} images");
        &mut self.by_weight[weight.ilog2() as usize]
    }

    pub fn add(&mut self, Found { weight, placements }: Found) {
        let kept = self.of_weight(weight);
        // Doubling could ask for 60 MB, which a limit on the memory may not leave.
        if kept.capacity() - kept.len() < placements.len() {
            kept.reserve_exact(placements.len().max((8 * kept.len()).min(LARGEST_GROWTH)));
        }
        kept.extend(placements);
    }

    /// Says that no more placements will be added.
    pub fn finish(&mut self) {
        self.by_weight.iter_mut().for_each(Vec::shrink_to_fit);
        if self.len() < FEW_PLACEMENTS {
            let tables = (0..self.pairs()).map(|pair| (pair * ENTRIES * LANES) as u32).cycle();
            let offsets = self.by_weight.iter().flatten().zip(tables);
            let mut used: Vec<u32> = offsets.map(|(&offset, table)| table + u32::from(offset)).collect();
            used.sort_unstable();
            self.entries.retain(|entry| used.binary_search(&entry.offset).is_ok());
        }
    }
}

/// Moves the placements from `trails` to `placements`, for a board of this `size`.
pub(super) fn append(size: usize, trails: &mut Trails, placements: &mut Vec<u16>) {
    // This many are worked out side by side, which the compiler does in vectors.
    const RUN: usize = 32;
    let pairs = size.div_ceil(2);
    let start = placements.len();
    let length = trails[0].len();
    trails.iter_mut().for_each(|trail| trail.resize(length.next_multiple_of(RUN), 0));
    placements.resize(start + pairs * length, 0);
    for (run, placements) in placements[start..].chunks_mut(pairs * RUN).enumerate() {
        let trails = trails.each_ref().map(|trail| &trail.as_chunks::<RUN>().0[run]);
        for pair in 0..pairs {
            // `array::from_fn` would not be inlined, and so not be done in vectors.
            let mut offsets = [0; RUN];
            for (slot, entry) in offsets.iter_mut().enumerate() {
                *entry = offset(|bit| trails[bit][slot] >> (2 * pair));
            }
            for (placement, offset) in placements.chunks_exact_mut(pairs).zip(offsets) {
                placement[pair] = offset;
            }
        }
    }
    trails.iter_mut().for_each(Vec::clear);
}

/// The offset of an entry in its table. The two lowest of `bits(k)` are bit k of the two queens' rows.
#[inline(always)]
fn offset(bits: impl Fn(usize) -> u32) -> u16 {
    let mut entry = 0;
    for bit in 0..ROW_BITS {
        entry |= (bits(bit) & 3) << (2 * bit);
    }
    (entry * LANES as u32) as u16
}
