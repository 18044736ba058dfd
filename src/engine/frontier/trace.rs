//! The frontier with a trail of queens in each lane, which finds the placements for the sieve.

use fearless_simd::{Simd, SimdInt, dispatch};

use super::pass::{Queue, TRAIL};
use super::route::{self, HELD, Row};
use super::{LaneSearch, Queues, has_wide_vectors};
use crate::engine::shared::walk::Walk;
use crate::engine::{Control, Part, Step, Stopped, Workspace};

/// The bits of a row's number.
pub(crate) const ROW_BITS: usize = 5;
/// The fields of a lane. A board up to 16 does without the last bit, and so has one field less to move.
pub(super) const TRACED: usize = TRAIL + ROW_BITS;
pub(super) const TRACED_TO_16: usize = TRACED - 1;

/// Placements, with one entry in each array. That in array k has the columns whose queen's row has bit k set.
pub(crate) type Trails = [Vec<u32>; ROW_BITS];

/// Appends the placements on some rotation or reflection of `part` to `trails`.
pub(crate) fn trace(
    workspace: &mut Workspace,
    part: Part,
    trails: &mut Trails,
    control: Control,
) -> Result<(), Stopped> {
    let part = route::oriented(part);
    let rows = route::open_rows(&part);
    if rows.len() <= HELD {
        by_walking(&part, trails);
        return Ok(());
    }
    dispatch!(workspace.level, simd => workspace.memory::<Queues>().trace(simd, (&part, &rows), trails, control))
}

impl Queues {
    fn trace<S: Simd>(
        &mut self,
        simd: S,
        (part, rows): (&Part, &[Row]),
        trails: &mut Trails,
        control: Control,
    ) -> Result<(), Stopped> {
        if const { has_wide_vectors::<S>() } && part.rows.len() <= 16 {
            trace_in::<S, S::u16s, TRACED_TO_16>(simd, (part, rows), &mut self.small_traced, trails, control)
        } else if route::is_narrow(part) {
            trace_in::<S, S::u16s, TRACED>(simd, (part, rows), &mut self.narrow_traced, trails, control)
        } else {
            trace_in::<S, S::u32s, TRACED>(simd, (part, rows), &mut self.wide_traced, trails, control)
        }
    }
}

fn trace_in<S: Simd, V: SimdInt<S, Element: Into<u32>>, const FIELDS: usize>(
    simd: S,
    (part, rows): (&Part, &[Row]),
    queues: &mut Vec<Queue<V::Element, FIELDS>>,
    trails: &mut Trails,
    control: Control,
) -> Result<(), Stopped> {
    let placed = trail_of(part.rows.iter().map(|&free| if free.is_power_of_two() { free } else { 0 }));
    let shift = part.open_columns().trailing_zeros();
    let take_complete = &mut |queue: &mut Queue<V::Element, FIELDS>| {
        let tail = queue.tail;
        let fields = queue.fields();
        for ((trail, field), placed) in trails.iter_mut().zip(&fields[TRAIL..]).zip(placed) {
            trail.extend(field[..tail].iter().map(|&columns| columns.into() << shift | placed));
        }
        let length = trails[0].len();
        trails[ROW_BITS - 1].resize(length, 0);
    };
    LaneSearch { simd, rows, control, passes: 0, take_complete }.run::<V>(queues).map(drop)
}

fn by_walking(part: &Part, trails: &mut Trails) {
    let mut walk = Walk::new(part.rows.clone());
    while let Some(step) = walk.advance() {
        if let Step::Found(columns) = step {
            let found = trail_of(columns.iter().map(|&column| 1 << column));
            trails.iter_mut().zip(found).for_each(|(trail, columns)| trail.push(columns));
        }
    }
}

/// From the queen of each row as a mask, which is 0 if the row has none.
fn trail_of(queens: impl Iterator<Item = u64>) -> [u32; ROW_BITS] {
    queens.zip(0..).fold([0; ROW_BITS], |trail, (queen, row)| {
        std::array::from_fn(|bit| trail[bit] | (queen as u32 * (row >> bit & 1)))
    })
}
