//! One board shared by all threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::pool::Pool;
use super::results::{Results, Status};
use super::small::PATIENCE;
use super::{Counter, Window};
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::part::Part;
use crate::search::plan::Choice;
use crate::search::split::{self, Piece, Pieces};
use crate::search::{Engine, Searcher};

/// The nanoseconds that a piece should take: short enough for smooth progress, and long enough
/// to make the cost of cutting it vanish.
const PIECE: f64 = 30e6;
const SHORTEST_PIECE: f64 = 150e3;
/// What is left makes at least so many pieces for each thread, until it is less than the last stretch.
const PIECES_A_THREAD: f64 = 3.0;
const LAST_STRETCH: f64 = 0.1;

impl Counter {
    pub(super) fn count_large(
        &mut self,
        window: &Window,
        index: usize,
        results: &mut Results,
    ) -> ControlFlow<()> {
        let planned = results.choices[index];
        let (mut choice, mut limit) = (planned, self.give_up_after);
        if results.statuses[index] == Status::Promoted {
            choice.nanos = choice.nanos.max(4.0 * PATIENCE.as_nanos() as f64);
            limit = limit.map(|limit| limit.saturating_sub(PATIENCE));
        }
        let (rows, deadline) = (window.rows(index), Deadline::after(limit));
        let count = if let Some(count) = self.probe_constrained(rows, choice) {
            choice.engine = Engine::Constrained;
            Ok(count.into())
        } else {
            let parts = Vec::from_iter(Part::settle(rows.to_vec(), 1));
            count(&mut self.pool, choice, parts, deadline, &mut |share| {
                results.publish(share * planned.nanos)
            })?
        };
        self.engines.record(choice.engine, 1);
        results.enter(index, count.ok());
        results.publish(0.0)
    }

    /// The planner sees only how many squares are free, not a few lines that leave each other no room.
    /// The constrained search finds those at once, so it gets a small share of a long count's time first.
    pub(super) fn probe_constrained(&mut self, rows: &[u64], choice: Choice) -> Option<u64> {
        if self.engine != Engine::Auto || choice.engine == Engine::Constrained || choice.nanos < PIECE {
            return None;
        }
        let time = Duration::from_nanos((choice.nanos / 500.0).min(PIECE) as u64);
        self.pool.own().count(Engine::Constrained, rows, Control::within(time)).ok()
    }
}

/// Adds up `parts`, telling `progress` the share that is done.
pub(super) fn count(
    pool: &mut Pool,
    Choice { engine, nanos }: Choice,
    parts: Vec<Part>,
    deadline: Deadline,
    progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> ControlFlow<(), Result<u128, Stopped>> {
    // Every cut costs a little, so pieces start large and shrink with what is left, for an even finish.
    let threads = pool.threads_for(nanos) as f64;
    let ceiling = |left: f64| match threads > 1.0 {
        true => (left.max(LAST_STRETCH) / (PIECES_A_THREAD * threads)).max(SHORTEST_PIECE / nanos),
        false => 1.0,
    };
    // The plan can be far off, so the size of the pieces follows the times that they really take.
    let largest = AtomicU64::new((PIECE / nanos).min(1.0).to_bits());
    let current = || f64::from_bits(largest.load(Ordering::Relaxed));
    let work = |searcher: &mut Searcher, Piece { part, share }: Piece, control: Control| {
        let control = control.with_deadline(deadline);
        let start = Instant::now();
        let count = control.check().and_then(|()| searcher.count_part(engine, &part, control));
        let fitting = share * PIECE / start.elapsed().as_nanos().max(1) as f64;
        largest.store(fitting.clamp(current() / 2.0, current() * 2.0).min(1.0).to_bits(), Ordering::Relaxed);
        (count, share)
    };

    let mut pieces = Pieces::new(engine, split::economise(engine, parts));
    let mut left = 1.0;
    let tasks =
        std::iter::from_fn(|| pieces.next(current().min(ceiling(left))).inspect(|piece| left -= piece.share));
    let (mut total, mut done) = (0, 0.0);
    let flow = pool.run(nanos, tasks, work, |result| {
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
