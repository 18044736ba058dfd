//! What several engines use.

pub(crate) mod buffer;
pub(crate) mod control;
pub(crate) mod job;
pub(crate) mod matching;
pub(crate) mod part;
pub(crate) mod search;
pub(crate) mod simd;
pub(crate) mod sliced;
pub(crate) mod split;
pub(crate) mod symmetry;
pub(crate) mod time;
pub(crate) mod tree;
pub(crate) mod walk;
pub(crate) mod workload;
pub(crate) mod workspace;
