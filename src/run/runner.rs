//! Runs one stage of a plan.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::pool::Pool;
use super::results::Results;
use crate::board::Window;
use crate::engine::{Deadline, Engine, Simd, Time, Workspace};
use crate::plan::{Action, Feedback, Plan, Stage};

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
        Self {
            simd,
            pool: Pool::new(level),
            shared: Workspace::new(level),
            boards_by_engine: Default::default(),
        }
    }

    pub fn credit(&mut self, engine: Engine, boards: usize) {
        self.boards_by_engine[engine as usize] += boards as u64;
    }

    /// Runs a `stage` that has been taken out of `plan`. There is feedback unless all its boards get a result.
    pub fn run(
        &mut self,
        stage: &Stage,
        plan: &Plan,
        window: &Window,
        results: &mut Results,
    ) -> ControlFlow<(), Option<Feedback>> {
        let deadline = Deadline::after(plan.limits.time_left(stage.spent));
        results.begin(stage.time);
        let engine = match &stage.action {
            Action::SideBySide(choices) => return self.side_by_side(stage, choices, plan, window, results),
            Action::Measure(measurement, work) => {
                let report = &mut || results.publish(plan, Time::ZERO, &|| stage.task.clone());
                let measured = self.measure(measurement.clone(), work, deadline, report)?;
                return ControlFlow::Continue(Some(Feedback::Measured(measured)));
            }
            &Action::Together { engine, .. } => {
                if let Some(feedback) = self.together(stage, plan, window, deadline, results)? {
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
