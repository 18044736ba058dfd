//! Divides the placements of a board by their *column set*: the columns whose queens stand in the top half.
//!
//! Shards of format 2 and checkpoints store work in these terms, so this file is frozen. It may never
//! change which parts a board has, the order of the sets, their effort, or the weight of a placement.
//!
//! ```text
//!   west    east        The top half is the first N/2 rows, and the west half the first N/2 columns.
//!  0 1 2 | 3 2 1 0      At odd sizes the middle lines belong to the bottom and to the east.
//!  . Q . | . . . .  0   The lines of a half are numbered from its edge, so a reflection of the
//!  . . . | . Q . .  1   board moves a set of lines to the other half without changing its bits.
//!  Q . . | . . . .  2
//!  ------+--------      Here the column set has west = 0b011 and east = 0b0100.
//! ```
//!
//! A reflection that keeps rows as rows maps one column set to another, so only one set of each
//! class is counted, with the size of the class as its weight. That gains up to 4.
//!
//! A symmetry that turns rows into columns gains another 2. A placement also has a *row set*: the rows
//! whose queens stand in the west. Such a symmetry swaps the two sets. So give each set a rank that no
//! symmetry changes, and count a placement twice if its row set ranks below its column set, once if
//! they rank the same, and not at all otherwise.

use crate::board::symmetry::{Transform, symmetries, transposed};
use crate::board::{bits, full_row, place_queen};

/// Some of the rows or columns of one half, with bit 0 at the edge of the board.
pub(crate) type Lines = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColumnSet {
    pub west: Lines,
    pub east: Lines,
}

impl ColumnSet {
    /// From a mask with bit 0 as the leftmost column.
    pub fn of_mask(columns: u64, size: usize) -> Self {
        let half = |mask: u64, width: usize| (mask & ((1 << width) - 1)) as Lines;
        let from_right = columns.reverse_bits() >> (64 - size);
        Self { west: half(columns, size / 2), east: half(from_right, size.div_ceil(2)) }
    }

    pub fn mask(self, size: usize) -> u64 {
        u64::from(self.west) | u64::from(self.east).reverse_bits() >> (64 - size)
    }
}

/// The column sets that each of `west` makes with each of `east`, on one of the [`parts`] of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub rows: Vec<u64>,
    pub weight: u64,
    pub west: Vec<Lines>,
    pub east: Vec<Lines>,
    /// Only the placements count that meet all of these. If there are any, the tile has a single column set.
    pub slice: Vec<Condition>,
}

/// That a half of the board, 0 for the top and 1 for the bottom, has a queen on a diagonal, or that it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub diagonal: usize,
    pub half: usize,
    pub is_taken: bool,
}

/// The numbers of the two diagonals through a square, which are below four times the `size`.
pub(crate) fn diagonals_through(size: usize, row: usize, column: usize) -> [usize; 2] {
    [row + column, 3 * size + column - row]
}

/// Boards, with their weights, whose counts add up to the count of `rows`.
///
/// At an odd size the halves differ by the middle row, which hides most symmetries until that row has
/// its queen. The four squares of the middle row and column at one distance from the centre all attack
/// each other, so exactly one queen on these two lines is the nearest. There is a part for each class
/// of places that it can take.
pub(crate) fn parts(rows: &[u64]) -> Vec<(Vec<u64>, u64)> {
    let size = rows.len();
    let middle = rows.len() / 2;
    let group = symmetries(rows);
    if size.is_multiple_of(2)
        || group.iter().all(|&kept| kept == Transform::IDENTITY || kept == Transform::MIRROR)
    {
        return vec![(rows.to_vec(), 1)];
    }
    if group == [Transform::IDENTITY, Transform::UPSIDE_DOWN] {
        return vec![(transposed(rows), 1)];
    }
    let mut rest = rows.to_vec();
    let mut parts = Vec::new();
    for distance in 0..=middle {
        let (before, after) = (middle - distance, middle + distance);
        for (row, column) in [(middle, before), (middle, after), (before, middle), (after, middle)] {
            if rest[row] >> column & 1 == 0 {
                continue;
            }
            let mut part = rest.clone();
            place_queen(&mut part, row, column);
            let mut images = 0;
            for (row, column) in group.iter().map(|transform| transform.apply((row, column), size)) {
                images += rest[row] >> column & 1;
                rest[row] &= !(1 << column);
            }
            parts.push((if row == middle { part } else { transposed(&part) }, images));
        }
    }
    parts
}

/// The column sets of one part, and how often each counts.
#[derive(Clone, Debug)]
pub(crate) struct ColumnSets {
    size: usize,
    /// The free rows of each column.
    columns: Vec<u64>,
    /// The columns with a free square in the top half, and those with none in the bottom half.
    possible: ColumnSet,
    required: ColumnSet,
    /// All the columns, except that of a queen in the middle row.
    movable: ColumnSet,
    /// Which symmetries the board has, of those that the halves show.
    mirrors: bool,
    flips: bool,
    half_turns: bool,
    transposes: bool,
}

