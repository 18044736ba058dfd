//! The boards of a whole input, put aside until it is known that the checkpoint belongs to them.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

use crate::board::Board;
use crate::engine::Engine;
use crate::input::Input;
use crate::store::shard::BoardsDigest;

/// More than this goes to a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;
const CANNOT_KEEP: &str = "cannot keep the boards in a temporary file";

pub(super) struct Boards {
    pub sizes: Vec<u8>,
    /// The number of boards, and their digest.
    pub digest: (u64, String),
    masks: BufReader<SpooledTempFile>,
    rows: Vec<u64>,
}

impl Boards {
    pub fn read(input: &mut Input, engine: Engine, see: &mut dyn FnMut(&Board)) -> Result<Self> {
        let (mut sizes, mut digest) = (Vec::new(), BoardsDigest::default());
        let mut masks = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        while input.next_board()?.is_some() {
            let board = input.board();
            engine.admit(board).with_context(|| input.locate())?;
            sizes.push(board.size() as u8);
            digest.add(board);
            see(board);
            let write = |row: &u64| masks.write_all(&row.to_le_bytes()[..board.size().div_ceil(8)]);
            board.masks().iter().try_for_each(write).context(CANNOT_KEEP)?;
        }
        let mut masks = masks.into_inner().map_err(io::Error::from).context(CANNOT_KEEP)?;
        masks.rewind().context(CANNOT_KEEP)?;
        Ok(Self { sizes, digest: digest.finish(), masks: BufReader::new(masks), rows: Vec::new() })
    }

    /// The masks of the board at `index`. Each board must be asked for once, in order.
    pub fn next(&mut self, index: usize) -> Result<&[u64]> {
        let (size, mut bytes) = (usize::from(self.sizes[index]), [0; 8]);
        self.rows.clear();
        for _ in 0..size {
            self.masks.read_exact(&mut bytes[..size.div_ceil(8)]).context(CANNOT_KEEP)?;
            self.rows.push(u64::from_le_bytes(bytes));
        }
        Ok(&self.rows)
    }
}
