//! One board shared by all threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::pool::Pool;
use super::results::{Results, Status};
use super::{Counter, Window};
use crate::search::Engine;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::engines::{Search, constrained};
use crate::search::part::Part;
use crate::search::plan::Choice;
use crate::search::split::{self, Piece, Pieces};
use crate::search::time::Time;
use crate::search::workspace::Workspace;

/// The time that a piece should take: short enough for smooth progress, and long enough
/// to make the cost of cutting it vanish.
const PIECE: Time = Time::millis(30.0);
const SHORTEST_PIECE: Time = Time::micros(150.0);
/// What is left makes at least so many pieces for each thread, until it is less than the last stretch.
const PIECES_A_THREAD: f64 = 3.0;
const LAST_STRETCH: f64 = 0.1;

/// Before a count that is expected to take this long, the constrained search is tried.
const WORTH_A_PROBE: Time = Time::millis(30.0);
/// The try gets this share of the expected time, up to a limit.
const PROBE_SHARE: f64 = 1.0 / 500.0;
const LONGEST_PROBE: Time = Time::millis(30.0);
/// A promoted board is expected to take at least so many times what it has been given already.
const PROMOTED_FACTOR: f64 = 4.0;

impl Counter {
    pub(super) fn count_large(
        &mut self,
        window: &Window,
        index: usize,
        search: &'static Search,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let planned_time = results.times[index];
        let promoted = matches!(results.statuses[index], Status::Promoted(_));
        let spent = if promoted { self.promote_after } else { Duration::ZERO };
        let choice = Choice { search, time: planned_time.max(Time::from(spent) * PROMOTED_FACTOR) };
        let deadline = Deadline::after(self.give_up_after.map(|limit| limit.saturating_sub(spent)));

        let rows = window.rows(index);
        let (engine, count) = if let Some(count) = self.probe_constrained(rows, choice) {
            (Engine::Constrained, Ok(count.into()))
        } else {
            let parts = Vec::from_iter(Part::settle(rows.to_vec(), 1));
            let mut progress = |share| results.publish(planned_time * share);
            (search.engine, count(&mut self.pool, choice, parts, deadline, &mut progress)?)
        };
        self.engines.record(engine, 1);
        results.record(index, count.ok());
        results.publish(Time::ZERO)
    }

    /// The planner sees only how many squares are free, not a few lines that leave each other no room.
    /// The constrained search finds those at once, so it gets a small share of a long count's time first.
    pub(super) fn probe_constrained(&mut self, rows: &[u64], Choice { search, time }: Choice) -> Option<u64> {
        if self.engine != Engine::Auto || search.engine == Engine::Constrained || time < WORTH_A_PROBE {
            return None;
        }
        let control = Control::within((time * PROBE_SHARE).min(LONGEST_PROBE).to_duration());
        (constrained::SEARCH.count)(self.pool.own(), rows, control).ok()
    }
}

/// Adds up `parts`, telling `progress` the share that is done.
pub(super) fn count(
    pool: &mut Pool,
    Choice { search, time }: Choice,
    parts: Vec<Part>,
    deadline: Deadline,
    progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> ControlFlow<(), Result<u128, Stopped>> {
    // Every cut costs a little, so pieces start large and shrink with what is left, for an even finish.
    let threads = pool.threads_for(time) as f64;
    let ceiling = |left: f64| match threads > 1.0 {
        true => (left.max(LAST_STRETCH) / (PIECES_A_THREAD * threads)).max(SHORTEST_PIECE / time),
        false => 1.0,
    };
    // The plan can be far off, so the size of the pieces follows the times that they really take.
    let largest = AtomicU64::new((PIECE / time).min(1.0).to_bits());
    let current = || f64::from_bits(largest.load(Ordering::Relaxed));
    let work = |workspace: &mut Workspace, Piece { part, share }: Piece, control: Control| {
        let control = control.with_deadline(deadline);
        let start = Instant::now();
        let count = control.check().and_then(|()| part.count(search, workspace, control));
        let fitting = PIECE * share / Time::from(start.elapsed()).max(Time::nanos(1.0));
        largest.store(fitting.clamp(current() / 2.0, current() * 2.0).min(1.0).to_bits(), Ordering::Relaxed);
        (count, share)
    };

    let mut pieces = Pieces::new(search.engine, split::economise(search.engine, parts));
    let mut left = 1.0;
    let tasks =
        std::iter::from_fn(|| pieces.next(current().min(ceiling(left))).inspect(|piece| left -= piece.share));
    let (mut total, mut done) = (0, 0.0);
    let flow = pool.run(time, tasks, work, |result| {
        match result {
            Some((Ok(count), share)) => (total, done) = (total + count, done + share),
            Some((Err(Stopped), _)) => return ControlFlow::Break(Some(Stopped)),
            None => {}
        }
        progress(done).map_break(|()| None)
    });
    match flow {
        ControlFlow::Continue(()) => ControlFlow::Continue(Ok(total)),
        ControlFlow::Break(Some(Stopped)) => ControlFlow::Continue(Err(Stopped)),
        ControlFlow::Break(None) => ControlFlow::Break(()),
    }
}
