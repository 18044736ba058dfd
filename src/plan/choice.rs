//! Which search a board should get, by the formula of each engine's cost.
//!
//! The constants of those formulas are fitted to random boards, and `make bench-planner` checks them. On a
//! shaped board a cost can be off by any factor, so before a long count it only picks the entrants of a race.

use std::time::Duration;

use crate::engine::shared::workload::{WORTH_SPLITTING, Workload, nodes, symmetry_gain};
use crate::engine::{Engine, Part, Search, Simd, Time, frontier, lowbit};

/// With at most this share blocked, a search whose cost is over the least by this factor is never the fastest.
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
    /// A count that had to start again is expected to take at least twice the time that was `lost`.
    pub fn after_losing(self, lost: Duration) -> Self {
        Self { time: self.time.max(Time::from(lost) * 2.0), ..self }
    }

    fn shorter(self, other: Self) -> Self {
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
    let time = |search: &Search| parts.iter().map(|part| search.time(&part.rows, simd)).sum();
    Search::all().filter(|search| takes(search)).map(|search| Choice { search, time: time(search) }).collect()
}

/// Those of some `choices` that may really be the fastest on the board with these `rows`, the least time first.
pub(crate) fn plausible(mut choices: Vec<Choice>, rows: &[u64]) -> Vec<Choice> {
    choices.sort_unstable_by(|a, b| a.time.total_cmp(b.time));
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
