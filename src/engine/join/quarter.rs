//! The partial placements of one quarter of the board.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x4};

use super::word::{Layout, Word};
use crate::board::bits;
use crate::board::column_sets::{Lines, by_rank, rank};
use crate::engine::shared::buffer::grow;

const LANES: usize = 4;
const MOST_LINES: usize = 14;
/// The attacks of a queen within its quarter are a bit for its row, and above those one for each diagonal.
/// To fit 64 bits, the four diagonals that have only a corner of the quarter get none.
const DIAGONALS: usize = 2 * MOST_LINES - 3;
const ROWS: u64 = (1 << MOST_LINES) - 1;

pub(super) struct Quarter {
    /// The free squares of each column, from the edge of the board.
    columns: Vec<Vec<Square>>,
    /// Turns the rows that this quarter fills into those that the west quarter of its half fills.
    to_west_rows: u64,
}

#[derive(Clone, Copy)]
struct Square {
    attacks: u64,
    word: u64,
}

/// The sets of rows that the west quarter of a half can fill, by rising rank. The east one fills the rest.
pub(super) struct RowSets {
    pub ranks: Vec<Lines>,
    /// The place of each set in that order.
    place_of: Vec<u16>,
}

/// The ways to give each of some columns a queen, with one group for each of the [`RowSets`].
#[derive(Default)]
pub(super) struct List<W> {
    /// Each group is padded to whole vectors, with words that have every bit set.
    pub words: Vec<W>,
    /// Where each group starts and ends, without its padding.
    pub groups: Vec<(u32, u32)>,
    /// A bit for each group that is not empty. On a board with many blocked squares, most are.
    pub occupied: Vec<u64>,
}

impl<W> List<W> {
    /// Whether some group has words in both lists.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.occupied.iter().zip(&other.occupied).any(|(own, other)| own & other != 0)
    }
}

/// The placements in some of the columns, as their attacks and their words.
#[derive(Default)]
pub(super) struct Level {
    attacks: Vec<u64>,
    words: Vec<u64>,
    length: usize,
}

impl RowSets {
    pub fn new(size: usize, height: usize, west_queens: usize) -> Self {
        let sets = by_rank(size, height, west_queens);
        let mut place_of = vec![0; 1 << height];
        sets.iter().zip(0..).for_each(|(&rows, place)| place_of[usize::from(rows)] = place);
        Self { ranks: sets.into_iter().map(|rows| rank(size, rows)).collect(), place_of }
    }
}

impl Quarter {
    pub fn new(rows: &[u64], layout: &Layout, is_bottom: bool, is_east: bool) -> Self {
        let size = rows.len();
        let extent = |is_far: bool| if is_far { size.div_ceil(2) } else { size / 2 };
        let on_board = |line: usize, is_far: bool| if is_far { size - 1 - line } else { line };
        let square = |down: usize, across: usize| {
            let (row, column) = (on_board(down, is_bottom), on_board(across, is_east));
            let bit = |diagonal: usize| {
                if (1..=DIAGONALS).contains(&diagonal) { 1_u64 << (diagonal - 1) } else { 0 }
            };
            let diagonals = bit(down + across) | bit(MOST_LINES - 1 + down - across) << DIAGONALS;
            let attacks = 1 << down | diagonals << MOST_LINES;
            (rows[row] >> column & 1 == 1).then(|| Square { attacks, word: layout.squares[row][column] })
        };
        let column = |across: usize| (0..extent(is_bottom)).filter_map(|down| square(down, across)).collect();
        Self {
            columns: (0..extent(is_east)).map(column).collect(),
            to_west_rows: if is_east { (1 << extent(is_bottom)) - 1 } else { 0 },
        }
    }

    /// The columns that are not among `columns`.
    pub fn other_columns(&self, columns: Lines) -> Lines {
        columns ^ ((1 << self.columns.len()) - 1)
    }

    /// Makes `list` the placements in `columns`, padded for vectors with this number of `lanes`.
    #[inline(always)]
    pub fn list<S: Simd, W: Word>(
        &self,
        simd: S,
        columns: Lines,
        (row_sets, lanes): (&RowSets, usize),
        [level, next]: &mut [Level; 2],
        list: &mut List<W>,
    ) {
        level.make_room(LANES);
        (level.attacks[0], level.words[0], level.length) = (0, 0, 1);
        for column in bits(columns.into()) {
            level.extend(simd, &self.columns[column], next);
            std::mem::swap(level, next);
        }

        // A counting sort.
        let attacks = &level.attacks[..level.length];
        let words = &level.words[..level.length];
        let place_of = &row_sets.place_of[..];
        let to_west_rows = self.to_west_rows;
        let group = |attacks: u64| usize::from(place_of[(attacks & ROWS ^ to_west_rows) as usize]);
        list.groups.clear();
        list.groups.resize(row_sets.ranks.len(), (0, 0));
        let groups = &mut list.groups[..];
        attacks.iter().for_each(|&attacks| groups[group(attacks)].1 += 1);
        let occupied =
            |groups: &[(u32, u32)]| groups.iter().rfold(0, |bits, group| bits << 1 | u64::from(group.1 > 0));
        list.occupied.clear();
        list.occupied.extend(groups.chunks(64).map(occupied));
        let mut end = 0;
        for group in groups.iter_mut() {
            (*group, end) = ((end, end), end + group.1.next_multiple_of(lanes as u32));
        }
        list.words.clear();
        list.words.reserve_exact(end as usize);
        list.words.resize(end as usize, !W::default());
        let sorted = &mut list.words[..];
        for (&attacks, &word) in attacks.iter().zip(words) {
            let (_, end) = &mut groups[group(attacks)];
            sorted[*end as usize] = W::truncated(word);
            *end += 1;
        }
    }
}

impl Level {
    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        grow(&mut self.attacks, length);
        grow(&mut self.words, length);
    }

    /// Makes `next` these placements with one more queen, on each of `squares` that they leave open.
    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, squares: &[Square], next: &mut Self) {
        let padded = self.length.next_multiple_of(LANES);
        self.attacks[self.length..padded].fill(!0);
        let zero = u64x4::splat(simd, 0);
        let mut length = 0;
        for square in squares {
            next.make_room(length + padded + LANES);
            let to_attacks = &mut next.attacks[..];
            let to_words = &mut next.words[..];
            let parents = self.attacks[..padded].chunks_exact(LANES).zip(self.words.chunks_exact(LANES));
            for (attacks, words) in parents {
                let attacks = u64x4::from_slice(simd, attacks);
                let words = u64x4::from_slice(simd, words);
                let fits = (attacks & square.attacks).simd_eq(zero);
                (attacks.compress(fits) | square.attacks).store_slice(&mut to_attacks[length..][..LANES]);
                (words.compress(fits) | square.word).store_slice(&mut to_words[length..][..LANES]);
                length += fits.to_bitmask().count_ones() as usize;
            }
        }
        next.length = length;
    }
}
