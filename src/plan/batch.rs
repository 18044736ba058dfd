//! Plans the boards of one size together: whether they are measured first, and which of them share a sieve.

use std::time::Duration;

use super::measurement::WORTH_MEASURING;
use super::{Action, Choice, Entrant, Measurement, Plan, Planner, Stage, Task, choice};
use crate::board::{Board, Window};
use crate::engine::sieve::{Cost, MAX_KEPT_SIZE, MAX_SIZE};
use crate::engine::{Engine, Part, Time, Work};

const TOGETHER: Action = Action::Together { engine: Engine::Sieve, expected_wait: None };
/// The number of boards whose times stand for those of a large batch.
const SAMPLE: usize = 32;
const MEASURED_BOARDS: usize = 8;

/// What a measurement has shown of the boards of one size: the best engine, and its real time over its formula's.
pub(super) struct Calibration {
    pub size: usize,
    /// `Auto` if the formulas' choice holds.
    pub engine: Engine,
    pub scale: f64,
}

/// The boards of one size, divided into those that are to share a sieve and the others.
#[derive(Default)]
struct Division {
    sieved: Vec<usize>,
    alone: Vec<(usize, Choice)>,
    /// What a sieve that was ready would save on the others.
    missed_saving: Time,
}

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

impl Division {
    fn boards(&self) -> Vec<usize> {
        let mut boards =
            Vec::from_iter(self.sieved.iter().copied().chain(self.alone.iter().map(|&(board, _)| board)));
        boards.sort_unstable();
        boards
    }
}

