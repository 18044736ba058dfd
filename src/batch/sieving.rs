//! Sends the boards of a window through the sieve, where that pays.

use std::ops::ControlFlow;

use super::results::{Results, Status};
use super::{Counter, Window};
use crate::board::full_row;
use crate::search::Engine;
use crate::search::control::{Control, Deadline, Stopped};
use crate::search::engines::frontier;
use crate::search::engines::sieve::{Cost, GROUP, MAX_SIZE, Sieve};
use crate::search::part::Part;
use crate::search::split::{self, Piece, Pieces};
use crate::search::time::Time;
use crate::search::workspace::Workspace;

/// The enumeration is cut into pieces of this share, which bounds the memory in flight.
const PIECE: f64 = 1.0 / 32.0;
/// Groups are handed out in runs of about this many nanoseconds.
const RUN: Time = Time::micros(100.0);

/// What is known of each size, for the rest of the run.
#[derive(Default)]
pub(super) struct Sieves([Size; MAX_SIZE + 1]);

#[derive(Default)]
struct Size {
    sieve: Option<Sieve>,
    /// The nanoseconds that a sieve would have saved so far, so that boards that trickle in get one too.
    forgone: Time,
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
                _ => self.plan_alone(window, index, results),
            }
        }
        for (size, boards) in by_size.iter_mut().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            self.select(window, size, boards, results);
        }
        results.finish_planning();

        // Each run is of one size. Sorting them by their first board lets the counts out early.
        let (mut runs, mut nanos) = (Vec::new(), Time::ZERO);
        for (size, boards) in by_size.iter().enumerate().filter(|(_, boards)| !boards.is_empty()) {
            let group = Cost::new(self.simd, size).group;
            self.engines.record(Engine::Sieve, boards.len());
            if self.sieves.0[size].sieve.is_some() {
                runs.extend(boards.chunks(GROUP * (RUN / group).ceil() as usize));
                nanos += group * boards.len().div_ceil(GROUP) as f64;
            } else {
                boards.iter().for_each(|&index| results.record(index, None));
            }
        }
        runs.sort_by_key(|boards| boards[0]);
        let sieves = &self.sieves.0;
        let work = |workspace: &mut Workspace, boards: &[usize]| -> Vec<[u64; GROUP]> {
            let size = window.rows(boards[0]).len();
            let sieve = sieves[size].sieve.as_ref().expect("only enumerated sizes have runs");
            let count = |group: &[usize]| {
                sieve.count(workspace.level, size, group.iter().map(|&index| window.rows(index)))
            };
            boards.chunks(GROUP).map(count).collect()
        };
        self.pool.run(
            nanos,
            runs.into_iter(),
            |workspace, boards, _| (boards, work(workspace, boards)),
            |result| {
                if let Some((boards, counts)) = result {
                    boards
                        .iter()
                        .zip(counts.as_flattened())
                        .for_each(|(&index, &count)| results.record(index, Some(count.into())));
                }
                results.publish(Time::ZERO)
            },
        )?;
        results.publish(Time::ZERO)
    }

    /// Leaves in `boards` those that go to the sieve, and plans the others.
    fn select(&mut self, window: &Window, size: usize, boards: &mut Vec<usize>, results: &mut Results) {
        let forced = self.engine == Engine::Sieve;
        let cost = Cost::new(self.simd, size);
        let known = &self.sieves.0[size];
        let unpaid = if known.sieve.is_some() { Time::ZERO } else { cost.enumeration - known.forgone };
        let remaining = Cost { enumeration: unpaid.max(Time::ZERO), ..cost };
        if !forced && !remaining.beats_planning(boards.len()) {
            boards.iter().for_each(|&index| self.plan_alone(window, index, results));
            boards.retain(|&index| results.times[index] > cost.board());
            let saving = cost.saving(boards.iter().map(|&index| results.times[index]));
            if saving <= remaining.enumeration {
                self.sieves.0[size].forgone += saving.max(Time::ZERO);
                return boards.clear();
            }
        }
        if known.sieve.is_none() && !known.too_slow {
            let sieve = self.enumerate(size, cost.enumeration).ok();
            self.sieves.0[size] = Size { too_slow: sieve.is_none(), sieve, forgone: Time::ZERO };
        }
        if self.sieves.0[size].too_slow && !forced {
            return boards.drain(..).for_each(|index| self.plan_alone(window, index, results));
        }
        boards.iter().for_each(|&index| results.plan(index, Status::Sieve, cost.board()));
    }

    fn plan_alone(&self, window: &Window, index: usize, results: &mut Results) {
        let choice = self.choose(window.rows(index));
        results.plan(index, Status::Small(choice.search), choice.time);
    }

    fn enumerate(&mut self, size: usize, nanos: Time) -> Result<Sieve, Stopped> {
        let (deadline, mut sieve) = (Deadline::after(self.give_up_after), Sieve::default());
        let open = Part::settle(vec![full_row(size); size], 1);
        let mut pieces = Pieces::new(Engine::Frontier, split::economise(Engine::Frontier, open));
        let largest = PIECE.max(RUN / nanos);
        let work = |workspace: &mut Workspace, Piece { part, .. }: Piece, control: Control| {
            (part.weight, frontier::placements(workspace, part, control.with_deadline(deadline)))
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
