//! Tests placements against one group of boards.

use fearless_simd::{Simd, SimdBase, SimdSplit, dispatch, u64x2, u64x4, u64x8};

use super::placements::{ENTRIES, LANES};
use super::{GROUP, MAX_SIZE, Sieve};
use crate::engine::Workspace;
use crate::engine::shared::buffer::aligned;
use crate::engine::shared::sliced::{add, add_all, increment, transpose};
use crate::support::test_assert;

const TABLE: usize = ENTRIES * LANES;
/// Any 16 bits can be added to the start of a table, so a look-up needs no bounds check.
const TABLES: usize = MAX_SIZE / 2 * TABLE + (1 << 16);
/// The words that hold a group. With a power of two, a look-up needs no bounds check.
const WORDS: usize = (slices(MAX_SIZE) * GROUP).next_power_of_two();
/// Placements go in blocks of four, whose sum stays in registers.
const BLOCK: usize = 4;
/// The number of carries from those sums that wait in memory.
const WAITING_CARRIES: usize = 32;

/// What a thread keeps from one group to the next.
#[derive(Default)]
struct Buffers {
    /// Word `k * GROUP + lane` holds some rows of one board.
    slices: Vec<u64>,
    tables: Vec<u64>,
    squares: Vec<u64>,
}

impl Sieve {
    /// For up to [`GROUP`] boards of this sieve's size, the placements that fit, summed over each board's images.
    pub fn test<'a>(
        &self,
        workspace: &mut Workspace,
        boards: impl Iterator<Item = &'a [u64]>,
    ) -> [u64; GROUP] {
        let slices = aligned(&mut workspace.memory::<Buffers>().slices);
        macro_rules! variants {
            ($($size:literal)*) => {
                match self.size {
                    $($size => pack::<$size>(boards, slices),)*
                    _ => unreachable!("the size is at most {MAX_SIZE}"),
                }
            };
        }
        variants!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
        self.test_slices(workspace)
    }

    fn test_slices(&self, workspace: &mut Workspace) -> [u64; GROUP] {
        dispatch!(workspace.level, simd => {
            let tables = self.tabulate(simd, workspace.memory());
            self.sum_fitting(simd, tables)
        })
    }

    #[inline(always)]
    fn tabulate<'a, S: Simd>(&self, simd: S, buffers: &'a mut Buffers) -> &'a [u64; TABLES] {
        let boards_with = aligned::<_, WORDS>(&mut buffers.slices);
        for slice in &mut boards_with.as_chunks_mut().0[..slices(self.size)] {
            transpose(slice);
        }
        // Now there is a word for each square, with a bit for each board on which it is free.
        let squares =
            aligned::<_, { MAX_SIZE * MAX_SIZE * LANES }>(&mut buffers.squares).as_chunks_mut::<LANES>().0;
        for (square, images) in squares.iter_mut().zip(&self.images) {
            for lane in 0..LANES {
                square[lane] = boards_with[usize::from(images[lane]) % WORDS];
            }
        }
        let tables = aligned(&mut buffers.tables);
        for entry in &self.entries {
            let [left, right] = entry.squares.map(usize::from);
            let both = u64x8::from_slice(simd, &squares[left]) & u64x8::from_slice(simd, &squares[right]);
            both.store_slice(&mut tables[entry.offset as usize..][..LANES]);
        }
        tables
    }

    #[inline(always)]
    fn sum_fitting<S: Simd>(&self, simd: S, tables: &[u64; TABLES]) -> [u64; GROUP] {
        // `planes[k]` is bit k of the count of every image of every board.
        let weights = self.by_weight.iter().enumerate().map(|(power, placements)| placements.len() << power);
        let most = weights.sum::<usize>() / self.pairs();
        let mut planes = [u64x8::splat(simd, 0); 32];
        let planes = &mut planes[..most.max(1).ilog2() as usize + 1];
        for (power, placements) in
            self.by_weight.iter().enumerate().filter(|(_, placements)| !placements.is_empty())
        {
            macro_rules! variants {
                ($($pairs:literal)*) => {
                    match self.pairs() {
                        $($pairs => add_fitting::<S, $pairs>(simd, tables, placements, &mut planes[power..]),)*
                        _ => unreachable!("the size is at most {MAX_SIZE}"),
                    }
                };
            }
            variants!(1 2 3 4 5 6 7 8 9 10);
        }

        // Add up the eight images, still bit-sliced: one half of the lanes to the other, three times over.
        let mut sums = [0; GROUP];
        let mut carries = (u64x4::splat(simd, 0), u64x2::splat(simd, 0), 0);
        for (bit, sum) in sums[..planes.len() + 3].iter_mut().enumerate() {
            let (mut four, others) = planes.get(bit).map_or(u64x8::splat(simd, 0), |&plane| plane).split();
            carries.0 = add(&mut four, others, carries.0);
            let (mut two, others) = four.split();
            carries.1 = add(&mut two, others, carries.1);
            *sum = two[0];
            carries.2 = add(sum, two[1], carries.2);
        }
        test_assert!(carries.2 == 0, "no sum overflows");
        transpose(&mut sums);
        sums
    }
}

/// How many words hold a board of this `size`, with only whole rows in each.
const fn slices(size: usize) -> usize {
    size.div_ceil(64 / size)
}

/// Packs each board into one lane of the slices. On small boards this is much of the work, unless it is unrolled.
/// The lanes that are left over keep what they held, and their counts mean nothing.
fn pack<'a, const SIZE: usize>(boards: impl Iterator<Item = &'a [u64]>, words: &mut [u64; WORDS]) {
    for (lane, rows) in (0..GROUP).zip(boards) {
        let rows: &[u64; SIZE] = rows.try_into().expect("the boards have the sieve's size");
        for (slice, rows) in rows.chunks(64 / SIZE).enumerate() {
            words[slice * GROUP + lane] = rows.iter().rfold(0, |packed, row| packed << SIZE | row);
        }
    }
}

/// Adds 1 to the counters of the images that each of `placements` fits.
#[inline(always)]
fn add_fitting<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[u64; TABLES],
    placements: &[u16],
    planes: &mut [u64x8<S>],
) {
    let (blocks, rest) = placements.as_chunks::<PAIRS>().0.as_chunks::<BLOCK>();
    if let ([ones, twos, higher @ ..], [_, ..]) = (&mut *planes, blocks) {
        let mut sum = [*ones, *twos];
        let mut carries = [u64x8::splat(simd, 0); WAITING_CARRIES];
        for blocks in blocks.chunks(WAITING_CARRIES) {
            for ([a, b, c, d], carry) in blocks.iter().zip(&mut carries) {
                let first = add(&mut sum[0], fits(simd, tables, a), fits(simd, tables, b));
                let second = add(&mut sum[0], fits(simd, tables, c), fits(simd, tables, d));
                *carry = add(&mut sum[1], first, second);
            }
            add_all(higher, &mut carries[..blocks.len()]);
        }
        [*ones, *twos] = sum;
    }
    for placement in rest {
        increment(planes, fits(simd, tables, placement));
    }
}

/// The lanes in which all the squares of `placement` are free.
#[inline(always)]
fn fits<S: Simd, const PAIRS: usize>(simd: S, tables: &[u64; TABLES], placement: &[u16; PAIRS]) -> u64x8<S> {
    let mut fits = u64x8::splat(simd, !0);
    for (pair, &offset) in placement.iter().enumerate() {
        fits &= u64x8::from_slice(simd, &tables[pair * TABLE + usize::from(offset)..][..LANES]);
    }
    fits
}
