//! Verifies shard results and adds them up, reading one file at a time.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;

use super::record::{Checksum, Entry, Header, Trailer};
use super::{Shard, VERSION};
use crate::board::Board;
use crate::format::text::decode::decoder;

/// Why results cannot be merged.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error("{0}")]
    Io(std::io::Error),
    #[error("line {0}: this is not a shard result")]
    NotAResult(u64),
    #[error("shard format version {0} is unknown; this release reads versions 1 to {VERSION}")]
    Version(u64),
    #[error("the result is cut short: it has no trailer")]
    CutShort,
    #[error("line {0}: the result is damaged, or cut short")]
    Damaged(u64),
    #[error("the result is damaged: its checksum does not match")]
    Checksum,
    #[error("shard {0} is from another K: the results before it are shards of {1}")]
    OtherK(Shard, u32),
    #[error(
        "shard {0} is in format {1}, which divides the work in another way: the results before it are in format {2}"
    )]
    OtherFormat(Shard, u64, u64),
    #[error("shard {0} is from other boards than the results before it")]
    OtherBoards(Shard),
    #[error("shard {0} is given twice, and the copies disagree")]
    Disagree(Shard),
    #[error("the count of board {0} overflows")]
    Overflow(u64),
    #[error("missing shards of {of}: {list}")]
    Missing { of: u32, list: String },
    #[error("no shard has a count for board {0}")]
    Uncounted(u64),
}

/// The results seen so far.
#[derive(Default)]
pub struct Merger {
    /// The header of the lowest shard, and the boards and digest that all must have.
    first: Option<(Header, u64, String)>,
    /// A hash of each shard's counts, to compare a second copy with.
    seen: BTreeMap<u32, String>,
    totals: BTreeMap<u64, (u8, u128)>,
}

/// The whole count.
pub struct Merged {
    pub header: Header,
    totals: BTreeMap<u64, (u8, u128)>,
}

impl Merged {
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.totals.iter().map(|(&case, &(size, count))| Entry { case, size, count })
    }
}

/// A result whose trailer is still to come.
struct Open {
    header: Header,
    shard: Shard,
    checksum: Checksum,
    counts: Checksum,
    last_case: u64,
    /// Whether some size is one that no board has, or not the one in an earlier result. That is said
    /// only after the checksum, which names the likelier cause.
    has_impossible_size: bool,
    has_other_size: bool,
}

impl Merger {
    /// Takes in a file, which holds one result or several in a row.
    pub fn with(mut self, source: impl Read) -> Result<Self, MergeError> {
        let (mut open, mut complete) = (None, false);
        for (line, number) in BufReader::new(decoder(source)).split(b'\n').zip(1..) {
            let line = line.map_err(MergeError::Io)?;
            let line = str::from_utf8(&line).or(Err(MergeError::Damaged(number)))?;
            for line in line.split(['\r', '\x1A']).map(str::trim).filter(|line| !line.is_empty()) {
                open = self.line(open, number, line)?;
                complete = open.is_none();
            }
        }
        if complete { Ok(self) } else { Err(MergeError::CutShort) }
    }

    fn line(&mut self, open: Option<Open>, number: u64, line: &str) -> Result<Option<Open>, MergeError> {
        let Some(mut open) = open else { return self.begin(number, line).map(Some) };
        if let Ok(Entry { case, size, count }) = serde_json::from_str(line) {
            if case <= std::mem::replace(&mut open.last_case, case) {
                return Err(MergeError::Damaged(number));
            }
            open.checksum.add(line);
            open.counts.add(line);
            open.has_impossible_size |= !(1..=Board::MAX_SIZE).contains(&size.into());
            if !self.seen.contains_key(&open.shard.index) {
                let (known_size, total) = self.totals.entry(case).or_insert((size, 0));
                open.has_other_size |= size != *known_size;
                *total = total.checked_add(count).ok_or(MergeError::Overflow(case))?;
            }
            return Ok(Some(open));
        }
        let trailer = serde_json::from_str(line).or(Err(MergeError::Damaged(number)))?;
        self.end(open, trailer, number).map(|()| None)
    }

    fn begin(&self, number: u64, line: &str) -> Result<Open, MergeError> {
        // Other versions may have other fields.
        #[derive(Deserialize)]
        struct Versioned {
            nqueens_shard: u64,
        }
        let Versioned { nqueens_shard } =
            serde_json::from_str(line).or(Err(MergeError::NotAResult(number)))?;
        if !(1..=VERSION).contains(&nqueens_shard) {
            return Err(MergeError::Version(nqueens_shard));
        }
        let header: Header = serde_json::from_str(line).or(Err(MergeError::Damaged(number)))?;
        let shard = Shard::new(header.shard, header.of).or(Err(MergeError::Damaged(number)))?;
        let mut checksum = Checksum::default();
        checksum.add(line);
        Ok(Open {
            header,
            shard,
            checksum,
            counts: Checksum::default(),
            last_case: 0,
            has_impossible_size: false,
            has_other_size: false,
        })
    }

    fn end(
        &mut self,
        open: Open,
        Trailer { boards, digest, checksum }: Trailer,
        number: u64,
    ) -> Result<(), MergeError> {
        if open.checksum.finish(boards, &digest) != checksum {
            return Err(MergeError::Checksum);
        }
        if open.last_case > boards || open.has_impossible_size {
            return Err(MergeError::Damaged(number));
        }
        let counts = open.counts.finish(boards, &digest);
        let first = self.first.get_or_insert_with(|| (open.header.clone(), boards, digest.clone()));
        if first.0.nqueens_shard != open.header.nqueens_shard {
            return Err(MergeError::OtherFormat(
                open.shard,
                open.header.nqueens_shard,
                first.0.nqueens_shard,
            ));
        }
        if first.0.of != open.shard.of {
            return Err(MergeError::OtherK(open.shard, first.0.of));
        }
        if (first.1, &first.2) != (boards, &digest) || open.has_other_size {
            return Err(MergeError::OtherBoards(open.shard));
        }
        if open.header.shard < first.0.shard {
            first.0 = open.header;
        }
        if *self.seen.entry(open.shard.index).or_insert_with(|| counts.clone()) != counts {
            return Err(MergeError::Disagree(open.shard));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Merged, MergeError> {
        let (header, boards, _) = self.first.ok_or(MergeError::CutShort)?;
        let missing: Vec<u32> = (1..=header.of).filter(|index| !self.seen.contains_key(index)).collect();
        if !missing.is_empty() {
            let range = |run: &[u32]| match run {
                [first, _, .., last] => format!("{first}-{last}"),
                _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
            };
            let list: Vec<String> = missing.chunk_by(|a, b| a + 1 == *b).map(range).collect();
            return Err(MergeError::Missing { of: header.of, list: list.join(", ") });
        }
        match (1..=boards).find(|case| !self.totals.contains_key(case)) {
            Some(case) => Err(MergeError::Uncounted(case)),
            None => Ok(Merged { header, totals: self.totals }),
        }
    }
}
