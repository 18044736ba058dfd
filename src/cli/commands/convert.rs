//! `nqueens convert`

use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

use super::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::flags::{Origins, Reading, values};
use crate::cli::print::out::Out;
use crate::format::{Format, LineEnds, Writer};
use crate::input::{Event, Input};

const SPOOL_IN_MEMORY: usize = 4 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens convert --to uva boards.in
  nqueens convert --format csplib --to luogu instance.param
  nqueens convert --to luogu -n 8")]
pub struct Args {
    #[command(flatten)]
    origins: Origins,
    /// The format to write; several inputs become one file
    #[arg(long, value_name = "NAME", value_parser = values::one_of(Format::explicit()))]
    to: Format,
    /// How the written lines end; `crlf` is as on Windows
    #[arg(long, value_name = "NAME", default_value = "lf")]
    line_ends: LineEnds,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.reading.options()?;
    let mut writer = Writer::new(args.to);
    writer.line_ends = args.line_ends;
    // Where the number of boards comes first, they wait in a temporary file.
    let spool = writer.opens_with_count().then(|| BufWriter::new(SpooledTempFile::new(SPOOL_IN_MEMORY)));
    let mut target = Target { writer, out: Out::new(), spool, boards: 0 };
    let exit = for_each_input(&args.origins.list()?, |origin| {
        let mut input = origin.input(&options)?;
        let copied = target.copy(&mut input);
        target.out.flush()?;
        input.finish(copied).map(|()| Exit::Success)
    })?;
    target.close(exit).map(|()| exit)
}

struct Target {
    writer: Writer,
    out: Out,
    spool: Option<BufWriter<SpooledTempFile>>,
    boards: u64,
}

impl Target {
    fn copy(&mut self, input: &mut Input) -> Result<()> {
        let mut text = String::new();
        loop {
            match input.next_event()? {
                Event::End => return Ok(()),
                Event::Pause => self.out.flush()?,
                Event::Board => {
                    text.clear();
                    self.writer.board(input.board(), &mut text).with_context(|| input.locate())?;
                    self.boards += 1;
                    match &mut self.spool {
                        Some(spool) => {
                            spool.write_all(text.as_bytes()).context("cannot write a temporary file")?
                        }
                        None => self.out.push(&text),
                    }
                    self.out.flush_if_full()?;
                }
            }
        }
    }

    fn close(mut self, exit: Exit) -> Result<()> {
        if exit != Exit::Success && self.boards == 0 {
            return Ok(());
        }
        self.out.push(&self.writer.opening(self.boards));
        if let Some(spool) = self.spool {
            let mut spool = spool.into_inner()?;
            spool.rewind()?;
            for line in BufReader::new(spool).lines() {
                self.out.push(&(line? + self.writer.line_ends.text()));
                self.out.flush_if_full()?;
            }
        }
        // Without its closing line, a file that lacks boards cannot pass for a whole one.
        self.out.print(&if exit == Exit::Success { self.writer.closing(self.boards)? } else { String::new() })
    }
}
