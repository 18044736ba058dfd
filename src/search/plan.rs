//! The planner: what each search is expected to cost, as a pure function of the masks.
//!
//! It rests on one estimate, the number of nodes that the lowbit search would visit. The constants
//! that turn nodes into nanoseconds are fitted to random boards; `make bench-planner` checks them.
//! A wrong plan costs time, never a wrong count.

use super::Engine;
use super::engines::{frontier, sieve::GROUP};
use super::simd::Simd;
use crate::board::full_row;
use crate::symmetry::{symmetries, transposed};

/// From this many nanoseconds on, a board repays a look at its symmetry and its columns.
pub(crate) const WORTH_SPLITTING: f64 = 500e3;
/// About what it takes to plan one board and to start the simplest search on it.
const PLANNING: f64 = 150.0;
const FRONTIER_START: f64 = 800.0;
/// Lowbit prunes least, so on a larger board a wrong estimate would cost too much.
const LARGEST_FOR_LOWBIT: usize = 16;

/// A search, and the nanoseconds it is expected to take on one thread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    pub engine: Engine,
    pub nanos: f64,
}

/// How long the vector searches take at one level, relative to AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Planner {
    frontier: f64,
    others: f64,
}

impl Planner {
    pub fn new(simd: Simd) -> Self {
        let (frontier, others) = match simd {
            Simd::Avx512 => (0.5, 0.85),
            Simd::Avx2 => (1.0, 1.0),
            // SSE2 has no byte shuffle to pack lanes with.
            Simd::Baseline if !Simd::Neon.is_available() => (18.0, 1.5),
            _ => (1.5, 1.4),
        };
        Self { frontier, others }
    }

    /// The best search for one board by itself, unless `wanted` names one.
    pub fn choose(self, wanted: Engine, rows: &[u64]) -> Choice {
        let by_rows = nodes(rows);
        let choice = self.cheapest(wanted, rows, by_rows);
        if choice.nanos < WORTH_SPLITTING || wanted == Engine::Classic {
            return choice;
        }
        let closer = self.cheapest(wanted, rows, by_rows.sqrt() * nodes(&transposed(rows)).sqrt());
        let saving = (symmetries(rows).len() as f64).powf(0.85);
        Choice { nanos: (closer.nanos / saving).max(WORTH_SPLITTING), ..closer }
    }

    fn cheapest(self, wanted: Engine, rows: &[u64], nodes: f64) -> Choice {
        let cost = |engine: Engine| Choice { engine, nanos: self.nanos(engine, rows, nodes) };
        let candidates: &[Engine] = match (wanted, rows.len()) {
            (Engine::Auto | Engine::Sieve, ..=LARGEST_FOR_LOWBIT) => match cost(Engine::Lowbit) {
                lowbit if lowbit.nanos < FRONTIER_START => return lowbit,
                _ => &[Engine::Lowbit, Engine::Frontier, Engine::Constrained],
            },
            (Engine::Auto | Engine::Sieve, ..=frontier::MAX_SIZE) => &[Engine::Frontier, Engine::Constrained],
            (Engine::Auto | Engine::Sieve, _) => &[Engine::Constrained],
            _ => &[wanted],
        };
        candidates
            .iter()
            .map(|&engine| cost(engine))
            .min_by(|a, b| a.nanos.total_cmp(&b.nanos))
            .expect("there is one")
    }

    fn nanos(self, engine: Engine, rows: &[u64], nodes: f64) -> f64 {
        match engine {
            Engine::Frontier => {
                let (open, _) = shape(rows);
                let lanes = if rows.len() <= 16 { 1.0 } else { 2.0 };
                FRONTIER_START + nodes * self.frontier * lanes * (0.4 - 0.1 * open).exp()
            }
            Engine::Constrained => {
                let (open, blocked) = shape(rows);
                let pruning = open * (0.123 + 0.276 * blocked * blocked);
                500.0 * rows.len() as f64 + nodes * self.others * (2.65 - pruning).exp()
            }
            Engine::Classic => 60.0 * nodes,
            _ => 30.0 + 4.5 * nodes,
        }
    }

    pub fn sieve(self, size: usize) -> SieveCost {
        let open = vec![full_row(size); size];
        let classes = levels(&open).last().unwrap_or(1.0) / 8.0;
        SieveCost {
            enumeration: 8e3 * (size * size) as f64 + 0.4 * self.nanos(Engine::Frontier, &open, nodes(&open)),
            group: 2e3 + 0.6 * self.others * classes * size as f64,
        }
    }
}

