//! Plans the boards of a window, and sends them through the sieve where that pays.

use std::ops::ControlFlow;

use super::results::{Results, Status};
use super::schedule::Schedule;
use super::{Counter, Window};
use crate::engine::sieve::{
    Cost, Enumerate, GROUP, Group, IMAGES, MAX_KEPT_SIZE, MAX_SIZE, Sieve, TestGroups,
};
use crate::engine::{Deadline, Engine, Time};

/// The sieve of each size, for the rest of the run.
pub(super) type Sieves = [SieveState; MAX_KEPT_SIZE + 1];

pub(super) enum SieveState {
    /// It keeps the time that a sieve would have saved so far, so that boards that trickle in get one too.
    Absent {
        missed_saving: Time,
    },
    Ready(Sieve),
    /// The enumeration ran into the time limit, and would again.
    TooSlow,
}

impl Default for SieveState {
    fn default() -> Self {
        Self::Absent { missed_saving: Time::ZERO }
    }
}

/// The boards of one size that go to the sieve, by their indices in the window.
struct Selection {
    size: usize,
    boards: Vec<usize>,
    cost: Cost,
}

impl Counter {
    /// Plans every board that is not resumed, and counts those that go to a sieve that is kept.
    pub(super) fn plan_and_sieve(&mut self, window: &Window, results: &mut Results) -> ControlFlow<()> {
        let may_sieve = self.engine.may_sieve();
        let mut by_size: [Vec<usize>; MAX_SIZE + 1] = Default::default();
        for index in 0..window.len() {
            if matches!(results.statuses[index], Status::Resumed) {
                continue;
            }
            match by_size.get_mut(window.rows(index).len()) {
                Some(boards) if may_sieve => boards.push(index),
                Some(_) | None => self.plan_alone(window, index, results),
            }
        }
        let mut selections = Vec::new();
        for (size, boards) in by_size.into_iter().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            let cost = Cost::new(self.simd, size);
            if size <= MAX_KEPT_SIZE {
                selections.extend(self.select(window, Selection { size, boards, cost }, results)?);
            } else {
                self.plan_stream(window, boards, cost, results);
            }
        }
        results.finish_planning();
        self.test_groups(window, &selections, results)?;
        results.publish()
    }

    /// The counts of a `window` of small boards of one size, whose sieve is ready. Keeping a plan and a
    /// status for each would take as long as counting it.
    pub(super) fn count_at_once(&mut self, window: &Window) -> Option<Vec<Option<u128>>> {
        let (size, masks) = window.uniform()?;
        let Some(SieveState::Ready(sieve)) = self.sieves.get(size) else { return None };
        let cost = Cost { enumeration: Time::ZERO, ..Cost::new(self.simd, size) };
        if self.pool.threads_for(cost.together(window.len())) > 1 || !cost.beats_planning(window.len()) {
            return None;
        }
        let mut counts = Vec::with_capacity(window.len());
        for group in masks.chunks(GROUP * size) {
            let sums = sieve.test(self.pool.own(), group.chunks_exact(size));
            counts.extend(sums[..group.len() / size].iter().map(|sum| Some(u128::from(sum / IMAGES))));
        }
        self.engines.record(Engine::Sieve, window.len());
        Some(counts)
    }

    pub(super) fn plan_alone(&self, window: &Window, index: usize, results: &mut Results) {
        let choice = self.choose(window.rows(index));
        results.plan(index, Status::Small(choice.search), choice.time);
    }

    /// Plans the `candidates`, and returns those that go to the sieve.
    fn select(
        &mut self,
        window: &Window,
        mut candidates: Selection,
        results: &mut Results,
    ) -> ControlFlow<(), Option<Selection>> {
        let (size, cost, forced) = (candidates.size, candidates.cost, self.engine == Engine::Sieve);
        if !forced && !self.keep_those_that_gain(window, &mut candidates, results) {
            return ControlFlow::Continue(None);
        }
        if matches!(self.sieves[size], SieveState::Absent { .. }) {
            self.sieves[size] = self.enumerate(size, cost.enumeration, results)?;
        }
        if !forced && matches!(self.sieves[size], SieveState::TooSlow) {
            candidates.boards.iter().for_each(|&index| self.plan_alone(window, index, results));
            return ControlFlow::Continue(None);
        }
        candidates.boards.iter().for_each(|&index| results.plan(index, Status::Sieve, cost.board()));
        ControlFlow::Continue(Some(candidates))
    }

    /// Drops the boards that are quicker by themselves, and says whether the rest repay the sieve.
    /// Each board that will not be sieved gets a plan of its own.
    fn keep_those_that_gain(
        &mut self,
        window: &Window,
        Selection { size, boards, cost }: &mut Selection,
        results: &mut Results,
    ) -> bool {
        let enumeration = match self.sieves[*size] {
            SieveState::Absent { missed_saving } => (cost.enumeration - missed_saving).max(Time::ZERO),
            SieveState::Ready(_) => Time::ZERO,
            SieveState::TooSlow => cost.enumeration,
        };
        let cost_now = Cost { enumeration, ..*cost };
        if cost_now.beats_planning(boards.len()) || self.sample_gains(window, boards, cost_now) {
            return true;
        }
        boards.iter().for_each(|&index| self.plan_alone(window, index, results));
        boards.retain(|&index| results.times[index] > cost.board());
        let saving = cost.saving(boards.iter().map(|&index| results.times[index]));
        if let SieveState::Absent { missed_saving } = &mut self.sieves[*size] {
            *missed_saving += saving.max(Time::ZERO);
        }
        saving > enumeration
    }

    /// Whether a sample of many `boards` shows that they repay the sieve, and that few are quicker alone.
    /// At size 14, planning every board would take a third as long as sieving it, and on one thread.
    fn sample_gains(&self, window: &Window, boards: &[usize], cost: Cost) -> bool {
        const SAMPLE: usize = 32;
        if boards.len() < 2 * SAMPLE {
            return false;
        }
        let sample = (0..SAMPLE).map(|step| boards[step * boards.len() / SAMPLE]);
        let mut times: Vec<Time> = sample.map(|index| self.choose(window.rows(index)).time).collect();
        times.sort_by(|a, b| a.total_cmp(*b));
        times[SAMPLE / 8] > cost.board()
            && times[SAMPLE / 2] * boards.len() as f64 > cost.together(boards.len())
    }

    fn enumerate(&mut self, size: usize, time: Time, results: &mut Results) -> ControlFlow<(), SieveState> {
        let (deadline, mut sieve) = (self.deadline(), Sieve::new(size));
        let outcome = Schedule::new(&mut self.pool, Enumerate::open_board(size), time).run(
            &mut self.pool,
            deadline,
            |found, _| {
                found.into_iter().for_each(|found| sieve.add(found));
                // No board is nearer its count yet, but the caller may want to cancel.
                results.publish()
            },
        )?;
        sieve.finish();
        ControlFlow::Continue(if outcome.is_ok() { SieveState::Ready(sieve) } else { SieveState::TooSlow })
    }

    fn test_groups(
        &mut self,
        window: &Window,
        selections: &[Selection],
        results: &mut Results,
    ) -> ControlFlow<()> {
        let mut groups = Vec::new();
        for Selection { size, boards, cost } in selections {
            self.engines.record(Engine::Sieve, boards.len());
            if let SieveState::Ready(sieve) = &self.sieves[*size] {
                groups.extend(boards.chunks(GROUP).map(|boards| Group { boards, sieve, time: cost.group }));
            } else {
                boards.iter().for_each(|&index| results.record(index, None));
            }
        }
        if groups.is_empty() {
            return ControlFlow::Continue(());
        }
        // In the order of their first boards, the counts come out early.
        groups.sort_by_key(|group| group.boards[0]);
        let time = groups.iter().map(|group| group.time).sum();
        let job = TestGroups { groups: &groups, rows_of: &|index| window.rows(index) };
        let outcome = Schedule::new(&mut self.pool, vec![job], time).run(
            &mut self.pool,
            Deadline::default(),
            |tested, _| {
                for (boards, counts) in tested.iter().flatten() {
                    boards
                        .iter()
                        .zip(counts)
                        .for_each(|(&index, &count)| results.record(index, Some(count.into())));
                }
                results.publish()
            },
        )?;
        outcome.expect("there is no deadline");
        ControlFlow::Continue(())
    }
}
