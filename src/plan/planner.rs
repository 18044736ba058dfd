//! Makes the plan for a window, and mends it after each piece of feedback.

use std::time::Duration;

use super::batch::{Calibration, KeptSieves};
use super::machine::WORTH_A_THREAD;
use super::measurement::WORTH_MEASURING;
use super::{Action, Choice, Entrant, Feedback, Machine, Measurement, Plan, Stage, Task, TimeLimits, choice};
use crate::board::Window;
use crate::engine::{Engine, Part, Simd, Time, Work};

/// A board that is expected to take longer than this gets all the threads.
const LONGEST_SMALL: Time = Time::millis(40.0);
/// After a false start, the measurement may take this share of the time that was lost.
const MEASURING_OVER_LOST: f64 = 0.25;
/// A count that is expected to take this long has been measured well, and is never started again.
const LONGEST_RESTARTED: Time = Time::millis(2000.0);

pub(crate) struct Planner {
    /// The engine that the user asked for.
    pub engine: Engine,
    pub simd: Simd,
    pub machine: Machine,
    pub limits: TimeLimits,
    pub(super) sieves: KeptSieves,
    /// From the measured batches of the latest window.
    pub(super) calibrations: Vec<Calibration>,
}

impl Planner {
    pub fn new(engine: Engine, simd: Simd, machine: Machine, give_up_after: Option<Duration>) -> Self {
        let limits = TimeLimits { give_up_after, ..TimeLimits::default() };
        Self { engine, simd, machine, limits, sieves: KeptSieves::default(), calibrations: Vec::new() }
    }

