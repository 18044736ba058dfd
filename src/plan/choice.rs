//! Which search a board should get, by the formula of each engine's cost.
//!
//! The constants of those formulas are fitted to random boards, and `make bench-planner` checks them.

use std::time::Duration;

use super::Entrant;
use crate::engine::shared::workload::{WORTH_SPLITTING, Workload, nodes, symmetry_gain};
use crate::engine::{Engine, Part, Search, Simd, Time, frontier, lowbit};

/// A search, and the time it is expected to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub search: &'static Search,
    pub time: Time,
}

impl Choice {
    pub fn of(entrant: &Entrant) -> Self {
        Self { search: entrant.engine.search().expect("it is a search"), time: entrant.time() }
    }

    pub fn entrants(choices: &[Self]) -> Vec<Entrant> {
        let entrant =
            |&Self { search, time }: &Self| Entrant::new(search.engine, time, Some(search.sample_time));
        choices.iter().map(entrant).collect()
    }

    /// A count that had to start again is expected to take at least twice the time that was `lost`.
    pub fn after_losing(self, lost: Duration) -> Self {
        Self { time: self.time.max(Time::from(lost) * 2.0), ..self }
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
    let choices = Search::all().filter(|search| takes(search)).map(choice);
    choices.min_by(|a, b| a.time.total_cmp(b.time)).expect("one takes any size")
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

/// The time that each search would take for all of some `parts`, the least first. `wanted` may name the only one.
pub(crate) fn costs(wanted: Engine, simd: Simd, parts: &[Part]) -> Vec<Choice> {
    let takes = |search: &Search| match wanted.search() {
        Some(forced) => forced.engine == search.engine,
        None => parts.iter().all(|part| part.rows.len() <= search.max_planned_size),
    };
    let time = |search: &Search| parts.iter().map(|part| search.time(&part.rows, simd)).sum();
    let searches = Search::all().filter(|search| takes(search));
    let mut choices: Vec<Choice> = searches.map(|search| Choice { search, time: time(search) }).collect();
    choices.sort_by(|a, b| a.time.total_cmp(b.time));
    choices
}

/// The same for the searches that need no memory to speak of. They all place one queen after another.
pub(crate) fn frugal(simd: Simd, parts: &[Part], rows: &[u64]) -> Vec<Choice> {
    let mut choices = costs(Engine::Auto, simd, parts);
    choices.retain(|choice| (choice.search.memory)(rows) == 0);
    choices
}
