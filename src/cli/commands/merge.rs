//! `nqueens merge`

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::cli::exit::Exit;
use crate::cli::flags::{Origin, wildcards};
use crate::cli::print::out::Out;
use crate::format::Format;
use crate::format::output::{Answers, Output};
use crate::store::shard::{Entry, MergeError, Merger};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count --shard 1/2 -n 18 > 1.jsonl
  nqueens count --shard 2/2 -n 18 > 2.jsonl
  nqueens merge 1.jsonl 2.jsonl")]
pub struct Args {
    /// The results of all the shards, in any order; `-` means standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to print the counts [default: as `count` would have]
    #[arg(long, value_name = "NAME")]
    output: Option<Output>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let origins = Origin::of_paths(&wildcards::expanded(&args.files)?);
    let add = |merger: Merger, origin: &Origin| {
        merger.with(origin.open()?).map_err(|error| match error {
            // Either of the two may be the odd one.
            MergeError::OtherFormat(..) | MergeError::OtherK(..) | MergeError::OtherBoards(_) => {
                anyhow!("{}: {error}, starting with {}", origin.printable_name(), origins[0].printable_name())
            }
            _ => anyhow!("{}: {error}", origin.printable_name()),
        })
    };
    let merged = origins.iter().try_fold(Merger::default(), add)?.finish()?;

    let format = merged.header.format.parse::<Format>();
    let output = args.output.unwrap_or(Output::of(format.unwrap_or_default()));
    let answers = Answers::new(output, &merged.header.file);
    let mut out = Out::new();
    out.push(&output.header("count"));
    for Entry { case, size, count } in merged.entries() {
        answers.count(&mut out.buffer, case, size.into(), Some(count));
        out.flush_if_full()?;
    }
    out.flush().map(|()| Exit::Success)
}
