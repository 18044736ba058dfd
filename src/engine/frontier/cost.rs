//! What the frontier is expected to cost.

use crate::engine::shared::workload::Workload;
use crate::engine::{Simd, Time};

/// Choosing the board's orientation, and starting the queues.
pub(crate) const SETUP: Time = Time::nanos(800.0);
/// The logarithm of the nanoseconds that a node takes in 16-bit lanes.
const LOG_NANOS_PER_NODE: f64 = 0.4;
/// How much each open row lowers the logarithm of the number of nodes, against lowbit's.
const PRUNING_PER_ROW: f64 = 0.1;

pub(super) fn cost(workload: &Workload) -> Time {
    let per_lowbit_node = Time::nanos((LOG_NANOS_PER_NODE - PRUNING_PER_ROW * workload.open_rows()).exp());
    // A vector holds half as many 32-bit lanes. A board of 17 is cut into parts that avoid those cheaply.
    let lane_slowdown = match workload.rows.len() {
        ..=16 => 1.0,
        17 => 1.3,
        _ => 2.0,
    };
    SETUP + per_lowbit_node * lane_slowdown * slowdown(workload.simd) * workload.nodes
}

/// How long it takes at a vector level, relative to AVX2.
fn slowdown(simd: Simd) -> f64 {
    match simd {
        Simd::Avx512 => 0.42,
        Simd::Avx2 | Simd::Auto => 1.0,
        // SSE2 has no byte shuffle to pack lanes with.
        Simd::Baseline if !Simd::Neon.is_available() => 18.0,
        Simd::Sse42 | Simd::Neon | Simd::Baseline => 1.5,
    }
}
