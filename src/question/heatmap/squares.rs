//! Counts, for each square of a board, the placements with a queen on it. There are two ways:
//!
//! - Visit every placement with the constrained search, which is several times slower than the frontier.
//! - Count one board for each square, with its queen placed. That suits a board with very many placements, since
//!   all those boards can share one sieve.
//!
//! Both use the board's symmetry, and then spread what they found over its images.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::symmetry::{Position, symmetries};
use crate::board::{Window, place_queen, positions};
use crate::engine::shared::symmetry;
use crate::engine::sieve::{self, Cost};
use crate::engine::{
    Control, Deadline, Engine, Job, Part, Step, Stopped, Time, Work, Workspace, constrained, count_visited,
};
use crate::plan::choice;
use crate::run::{CountError, Counter, Update};

/// Visiting takes at most about this multiple of the time of counting. Where the formula expects more, it has
/// misjudged the shape of the board.
const VISITING_OVER_COUNT: f64 = 8.0;
/// Where the frontier would count the board, the time of visiting is only a formula's. So only a short sieve is risked.
const SHORT_SIEVE: Time = Time::nanos(1e9);
/// Pieces that take longer were misjudged, and would leave the other threads idle.
const LONGEST_PIECE: Duration = Duration::from_millis(300);

/// One number for each square, in reading order.
type Squares = Result<Vec<u128>, CountError>;
/// Is told the share of the work that is done, and may end it.
type Report<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

pub(super) fn count(counter: &mut Counter, rows: &[u64], report: Report) -> Squares {
    let Some(whole) = Part::of_board(rows, 1) else { return Ok(vec![0; rows.len().pow(2)]) };
    let deadline = counter.deadline();
    let candidates = counter.planner.candidates(rows, &Work::of_parts([whole.clone()]));
    let best = counter.best_search(rows, &candidates, Duration::ZERO, deadline, &mut || report(0.0));
    let choice = best.continue_value().ok_or(CountError::Cancelled)?;
    let visiting = choice::choose(Engine::Constrained, counter.planner.simd, rows).time;
    let visits = match counter.engine() {
        Engine::Auto if choice.search.engine == Engine::Join => {
            visiting < time_square_by_square(counter, rows, choice.time)
        }
        Engine::Auto if choice.search.engine == Engine::Frontier => {
            time_in_a_sieve(counter, rows).is_none_or(|sieving| visiting < sieving || sieving > SHORT_SIEVE)
        }
        engine => matches!(engine, Engine::Auto | Engine::Constrained),
    };
    match visits {
        true => {
            by_visiting(counter, &whole, visiting.min(choice.time * VISITING_OVER_COUNT), deadline, report)
        }
        false => square_by_square(counter, &whole.rows, deadline, report),
    }
}

/// About how long [`square_by_square`] takes on a board whose `count` takes this time.
fn time_square_by_square(counter: &Counter, rows: &[u64], count: Time) -> Time {
    // The squares of one row make one count, which a placed queen slows down.
    let each_alone = count * (2 * rows.len()) as f64;
    time_in_a_sieve(counter, rows).map_or(each_alone, |together| together.min(each_alone))
}

/// About how long the boards of all the squares take if they share a sieve.
fn time_in_a_sieve(counter: &Counter, rows: &[u64]) -> Option<Time> {
    let size = rows.len();
    let squares = rows.iter().map(|free| free.count_ones() as usize).sum::<usize>();
    (size <= sieve::MAX_SIZE)
        .then(|| Cost::new(counter.planner.simd, size).together(squares / symmetries(rows).len()))
}

/// Visits every placement of the `whole` board, which is expected to take this `time`.
fn by_visiting(
    counter: &mut Counter,
    whole: &Part,
    time: Time,
    deadline: Deadline,
    report: Report,
) -> Squares {
    let rows = &whole.rows;
    let size = whole.rows.len();
    // A second split would also use symmetries that only a part has, and then its images would be unknown.
    let jobs = symmetry::split_once(whole.clone()).into_iter().map(Visit).collect();
    let mut found = vec![0; size * size];
    let flow = counter.run_jobs(jobs, time, LONGEST_PIECE, deadline, &mut |more, done| {
        found.iter_mut().zip(more.into_iter().flatten()).for_each(|(sum, more)| *sum += more);
        report(done)
    });
    flow.continue_value().ok_or(CountError::Cancelled)?.or(Err(CountError::GaveUp))?;
    counter.credit(Engine::Constrained);
    // A weighted placement stands for all its images, so its weight is shared among them.
    let transforms = symmetries(rows);
    let mean_over_images = |square: usize| {
        let images = transforms.iter().map(|transform| transform.apply((square / size, square % size), size));
        images.map(|(row, column)| found[row * size + column]).sum::<u128>() / transforms.len() as u128
    };
    Ok((0..size * size).map(mean_over_images).collect())
}

fn square_by_square(counter: &mut Counter, rows: &[u64], deadline: Deadline, report: Report) -> Squares {
    let size = rows.len();
    let transforms = symmetries(rows);
    let images = |square: Position| transforms.iter().map(move |transform| transform.apply(square, size));
    let squares: Vec<Position> =
        positions(rows).filter(|&square| images(square).all(|image| image >= square)).collect();
    let mut window = Window::default();
    for &(row, column) in &squares {
        let mut rows = rows.to_vec();
        place_queen(&mut rows, row, column);
        window.push_rows(&rows);
    }
    let mut found = vec![0; size * size];
    let mut error = CountError::Cancelled;
    let take = &mut |update: Update| {
        for (&square, count) in squares[update.first..].iter().zip(update.counts) {
            images(square)
                .for_each(|(row, column)| found[row * size + column] = count.expect("it has no time limit"));
        }
        if deadline.has_passed() && update.first + update.counts.len() < squares.len() {
            error = CountError::GaveUp;
            return ControlFlow::Break(());
        }
        report(update.share)
    };
    // The time limit is for all of them together.
    let flow = counter.with_time_limit(None, |counter| counter.count_window(&window, Vec::new(), take));
    flow.continue_value().map(|()| found).ok_or(error)
}

/// Adds up the queens of the placements on one part of the board.
struct Visit(Part);

impl Job for Visit {
    type Output = Vec<u128>;

    fn run(&self, workspace: &mut Workspace, control: Control) -> Result<Vec<u128>, Stopped> {
        let Part { rows, weight } = &self.0;
        let mut found = vec![0_u64; rows.len().pow(2)];
        count_visited(control, |visit| {
            (constrained::SEARCH.list)(workspace.level, rows, &mut |step| {
                if let Step::Found(columns) = step {
                    let lines = found.chunks_exact_mut(rows.len()).zip(columns);
                    lines.for_each(|(line, &column)| line[usize::from(column)] += 1);
                }
                visit(step)
            })
        })?;
        Ok(found.into_iter().map(|count| u128::from(count) * u128::from(*weight)).collect())
    }

    fn effort(&self) -> f64 {
        crate::engine::shared::workload::nodes(&self.0.rows)
    }

    fn split(&self) -> Option<Vec<Self>> {
        Some(self.0.branch_narrowest()?.into_iter().map(Self).collect())
    }
}
