//! Sorts the placements of a half by key, into one of the two forms that the matching takes.

use fearless_simd::{Bytes, Simd, SimdBase, u16x16, u32x8};

use super::word::{Key, Shape, Word};
use crate::engine::shared::buffer::{aligned, grow};

/// The number of queries that are tested together.
pub(super) const GROUP: usize = 4;
/// The most placements that one block of the matching holds.
pub(super) const LARGEST_BLOCK: usize = 512;
/// Neighbours in a list often share a key. With several counters for each key, used in turn, one
/// increment need not wait for the one before.
const TURNS: usize = 8;
/// Any 16 bits can index the counters of a turn. The rest puts the turns into different sets of the cache.
const TURN_LENGTH: usize = (1 << 16) + 272;

type Counters = [[u32; TURN_LENGTH]; TURNS];

/// The half that is cut into blocks.
#[derive(Default)]
pub(super) struct Stored {
    /// The chunks of each placement. Past `length` they mean nothing, and fill at least the last block.
    pub chunks: Vec<u32>,
    pub length: usize,
    /// The keys that occur, in their order, each with the end of its placements.
    pub runs: Vec<(u16, u32)>,
}

/// Where two chunks of each query in a group are found in their tables.
pub(super) type Offsets = [[u16; 2]; GROUP];

/// The half whose placements are looked up in each block.
#[derive(Default)]
pub(super) struct Queries {
    /// For chunks 0 and 1, and for chunks 2 and 3. The last group of a key is padded with untagged queries.
    pub offsets: [Vec<Offsets>; 2],
    pub length: usize,
    /// For each key, where its groups start and end.
    pub spans: Vec<(u32, u32)>,
}

/// The memory of a counting sort.
#[derive(Default)]
pub(super) struct Sorter {
    counters: Vec<u32>,
    chunks: Vec<u32>,
}

impl Sorter {
    /// The keys follow a Gray code, in which neighbours differ in one bit, and mostly in the least
    /// contested. So the members of a block have as much of the key in common as they can.
    pub fn store<W: Word>(&mut self, words: &[W], key: &Key, stored: &mut Stored) {
        let keys = 1_usize << key.order.len();
        let counters = count(&mut self.counters, words, keys);
        stored.runs.resize(keys, (0, 0));
        let mut current = 0;
        let mut end = 0;
        let mut runs = 0;
        for step in 1..=keys {
            let start = end;
            end = allot(counters, current, start);
            stored.runs[runs] = (current, end);
            runs += usize::from(end > start);
            current ^= key.order.get(step.trailing_zeros() as usize).unwrap_or(&0);
        }
        stored.runs.truncate(runs);
        stored.length = words.len();
        grow(&mut stored.chunks, words.len().next_multiple_of(LARGEST_BLOCK));
        scatter(words, counters, &mut stored.chunks);
    }

    /// Prepares `words` for tables whose entries have this number of `lanes`.
    #[inline(always)]
    pub fn prepare_queries<S: Simd, W: Word>(
        &mut self,
        simd: S,
        words: &[W],
        (shape, lanes): (&Shape, usize),
        queries: &mut Queries,
    ) {
        let keys = 1 << shape.key_bits;
        let counters = count(&mut self.counters, words, keys);
        queries.spans.resize(keys, (0, 0));
        grow(&mut self.chunks, words.len() + GROUP * (keys + 2));
        let mut groups = 0;
        for (span, key) in queries.spans.iter_mut().zip(0..) {
            let end = allot(counters, key, groups * GROUP as u32);
            self.chunks[end as usize..][..GROUP].fill(0);
            *span = (groups, end.div_ceil(GROUP as u32));
            groups = span.1;
        }
        scatter(words, counters, &mut self.chunks);
        queries.length = words.len();

        let groups = groups.next_multiple_of(2) as usize;
        let width = shape.chunk_width as u32;
        let scale = lanes.ilog2();
        let mask = ((1 << width) - 1) << scale;
        for (offsets, first_chunk) in queries.offsets.iter_mut().zip([0, 2]) {
            grow(offsets, groups);
            for (chunks, offsets) in
                self.chunks.chunks_exact(2 * GROUP).zip(offsets[..groups].chunks_exact_mut(2))
            {
                let chunks = u32x8::from_slice(simd, chunks) >> (first_chunk * width);
                let two = (chunks << scale) & mask | (chunks << (16 + scale - width)) & (mask << 16);
                two.bitcast::<u16x16<S>>().store_slice(offsets.as_flattened_mut().as_flattened_mut());
            }
        }
    }
}

#[inline(never)]
fn count<'a, W: Word>(memory: &'a mut Vec<u32>, words: &[W], keys: usize) -> &'a mut Counters {
    let counters = aligned::<_, { TURNS * TURN_LENGTH }>(memory).as_chunks_mut().0;
    let counters: &mut Counters = counters.try_into().expect("the lengths are the same");
    counters.iter_mut().for_each(|turn| turn[..keys].fill(0));
    in_turns(words, |word, turn| counters[turn][usize::from(word.key())] += 1);
    counters
}

/// Turns the counts of `key` into the first slots of its turns, from `start` on. Returns the end.
#[inline(always)]
fn allot(counters: &mut Counters, key: u16, start: u32) -> u32 {
    counters
        .iter_mut()
        .fold(start, |start, turn| start + std::mem::replace(&mut turn[usize::from(key)], start))
}

#[inline(never)]
fn scatter<W: Word>(words: &[W], counters: &mut Counters, chunks: &mut [u32]) {
    in_turns(words, |word, turn| {
        let counter = &mut counters[turn][usize::from(word.key())];
        let slot = *counter;
        *counter = slot + 1;
        chunks[slot as usize] = word.into() as u32;
    });
}

#[inline(always)]
fn in_turns<W: Word>(words: &[W], mut visit: impl FnMut(W, usize)) {
    let (rounds, rest) = words.as_chunks::<TURNS>();
    for round in rounds {
        (0..TURNS).for_each(|turn| visit(round[turn], turn));
    }
    rest.iter().for_each(|&word| visit(word, 0));
}
