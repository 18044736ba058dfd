//! Makes the plan for a window, and mends it after each piece of feedback.

use std::time::Duration;

use super::machine::WORTH_A_THREAD;
use super::sieving::KeptSieves;
use super::{
    Action, Calibration, Choice, Entrant, Feedback, Machine, Plan, Race, Stage, Task, TimeLimits, choice,
};
use crate::board::Window;
use crate::engine::{Engine, Part, Simd, Time, Work};

/// A board that is expected to take longer than this gets all the threads.
const LONGEST_SMALL: Time = Time::millis(40.0);
/// A race takes some milliseconds, so it is held for a count that would keep all threads busy this long.
const WORTH_A_RACE: Time = Time::millis(20.0);
/// The formula is fitted to boards like these, so there a race can gain little.
const WORTH_A_RACE_IF_NEARLY_OPEN: Time = Time::millis(1000.0);
/// After a false start, the race lasts at least this share of the time that was lost.
const RACE_OVER_LOST: f64 = 0.25;
/// A count that is expected to take this long has had a thorough race, and is never started again.
const LONGEST_RESTARTED: Time = Time::millis(2000.0);

pub(crate) struct Planner {
    /// The engine that the user asked for.
    pub engine: Engine,
    pub simd: Simd,
    pub machine: Machine,
    pub limits: TimeLimits,
    pub(super) sieves: KeptSieves,
    /// From the trials of the latest window.
    pub calibrations: Vec<Calibration>,
}

impl Planner {
    pub fn new(engine: Engine, simd: Simd, machine: Machine, give_up_after: Option<Duration>) -> Self {
        let limits = TimeLimits { give_up_after, ..TimeLimits::default() };
        Self { engine, simd, machine, limits, sieves: KeptSieves::default(), calibrations: Vec::new() }
    }

    /// Plans the counts of `window`. The count of a board in one of the `tasks` is what that task comes to.
    pub fn plan(&mut self, window: &Window, tasks: Vec<Task>) -> Plan {
        let mut plan = Plan::new(self.limits);
        let mut boards: Vec<usize> = (0..window.len()).collect();
        if !tasks.is_empty() {
            let mut has_task = vec![false; window.len()];
            tasks.iter().flat_map(|task| &task.sums).for_each(|&(board, _)| has_task[board] = true);
            boards.retain(|&board| !has_task[board]);
        }
        tasks.into_iter().for_each(|task| plan.insert(self.resumed(window, task)));
        let alone = self.add_sieves(&mut plan, window, boards);
        self.add_each(&mut plan, window, alone);
        plan
    }

    /// Plans anew the boards that a `stage` has left without a count. Its `spent` time includes that run.
    pub fn replan(&mut self, plan: &mut Plan, window: &Window, stage: Stage, feedback: Feedback) {
        let board = stage.boards[0];
        match feedback {
            Feedback::Stalled { overdue, unstarted } => {
                for (board, spent) in overdue {
                    self.limits.patience.grow();
                    plan.insert(self.on_all_threads(window, board, None, spent));
                }
                self.add_side_by_side(plan, &unstarted);
            }
            Feedback::Winner(choice) => {
                plan.insert(self.together(board, stage.task, choice, true, stage.spent))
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
                    self.add_each(plan, window, alone);
                } else {
                    plan.insert(Stage { action: Action::GiveUp(engine), task: rest, ..stage });
                }
            }
        }
        plan.limits = self.limits;
    }

    /// The search for the board with these `rows`, if it is counted by itself.
    pub fn choose(&self, rows: &[u64]) -> Choice {
        match self
            .calibrations
            .iter()
            .find(|calibration| calibration.size == rows.len() && !choice::is_nearly_open(rows))
        {
            None => choice::choose(self.engine, self.simd, rows),
            Some(&Calibration { search, scale, .. }) => {
                Choice { search, time: choice::choose(search.engine, self.simd, rows).time * scale }
            }
        }
    }

    pub(super) fn choose_each(&self, window: &Window, boards: &[usize]) -> Vec<(usize, Choice)> {
        boards.iter().map(|&board| (board, self.choose(window.rows(board)))).collect()
    }

    /// The searches that may be the best for some `work` on the board with these `rows`, and that a thread has
    /// the memory for. The formula's favourite comes first.
    pub fn candidates(&mut self, rows: &[u64], work: &Work) -> Vec<Choice> {
        if work.parts.is_empty() {
            return vec![Choice { time: Time::nanos(1.0), ..self.choose(rows) }];
        }
        let mut candidates = choice::plausible(choice::costs(self.engine, self.simd, &work.parts), rows);
        candidates.retain(|choice| self.machine.make_room((choice.search.memory)(rows)));
        if candidates.is_empty() { choice::frugal(self.simd, &work.parts, rows) } else { candidates }
    }

    /// A race among the `candidates`, if the count is long or some time has been `lost` on it already.
    pub fn race(&mut self, rows: &[u64], candidates: &[Choice], lost: Duration) -> Option<Race> {
        let [favourite, _, ..] = candidates else { return None };
        let threads = self.machine.threads_at_work(favourite.time.max(WORTH_A_RACE));
        let least = if choice::is_nearly_open(rows) { WORTH_A_RACE_IF_NEARLY_OPEN } else { WORTH_A_RACE };
        (favourite.time / threads as f64 >= least || !lost.is_zero()).then(|| Race {
            entrants: candidates.iter().copied().map(Entrant::new).collect(),
            threads,
            shortest: Time::from(lost) * RACE_OVER_LOST,
        })
    }

    /// Gives all the threads to each of the `boards` that is long, or that would leave the others idle.
    fn add_each(&mut self, plan: &mut Plan, window: &Window, mut boards: Vec<(usize, Choice)>) {
        // What the other threads can do meanwhile: the boards from here to the next long one.
        let mut later_work = Time::ZERO;
        boards.reverse();
        boards.retain(|&(board, Choice { time, .. })| {
            let other_threads = self.machine.threads_for(time) - 1;
            let leaves_threads_idle = time > WORTH_A_THREAD * 4.0 && time * other_threads as f64 > later_work;
            let is_large = time > LONGEST_SMALL || leaves_threads_idle;
            later_work = if time > LONGEST_SMALL { Time::ZERO } else { later_work + time };
            if is_large {
                plan.insert(self.on_all_threads(window, board, None, Duration::ZERO));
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
            None => self.candidates(rows, &Work::of_board(rows)),
            Some(task) if task.work.tiles.is_empty() => self.candidates(rows, &task.work),
            // Nothing but the join can count tiles.
            Some(task) => {
                let whole = choice::choose(Engine::Join, self.simd, rows);
                vec![Choice { time: whole.time * task.share, ..whole }]
            }
        };
        match self.race(rows, &candidates, spent) {
            Some(race) => {
                Stage { task, spent, ..self.stage(vec![board], Action::Race(race), candidates[0].time) }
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
        let wait = time / self.machine.threads_at_work(time.max(WORTH_A_RACE)) as f64;
        let expected_wait = (has_rivals && wait < LONGEST_RESTARTED).then(|| wait.max(spent.into()));
        let action = Action::Together { engine: choice.search.engine, expected_wait };
        Stage { task, spent, ..self.stage(vec![board], action, time) }
    }

    pub(super) fn stage(&mut self, boards: Vec<usize>, action: Action, time: Time) -> Stage {
        Stage {
            boards,
            task: None,
            action,
            time,
            threads: self.machine.threads_for(time),
            spent: Duration::ZERO,
        }
    }
}
