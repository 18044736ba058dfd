//! The frontier with a trail of queens in each lane, which finds the placements for the sieve.

use fearless_simd::{Simd, dispatch};

use super::pass::{Queue, TRAIL};
use super::route::{self, HELD, Row};
use super::{LaneSearch, Queues};
use crate::search::control::{Control, Step, Stopped};
use crate::search::part::Part;
use crate::search::walk::InOrder;
use crate::search::workspace::Workspace;

/// Four more fields hold the row of each column's queen.
pub(super) const TRACED: usize = TRAIL + 4;

/// The placements on some rotation or reflection of `part`, whose size is at most 16.
/// Each is packed as one hexadecimal digit a row.
pub(crate) fn placements(
    workspace: &mut Workspace,
    part: Part,
    control: Control,
) -> Result<Vec<u64>, Stopped> {
    let part = route::oriented(part);
    let rows = route::open_rows(&part);
    if rows.len() <= HELD {
        return Ok(by_walking(&part));
    }
    dispatch!(workspace.level, simd => workspace.memory::<Queues>().trace(simd, &part, &rows, control))
}

impl Queues {
    /// The trail gives a row for each column, which is the placement reflected in the diagonal.
    fn trace<S: Simd>(
        &mut self,
        simd: S,
        part: &Part,
        rows: &[Row],
        control: Control,
    ) -> Result<Vec<u64>, Stopped> {
        let placed = part.rows.iter().zip(0_u64..).filter(|(free, _)| free.is_power_of_two());
        let placed = placed.fold(0, |digits, (queen, row)| digits | row << (4 * queen.trailing_zeros()));
        let (shift, mut found) = (4 * part.open_columns().trailing_zeros(), Vec::new());
        let take_complete = &mut |queue: &mut Queue<u16, TRACED>| {
            let (tail, fields) = (queue.tail, queue.fields());
            let digits =
                |slot: usize| (0..4).fold(0, |digits, bit| digits | spread(fields[TRAIL + bit][slot]) << bit);
            found.extend((0..tail).map(|slot| placed | digits(slot) << shift));
        };
        LaneSearch { simd, rows, control, passes: 0, take_complete }.run::<S::u16s>(&mut self.traced)?;
        Ok(found)
    }
}

fn by_walking(part: &Part) -> Vec<u64> {
    let (mut walk, mut found) = (InOrder::new(&part.rows), Vec::new());
    while let Some(step) = walk.advance() {
        if let Step::Found(columns) = step {
            found.push(columns.iter().rev().fold(0, |digits, &column| digits << 4 | u64::from(column)));
        }
    }
    found
}

/// Moves bit k to bit 4k.
fn spread(bits: u16) -> u64 {
    let steps =
        [(24, 0xFF_0000_00FF), (12, 0x000F_000F_000F_000F), (6, 0x0303_0303_0303_0303), (3, u64::MAX / 15)];
    steps.into_iter().fold(u64::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask)
}
