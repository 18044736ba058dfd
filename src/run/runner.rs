//! Runs one stage of a plan.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::pool::Pool;
use super::results::Results;
use crate::engine::{Engine, Simd, Time, Workspace};
use crate::plan::{Action, Feedback, Plan, Stage};

/// A break if the caller cancelled it. There is feedback unless all its boards got a result.
pub(super) type StageEnd = ControlFlow<(), Option<Feedback>>;

pub(super) struct Runner {
    pub simd: Simd,
    pub pool: Pool,
    /// What the engines keep for all threads, from one stage to the next.
    pub shared: Workspace,
    /// In the order of [`Engine::ALL`].
    pub boards_by_engine: [u64; Engine::ALL.len()],
}

impl Runner {
    pub fn new(simd: Simd, level: Level) -> Self {
        let (pool, shared) = (Pool::new(level), Workspace::new(level));
        Self { simd, pool, shared, boards_by_engine: Default::default() }
    }

    pub fn credit(&mut self, engine: Engine, boards: usize) {
        self.boards_by_engine[engine as usize] += boards as u64;
    }

    /// Runs a `stage` that has been taken out of `plan`.
    pub fn run(&mut self, stage: &Stage, plan: &Plan, results: &mut Results) -> StageEnd {
        results.begin(stage.time);
        let engine = match &stage.action {
            Action::SideBySide(choices) => return self.side_by_side(stage, choices, plan, results),
            Action::Measure(measurement, work) => {
                let report = &mut || results.publish(plan, Time::ZERO, &|| stage.task.clone());
                let measured = self.measure(measurement.clone(), work, plan.deadline_of(stage), report)?;
                return ControlFlow::Continue(Some(Feedback::Measured(measured)));
            }
            &Action::Together { engine, .. } => {
                if let Some(feedback) = self.together(stage, plan, results)? {
                    return ControlFlow::Continue(Some(feedback));
                }
                engine
            }
            &Action::GiveUp(engine) => {
                results.give_up(stage);
                engine
            }
        };
        self.credit(engine, stage.boards.len());
        results.advance(stage.time);
        results.publish(plan, Time::ZERO, &|| None).map_continue(|()| None)
    }
}
