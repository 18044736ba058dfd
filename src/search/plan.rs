//! The planner: what each search is expected to cost, as a pure function of the masks.
//!
//! It rests on one estimate, the number of nodes that the lowbit search would visit. Each engine's
//! `cost` turns that into a time, with constants that are fitted to random boards on AVX2;
//! `make bench-planner` checks them. On a shaped board a cost can be off by any factor, so before a
//! long count it only picks the entrants of a [race](super::race). A wrong plan costs time, never a wrong count.

use super::Engine;
use super::engines::{Search, frontier, lowbit};
use super::part::Part;
use super::simd::Simd;
use super::time::Time;
use crate::symmetry::{symmetries, transposed};

/// From this time on, a board repays a look at its symmetry and its columns.
pub(crate) const WORTH_SPLITTING: Time = Time::micros(500.0);
/// About what it takes to plan one board and to start the simplest search on it.
pub(super) const PLANNING: Time = Time::nanos(150.0);
/// A board with k symmetries is faster by k to this power, since the split is not perfect.
const SYMMETRY_GAIN: f64 = 0.85;
/// Diagonals run off the board, so later queens attack fewer squares. Fitted to open boards.
const DIAGONALS_LEAVING: f64 = 0.43;
/// With at most this share blocked, a search whose cost is so many times the least is never the fastest.
const NEARLY_OPEN: f64 = 0.1;
const DOUBT_IF_NEARLY_OPEN: f64 = 2.0;
/// The same for a count that is expected to be short, where a needless race would show.
const SHORT: Time = Time::millis(200.0);
const DOUBT_IF_SHORT: f64 = 5.0;

/// A search, and the time it is expected to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub search: &'static Search,
    pub time: Time,
}

impl Choice {
    pub fn shorter(self, other: Self) -> Self {
        if other.time < self.time { other } else { self }
    }
}

/// What an engine's cost is worked out from.
pub(crate) struct Workload<'a> {
    pub rows: &'a [u64],
    /// About how many nodes the lowbit search would visit.
    pub nodes: f64,
    pub simd: Simd,
}

impl<'a> Workload<'a> {
    /// A search may run along the rows or the columns, so this takes the geometric mean of the two.
    fn either_way(rows: &'a [u64], nodes_by_rows: f64, simd: Simd) -> Self {
        Self { rows, nodes: nodes_by_rows.sqrt() * nodes(&transposed(rows)).sqrt(), simd }
    }

    /// The number of rows without a forced queen.
    pub fn open_rows(&self) -> f64 {
        open_rows(self.rows).count() as f64
    }

    /// The blocked share of what the forced queens leave of the board. What they attack counts for less.
    pub fn blocked_share(&self) -> f64 {
        let free: u32 = open_rows(self.rows).map(u64::count_ones).sum();
        (1.0 - f64::from(free) / self.open_rows().powi(2).max(1.0)).max(0.0) * closeness(self.rows)
    }

    fn choice(&self, search: &'static Search) -> Choice {
        Choice { search, time: (search.cost)(self) }
    }

    /// The search with the least cost, unless one is `forced`.
    fn cheapest(&self, forced: Option<&'static Search>) -> Choice {
        if let Some(search) = forced {
            return self.choice(search);
        }
        let takes = |search: &Search| self.rows.len() <= search.max_planned_size;
        // On a tiny board the other costs would take longer to work out than the count.
        if takes(&lowbit::SEARCH) {
            let lowbit = self.choice(&lowbit::SEARCH);
            if lowbit.time < frontier::SETUP {
                return lowbit;
            }
        }
        let choices = Search::all().filter(|search| takes(search)).map(|search| self.choice(search));
        choices.reduce(Choice::shorter).expect("one takes any size")
    }
}

/// The best search for one board by itself, unless `wanted` names one.
pub(crate) fn choose(wanted: Engine, simd: Simd, rows: &[u64]) -> Choice {
    let by_rows = Workload { rows, nodes: nodes(rows), simd };
    let rough = by_rows.cheapest(wanted.search());
    if rough.time < WORTH_SPLITTING || !rough.search.uses_symmetry {
        return rough;
    }
    let Choice { search, time } = Workload::either_way(rows, by_rows.nodes, simd).cheapest(wanted.search());
    Choice { search, time: (time / symmetry_gain(rows)).max(WORTH_SPLITTING) }
}

/// The time that each search would take for all of some `parts`, or just the one that `wanted` names.
pub(crate) fn costs(wanted: Engine, simd: Simd, parts: &[Part]) -> Vec<Choice> {
    let takes = |search: &Search| match wanted.search() {
        Some(forced) => forced.engine == search.engine,
        None => parts.iter().all(|part| part.rows.len() <= search.max_planned_size),
    };
    let mut choices: Vec<Choice> = Search::all()
        .filter(|search| takes(search))
        .map(|search| Choice { search, time: Time::ZERO })
        .collect();
    for Part { rows, .. } in parts {
        let (workload, gain) = (Workload::either_way(rows, nodes(rows), simd), symmetry_gain(rows));
        for Choice { search, time } in &mut choices {
            *time += (search.cost)(&workload) / if search.uses_symmetry { gain } else { 1.0 };
        }
    }
    choices
}

/// Those of some `choices` that may really be the fastest on the board with these `rows`, the least time first.
pub(crate) fn plausible(mut choices: Vec<Choice>, rows: &[u64]) -> Vec<Choice> {
    choices.sort_by(|a, b| a.time.total_cmp(b.time));
    let least = choices[0].time;
    let most_doubt = match is_nearly_open(rows) {
        true => DOUBT_IF_NEARLY_OPEN,
        false if least < SHORT => DOUBT_IF_SHORT,
        false => f64::INFINITY,
    };
    choices.retain(|choice| choice.time <= least * choice.search.cost_doubt.min(most_doubt));
    choices
}

