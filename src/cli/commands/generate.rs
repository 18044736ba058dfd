//! `nqueens gen`

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nqueens::internal::generate::{Generator, Recipe};
use nqueens::internal::stream::Advance;
use nqueens::internal::tests::save;
use nqueens::internal::{Answers, Writer, words};
use nqueens::{Board, Counter, Format};
use tempfile::SpooledTempFile;

use crate::cli::flags::{Judge, values};
use crate::cli::print::out::Out;
use crate::cli::print::progress::{self, Progress};
use crate::cli::print::say;
use crate::cli::{Exit, interrupt};

const USUAL_DENSITY: f64 = 0.1;
/// Boards are made and counted so many at a time.
const BATCH: usize = 4096;
const SPOOL_IN_MEMORY: usize = 4 << 20;
/// A test set that would take longer than this to answer gets a warning.
const LONG_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens gen --size 4..14 --density 0.1 --boards 100 --seed 1
  nqueens gen --size 48 --density 0.85 --solvable
  nqueens gen --format uva --save tests --files 10")]
pub struct Args {
    #[command(flatten)]
    judge: Judge,
    /// The share of blocked squares, from 0 to 1 [default: 0.1, or 0 if the format has only open boards]
    #[arg(long, value_name = "SHARE", value_parser = share, allow_negative_numbers = true)]
    density: Option<f64>,
    /// The same arguments give the same bytes, on every machine and in every release
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Give every board at least one placement
    #[arg(long)]
    solvable: bool,
    /// Write a test set into this folder: 1.in, 1.out and so on. Nothing is overwritten
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How many tests to save
    #[arg(long, value_name = "K", default_value = "1", requires = "save", value_parser = values::at_least_one())]
    files: usize,
    /// Show no progress bar
    #[arg(long, short)]
    quiet: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.1")
}

pub fn run(args: &Args) -> Result<Exit> {
    let (format, (sizes, boards)) = (args.judge.format, args.judge.to_make()?);
    let density =
        args.density.unwrap_or(if args.judge.writer().holds_blocked_squares() { USUAL_DENSITY } else { 0.0 });
    ensure!(
        args.judge.writer().holds_blocked_squares() || density == 0.0,
        "the {format} format cannot hold blocked squares; use --density 0"
    );
    let unsolvable = args.judge.size.is_some() && (sizes.contains(&2) || sizes.contains(&3));
    ensure!(
        !(args.solvable && unsolvable),
        "no board of size 2 or 3 has a placement; choose a --size without them"
    );

    let generator = Generator::new(Recipe { sizes, density, solvable: args.solvable }, args.seed);
    let mut maker = Maker { generator, format, writer: args.judge.writer(), boards };
    match &args.save {
        Some(folder) => maker.save(folder, args.files, &Progress::new(args.quiet, "boards"))?,
        None => {
            let mut out = Out::new();
            maker.file(|text, _| out.print(text))?;
        }
    }
    Ok(Exit::Success)
}

struct Maker {
    generator: Generator,
    format: Format,
    writer: Writer,
    boards: usize,
}

impl Maker {
    /// Makes one file, and hands it over in portions, each with the boards in it.
    fn file(&mut self, mut take: impl FnMut(&str, &[Board]) -> Result<()>) -> Result<()> {
        let writer = self.writer;
        take(&writer.opening(self.boards as u64), &[])?;
        for first in (0..self.boards).step_by(BATCH) {
            let boards: Vec<Board> =
                (first..self.boards.min(first + BATCH)).map(|_| self.generator.board()).collect();
            let mut text = String::new();
            boards.iter().try_for_each(|board| writer.board(board, &mut text))?;
            take(&text, &boards)?;
        }
        take(&writer.closing(self.boards as u64)?, &[])
    }

    fn save(&mut self, folder: &Path, files: usize, progress: &Progress) -> Result<()> {
        let paths =
            |number: usize| ["in", "out"].map(|extension| folder.join(format!("{number}.{extension}")));
        let taken = save::tests_in(folder);
        if let Some(path) = (1..=files).find_map(|number| taken.get(&number.to_string())) {
            bail!("{} already exists, so nothing was written", path.display());
        }
        let (mut counter, answers) = (Counter::default(), Answers::for_judge(self.format));
        let (mut warned, mut done, total) = (false, 0, self.boards as f64 * files as f64);
        for [input_path, answer_path] in (1..=files).map(paths) {
            let (mut input, mut answer, mut case) = (SpooledTempFile::new(SPOOL_IN_MEMORY), Vec::new(), 0);
            self.file(|text, boards| {
                warned = warned || warn_if_long(&mut counter, boards);
                let show = |more: f64| {
                    progress.show(Advance { share: (done as f64 + more) / total, of_all: true, done });
                };
                for (board, count) in boards.iter().zip(progress::count_all(&mut counter, boards, &show)) {
                    (case, done) = (case + 1, done + 1);
                    answers.count(&mut answer, case, board.size(), Some(count?));
                }
                input.write_all(text.as_bytes()).context("cannot write a temporary file")
            })?;
            input.rewind()?;
            interrupt::deferred(|| {
                save::new_files(&mut [(&input_path, &mut input), (&answer_path, &mut answer.as_slice())])
            })?;
        }
        progress::clear();
        Out::new().print(&format!("wrote {} to {}\n", words::several(files, "test"), folder.display()))
    }
}

/// Says so if the largest of `boards` would look like a hang.
fn warn_if_long(counter: &mut Counter, boards: &[Board]) -> bool {
    let Some(largest) = boards.iter().max_by_key(|board| board.size()).filter(|board| board.size() > 18)
    else {
        return false;
    };
    let seconds = counter.estimate_seconds(largest);
    if seconds > LONG_SECONDS {
        say::warning(format_args!(
            "the answer for a board of {} will take about {}",
            largest.size(),
            words::duration(seconds)
        ));
    }
    seconds > LONG_SECONDS
}
