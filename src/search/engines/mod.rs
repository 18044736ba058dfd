//! The engines, one file or folder each.

pub(crate) mod classic;
pub(crate) mod constrained;
pub(crate) mod frontier;
pub(crate) mod lowbit;
pub(crate) mod sieve;