impl Planner {
    /// Adds a stage for each size whose `boards` are to be measured or sieved. Returns the other boards, in order.
    pub(super) fn add_batches(&mut self, plan: &mut Plan, boards: Vec<usize>) -> Vec<(usize, Choice)> {
        let window = plan.window;
        if self.engine.search().is_some() {
            return self.choose_each(window, &boards);
        }
        let mut by_size = [const { Vec::new() }; Board::MAX_SIZE + 1];
        match window.only_size() {
            Some(size) => by_size[size] = boards,
            None => boards.into_iter().for_each(|board| by_size[window.rows(board).len()].push(board)),
        }
        let mut alone = Vec::new();
        for (size, boards) in by_size.into_iter().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            let division = self.divide(window, size, boards);
            let sieved = division.sieved.len();
            let sieving = if sieved > 0 { self.sieve_cost(size).together(sieved) } else { Time::ZERO };
            // One board by itself is measured when its turn comes.
            let is_long = (sieved > 0 || division.alone.len() > 1)
                && sieving + division.alone.iter().map(|(_, choice)| choice.time).sum() >= WORTH_MEASURING;
            if !(is_long && self.add_measurement(plan, division.boards(), Duration::ZERO)) {
                alone.extend(self.add_division(plan, size, division));
            }
        }
        alone.sort_unstable_by_key(|&(board, _)| board);
        alone
    }

    /// After a board has stalled for some time, the `unstarted` ones of its size are measured, unless they have been.
    pub(super) fn doubt_batch(
        &mut self,
        plan: &mut Plan,
        (stalled, lost): (usize, Duration),
        unstarted: &mut Vec<(usize, Choice)>,
    ) {
        let (window, size) = (plan.window, plan.window.rows(stalled).len());
        let is_alike = |board: &usize| window.rows(*board).len() == size;
        let boards: Vec<usize> = unstarted.iter().map(|&(board, _)| board).filter(is_alike).collect();
        if boards.len() > 1 && self.calibration(size).is_none() && self.add_measurement(plan, boards, lost) {
            unstarted.retain(|(board, _)| !is_alike(board));
        }
    }

    /// Adds a stage that times the engines on a few of the `boards`, and returns whether that was due.
    fn add_measurement(&mut self, plan: &mut Plan, boards: Vec<usize>, lost: Duration) -> bool {
        let (window, rows) = (plan.window, plan.window.rows(boards[0]));
        let work = Work::of_parts(
            spread(&boards, MEASURED_BOARDS).filter_map(|board| Part::of_board(window.rows(board), 1)),
        );
        let multiple = boards.len() as f64 / boards.len().min(MEASURED_BOARDS) as f64;
        let mut entrants =
            Choice::entrants(&self.candidates(work.parts.first().map_or(rows, |part| &part.rows), &work));
        // The sieve takes the same time for any shape.
        let may_sieve =
            rows.len() <= MAX_SIZE && !matches!(self.sieves.get(rows.len()), Some(KeptSieve::TooSlow));
        let sieving = may_sieve.then(|| self.sieve_cost(rows.len()).together(boards.len()));
        let sieving = sieving.filter(|&time| rows.len() <= MAX_KEPT_SIZE || self.is_in_time(time));
        entrants.extend(sieving.map(|time| Entrant::new(Engine::Sieve, time / multiple, None)));
        let is_possible = self.engine == Engine::Auto && !work.parts.is_empty();
        let Some(due) = self.measurement(entrants, multiple, lost).filter(|_| is_possible) else {
            return false;
        };
        let time = due.winner().time() * multiple;
        plan.insert(self.stage(boards, Action::Measure(due, work), time));
        true
    }

    pub(super) fn add_measured_batch(&mut self, plan: &mut Plan, boards: Vec<usize>, measured: &Measurement) {
        let (window, size) = (plan.window, plan.window.rows(boards[0]).len());
        let (best, is_as_planned) = measured.best_search();
        let engine = if is_as_planned { Engine::Auto } else { best.engine };
        let sampled = spread(&boards, MEASURED_BOARDS).map(|board| window.rows(board));
        let with_room = sampled.filter(|rows| Part::of_board(rows, 1).is_some());
        let planned: Time = with_room.map(|rows| choice::choose(engine, self.simd, rows).time).sum();
        self.calibrations.push(Calibration { size, engine, scale: best.time() / planned });
        let division = self.divide(window, size, boards);
        let mut alone = self.add_division(plan, size, division);
        alone.sort_unstable_by_key(|&(board, _)| board);
        self.add_each(plan, alone);
    }

    /// Adds the stage of the sieve, if there is one, and returns the other boards.
    fn add_division(&mut self, plan: &mut Plan, size: usize, division: Division) -> Vec<(usize, Choice)> {
        if let Some(KeptSieve::Absent { missed_saving }) = self.sieves.get_mut(size) {
            *missed_saving += division.missed_saving.max(Time::ZERO);
        }
        if !division.sieved.is_empty() {
            plan.insert(self.sieve(size, division.sieved));
        }
        division.alone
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

    /// The cost to decide by. What the sieve would have saved so far is taken off.
    fn sieve_cost(&self, size: usize) -> Cost {
        let mut cost = Cost::new(self.simd, size);
        cost.enumeration = match self.sieves.get(size) {
            Some(&KeptSieve::Absent { missed_saving }) => (cost.enumeration - missed_saving).max(Time::ZERO),
            Some(KeptSieve::Ready) => Time::ZERO,
            Some(KeptSieve::TooSlow) | None => cost.enumeration,
        };
        cost
    }

    fn divide(&mut self, window: &Window, size: usize, boards: Vec<usize>) -> Division {
        if self.engine == Engine::Sieve && size <= MAX_SIZE {
            return Division { sieved: boards, ..Division::default() };
        }
        if size > MAX_SIZE || matches!(self.sieves.get(size), Some(KeptSieve::TooSlow)) {
            return Division { alone: self.choose_each(window, &boards), ..Division::default() };
        }
        let (cost, is_kept) = (self.sieve_cost(size), size <= MAX_KEPT_SIZE);
        if is_kept && (cost.beats_planning(boards.len()) || self.sample_gains(window, &boards, cost)) {
            return Division { sieved: boards, ..Division::default() };
        }
        let gains = |&(board, choice): &(usize, Choice)| {
            choice.time > cost.board() && !is_set_aside(window.rows(board), cost)
        };
        let (gaining, quicker): (Vec<_>, Vec<_>) =
            self.choose_each(window, &boards).into_iter().partition(gains);
        let missed_saving = cost.saving(gaining.iter().map(|(_, choice)| choice.time));
        let sieved = gaining.iter().map(|&(board, _)| board);
        match missed_saving > cost.enumeration && (is_kept || self.is_in_time(cost.together(gaining.len()))) {
            true => Division { sieved: sieved.collect(), alone: quicker, missed_saving },
            false => Division { sieved: Vec::new(), alone: [gaining, quicker].concat(), missed_saving },
        }
    }

    /// Whether a sample of many `boards` shows that they repay the sieve, and that few are quicker alone.
    /// At size 14, planning every board would take a third as long as sieving it, and on one thread.
    fn sample_gains(&self, window: &Window, boards: &[usize], cost: Cost) -> bool {
        if boards.len() < 2 * SAMPLE {
            return false;
        }
        let time = |rows| if is_set_aside(rows, cost) { Time::ZERO } else { self.choose(rows).time };
        let mut times: Vec<Time> = spread(boards, SAMPLE).map(|board| time(window.rows(board))).collect();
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

/// At `most` so many of the `boards`, evenly spread.
fn spread(boards: &[usize], most: usize) -> impl Iterator<Item = usize> {
    let count = most.min(boards.len());
    (0..count).map(move |step| boards[step * boards.len() / count])
}

/// Whether a board is seen at once to have no room for its queens. Only before a long sieve is that worth a look.
fn is_set_aside(rows: &[u64], cost: Cost) -> bool {
    cost.enumeration > WORTH_MEASURING && Part::of_board(rows, 1).is_none()
}