impl ColumnSets {
    pub fn new(rows: &[u64]) -> Self {
        let size = rows.len();
        let half = rows.len() / 2;
        let group = symmetries(rows);
        let middle_row = if size % 2 == 1 { rows[half] } else { 0 };
        let halves_are_alike = middle_row.count_ones() <= 1;
        let middle_queen = if halves_are_alike { middle_row } else { 0 };
        let union = |rows: &[u64]| rows.iter().fold(0, |columns, row| columns | row);
        Self {
            size,
            columns: transposed(rows),
            possible: ColumnSet::of_mask(union(&rows[..half]) & !middle_queen, size),
            required: ColumnSet::of_mask(!union(&rows[half..]), size),
            movable: ColumnSet::of_mask(full_row(size) & !middle_queen, size),
            mirrors: group.contains(&Transform::MIRROR),
            flips: halves_are_alike && group.contains(&Transform::UPSIDE_DOWN),
            half_turns: halves_are_alike && group.contains(&Transform::HALF_TURN),
            transposes: (size.is_multiple_of(2) || middle_row == 1 << half)
                && group.iter().any(|transform| transform.transposes()),
        }
    }

    /// The west and the east halves of the sets that have this number of queens in the top west quarter, each
    /// by rising rank. Every pair of the two is a column set, though its weight may be 0.
    pub fn halves(&self, queens: usize) -> (Vec<Lines>, Vec<Lines>) {
        let half = self.size / 2;
        let possible = self.possible;
        let required = self.required;
        let mut west = by_rank(self.size, half, queens);
        let mut east = by_rank(self.size, self.size - half, half - queens);
        west.retain(|&west| west & !possible.west == 0 && !west & required.west == 0);
        east.retain(|&east| east & !possible.east == 0 && !east & required.east == 0);
        west.retain(|&west| !self.flips || self.order(west) >= self.order(west ^ self.movable.west));
        (west, east)
    }

    /// How many sets the reflections make of this one, or 0 if another of them is counted instead.
    pub fn weight(&self, set: ColumnSet) -> u64 {
        let middle = set.east & 1 << (self.size / 2);
        let mirrored = ColumnSet { west: set.east ^ middle, east: set.west | middle };
        let flipped = |set: ColumnSet| ColumnSet {
            west: set.west ^ self.movable.west,
            east: set.east ^ self.movable.east,
        };
        let images =
            [(self.mirrors, mirrored), (self.flips, flipped(set)), (self.half_turns, flipped(mirrored))];
        let mut symmetries = 1;
        let mut keeping = 1;
        for (_, image) in images.into_iter().filter(|&(is_symmetry, _)| is_symmetry) {
            if (self.order(image.west), image.east) > (self.order(set.west), set.east) {
                return 0;
            }
            symmetries += 1;
            keeping += u64::from(image == set);
        }
        symmetries / keeping
    }

    /// The rank that the row set of a placement is compared with, if the board's symmetry allows that.
    /// The rank of a whole set is the higher of the ranks of its halves.
    pub fn rank_limit(&self, set: ColumnSet) -> Option<Lines> {
        self.transposes.then(|| rank(self.size, set.west).max(rank(self.size, set.east)))
    }

    /// About how long the sets that `west` and `east` make take to count, judging by a grid of them.
    /// It is above 0, and uses only the arithmetic that IEEE 754 rounds exactly.
    pub fn effort(&self, west: &[Lines], east: &[Lines]) -> f64 {
        const GRID: usize = 3;
        /// The steps that a set takes however short its lists are.
        const OVERHEAD: f64 = 1000.0;
        let spread = |halves: &[Lines], step: usize| halves[(2 * step + 1) * halves.len() / (2 * GRID)];
        let mut sum = OVERHEAD;
        for step in 0..GRID * GRID {
            let set = ColumnSet { west: spread(west, step / GRID), east: spread(east, step % GRID) };
            if self.weight(set) > 0 {
                let half = self.size / 2;
                let top = set.mask(self.size);
                let ranks = f64::from(1 << (half - 1));
                let kept = self.rank_limit(set).map_or(1.0, |limit| f64::from(limit + 1) / ranks);
                let pairs = (kept * self.ways(top, full_row(half)))
                    * (kept * self.ways(full_row(self.size) & !top, full_row(self.size) & !full_row(half)));
                sum += OVERHEAD + pairs.sqrt() * pairs.sqrt().sqrt();
            }
        }
        sum * (west.len() * east.len()) as f64
    }

    /// About how many placements there are on these `columns` and `rows`.
    fn ways(&self, columns: u64, rows: u64) -> f64 {
        let height = f64::from(rows.count_ones());
        let mut ways = 1.0;
        for (column, placed) in bits(columns).zip(0..) {
            ways *=
                f64::from((self.columns[column] & rows).count_ones()) * (1.0 - f64::from(placed) / height);
        }
        for apart in 1..rows.count_ones() {
            let attack = 2.0 * (height - f64::from(apart)) / (height * height);
            (0..(columns & columns >> apart).count_ones()).for_each(|_| ways *= 1.0 - attack);
        }
        ways
    }

    fn order(&self, lines: Lines) -> (Lines, Lines) {
        (rank(self.size, lines), lines)
    }
}

/// The same for some lines of a half as for all its others. It ignores a middle line.
pub(crate) fn rank(size: usize, lines: Lines) -> Lines {
    let all = (1 << (size / 2)) - 1;
    (lines & all).min(!lines & all)
}

/// Every choice of `count` among the `width` lines of a half, by rising rank.
pub(crate) fn by_rank(size: usize, width: usize, count: usize) -> Vec<Lines> {
    let mut sets: Vec<Lines> =
        (0..1 << width).filter(|set: &Lines| set.count_ones() as usize == count).collect();
    sets.sort_by_key(|&set| rank(size, set));
    sets
}
