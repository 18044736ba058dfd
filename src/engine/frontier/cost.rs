//! What the frontier is expected to cost.

use crate::engine::Time;
use crate::engine::shared::workload::{Workload, slowdown};

/// Choosing the board's orientation, and starting the queues.
pub(crate) const SETUP: Time = Time::nanos(800.0);
/// The logarithm of the nanoseconds that a node takes in 16-bit lanes.
const LOG_NANOS_PER_NODE: f64 = 0.4;
/// How much each open row lowers the logarithm of the number of nodes, against lowbit's.
const PRUNING_PER_ROW: f64 = 0.1;
/// SSE2 has no byte shuffle to pack lanes with.
const SLOWDOWNS: [f64; 3] = [0.42, 1.5, 18.0];

pub(super) fn cost(workload: &Workload) -> Time {
    let per_lowbit_node = Time::nanos((LOG_NANOS_PER_NODE - PRUNING_PER_ROW * workload.open_rows()).exp());
    // A vector holds half as many 32-bit lanes. A board of 17 is cut into parts that avoid those cheaply.
    let lane_slowdown = match workload.rows.len() {
        ..=16 => 1.0,
        17 => 1.3,
        _ => 2.0,
    };
    SETUP + per_lowbit_node * lane_slowdown * slowdown(workload.simd, SLOWDOWNS) * workload.nodes
}
