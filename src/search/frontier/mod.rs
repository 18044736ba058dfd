//! The lowbit search with one partial placement in each vector lane.
//!
//! Every row has a queue of partial placements. A pass keeps the lanes full from one queue, gives
//! each lane its lowest open square, drops the children that leave a row or a column with no open
//! square, and packs the rest onto the next queue. A full queue is emptied before its feeder goes
//! on, so the memory stays small.
//!
//! ```text
//! queue of row r    a b c d e f g ...      idle lanes take the next placements
//! lanes             [a][b][c][d]           each places one more queen
//! children          [a'][ ][c'][d']        b' is a dead end
//! queue of row r+1  ... a' c' d'
//! ```
//!
//! Sizes 1 to 32. Parts up to 16 columns wide get 16-bit lanes, and so twice as many.

mod lanes;
mod pass;
pub(crate) mod route;

use fearless_simd::{Level, Simd, SimdInt, SimdIntElement, dispatch};

use self::pass::{CHUNK, Queue, TRAIL, pass};
use self::route::{HELD, Row};
use super::part::Part;
use super::walk::{InOrder, Step};
use super::{Deadline, TimedOut};

pub(crate) const MAX_SIZE: usize = 32;

/// Four more fields hold the row of each column's queen.
const TRACED: usize = TRAIL + 4;

/// The queues, kept from one board to the next.
#[derive(Default)]
pub(crate) struct Frontier {
    narrow: Vec<Queue<u16, TRAIL>>,
    wide: Vec<Queue<u32, TRAIL>>,
    traced: Vec<Queue<u16, TRACED>>,
}

impl Frontier {
    pub fn count(&mut self, level: Level, rows: &[u64], deadline: Deadline) -> Result<u64, TimedOut> {
        let Some(part) = Part::settle(rows.to_vec(), 1).map(route::oriented) else { return Ok(0) };
        let rows = route::open_rows(&part);
        if rows.len() <= HELD {
            return InOrder::count(&part.rows, deadline);
        }
        let narrow = route::is_narrow(&part);
        dispatch!(level, simd => self.count_in_lanes(simd, &rows, narrow, deadline))
    }

    fn count_in_lanes<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Row],
        narrow: bool,
        deadline: Deadline,
    ) -> Result<u64, TimedOut> {
        if narrow {
            Search { simd, rows, deadline, passes: 0, harvest: &mut |_| {} }.run::<S::u16s>(&mut self.narrow)
        } else {
            Search { simd, rows, deadline, passes: 0, harvest: &mut |_| {} }.run::<S::u32s>(&mut self.wide)
        }
    }

    /// The placements on some rotation or reflection of `part`, whose size is at most 16.
    /// Each is packed as one hexadecimal digit a row.
    pub fn placements(&mut self, level: Level, part: Part, deadline: Deadline) -> Result<Vec<u64>, TimedOut> {
        let part = route::oriented(part);
        let rows = route::open_rows(&part);
        let mut found = Vec::new();
        if rows.len() <= HELD {
            let mut walk = InOrder::new(&part.rows);
            while let Some(step) = walk.advance() {
                if let Step::Found(columns) = step {
                    found.push(
                        columns.iter().rev().fold(0, |digits, &column| digits << 4 | u64::from(column)),
                    );
                }
            }
            return Ok(found);
        }
        // The trail gives a row for each column, which is the placement reflected in the diagonal.
        let placed = part.rows.iter().zip(0_u64..).filter(|(free, _)| free.is_power_of_two());
        let placed = placed.fold(0, |digits, (queen, row)| digits | row << (4 * queen.trailing_zeros()));
        let shift = 4 * part.open_columns().trailing_zeros();
        let mut harvest = |queue: &mut Queue<u16, TRACED>| {
            let (tail, fields) = (queue.tail, queue.fields());
            let digits =
                |slot: usize| (0..4).fold(0, |digits, bit| digits | spread(fields[TRAIL + bit][slot]) << bit);
            found.extend((0..tail).map(|slot| placed | digits(slot) << shift));
        };
        dispatch!(level, simd => Search { simd, rows: &rows, deadline, passes: 0, harvest: &mut harvest }.trace(&mut self.traced))?;
        Ok(found)
    }
}