    /// Plans the counts of `window`. The count of a board in one of the `tasks` is what that task comes to.
    pub fn plan<'a>(&mut self, window: &'a Window, tasks: Vec<Task>) -> Plan<'a> {
        let mut plan = Plan { window, stages: Default::default(), time: Time::ZERO, limits: self.limits };
        self.calibrations.clear();
        let mut boards: Vec<usize> = (0..window.len()).collect();
        if !tasks.is_empty() {
            let mut has_task = vec![false; window.len()];
            tasks.iter().flat_map(|task| &task.sums).for_each(|&(board, _)| has_task[board] = true);
            boards.retain(|&board| !has_task[board]);
        }
        tasks.into_iter().for_each(|task| plan.insert(self.resumed(window, task)));
        let alone = self.add_batches(&mut plan, boards);
        self.add_each(&mut plan, alone);
        plan
    }

    /// Plans anew the boards that a `stage` has left without a count. Its `spent` time includes that run.
    pub fn replan(&mut self, plan: &mut Plan, stage: Stage, feedback: Feedback) {
        let (board, window) = (stage.boards[0], plan.window);
        match feedback {
            Feedback::Stalled { overdue, mut unstarted } => {
                self.doubt_batch(plan, overdue[0], &mut unstarted);
                for (board, spent) in overdue {
                    self.limits.patience.grow();
                    plan.insert(self.on_all_threads(window, board, None, spent));
                }
                self.add_side_by_side(plan, &unstarted);
            }
            Feedback::Measured(measured)
                if stage.boards.len() > 1 || measured.winner().engine == Engine::Sieve =>
            {
                self.add_measured_batch(plan, stage.boards, &measured)
            }
            Feedback::Measured(measured) => {
                let winner = Choice::of(measured.winner());
                plan.insert(self.together(board, stage.task, winner, true, stage.spent))
            }
            Feedback::Overdue => {
                self.limits.patience.grow();
                plan.insert(self.on_all_threads(window, board, stage.task, stage.spent));
            }
            Feedback::OutOfTime(rest) => {
                let Action::Together { engine, .. } = stage.action else {
                    unreachable!("only those run out")
                };
                if engine == Engine::Sieve && self.abandon_sieve(window, &stage, rest.is_some()) {
                    let alone = self.choose_each(window, &stage.boards);
                    self.add_each(plan, alone);
                } else {
                    plan.insert(Stage { action: Action::GiveUp(engine), task: rest, ..stage });
                }
            }
        }
        plan.limits = self.limits;
    }

    /// The search for the board with these `rows`, if it is counted by itself.
    pub fn choose(&self, rows: &[u64]) -> Choice {
        let (engine, scale) =
            self.calibration(rows.len()).map_or((self.engine, 1.0), |own| (own.engine, own.scale));
        let Choice { search, time } = choice::choose(engine, self.simd, rows);
        Choice { search, time: time * scale }
    }

    pub(super) fn calibration(&self, size: usize) -> Option<&Calibration> {
        self.calibrations.iter().find(|calibration| calibration.size == size)
    }

    pub(super) fn choose_each(&self, window: &Window, boards: &[usize]) -> Vec<(usize, Choice)> {
        boards.iter().map(|&board| (board, self.choose(window.rows(board)))).collect()
    }

    /// The searches that a thread has the memory for, on some `work` of the board with these `rows`. The formula's
    /// favourite comes first.
    pub fn candidates(&mut self, rows: &[u64], work: &Work) -> Vec<Choice> {
        if work.parts.is_empty() {
            return vec![Choice { time: Time::nanos(1.0), ..self.choose(rows) }];
        }
        let mut candidates = choice::costs(self.engine, self.simd, &work.parts);
        candidates.retain(|choice| self.machine.make_room((choice.search.memory)(rows)));
        if candidates.is_empty() { choice::frugal(self.simd, &work.parts, rows) } else { candidates }
    }

    /// A measurement of the `entrants`, if the work is long or some time has been `lost` on it already. All the work is
    /// a `multiple` of what they are timed on.
    pub fn measurement(
        &mut self,
        entrants: Vec<Entrant>,
        multiple: f64,
        lost: Duration,
    ) -> Option<Measurement> {
        let time =
            entrants.iter().map(Entrant::time).reduce(Time::min).filter(|_| entrants.len() > 1)? * multiple;
        let threads = self.machine.threads_at_work(time.max(WORTH_MEASURING)) as f64;
        (time / threads >= WORTH_MEASURING || !lost.is_zero()).then(|| Measurement {
            shortest: Time::from(lost) * MEASURING_OVER_LOST,
            ..Measurement::new(entrants, multiple / threads)
        })
    }

    /// Gives all the threads to each of the `boards` that is long, or that would leave the others idle.
    pub(super) fn add_each(&mut self, plan: &mut Plan, mut boards: Vec<(usize, Choice)>) {
        // What the other threads can do meanwhile: the boards from here to the next long one.
        let mut later_work = Time::ZERO;
        boards.reverse();
        boards.retain(|&(board, Choice { time, .. })| {
            let other_threads = self.machine.threads_for(time) - 1;
            let leaves_threads_idle = time > WORTH_A_THREAD * 4.0 && time * other_threads as f64 > later_work;
            let is_large = time > LONGEST_SMALL || leaves_threads_idle;
            later_work = if time > LONGEST_SMALL { Time::ZERO } else { later_work + time };
            if is_large {
                plan.insert(self.on_all_threads(plan.window, board, None, Duration::ZERO));
            }
            !is_large
        });
        boards.reverse();
        self.add_side_by_side(plan, &boards);
    }

    /// Makes one stage of the small `boards` that lie between each two of the other stages.
    fn add_side_by_side(&mut self, plan: &mut Plan, mut boards: &[(usize, Choice)]) {
        while let [(first, _), ..] = boards {
            let end = plan.stages.get(plan.place_of(*first)).map_or(usize::MAX, |next| next.boards[0]);
            let (run, rest) = boards.split_at(boards.partition_point(|&(board, _)| board < end));
            let (indices, choices): (Vec<usize>, Vec<Choice>) = run.iter().copied().unzip();
            let time = choices.iter().map(|choice| choice.time).sum();
            plan.insert(self.stage(indices, Action::SideBySide(choices), time));
            boards = rest;
        }
    }

    fn resumed(&mut self, window: &Window, mut task: Task) -> Stage {
        if task.is_shared {
            return self.resumed_sieve(window, task);
        }
        let (board, _) = task.sums[0];
        // A shard may be dealt tiles of a board that needs no search.
        if !task.work.tiles.is_empty() && Part::of_board(window.rows(board), 1).is_none() {
            task.work = Work::default();
        }
        self.on_all_threads(window, board, Some(task), Duration::ZERO)
    }

    /// The first stage for one large `board`, on which some time has been `spent` in vain.
    fn on_all_threads(
        &mut self,
        window: &Window,
        board: usize,
        task: Option<Task>,
        spent: Duration,
    ) -> Stage {
        let rows = window.rows(board);
        let candidates = match &task {
            None => {
                let mut candidates = self.candidates(rows, &Work::of_board(rows));
                // What its batch has shown goes before the formulas.
                if self.calibration(rows.len()).is_some() && candidates.len() > 1 {
                    let own = self.choose(rows);
                    candidates.retain(|other| other.search.engine != own.search.engine);
                    candidates.iter_mut().for_each(|other| other.time = other.time.max(own.time));
                    candidates.insert(0, own);
                }
                candidates
            }
            Some(task) if task.work.tiles.is_empty() => self.candidates(rows, &task.work),
            // Nothing but the join can count tiles.
            Some(task) => {
                let whole = choice::choose(Engine::Join, self.simd, rows);
                vec![Choice { time: whole.time * task.share, ..whole }]
            }
        };
        match self.measurement(Choice::entrants(&candidates), 1.0, spent) {
            Some(due) => {
                let work = task.as_ref().map_or_else(|| Work::of_board(rows), |task| task.work.clone());
                let stage = self.stage(vec![board], Action::Measure(due, work), candidates[0].time);
                Stage { task, spent, ..stage }
            }
            None => self.together(board, task, candidates[0], candidates.len() > 1, spent),
        }
    }

    fn together(
        &mut self,
        board: usize,
        task: Option<Task>,
        choice: Choice,
        has_rivals: bool,
        spent: Duration,
    ) -> Stage {
        let time = choice.after_losing(spent).time;
        let wait = time / self.machine.threads_at_work(time.max(WORTH_MEASURING)) as f64;
        let expected_wait = (has_rivals && wait < LONGEST_RESTARTED).then(|| wait.max(spent.into()));
        let action = Action::Together { engine: choice.search.engine, expected_wait };
        Stage { task, spent, ..self.stage(vec![board], action, time) }
    }

    pub(super) fn stage(&mut self, boards: Vec<usize>, action: Action, time: Time) -> Stage {
        let threads = self.machine.threads_for(time);
        Stage { boards, task: None, action, time, threads, spent: Duration::ZERO }
    }
}
