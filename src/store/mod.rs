//! What users keep between runs. Its formats are frozen.

pub(crate) mod checkpoint;
pub(crate) mod shard;
