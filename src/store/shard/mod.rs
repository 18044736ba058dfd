//! One count spread over many machines: each does a shard, and the results are merged.

mod deal;
mod merge;
mod question;
mod record;

use std::fmt;
use std::str::FromStr;

pub use self::merge::{Merger, Mismatched};
pub use self::question::ShardCount;
pub(crate) use self::record::{BoardsDigest, Checksum};
pub use self::record::{Entry, Recorder};

/// The format that is written. Earlier ones divide the work in other ways, and are only merged.
pub const VERSION: u64 = 3;

/// The I-th of K shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K, with I from 1 to K and K at most {}", Shard::MOST)]
pub struct BadShard;

impl Shard {
    const MOST: u32 = 100_000;

    pub fn new(index: u32, of: u32) -> Result<Self, BadShard> {
        ((1..=of).contains(&index) && of <= Self::MOST).then_some(Self { index, of }).ok_or(BadShard)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, of) = text.split_once('/').ok_or(BadShard)?;
        Self::new(index.parse().or(Err(BadShard))?, of.parse().or(Err(BadShard))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}
