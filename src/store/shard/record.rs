//! The lines of a shard's result: a header, the partial counts, and a trailer.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Shard, VERSION};
use crate::board::Board;
use crate::format::Printer;
use crate::question::{Batch, Slot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The format version.
    pub(super) nqueens_shard: u64,
    pub(super) shard: u32,
    pub(super) of: u32,
    /// The name of the input, and the name of its format, which `merge` needs to print as `count` would.
    pub file: String,
    pub format: String,
}

/// What a shard adds to the count of one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub case: u64,
    pub size: u8,
    pub count: u128,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Trailer {
    pub boards: u64,
    pub digest: String,
    pub checksum: String,
}

/// Makes the lines of one result, each with its LF.
pub struct Recorder {
    boards: BoardsDigest,
    checksum: Checksum,
}

impl Recorder {
    /// Also returns the header.
    pub fn new(shard: Shard, file: &str, format: &str) -> (Self, String) {
        let mut recorder = Self { boards: BoardsDigest::default(), checksum: Checksum::default() };
        let (file, format) = (file.to_owned(), format.to_owned());
        let header = Header { nqueens_shard: VERSION, shard: shard.index, of: shard.of, file, format };
        let header = recorder.line(&header);
        (recorder, header)
    }

    /// Hears of every board of the input, in order, whichever shard counts it.
    pub fn see(&mut self, board: &Board) {
        self.boards.add(board);
    }

    pub fn entry(&mut self, entry: Entry) -> String {
        self.line(&entry)
    }

    pub fn trailer(self) -> String {
        let (boards, digest) = self.boards.finish();
        json(&Trailer { checksum: self.checksum.finish(boards, &digest), boards, digest }) + "\n"
    }

    fn line(&mut self, value: &impl Serialize) -> String {
        let line = json(value);
        self.checksum.add(&line);
        line + "\n"
    }
}

impl Printer<u128> for Recorder {
    fn begin(&mut self, batch: &Batch) {
        (0..batch.window.len()).for_each(|index| self.see(&batch.window.board(index)));
    }

    fn print(&mut self, text: &mut Vec<u8>, board: Slot, count: Option<&u128>) -> Result<()> {
        let count = *count.expect("a shard has no time limit");
        text.extend(self.entry(Entry { case: board.case(), size: board.size() as u8, count }).bytes());
        Ok(())
    }
}

/// Tells the boards of one input from any others, however they were written.
#[derive(Default)]
pub(crate) struct BoardsDigest {
    boards: u64,
    hash: Sha256,
}

impl BoardsDigest {
    pub fn add(&mut self, board: &Board) {
        let rows = board.masks();
        self.boards += 1;
        self.hash.update([rows.len() as u8]);
        rows.iter().for_each(|row| self.hash.update(row.to_le_bytes()));
    }

    /// The number of boards, and their digest.
    pub fn finish(self) -> (u64, String) {
        (self.boards, hex(self.hash))
    }
}

/// SHA-256 of the lines before the trailer, and then of the trailer's other values.
#[derive(Default)]
pub(crate) struct Checksum(Sha256);

impl Checksum {
    pub fn add(&mut self, line: &str) {
        self.0.update(line);
        self.0.update("\n");
    }

    pub fn finish(mut self, boards: u64, digest: &str) -> String {
        self.add(&format!("{boards} {digest}"));
        hex(self.0)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the records are plain data")
}

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
