//! The lowbit search as an engine. Its kernel, [`kernel`], never stops early, so the
//! top rows are filled here, with checks in between.

mod kernel;

use super::{Engine, Search};
use crate::board::Board;
use crate::engine::shared::{symmetry, tree, walk, workload};
use crate::engine::{Control, CountJob, NodeCounter, Part, Stopped, Time};

pub(crate) static SEARCH: Search = Search {
    engine: Engine::Lowbit,
    name: "lowbit",
    max_size: Board::MAX_SIZE,
    // It prunes least, so on a larger board a wrong estimate would cost too much.
    max_planned_size: 16,
    uses_symmetry: true,
    cost: |workload| SETUP + PER_NODE * workload.nodes,
    memory: |_| 0,
    count: |_, rows, control| count(rows, control),
    jobs,
    sample_time: tree::SAMPLE_TIME,
    list: walk::list,
};

const SETUP: Time = Time::nanos(30.0);
const PER_NODE: Time = Time::nanos(4.5);

fn jobs(part: Part) -> Vec<CountJob> {
    let turned = |part: Part| part.cheapest_rotation(|part| workload::nodes(&part.rows));
    tree::jobs(&SEARCH, Part::branch_first, symmetry::split(part).into_iter().map(turned))
}

/// The most rows that the kernel gets at once. They take it some milliseconds at most.
const KERNEL_ROWS: usize = 10;

pub(super) fn count(rows: &[u64], control: Control) -> Result<u64, Stopped> {
    if rows.len() <= KERNEL_ROWS {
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
    if rows.len() == KERNEL_ROWS {
        return control.check().map(|()| kernel::count(rows, columns, leftward, rightward));
    }
    if nodes.check_is_due_after(1) {
        control.check()?;
    }
    let mut open = rows[0] & !(columns | leftward | rightward);
    let mut found = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let attacks = [columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1];
        found += fill(&rows[1..], attacks, control, nodes)?;
    }
    Ok(found)
}
