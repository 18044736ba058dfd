//! The lowbit count with an eye on the clock, which the plain kernel must do without.

use crate::search::control::{Control, NodeCounter, Stopped};
use crate::search::lowbit as kernel;

/// So few rows take the plain kernel some milliseconds at most.
const UNWATCHED_ROWS: usize = 10;

pub(crate) fn count(rows: &[u64], control: Control) -> Result<u64, Stopped> {
    if rows.len() <= UNWATCHED_ROWS {
        return Ok(kernel::count(rows, 0, 0, 0));
    }
    fill(rows, [0; 3], control, &mut NodeCounter::default())
}

fn fill(
    rows: &[u64],
    [columns, leftward, rightward]: [u64; 3],
    control: Control,
    nodes: &mut NodeCounter,
) -> Result<u64, Stopped> {
    if rows.len() == UNWATCHED_ROWS {
        return control.check().map(|()| kernel::count(rows, columns, leftward, rightward));
    }
    if nodes.check_is_due_after(1) {
        control.check()?;
    }
    let (mut open, mut found) = (rows[0] & !(columns | leftward | rightward), 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        found += fill(
            &rows[1..],
            [columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1],
            control,
            nodes,
        )?;
    }
    Ok(found)
}
