//! `nqueens merge`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use crate::cli::exit::Exit;
use crate::cli::flags::{Origin, wildcards};
use crate::cli::print::out::Out;
use crate::format::Format;
use crate::format::output::{Answers, Output};
use crate::store::shard::{Entry, Merger, Mismatched};
use crate::support::words;
use crate::testset::is_hidden;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count --shard 1/2 -n 18 > 1.jsonl
  nqueens count --shard 2/2 -n 18 > 2.jsonl
  nqueens merge 1.jsonl 2.jsonl")]
pub struct Args {
    /// The results of all the shards, in any order, or a folder of .jsonl files; `-` means standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to print the counts [default: as `count` would have]
    #[arg(long, value_name = "NAME")]
    output: Option<Output>,
}

fn results_in(path: &PathBuf) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.clone()]);
    }
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.with_context(|| words::path(path))?;
    files.retain(|file| {
        file.extension() == Some("jsonl".as_ref()) && !file.file_name().is_some_and(is_hidden)
    });
    ensure!(!files.is_empty(), "{}: this folder has no .jsonl file", words::path(path));
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

pub fn run(args: &Args) -> Result<Exit> {
    let files = wildcards::expanded(&args.files)?.iter().map(results_in).collect::<Result<Vec<_>>>()?;
    let origins = Origin::of_paths(&files.concat());
    let add = |merger: Merger, origin: &Origin| {
        merger.with(origin.open()?).map_err(|error| {
            let first =
                error.is::<Mismatched>().then(|| format!(", starting with {}", origins[0].printable_name()));
            anyhow!("{}: {error}{}", origin.printable_name(), first.unwrap_or_default())
        })
    };
    let (header, entries) = origins.iter().try_fold(Merger::default(), add)?.finish()?;

    let format = header.format.parse::<Format>();
    let output = args.output.unwrap_or(Output::of(format.unwrap_or_default()));
    let answers = Answers::new(output, &header.file);
    let mut out = Out::new();
    out.push(&output.header("count"));
    for Entry { case, size, count } in entries {
        answers.count(&mut out.buffer, case, size.into(), Some(count));
        out.flush_if_full()?;
    }
    out.flush().map(|()| Exit::Success)
}
