//! Which boards share a sieve.

use super::trial::SHORTEST_DOUBTED_SIEVE;
use super::{Action, Choice, Plan, Planner, Stage, Task};
use crate::board::Window;
use crate::engine::sieve::{Cost, MAX_KEPT_SIZE, MAX_SIZE};
use crate::engine::{Engine, Part, Time};

const TOGETHER: Action = Action::Together { engine: Engine::Sieve, expected_wait: None };
/// The number of boards whose times stand for those of a large batch.
const SAMPLE: usize = 32;

/// For each size whose placements are kept, how things stand after the plans so far.
pub(super) type KeptSieves = [KeptSieve; MAX_KEPT_SIZE + 1];

#[derive(Clone, Copy)]
pub(super) enum KeptSieve {
    /// It adds up the time that a sieve would have saved, so that boards that trickle in get one too.
    Absent {
        missed_saving: Time,
    },
    Ready,
    /// The enumeration ran into the time limit, and would again.
    TooSlow,
}

impl Default for KeptSieve {
    fn default() -> Self {
        Self::Absent { missed_saving: Time::ZERO }
    }
}

impl Planner {
    /// Adds a stage for each size whose `boards` repay a sieve. Returns the other boards, in order.
    pub(super) fn add_sieves(
        &mut self,
        plan: &mut Plan,
        window: &Window,
        mut boards: Vec<usize>,
    ) -> Vec<(usize, Choice)> {
        let mut by_size: [Vec<usize>; MAX_SIZE + 1] = Default::default();
        match window.only_size() {
            _ if self.engine.search().is_some() => {}
            Some(size @ ..=MAX_SIZE) => by_size[size] = std::mem::take(&mut boards),
            Some(_) | None => boards.retain(|&board| {
                by_size.get_mut(window.rows(board).len()).map(|same_size| same_size.push(board)).is_none()
            }),
        }
        let mut alone = self.choose_each(window, &boards);
        for (size, boards) in by_size.into_iter().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            let sieved = self.worth_sieving(window, size, boards, &mut alone);
            if !sieved.is_empty() {
                plan.insert(self.sieve(size, sieved));
            }
        }
        alone.sort_unstable_by_key(|&(board, _)| board);
        alone
    }

    pub(super) fn resumed_sieve(&mut self, window: &Window, task: Task) -> Stage {
        let boards: Vec<usize> = task.sums.iter().map(|&(board, _)| board).collect();
        let time = Cost::new(self.simd, window.rows(boards[0]).len()).together(boards.len()) * task.share;
        Stage { task: Some(task), ..self.stage(boards, TOGETHER, time) }
    }

    /// Notes that the sieve of a `stage` ran out of time, and says whether its boards are to be tried one by one.
    /// Some may be quick enough. But if a checkpoint saves the sieve's work, the next run goes on with that.
    pub(super) fn abandon_sieve(&mut self, window: &Window, stage: &Stage, can_be_saved: bool) -> bool {
        if let Some(kept) = self.sieves.get_mut(window.rows(stage.boards[0]).len()) {
            *kept = KeptSieve::TooSlow;
        }
        self.engine != Engine::Sieve && !(can_be_saved && self.limits.longest_piece.is_some())
    }

    fn sieve(&mut self, size: usize, boards: Vec<usize>) -> Stage {
        let mut cost = Cost::new(self.simd, size);
        match self.sieves.get_mut(size) {
            Some(KeptSieve::TooSlow) => return self.stage(boards, Action::GiveUp(Engine::Sieve), cost.group),
            Some(KeptSieve::Ready) => cost.enumeration = Time::ZERO,
            Some(absent) => *absent = KeptSieve::Ready,
            None => {}
        }
        let time = cost.together(boards.len());
        self.stage(boards, TOGETHER, time)
    }

    /// Those of some `boards` of one `size` that are to share a sieve. The others are added to `alone`.
    fn worth_sieving(
        &mut self,
        window: &Window,
        size: usize,
        boards: Vec<usize>,
        alone: &mut Vec<(usize, Choice)>,
    ) -> Vec<usize> {
        if self.engine == Engine::Sieve {
            return boards;
        }
        let is_kept = size <= MAX_KEPT_SIZE;
        let mut cost = Cost::new(self.simd, size);
        cost.enumeration = match self.sieves.get(size) {
            Some(&KeptSieve::Absent { missed_saving }) => (cost.enumeration - missed_saving).max(Time::ZERO),
            Some(KeptSieve::Ready) => Time::ZERO,
            Some(KeptSieve::TooSlow) => {
                alone.extend(self.choose_each(window, &boards));
                return Vec::new();
            }
            None => cost.enumeration,
        };
        if is_kept && (cost.beats_planning(boards.len()) || self.sample_gains(window, &boards, cost)) {
            return boards;
        }

        let gains = |&(board, choice): &(usize, Choice)| {
            choice.time > cost.board() && !is_set_aside(window.rows(board), cost)
        };
        let (gaining, quicker): (Vec<_>, Vec<_>) =
            self.choose_each(window, &boards).into_iter().partition(gains);
        alone.extend(quicker);
        let saving = cost.saving(gaining.iter().map(|(_, choice)| choice.time));
        if let Some(KeptSieve::Absent { missed_saving }) = self.sieves.get_mut(size) {
            *missed_saving += saving.max(Time::ZERO);
        }
        if saving > cost.enumeration && (is_kept || self.is_in_time(cost.together(gaining.len()))) {
            return gaining.into_iter().map(|(board, _)| board).collect();
        }
        alone.extend(gaining);
        Vec::new()
    }

    /// Whether a sample of many `boards` shows that they repay the sieve, and that few are quicker alone.
    /// At size 14, planning every board would take a third as long as sieving it, and on one thread.
    fn sample_gains(&self, window: &Window, boards: &[usize], cost: Cost) -> bool {
        if boards.len() < 2 * SAMPLE {
            return false;
        }
        let sample = (0..SAMPLE).map(|step| boards[step * boards.len() / SAMPLE]);
        let time = |rows| if is_set_aside(rows, cost) { Time::ZERO } else { self.choose(rows).time };
        let mut times: Vec<Time> = sample.map(|board| time(window.rows(board))).collect();
        times.sort_unstable_by(|a, b| a.total_cmp(*b));
        times[SAMPLE / 8] > cost.board()
            && times[SAMPLE / 2] * boards.len() as f64 > cost.together(boards.len())
    }

    /// Where no placements are kept, the first board has no count until they all have. So the `time` of them all
    /// must fit into its time limit.
    fn is_in_time(&mut self, time: Time) -> bool {
        let wait = time / self.machine.threads_for(time) as f64;
        self.limits.give_up_after.is_none_or(|limit| wait < limit.into())
    }
}

/// Whether a board is seen at once to have no room for its queens. Only before a long sieve is that worth a look.
fn is_set_aside(rows: &[u64], cost: Cost) -> bool {
    cost.enumeration > SHORTEST_DOUBTED_SIEVE && Part::of_board(rows, 1).is_none()
}
