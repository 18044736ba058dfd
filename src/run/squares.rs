//! Counts, for each square of a board, the placements with a queen on it. There are two ways:
//!
//! - Visit every placement with the constrained search, which is several times slower than the frontier.
//! - Count one board for each square, with its queen placed. That suits a board with very many placements, since
//!   all those boards can share one sieve.
//!
//! Both use the board's symmetry, and then spread what they found over its images.

use std::ops::ControlFlow;
use std::time::Duration;

use super::schedule::Schedule;
use super::{CountError, Counter, Window};
use crate::board::symmetry::{Position, symmetries};
use crate::board::{bits, place_queen};
use crate::engine::shared::symmetry;
use crate::engine::sieve::{self, Cost};
use crate::engine::{
    Control, Deadline, Engine, Job, Part, Step, Stopped, Time, Work, Workspace, constrained,
};
use crate::plan;

/// Visiting takes at most about so many times as long as counting. Where the formula expects more, it has
/// misjudged the shape of the board.
const VISITING_OVER_COUNT: f64 = 8.0;
/// Where the frontier would count the board, its times were not tried out. So a sieve is risked only if it is short.
const SHORT_SIEVE: Time = Time::nanos(1e9);
/// Pieces that take longer were misjudged, and would leave the other threads idle.
const LONGEST_PIECE: Duration = Duration::from_millis(300);

/// Is told the share of the work that is done, and may end it.
type Report<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

impl Counter {
    /// One number for each square of the board with these `rows`, in reading order.
    pub(crate) fn count_squares(&mut self, rows: &[u64], report: Report) -> Result<Vec<u128>, CountError> {
        let Some(whole) = Part::of_board(rows, 1) else { return Ok(vec![0; rows.len().pow(2)]) };
        let (work, deadline) = (Work::of_parts([whole.clone()]), self.deadline());
        let candidates = self.candidates_that_fit(rows, &work, 1.0);
        // Only for a board that the join would count can the wrong way take long.
        let mut choice = candidates[0];
        if candidates.iter().any(|choice| choice.search.engine == Engine::Join) {
            let plan = self.plan_work(rows, &work, candidates, Duration::ZERO, deadline, &mut || report(0.0));
            choice = plan.continue_value().ok_or(CountError::Cancelled)?.choice;
        }
        let visiting = plan::choose(Engine::Constrained, self.simd, rows).time;
        let visits = match self.engine {
            Engine::Auto if choice.search.engine == Engine::Join => {
                visiting < self.time_square_by_square(rows, choice.time)
            }
            Engine::Auto if choice.search.engine == Engine::Frontier => {
                self.time_in_a_sieve(rows).is_none_or(|sieving| visiting < sieving || sieving > SHORT_SIEVE)
            }
            engine => matches!(engine, Engine::Auto | Engine::Constrained),
        };
        match visits {
            true => {
                self.by_visiting(&whole, visiting.min(choice.time * VISITING_OVER_COUNT), deadline, report)
            }
            false => self.square_by_square(&whole.rows, deadline, report),
        }
    }

    /// About how long [`Self::square_by_square`] takes on a board whose `count` takes so long.
    fn time_square_by_square(&self, rows: &[u64], count: Time) -> Time {
        // The squares of one row make one count, which a placed queen slows down.
        let each_alone = count * (2 * rows.len()) as f64;
        self.time_in_a_sieve(rows).map_or(each_alone, |together| together.min(each_alone))
    }

    /// About how long the boards of all the squares take if they share a sieve.
    fn time_in_a_sieve(&self, rows: &[u64]) -> Option<Time> {
        let (size, squares) = (rows.len(), rows.iter().map(|free| free.count_ones() as usize).sum::<usize>());
        (size <= sieve::MAX_SIZE)
            .then(|| Cost::new(self.simd, size).together(squares / symmetries(rows).len()))
    }

