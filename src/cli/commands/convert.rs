//! `nqueens convert`

use std::io::{BufRead, BufWriter, Write};

use anyhow::{Context, Result};

use super::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::flags::{Origins, Reading, values};
use crate::cli::print::out::Out;
use crate::format::{Format, LineEnds, Writer};
use crate::input::{Event, Input};
use crate::support::spool::Spool;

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
    let mut held = BufWriter::new(Spool::writer());
    let (mut out, mut boards) = (Out::new(), 0);
    let mut copy = |input: &mut Input, out: &mut Out| loop {
        match input.next_event()? {
            Event::End => return anyhow::Ok(()),
            Event::Pause => out.flush()?,
            Event::Board => {
                let mut text = String::new();
                writer.board(input.board(), &mut text).with_context(|| input.locate())?;
                boards += 1;
                let target: &mut dyn Write =
                    if writer.opens_with_count() { &mut held } else { &mut out.buffer };
                target.write_all(text.as_bytes()).context("cannot write a temporary file")?;
                out.flush_if_full()?;
            }
        }
    };
    let exit = for_each_input(&args.origins.list()?, |origin| {
        let mut input = origin.input(&options)?;
        let copied = copy(&mut input, &mut out);
        out.flush()?;
        input.finish(copied).map(|()| Exit::Success)
    })?;
    if exit != Exit::Success && boards == 0 {
        return Ok(exit);
    }
    out.push(&writer.opening(boards));
    for line in Spool::of(held.into_inner()?)?.reader()?.lines() {
        out.push(&(line? + writer.line_ends.text()));
        out.flush_if_full()?;
    }
    // Without its closing line, a file that lacks boards cannot pass for a whole one.
    out.print(&if exit == Exit::Success { writer.closing(boards)? } else { String::new() }).map(|()| exit)
}
