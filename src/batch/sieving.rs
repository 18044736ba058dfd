//! Sends the boards of a window through the sieve, where that pays.

use std::ops::ControlFlow;

use super::results::Results;
use super::{Counter, Window};
use crate::board::full_row;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::engines::sieve::{GROUP, MAX_SIZE, Sieve};
use crate::search::part::Part;
use crate::search::plan::Choice;
use crate::search::split::{self, Piece, Pieces};
use crate::search::{Engine, Searcher};

/// The enumeration is cut into pieces of this share, which bounds the memory in flight.
const PIECE: f64 = 1.0 / 32.0;
/// Groups are handed out in runs of about this many nanoseconds.
const RUN: f64 = 100e3;

/// What is known of each size, for the rest of the run.
#[derive(Default)]
pub(super) struct Sieves([Size; MAX_SIZE + 1]);

#[derive(Default)]
struct Size {
    sieve: Option<Sieve>,
    /// The nanoseconds that a sieve would have saved so far, so that boards that trickle in get one too.
    forgone: f64,
    /// The enumeration ran into the time limit, and would again.
    too_slow: bool,
}

impl Counter {
    /// Plans every board, and counts those that go to the sieve.
    pub(super) fn sieve(&mut self, window: &Window, results: &mut Results) -> ControlFlow<()> {
        let mut by_size: [Vec<usize>; MAX_SIZE + 1] = Default::default();
        for index in 0..window.len() {
            let rows = window.rows(index);
            match by_size.get_mut(rows.len()) {
                Some(boards) if matches!(self.engine, Engine::Auto | Engine::Sieve) => boards.push(index),
                _ => results.choices[index] = self.planner.choose(self.engine, rows),
            }
        }
        for (size, boards) in by_size.iter_mut().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            self.select(window, size, boards, results);
        }
        results.total = results.choices.iter().map(|choice| choice.nanos).sum();

        // Each run is of one size. Sorting them by their first board lets the counts out early.
        let (mut runs, mut nanos) = (Vec::new(), 0.0);
        for (size, boards) in by_size.iter().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            let group = self.planner.sieve(size).group;
            self.engines.record(Engine::Sieve, boards.len());
            if self.sieves.0[size].sieve.is_some() {
                runs.extend(boards.chunks(GROUP * (RUN / group).ceil() as usize));
                nanos += boards.len().div_ceil(GROUP) as f64 * group;
            } else {
                boards.iter().for_each(|&index| results.enter(index, None));
            }
        }
        runs.sort_by_key(|boards| boards[0]);
        let sieves = &self.sieves.0;
        let work = |searcher: &mut Searcher, boards: &[usize]| -> Vec<[u64; GROUP]> {
            let size = window.rows(boards[0]).len();
            let sieve = sieves[size].sieve.as_ref().expect("only enumerated sizes have runs");
            let count = |group: &[usize]| {
                sieve.count(searcher.level, size, group.iter().map(|&index| window.rows(index)))
            };
            boards.chunks(GROUP).map(count).collect()
        };
        self.pool.run(
            nanos,
            runs.into_iter(),
            |searcher, boards, _| (boards, work(searcher, boards)),
            |result| {
                if let Some((boards, counts)) = result {
                    boards
                        .iter()
                        .zip(counts.as_flattened())
                        .for_each(|(&index, &count)| results.enter(index, Some(count.into())));
                }
                results.publish(0.0)
            },
        )?;
        results.publish(0.0)
    }

    /// Leaves in `boards` those that go to the sieve, and plans the others.
    fn select(&mut self, window: &Window, size: usize, boards: &mut Vec<usize>, results: &mut Results) {
        let known = &mut self.sieves.0[size];
        let mut cost = self.planner.sieve(size);
        let enumeration = cost.enumeration;
        cost.enumeration = if known.sieve.is_some() { 0.0 } else { (enumeration - known.forgone).max(0.0) };
        let forced = self.engine == Engine::Sieve;
        let planner = self.planner;
        let plan_each = |boards: &[usize], results: &mut Results| {
            boards
                .iter()
                .for_each(|&index| results.choices[index] = planner.choose(Engine::Auto, window.rows(index)));
        };
        if !forced && !cost.beats_planning(boards.len()) {
            plan_each(boards, results);
            boards.retain(|&index| results.choices[index].nanos > cost.board());
            let saving = cost.saving(boards.iter().map(|&index| results.choices[index].nanos));
            if saving <= cost.enumeration {
                known.forgone += saving.max(0.0);
                return boards.clear();
            }
        }
        if known.sieve.is_none() && !known.too_slow {
            let sieve = self.enumerate(size, enumeration).ok();
            self.sieves.0[size] = Size { too_slow: sieve.is_none(), sieve, forgone: 0.0 };
        }
        if self.sieves.0[size].too_slow && !forced {
            plan_each(boards, results);
            return boards.clear();
        }
        boards.iter().for_each(|&index| {
            results.choices[index] = Choice { engine: Engine::Sieve, nanos: cost.board() }
        });
    }

    fn enumerate(&mut self, size: usize, nanos: f64) -> Result<Sieve, Stopped> {
        let (deadline, mut sieve) = (Deadline::after(self.give_up_after), Sieve::default());
        let open = Part::settle(vec![full_row(size); size], 1);
        let mut pieces = Pieces::new(Engine::Frontier, split::economise(Engine::Frontier, open));
        let largest = PIECE.max(RUN / nanos);
        let work = |searcher: &mut Searcher, Piece { part, .. }: Piece, control: Control| {
            (part.weight, searcher.frontier.placements(searcher.level, part, control.with_deadline(deadline)))
        };
        let flow = self.pool.run(nanos, std::iter::from_fn(|| pieces.next(largest)), work, |result| {
            match result {
                Some((weight, Ok(placements))) => sieve.add(weight, &placements),
                Some((_, Err(Stopped))) => return ControlFlow::Break(Stopped),
                None => {}
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(sieve), Err)
    }
}
