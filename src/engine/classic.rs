//! Backtracking as a textbook has it: the oracle that every other search is tested against.
//!
//! Fill the rows from the top, trying each free square that no earlier queen attacks.
//!
//! ```text
//! * Q * *    Two queens clash when they share a column, or when
//! x x x ?    they are as many rows apart as they are columns apart.
//! ```
//!
//! Sizes 1 to 64; O(N) for each square tried.

use std::ops::ControlFlow;

use super::{Engine, Search};
use crate::board::Board;
use crate::engine::shared::tree;
use crate::engine::{NodeCounter, Part, Step, Time, Visit, count_visited};

pub(crate) static SEARCH: Search = Search {
    engine: Engine::Classic,
    name: "classic",
    max_size: Board::MAX_SIZE,
    max_planned_size: 0,
    // The oracle must not depend on what it is there to check.
    uses_symmetry: false,
    cost: |workload| PER_NODE * workload.nodes,
    memory: |_| 0,
    count: |_, rows, control| count_visited(control, |visit| search(rows, visit)),
    jobs: |part| tree::jobs(&SEARCH, Part::branch_first, [part]),
    sample_time: tree::SAMPLE_TIME,
    list: |_, rows, visit| search(rows, visit),
};

const PER_NODE: Time = Time::nanos(60.0);

/// Visits the placements in lexicographic order.
fn search(free: &[u64], visit: Visit) -> ControlFlow<()> {
    extend(free, &mut Vec::new(), &mut NodeCounter::default(), visit)
}

/// `queens[row]` is the column of the queen in that row.
fn extend(free: &[u64], queens: &mut Vec<u8>, nodes: &mut NodeCounter, visit: Visit) -> ControlFlow<()> {
    if nodes.check_is_due_after(1) {
        visit(Step::Working)?;
    }
    let row = queens.len();
    if row == free.len() {
        return visit(Step::Found(queens));
    }
    for column in 0..free.len() as u8 {
        let clashes = |(other_row, &other_column): (usize, &u8)| {
            other_column == column || row - other_row == usize::from(column.abs_diff(other_column))
        };
        if free[row] >> column & 1 == 1 && !queens.iter().enumerate().any(clashes) {
            queens.push(column);
            extend(free, queens, nodes, visit)?;
            queens.pop();
        }
    }
    ControlFlow::Continue(())
}