/// The plausible ones among the searches that need no memory to speak of. They all place one queen after another.
pub(crate) fn frugal(simd: Simd, parts: &[Part], rows: &[u64]) -> Vec<Choice> {
    let mut choices = costs(Engine::Auto, simd, parts);
    choices.retain(|choice| (choice.search.memory)(rows) == 0);
    plausible(choices, rows)
}

/// Whether too few squares are blocked to give the board a shape that the formula would misjudge.
pub(crate) fn is_nearly_open(rows: &[u64]) -> bool {
    let free: u32 = rows.iter().map(|free| free.count_ones()).sum();
    f64::from(free) >= (1.0 - NEARLY_OPEN) * rows.len().pow(2) as f64
}

fn symmetry_gain(rows: &[u64]) -> f64 {
    (symmetries(rows).len() as f64).powf(SYMMETRY_GAIN)
}

/// How long plain ANDs and bit counts on vectors take at a level, relative to AVX2.
pub(super) fn vector_slowdown(simd: Simd) -> f64 {
    match simd {
        Simd::Avx512 => 0.85,
        Simd::Avx2 | Simd::Auto => 1.0,
        Simd::Baseline if !Simd::Neon.is_available() => 1.5,
        Simd::Sse42 | Simd::Neon | Simd::Baseline => 1.4,
    }
}

/// About how many nodes the lowbit search visits, leaving out the rows whose queen is forced.
pub(crate) fn nodes(rows: &[u64]) -> f64 {
    1.0 + nodes_by_depth(rows).sum::<f64>()
}

/// About how many placements there are.
pub(super) fn placements(rows: &[u64]) -> f64 {
    nodes_by_depth(rows).last().unwrap_or(1.0)
}

/// About how many ways there are to fill some adjacent `rows` that have so many `columns` to choose from.
pub(super) fn ways_to_fill(rows: &[u64], columns: usize) -> f64 {
    ways_by_depth(rows, columns.max(open_rows(rows).count()), 1.0).last().unwrap_or(1.0)
}

fn nodes_by_depth(rows: &[u64]) -> impl Iterator<Item = f64> {
    ways_by_depth(rows, open_rows(rows).count(), closeness(rows))
}

/// Forced queens leave the open rows and columns further apart, so their squares share fewer diagonals.
/// This is how many they still share, from 0 to 1. The root is fitted.
fn closeness(rows: &[u64]) -> f64 {
    (open_rows(rows).count() as f64 / rows.len() as f64).sqrt()
}

/// The expected number of ways to fill the first row, the first two, and so on.
fn ways_by_depth(rows: &[u64], columns: usize, closeness: f64) -> impl Iterator<Item = f64> {
    let step = 1.0 / columns as f64;
    open_rows(rows).zip(0..).scan(1.0, move |ways, (free, placed)| {
        // The chance that a square escapes the queens above it: by column, then by each diagonal.
        let filled = f64::from(placed) * step;
        let diagonal = 1.0 - closeness * (filled - DIAGONALS_LEAVING * filled * filled);
        *ways *= f64::from(free.count_ones()) * (1.0 - filled) * diagonal * diagonal;
        Some(*ways)
    })
}

fn open_rows(rows: &[u64]) -> impl Iterator<Item = u64> {
    rows.iter().copied().filter(|free| !free.is_power_of_two())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::full_row;
    use crate::judge::generate::{Generator, Recipe};
    use crate::search::engines::sieve::Cost;

    fn choose(simd: Simd, size: usize, density: f64) -> Choice {
        let board = Generator::new(Recipe { sizes: size..=size, density, solvable: size > 3 }, 1).board();
        super::choose(Engine::Auto, simd, &board.masks())
    }

    #[test]
    fn each_search_gets_the_boards_it_is_made_for() {
        for simd in [Simd::Avx512, Simd::Avx2, Simd::Sse42] {
            assert_eq!(choose(simd, 4, 0.1).search.engine, Engine::Lowbit);
            assert_eq!(choose(simd, 14, 0.1).search.engine, Engine::Frontier);
            assert_eq!(choose(simd, 20, 0.4).search.engine, Engine::Frontier);
            assert_eq!(choose(simd, 19, 0.05).search.engine, Engine::Join);
            assert_eq!(choose(simd, 24, 0.0).search.engine, Engine::Join);
            assert_eq!(choose(simd, 25, 0.0).search.engine, Engine::Frontier);
            assert_eq!(choose(simd, 26, 0.68).search.engine, Engine::Constrained);
            assert_eq!(choose(simd, 33, 0.0).search.engine, Engine::Constrained);
        }
    }

    #[test]
    fn every_cost_is_positive_and_finite() {
        for size in 1..=64 {
            for density in [0.0, 0.5, 1.0] {
                let seconds = choose(Simd::Avx2, size, density).time.as_seconds();
                assert!(seconds.is_finite() && seconds > 0.0, "{size} at {density}: {seconds}");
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
        let pays = |boards, density| {
            let cost = Cost::new(Simd::Avx2, 14);
            cost.saving(std::iter::repeat_n(choose(Simd::Avx2, 14, density).time, boards)) > cost.enumeration
        };
        assert!(pays(100, 0.1) && !pays(1, 0.4));
        assert!(
            Cost::new(Simd::Avx2, 8).beats_planning(16_000) && !Cost::new(Simd::Avx2, 8).beats_planning(1)
        );
    }
}