/// Moves bit k to bit 4k.
fn spread(bits: u16) -> u64 {
    let steps =
        [(24, 0xFF_0000_00FF), (12, 0x000F_000F_000F_000F), (6, 0x0303_0303_0303_0303), (3, u64::MAX / 15)];
    steps.into_iter().fold(u64::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask)
}

struct Search<'a, S, T, const FIELDS: usize> {
    simd: S,
    rows: &'a [Row],
    deadline: Deadline,
    passes: u64,
    /// Takes the complete placements, when they have a trail.
    harvest: &'a mut dyn FnMut(&mut Queue<T, FIELDS>),
}

impl<S: Simd> Search<'_, S, u16, TRACED> {
    fn trace(self, queues: &mut Vec<Queue<u16, TRACED>>) -> Result<u64, TimedOut> {
        self.run::<S::u16s>(queues)
    }
}

impl<S: Simd, T: SimdIntElement, const FIELDS: usize> Search<'_, S, T, FIELDS> {
    fn run<V: SimdInt<S, Element = T>>(
        mut self,
        queues: &mut Vec<Queue<T, FIELDS>>,
    ) -> Result<u64, TimedOut> {
        let depth = self.rows.len() - HELD;
        queues.resize_with(queues.len().max(depth + 1), Queue::new);
        queues.iter_mut().for_each(|queue| (queue.head, queue.tail) = (0, 0));
        queues[0].start(self.rows);
        let found = (0..depth).map(|step| self.drain::<V>(HELD + step, &mut queues[step..])).sum();
        (self.harvest)(&mut queues[depth]);
        found
    }

    /// Empties the first of `queues`, which waits at row `current`, and any later one that fills up.
    fn drain<V: SimdInt<S, Element = T>>(
        &mut self,
        current: usize,
        queues: &mut [Queue<T, FIELDS>],
    ) -> Result<u64, TimedOut> {
        let (queue, later) = queues.split_first_mut().expect("each row has a queue");
        let mut found = 0;
        while queue.head < queue.tail {
            // A pass takes microseconds, and reading the clock for each would show.
            if self.passes.is_multiple_of(64) {
                self.deadline.check()?;
            }
            self.passes += 1;
            found += self.pass::<V>(current, queue, &mut later[0]);
            if later[0].tail < CHUNK {
                continue;
            }
            if current + 1 < self.rows.len() {
                found += self.drain::<V>(current + 1, later)?;
            } else {
                (self.harvest)(&mut later[0]);
                later[0].tail = 0;
            }
        }
        (queue.head, queue.tail) = (0, 0);
        Ok(found)
    }

    /// Picks the compiled variant of the pass that fits this row.
    fn pass<V: SimdInt<S, Element = T>>(
        &self,
        current: usize,
        from: &mut Queue<T, FIELDS>,
        to: &mut Queue<T, FIELDS>,
    ) -> u64 {
        let (simd, rows) = (self.simd, self.rows);
        // Looking at every remaining row pays near the end, where it also finds the dead columns.
        let ahead = match rows.len() - 1 - current {
            left @ ..=5 => left,
            _ => 3,
        };
        let adjacent = (rows[current + ahead].index - rows[current].index) as usize == ahead
            && rows[1].index - rows[0].index == 1;
        macro_rules! variants {
            ($($ahead:literal)*) => {
                match (ahead, adjacent) {
                    $(($ahead, true) => simd.vectorize(#[inline(always)] || pass::<S, V, FIELDS, $ahead, true>(simd, rows, current, from, to)),
                    ($ahead, false) => simd.vectorize(#[inline(always)] || pass::<S, V, FIELDS, $ahead, false>(simd, rows, current, from, to)),)*
                    _ => unreachable!("the look ahead is at most 5"),
                }
            };
        }
        variants!(0 1 2 3 4 5)
    }
}
