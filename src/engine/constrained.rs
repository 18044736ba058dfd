//! For sparse boards: always branch on the row or column with the fewest open squares.
//!
//! Each row and each column is one vector lane, with one bit for each of its free squares rather
//! than for each square, so a sparse board of 64 fits 16-bit lanes. A table made beforehand says
//! what a queen on each square leaves of every line, so placing one is a single AND.
//!
//! ```text
//! row    . * . . * . * .     lane  1 1 1 1     the low bit says that the line has no queen yet
//! queen attacks the second   keep  1 0 1 1
//! ```
//!
//! Sizes 1 to 64; O(N / lanes) for each queen placed, after O(N) for each free square.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdIntElement, dispatch};

use super::{Engine, Search};
use crate::board::symmetry::transposed;
use crate::board::{Board, place_queen};
use crate::engine::shared::workload::{self, Workload};
use crate::engine::shared::{symmetry, tree};
use crate::engine::{NodeCounter, Part, Step, Time, Visit, count_visited};

pub(crate) static SEARCH: Search = Search {
    engine: Engine::Constrained,
    name: "constrained",
    max_size: Board::MAX_SIZE,
    max_planned_size: Board::MAX_SIZE,
    uses_symmetry: true,
    cost,
    memory: |_| 0,
    count: |workspace, rows, control| count_visited(control, |visit| search(workspace.level, rows, visit)),
    jobs: |part| tree::jobs(&SEARCH, Part::branch_narrowest, symmetry::split(part)),
    sample_time: tree::SAMPLE_TIME,
    list: search,
};

fn cost(workload: &Workload) -> Time {
    /// Making the table of what each queen leaves.
    const SETUP_PER_ROW: Time = Time::nanos(500.0);
    /// The logarithm of the nanoseconds that a node takes.
    const LOG_NANOS_PER_NODE: f64 = 2.65;
    /// Each open row lowers the logarithm of the number of nodes, against lowbit's, by the first
    /// of these, and by the second times the square of the blocked share.
    const PRUNING_PER_ROW: f64 = 0.123;
    const PRUNING_PER_BLOCKED_ROW: f64 = 0.276;

    let blocked = workload.blocked_share();
    let pruning = workload.open_rows() * (PRUNING_PER_ROW + PRUNING_PER_BLOCKED_ROW * blocked * blocked);
    let per_lowbit_node =
        Time::nanos((LOG_NANOS_PER_NODE - pruning).exp()) * workload::vector_slowdown(workload.simd);
    SETUP_PER_ROW * workload.rows.len() as f64 + per_lowbit_node * workload.nodes
}

/// The bits that hold a line's number, below its count of open squares.
const LINE_BITS: u32 = 7;

