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

fn damaged(line: u64) -> anyhow::Error {
    anyhow!("line {line}: the result is damaged, or cut short")
}

impl Merger {
    /// Takes in a file, which holds one result or several in a row.
    pub fn with(mut self, source: impl Read) -> Result<Self> {
        let mut lines = numbered_lines(source).peekable();
        self.add_result(&mut lines)?;
        while lines.peek().is_some() {
            self.add_result(&mut lines)?;
        }
        Ok(self)
    }

    /// Reads a header, its entries and its trailer.
    fn add_result(&mut self, lines: &mut impl Iterator<Item = Result<(u64, String)>>) -> Result<()> {
        let (mut number, mut line) = lines.next().context(CUT_SHORT)??;
        let header = header(number, &line)?;
        let (mut checksum, mut counts, mut last_case) = (Checksum::default(), Checksum::default(), 0);
        // A wrong size is said only after the checksum, which names the likelier cause.
        let (mut has_impossible_size, mut has_other_size) = (false, false);
        loop {
            checksum.add(&line);
            (number, line) = lines.next().context(CUT_SHORT)??;
            let Ok(Entry { case, size, count }) = serde_json::from_str(&line) else { break };
            ensure!(case > last_case, damaged(number));
            last_case = case;
            counts.add(&line);
            has_impossible_size |= !(1..=Board::MAX_SIZE).contains(&size.into());
            if !self.seen.contains_key(&header.shard) {
                let total = self.totals.entry(case).or_insert(Entry { case, size, count: 0 });
                has_other_size |= size != total.size;
                let overflow = || format!("the count of board {case} overflows");
                total.count = total.count.checked_add(count).with_context(overflow)?;
            }
        }
        let Trailer { boards, digest, checksum: stated } =
            serde_json::from_str(&line).map_err(|_| damaged(number))?;
        let is_whole = checksum.finish(boards, &digest) == stated;
        ensure!(is_whole, "the result is damaged: its checksum does not match");
        ensure!(last_case <= boards && !has_impossible_size, damaged(number));

        let (shard, counts) = (Shard::new(header.shard, header.of)?, counts.finish(boards, &digest));
        let first = self.first.get_or_insert_with(|| (header.clone(), boards, digest.clone()));
        let (own, theirs, of) = (header.nqueens_shard, first.0.nqueens_shard, first.0.of);
        let before = "the results before it";
        if own != theirs {
            let how = format!("is in format {own}, which divides the work in another way");
            bail!(Mismatched(shard, format!("{how}: {before} are in format {theirs}")));
        }
        ensure!(of == shard.of, Mismatched(shard, format!("is from another K: {before} are shards of {of}")));
        let has_same_boards = (first.1, &first.2) == (boards, &digest) && !has_other_size;
        ensure!(has_same_boards, Mismatched(shard, format!("is from other boards than {before}")));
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

/// The lines that have any text, each with its number.
fn numbered_lines(source: impl Read) -> impl Iterator<Item = Result<(u64, String)>> {
    BufReader::new(decoder(source)).split(b'\n').zip(1..).flat_map(|(bytes, number)| {
        let text = match bytes.map(String::from_utf8) {
            Ok(Ok(text)) => text,
            Ok(Err(_)) => return vec![Err(damaged(number))],
            Err(error) => return vec![Err(error.into())],
        };
        let lines = text.split(['\r', '\x1A']).map(str::trim).filter(|line| !line.is_empty());
        lines.map(|line| Ok((number, line.to_owned()))).collect()
    })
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
