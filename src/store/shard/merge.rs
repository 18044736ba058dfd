//! Verifies shard results and adds them up, reading one file at a time.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::record::{Checksum, Entry, Header, Trailer};
use super::{Shard, VERSION};
use crate::board::Board;
use crate::format::text::decode::decoder;

const CUT_SHORT: &str = "the result is cut short: it has no trailer";

/// A result does not go with the first. Either of the two may be the odd one.
#[derive(Debug, thiserror::Error)]
#[error("shard {0} {1}")]
pub struct Mismatched(Shard, String);

/// The results seen so far.
#[derive(Default)]
pub struct Merger {
    /// The header of the lowest shard, and the boards and digest that all must have.
    first: Option<(Header, u64, String)>,
    /// A hash of each shard's counts, to compare a second copy with.
    seen: BTreeMap<u32, String>,
    totals: BTreeMap<u64, Entry>,
}

/// A result whose trailer is still to come.
#[derive(Default)]
struct Open {
    checksum: Checksum,
    counts: Checksum,
    last_case: u64,
    /// Whether some size is one that no board has, or not the one in an earlier result. That is said
    /// only after the checksum, which names the likelier cause.
    has_impossible_size: bool,
    has_other_size: bool,
}

fn damaged(line: u64) -> anyhow::Error {
    anyhow!("line {line}: the result is damaged, or cut short")
}

impl Merger {
    /// Takes in a file, which holds one result or several in a row.
    pub fn with(mut self, source: impl Read) -> Result<Self> {
        let (mut current, mut complete): (Option<(Header, Open)>, _) = (None, false);
        for (line, number) in BufReader::new(decoder(source)).split(b'\n').zip(1..) {
            let line = String::from_utf8(line?).map_err(|_| damaged(number))?;
            for line in line.split(['\r', '\x1A']).map(str::trim).filter(|line| !line.is_empty()) {
                complete = false;
                match (&mut current, serde_json::from_str::<Entry>(line)) {
                    (None, _) => {
                        current.insert((header(number, line)?, Open::default())).1.checksum.add(line)
                    }
                    (Some((header, open)), Ok(entry)) => {
                        ensure!(entry.case > open.last_case, damaged(number));
                        self.add(header, open, entry, line)?;
                    }
                    (Some(_), Err(_)) => {
                        let trailer = serde_json::from_str(line).map_err(|_| damaged(number))?;
                        self.end(current.take().expect("it is open"), trailer, number)?;
                        complete = true;
                    }
                }
            }
        }
        complete.then_some(self).context(CUT_SHORT)
    }

    fn add(&mut self, header: &Header, open: &mut Open, entry: Entry, line: &str) -> Result<()> {
        let Entry { case, size, count } = entry;
        open.last_case = case;
        open.checksum.add(line);
        open.counts.add(line);
        open.has_impossible_size |= !(1..=Board::MAX_SIZE).contains(&size.into());
        if !self.seen.contains_key(&header.shard) {
            let total = self.totals.entry(case).or_insert(Entry { count: 0, ..entry });
            open.has_other_size |= size != total.size;
            let overflow = || format!("the count of board {case} overflows");
            total.count = total.count.checked_add(count).with_context(overflow)?;
        }
        Ok(())
    }

    fn end(&mut self, (header, open): (Header, Open), trailer: Trailer, number: u64) -> Result<()> {
        let Trailer { boards, digest, checksum } = trailer;
        let is_whole = open.checksum.finish(boards, &digest) == checksum;
        ensure!(is_whole, "the result is damaged: its checksum does not match");
        ensure!(open.last_case <= boards && !open.has_impossible_size, damaged(number));
        let (shard, counts) = (Shard::new(header.shard, header.of)?, open.counts.finish(boards, &digest));
        let first = self.first.get_or_insert_with(|| (header.clone(), boards, digest.clone()));
        let (own, theirs, of) = (header.nqueens_shard, first.0.nqueens_shard, first.0.of);
        let before = "the results before it";
        let mismatch = match () {
            () if own != theirs => format!(
                "is in format {own}, which divides the work in another way: {before} are in format {theirs}"
            ),
            () if of != shard.of => format!("is from another K: {before} are shards of {of}"),
            () if (first.1, &first.2) != (boards, &digest) || open.has_other_size => {
                format!("is from other boards than {before}")
            }
            () => String::new(),
        };
        ensure!(mismatch.is_empty(), Mismatched(shard, mismatch));
        if header.shard < first.0.shard {
            first.0 = header;
        }
        let earlier = self.seen.entry(shard.index).or_insert_with(|| counts.clone());
        ensure!(*earlier == counts, "shard {shard} is given twice, and the copies disagree");
        Ok(())
    }

    /// The header of the lowest shard, and the whole count of each board.
    pub fn finish(self) -> Result<(Header, impl Iterator<Item = Entry>)> {
        let (header, boards, _) = self.first.context(CUT_SHORT)?;
        let missing: Vec<u32> = (1..=header.of).filter(|index| !self.seen.contains_key(index)).collect();
        let range = |run: &[u32]| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
        };
        let ranges: Vec<String> = missing.chunk_by(|a, b| a + 1 == *b).map(range).collect();
        ensure!(ranges.is_empty(), "missing shards of {}: {}", header.of, ranges.join(", "));
        if let Some(case) = (1..=boards).find(|case| !self.totals.contains_key(case)) {
            bail!("no shard has a count for board {case}");
        }
        Ok((header, self.totals.into_values()))
    }
}

fn header(number: u64, line: &str) -> Result<Header> {
    // Other versions may have other fields.
    let version = serde_json::from_str(line).ok().and_then(|fields: Value| fields["nqueens_shard"].as_u64());
    let version = version.with_context(|| format!("line {number}: this is not a shard result"))?;
    ensure!(
        (1..=VERSION).contains(&version),
        "shard format version {version} is unknown; this release reads versions 1 to {VERSION}"
    );
    let is_sound = |header: &Header| Shard::new(header.shard, header.of).is_ok();
    serde_json::from_str(line).ok().filter(is_sound).ok_or_else(|| damaged(number))
}
