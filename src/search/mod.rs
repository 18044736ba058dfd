//! The searches. Each takes one mask of free squares a row, with bit 0 as the leftmost column.

mod buffer;
pub(crate) mod control;
pub(crate) mod engines;
pub(crate) mod job;
mod lowbit;
mod matching;
pub(crate) mod part;
pub(crate) mod plan;
pub(crate) mod race;
pub(crate) mod sample;
pub(crate) mod simd;
mod sliced;
pub(crate) mod split;
pub(crate) mod symmetry;
pub(crate) mod time;
mod tree;
pub(crate) mod walk;
pub(crate) mod workspace;

#[cfg(test)]
pub(crate) mod tests;

pub use self::control::Step;
pub use self::engines::Engine;
pub use self::simd::Simd;