/// Visits the placements. Of equally narrow lines, the most central goes first.
fn search(level: Level, rows: &[u64], visit: Visit) -> ControlFlow<()> {
    let size = rows.len();
    let longest = rows.iter().chain(&transposed(rows)).map(|line| line.count_ones()).max().unwrap_or(0);
    if longest < 64 {
        return dispatch!(level, simd => search_in_lanes(simd, rows, longest, visit));
    }
    // No lane has a 65th bit, but any one queen takes a square from every line.
    for column in scattered(size).filter(|&column| rows[size / 2] >> column & 1 == 1) {
        let mut rows = rows.to_vec();
        place_queen(&mut rows, size / 2, column);
        search(level, &rows, visit)?;
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn search_in_lanes<S: Simd>(simd: S, rows: &[u64], longest: u32, visit: Visit) -> ControlFlow<()> {
    match longest {
        ..16 => Lines::new(rows, <S::u16s as SimdBase<S>>::LEN).search::<S, S::u16s>(simd, visit),
        16..32 => Lines::new(rows, <S::u32s as SimdBase<S>>::LEN).search::<S, S::u32s>(simd, visit),
        _ => Lines::new(rows, <S::u64s as SimdBase<S>>::LEN).search::<S, S::u64s>(simd, visit),
    }
}

/// The order in which the squares of a line are tried. Spreading the first queens over an open board
/// finds a placement in a few hundred steps, where a regular order can take millions.
fn scattered(size: usize) -> impl Iterator<Item = usize> {
    (0..64_u8).map(|step| usize::from(step.reverse_bits() >> 2)).filter(move |&line| line < size)
}

/// A board as lanes. Line 2k is the k-th row from the centre, and line 2k + 1 the k-th column.
struct Lines<T> {
    size: usize,
    /// The number of lanes: two for each row, rounded up to whole vectors.
    width: usize,
    start: Vec<T>,
    /// The square that each bit of each line stands for, as `squares[64 * line + bit]`.
    squares: Vec<u16>,
    positions: Vec<(u8, u8)>,
    /// For each square, what a queen there leaves of every line.
    keep: Vec<T>,
}

trait Lane: SimdIntElement + Into<u64> + From<u8> {}
impl<T: SimdIntElement + Into<u64> + From<u8>> Lane for T {}

impl<T: Lane> Lines<T> {
    fn new(rows: &[u64], lanes: usize) -> Self {
        let size = rows.len();
        let one = T::from(1_u8);
        let width = (2 * size).next_multiple_of(lanes);
        let mut start = vec![T::default(); width];
        start[..2 * size].fill(one);
        // How many lines are nearer the centre.
        let rank =
            |line: usize| (2 * line).checked_sub(size / 2 * 2).unwrap_or_else(|| 2 * (size / 2 - line) - 1);
        let mut squares = vec![0; 64 * width];
        let mut positions = Vec::new();
        // Each square's line and bit in its row and in its column, and the squares on each diagonal.
        let mut slots: Vec<[(usize, usize); 2]> = Vec::new();
        let mut diagonals = vec![Vec::new(); 4 * size];
        for row in scattered(size) {
            for column in scattered(size).filter(|column| rows[row] >> column & 1 == 1) {
                let square = positions.len();
                slots.push([2 * rank(row), 2 * rank(column) + 1].map(|line| {
                    let bit = start[line].into().count_ones() as usize;
                    start[line] |= one << bit;
                    squares[64 * line + bit] = square as u16;
                    (line, bit)
                }));
                positions.push((row as u8, column as u8));
                diagonals[row + column].push(square);
                diagonals[3 * size + row - column].push(square);
            }
        }

        // A queen takes the squares on its four lines from their rows and columns, and closes its own two.
        let mut keep = vec![!T::default(); positions.len() * width];
        for ((keep, own), &(row, column)) in keep.chunks_mut(width).zip(&slots).zip(&positions) {
            let (row, column) = (usize::from(row), usize::from(column));
            let in_line = |line: usize| &squares[64 * line..][1..start[line].into().count_ones() as usize];
            let on_diagonals =
                diagonals[row + column].iter().chain(&diagonals[3 * size + row - column]).copied();
            for attacked in own
                .iter()
                .flat_map(|&(line, _)| in_line(line))
                .map(|&square| usize::from(square))
                .chain(on_diagonals)
            {
                slots[attacked].iter().for_each(|&(line, bit)| keep[line] &= !(one << bit));
            }
            own.iter().for_each(|&(line, _)| keep[line] = T::default());
        }
        Self { size, width, start, squares, positions, keep }
    }

    #[inline(always)]
    fn search<S: Simd, V: SimdInt<S, Element = T>>(&self, simd: S, visit: Visit) -> ControlFlow<()> {
        let width = self.width;
        let mut levels = self.start.repeat(self.size + 1);
        // Subtracting these leaves the count of open squares above the line's number. For a line
        // that has its queen the subtraction wraps, so it sorts last.
        let offsets: Vec<T> = (0..width).map(|line| T::from((1 << LINE_BITS) - line as u8)).collect();
        let mut choices = [(0, 0); 65];
        let mut path = [0; 64];
        let mut queens = [0; 64];
        let mut depth = 0;
        let mut nodes = NodeCounter::default();
        let (line, _) = (0..2 * self.size)
            .map(|line| (line, self.start[line].into().count_ones()))
            .min_by_key(|&(_, open)| open)
            .expect("a board has lines");
        let (mut line, mut open) = (line, self.start[line].into() & !1);
        loop {
            if open == 0 {
                if depth == 0 {
                    return ControlFlow::Continue(());
                }
                depth -= 1;
                (line, open) = choices[depth];
                continue;
            }
            if nodes.check_is_due_after(1) {
                visit(Step::Working)?;
            }
            let square = usize::from(self.squares[64 * line + open.trailing_zeros() as usize]);
            open &= open - 1;
            path[depth] = square;

            let (parent, child) = levels[depth * width..][..2 * width].split_at_mut(width);
            let keep = &self.keep[square * width..][..width];
            let mut narrowest = V::splat(simd, !T::default());
            let inputs =
                parent.chunks_exact(V::LEN).zip(keep.chunks_exact(V::LEN)).zip(offsets.chunks_exact(V::LEN));
            for (((parent, keep), offsets), child) in inputs.zip(child.chunks_exact_mut(V::LEN)) {
                let lines = V::from_slice(simd, parent) & V::from_slice(simd, keep);
                lines.store_slice(child);
                narrowest = narrowest.min((lines.count_ones() << LINE_BITS) - V::from_slice(simd, offsets));
            }
            let narrowest: u64 = narrowest.reduce_min().into();

            if depth + 1 == self.size {
                for &square in &path[..self.size] {
                    let (row, column) = self.positions[square];
                    queens[usize::from(row)] = column;
                }
                visit(Step::Found(&queens[..self.size]))?;
            } else if narrowest >> LINE_BITS != 0 {
                choices[depth] = (line, open);
                depth += 1;
                line = narrowest as usize % (1 << LINE_BITS);
                open = child[line].into() & !1;
            }
        }
    }
}