/// The nanoseconds that the sieve takes for one size.
#[derive(Clone, Copy)]
pub(crate) struct SieveCost {
    pub enumeration: f64,
    pub group: f64,
}

impl SieveCost {
    /// The cost of a board in a full group.
    pub fn board(self) -> f64 {
        self.group / GROUP as f64
    }

    /// Whether sieving so many boards is quicker than even looking at them one by one.
    pub fn beats_planning(self, boards: usize) -> bool {
        self.saving(std::iter::repeat_n(PLANNING, boards)) > self.enumeration
    }

    /// What a ready sieve saves on boards that would take so many nanoseconds each.
    pub fn saving(self, boards: impl ExactSizeIterator<Item = f64>) -> f64 {
        let groups = boards.len().div_ceil(GROUP);
        boards.sum::<f64>() - groups as f64 * self.group
    }
}

/// About how many nodes the lowbit search visits, leaving out the rows whose queen is forced.
pub(crate) fn nodes(rows: &[u64]) -> f64 {
    1.0 + levels(rows).sum::<f64>()
}

/// The expected number of ways to fill the first row, the first two, and so on.
fn levels(rows: &[u64]) -> impl Iterator<Item = f64> {
    let open = rows.iter().filter(|free| !free.is_power_of_two());
    let step = 1.0 / open.clone().count() as f64;
    open.zip(0..).scan(1.0, move |ways, (free, placed)| {
        // The chance that a square escapes the queens above it: by column, then by each diagonal.
        let filled = f64::from(placed) * step;
        let diagonal = 1.0 - filled + 0.43 * filled * filled;
        *ways *= f64::from(free.count_ones()) * (1.0 - filled) * diagonal * diagonal;
        Some(*ways)
    })
}

/// The number of rows without a forced queen, and the blocked share of the board that they leave.
fn shape(rows: &[u64]) -> (f64, f64) {
    let open = rows.iter().filter(|free| !free.is_power_of_two());
    let (count, free) =
        open.fold((0.0, 0.0), |(count, free), row| (count + 1.0, free + f64::from(row.count_ones())));
    (count, (1.0 - free / f64::max(count * count, 1.0)).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::generate::{Generator, Recipe};

    fn choose(simd: Simd, size: usize, density: f64) -> Choice {
        let board = Generator::new(Recipe { sizes: size..=size, density, solvable: size > 3 }, 1).board();
        Planner::new(simd).choose(Engine::Auto, &board.masks())
    }

    #[test]
    fn each_search_gets_the_boards_it_is_made_for() {
        for simd in [Simd::Avx512, Simd::Avx2, Simd::Sse42] {
            assert_eq!(choose(simd, 4, 0.1).engine, Engine::Lowbit);
            assert_eq!(choose(simd, 14, 0.1).engine, Engine::Frontier);
            assert_eq!(choose(simd, 22, 0.0).engine, Engine::Frontier);
            assert_eq!(choose(simd, 26, 0.68).engine, Engine::Constrained);
            assert_eq!(choose(simd, 33, 0.0).engine, Engine::Constrained);
        }
    }

    #[test]
    fn every_cost_is_positive_and_finite() {
        for size in 1..=64 {
            for density in [0.0, 0.5, 1.0] {
                let nanos = choose(Simd::Avx2, size, density).nanos;
                assert!(nanos.is_finite() && nanos > 0.0, "{size} at {density}: {nanos}");
            }
        }
    }

    #[test]
    fn the_node_estimate_is_close_on_open_boards() {
        for (size, visited) in [(8, 2_057.0), (12, 856_189.0), (14, 27_358_553.0)] {
            let ratio = nodes(&vec![full_row(size); size]) / visited;
            assert!((0.7..1.4).contains(&ratio), "{size}: {ratio}");
        }
    }

    #[test]
    fn the_sieve_pays_for_a_batch_and_not_for_a_sparse_board() {
        let planner = Planner::new(Simd::Avx2);
        let pays = |boards, density| {
            let cost = planner.sieve(14);
            cost.saving(std::iter::repeat_n(choose(Simd::Avx2, 14, density).nanos, boards)) > cost.enumeration
        };
        assert!(pays(100, 0.1) && !pays(1, 0.4));
        assert!(planner.sieve(8).beats_planning(16_000) && !planner.sieve(8).beats_planning(1));
    }
}
