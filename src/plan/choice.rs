//! Which search a board should get, by the formula of each engine's cost.
//!
//! The constants of those formulas are fitted to random boards on AVX2, and `make bench-planner` checks them. On a
//! shaped board a cost can be off by any factor, so before a long count it only picks the entrants of a race.

use crate::engine::shared::workload::{WORTH_SPLITTING, Workload, nodes, symmetry_gain};
use crate::engine::{Engine, Part, Search, Simd, Time, frontier, lowbit};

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

/// The search with the least cost, unless one is `forced`.
fn cheapest(workload: &Workload, forced: Option<&'static Search>) -> Choice {
    let choice = |search: &'static Search| Choice { search, time: (search.cost)(workload) };
    if let Some(search) = forced {
        return choice(search);
    }
    let takes = |search: &Search| workload.rows.len() <= search.max_planned_size;
    // On a tiny board the other costs would take longer to work out than the count.
    if takes(&lowbit::SEARCH) {
        let lowbit = choice(&lowbit::SEARCH);
        if lowbit.time < frontier::SETUP {
            return lowbit;
        }
    }
    Search::all()
        .filter(|search| takes(search))
        .map(choice)
        .reduce(Choice::shorter)
        .expect("one takes any size")
}

/// The best search for one board by itself, unless `wanted` names one.
pub(crate) fn choose(wanted: Engine, simd: Simd, rows: &[u64]) -> Choice {
    let by_rows = Workload { rows, nodes: nodes(rows), simd };
    let rough = cheapest(&by_rows, wanted.search());
    if rough.time < WORTH_SPLITTING || !rough.search.uses_symmetry {
        return rough;
    }
    let Choice { search, time } = cheapest(&Workload::either_way(rows, by_rows.nodes, simd), wanted.search());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::sieve::Cost;
    use crate::generate::{Generator, Recipe};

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