    /// Visits every placement of the `whole` board, which is expected to take this `time`.
    fn by_visiting(
        &mut self,
        whole: &Part,
        time: Time,
        deadline: Deadline,
        report: Report,
    ) -> Result<Vec<u128>, CountError> {
        let (rows, size) = (&whole.rows, whole.rows.len());
        // A second split would also use symmetries that only a part has, and then its images would be unknown.
        let jobs = symmetry::split_once(whole.clone()).into_iter().map(Visit).collect();
        let schedule = Schedule::new(&mut self.pool, jobs, time).with_longest_piece(Some(LONGEST_PIECE));
        let mut found = vec![0; size * size];
        let flow = schedule.run(&mut self.pool, deadline, |more, done| {
            found.iter_mut().zip(more.into_iter().flatten()).for_each(|(sum, more)| *sum += more);
            report(done)
        });
        flow.continue_value().ok_or(CountError::Cancelled)?.or(Err(CountError::GaveUp))?;
        self.engines.record(Engine::Constrained, 1);
        // A weighted placement stands for all its images, so its weight is shared among them.
        let transforms = symmetries(rows);
        let mean_over_images = |square: usize| {
            let images =
                transforms.iter().map(|transform| transform.apply((square / size, square % size), size));
            images.map(|(row, column)| found[row * size + column]).sum::<u128>() / transforms.len() as u128
        };
        Ok((0..size * size).map(mean_over_images).collect())
    }

    fn square_by_square(
        &mut self,
        rows: &[u64],
        deadline: Deadline,
        report: Report,
    ) -> Result<Vec<u128>, CountError> {
        let (size, transforms) = (rows.len(), symmetries(rows));
        let images = |square: Position| transforms.iter().map(move |transform| transform.apply(square, size));
        let free =
            rows.iter().enumerate().flat_map(|(row, &free)| bits(free).map(move |column| (row, column)));
        let squares: Vec<Position> =
            free.filter(|&square| images(square).all(|image| image >= square)).collect();
        let mut window = Window::default();
        for &(row, column) in &squares {
            let mut rows = rows.to_vec();
            place_queen(&mut rows, row, column);
            window.push_rows(&rows);
        }
        // The time limit is for all of them together.
        let (give_up_after, mut found, mut error) =
            (self.give_up_after.take(), vec![0; size * size], CountError::Cancelled);
        let flow = self.count_window_with(&window, Vec::new(), &mut |update| {
            for (&square, count) in squares[update.first..].iter().zip(update.counts) {
                images(square).for_each(|(row, column)| {
                    found[row * size + column] = count.expect("it has no time limit")
                });
            }
            if deadline.has_passed() && update.first + update.counts.len() < squares.len() {
                error = CountError::GaveUp;
                return ControlFlow::Break(());
            }
            report(update.share)
        });
        self.give_up_after = give_up_after;
        flow.continue_value().map(|()| found).ok_or(error)
    }
}

/// Adds up the queens of the placements on one part of the board.
struct Visit(Part);

impl Job for Visit {
    type Output = Vec<u128>;

    fn run(&self, _: &mut Workspace, control: Control) -> Result<Vec<u128>, Stopped> {
        let Part { rows, weight } = &self.0;
        let mut found = vec![0_u64; rows.len().pow(2)];
        let flow = (constrained::SEARCH.list)(rows, &mut |step| {
            match step {
                Step::Found(columns) => {
                    found
                        .chunks_exact_mut(rows.len())
                        .zip(columns)
                        .for_each(|(row, &column)| row[usize::from(column)] += 1);
                }
                Step::Working if control.check().is_err() => return ControlFlow::Break(()),
                Step::Working => {}
            }
            ControlFlow::Continue(())
        });
        flow.continue_value().ok_or(Stopped)?;
        Ok(found.into_iter().map(|count| u128::from(count) * u128::from(*weight)).collect())
    }

    fn effort(&self) -> f64 {
        crate::engine::shared::workload::nodes(&self.0.rows)
    }

    fn split(&self) -> Option<Vec<Self>> {
        Some(self.0.branch_narrowest()?.into_iter().map(Self).collect())
    }
}
