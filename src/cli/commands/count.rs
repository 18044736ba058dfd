//! `nqueens count`, which is also what `nqueens` alone does.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use nqueens::internal::input::{self as stream, Advance, EstimateSink, Input, Sink};
use nqueens::internal::{
    Answers, Checkpoint, Entry, Estimate, Output, Recorder, Shard, ShardFormat, Stats, Symmetry, Total, words,
};
use nqueens::{Board, Counter, Format};

use super::for_each_input;
use crate::cli::flags::{Origins, Reading, Searching, headings, values};
use crate::cli::print::out::Out;
use crate::cli::print::progress::{self, Progress};
use crate::cli::print::say;
use crate::cli::{Exit, interrupt};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count a.in b.in
  nqueens count --format uva --output csv boards.in
  nqueens count --unique -n 8
  nqueens count --estimate -n 22
  nqueens count --checkpoint n22.saved -n 22
  nqueens count --shard 3/16 --shard-format 2 -n 20 > 3.jsonl")]
pub struct Args {
    #[command(flatten)]
    origins: Origins,
    #[command(flatten)]
    reading: Reading,
    /// How to print the counts [default: what the judge of the format wants, which may be placements]
    #[arg(long, value_name = "NAME", value_parser = values::output())]
    output: Option<Output>,
    /// Count placements as one if a rotation or reflection of the board maps them onto each other
    #[arg(long, conflicts_with = "shard")]
    unique: bool,
    /// Print about how long each board would take here by itself, instead of its count
    #[arg(long, help_heading = headings::LONG_COUNTS)]
    estimate: bool,
    /// Save the count to FILE every few seconds, and go on from there if FILE exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["estimate", "shard"])]
    #[arg(help_heading = headings::LONG_COUNTS)]
    checkpoint: Option<PathBuf>,
    /// Do the I-th of K parts of the work, and print a result for `nqueens merge`
    #[arg(long, value_name = "I/K", conflicts_with_all = ["give_up_after", "estimate", "output"])]
    #[arg(help_heading = headings::LONG_COUNTS)]
    shard: Option<Shard>,
    /// How --shard divides the work. Use 2 for a new count, and 1 to finish one that was begun in it [default: 1]
    #[arg(long, value_name = "VERSION", requires = "shard", value_parser = values::shard_format())]
    #[arg(help_heading = headings::LONG_COUNTS)]
    shard_format: Option<ShardFormat>,
    #[command(flatten)]
    searching: Searching,
    /// Say on standard error which engines, vector level and threads ran, and for how long
    #[arg(long, help_heading = headings::ENGINES)]
    stats: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (start, origins, options) = (Instant::now(), args.origins.list()?, args.reading.options()?);
    ensure!(args.shard.is_none() || origins.len() == 1, "--shard takes one input");
    ensure!(args.checkpoint.is_none() || origins.len() == 1, "--checkpoint takes one input");
    ensure!(args.checkpoint.as_deref() != Some("-".as_ref()), "--checkpoint needs a file, not `-`");
    let (mut counter, mut out) = (args.searching.counter(None)?, Out::new());
    let progress = Progress::new(args.searching.quiet, "boards");
    let output = args.output.unwrap_or(Output::of(options.format));
    out.print(&output.header(if args.estimate { "seconds" } else { "count" }))?;

    let exit = for_each_input(&origins, |origin| {
        let mut input = origin.input(&options)?;
        let answers = Answers::new(output, &input.name);
        progress.restart_rate();
        let mut printer = Printer {
            out: &mut out,
            progress: &progress,
            answers,
            recorder: None,
            symmetries: args.unique.then(VecDeque::new),
            defers_signals: args.checkpoint.is_some(),
            exit: Exit::Success,
        };
        let mut total = None;
        let outcome = match (args.shard, &args.checkpoint) {
            (Some(shard), _) => {
                let version = args.shard_format.unwrap_or(ShardFormat::V1);
                printer.shard(&mut input, &mut counter, (shard, version), options.format.name())
            }
            (None, Some(path)) => printer.with_checkpoint(&mut input, &mut counter, path),
            (None, None) if args.estimate => {
                stream::estimate(&mut input, &mut counter, &mut printer).map(|whole| total = Some(whole))
            }
            (None, None)
                if args.output.is_none() && !args.unique && options.format.answers_with_placements() =>
            {
                printer.placements(&mut input, options.format, &mut counter)
            }
            (None, None) => stream::count(&mut input, &mut counter, None, &mut printer),
        };
        input.finish(outcome)?;
        total.inspect(|total| say_total(&input, total));
        Ok(printer.exit)
    })?;
    if args.stats {
        progress::clear();
        say_stats(counter.stats(), start);
    }
    Ok(exit)
}

struct Printer<'a> {
    out: &'a mut Out,
    progress: &'a Progress,
    answers: Answers,
    /// Takes the counts in place of `answers`, in a shard.
    recorder: Option<Recorder>,
    /// With `--unique`, those of the boards that wait for their counts.
    symmetries: Option<VecDeque<Symmetry>>,
    /// Ctrl-C waits until the checkpoint is saved.
    defers_signals: bool,
    exit: Exit,
}

impl Printer<'_> {
    fn placements(&mut self, input: &mut Input, format: Format, counter: &mut Counter) -> Result<()> {
        let gave_up = stream::answer_with_placements(input, format, counter, &mut |text, advance| {
            self.out.buffer.extend_from_slice(text);
            self.advance(advance)
        })?;
        self.exit = if gave_up { Exit::GaveUp } else { Exit::Success };
        Ok(())
    }

    fn with_checkpoint(&mut self, input: &mut Input, counter: &mut Counter, path: &Path) -> Result<()> {
        let checkpoint = Checkpoint::open(path.to_owned(), input, counter.engine(), self, say::remark)?;
        self.progress.restart();
        input.meaning.zeros = interrupt::deferred(|| checkpoint.count(counter, self, interrupt::poll))?;
        Ok(())
    }

    /// After an error there is no trailer, so the result cannot be merged.
    fn shard(
        &mut self,
        input: &mut Input,
        counter: &mut Counter,
        (shard, version): (Shard, ShardFormat),
        format: &str,
    ) -> Result<()> {
        let (recorder, header) = Recorder::new(shard, version, &input.name, format);
        self.recorder = Some(recorder);
        self.out.print(&header)?;
        let counted = match version {
            ShardFormat::V1 => stream::count(input, counter, Some(shard), self),
            ShardFormat::V2 => stream::count_dealt(input, counter, shard, self),
        };
        if let (Ok(()), Some(recorder)) = (&counted, self.recorder.take()) {
            self.out.push(&recorder.trailer());
        }
        counted.and(self.out.flush())
    }
}

impl Sink for Printer<'_> {
    fn wants_boards(&self) -> bool {
        self.symmetries.is_some()
    }

    #[inline]
    fn board(&mut self, board: &Board) {
        self.symmetries.iter_mut().for_each(|waiting| waiting.push_back(Symmetry::of(board)));
        if let Some(recorder) = &mut self.recorder {
            recorder.see(board);
        }
    }

    fn quick_counts(&mut self, cases: &[u64], counts: &[Option<u128>]) -> usize {
        if self.recorder.is_some() || self.wants_boards() {
            0
        } else {
            self.answers.short_counts(&mut self.out.buffer, cases, counts)
        }
    }

    fn count(&mut self, case: u64, size: usize, count: Option<u128>) {
        let symmetry = self.symmetries.as_mut().and_then(VecDeque::pop_front);
        let count = count.map(|count| symmetry.map_or(count, |symmetry| symmetry.classes(count)));
        match (&mut self.recorder, count) {
            (Some(recorder), Some(count)) => {
                self.out.push(&recorder.entry(Entry { case, size: size as u8, count }))
            }
            _ => self.answers.count(&mut self.out.buffer, case, size, count),
        }
        if count.is_none() {
            self.exit = Exit::GaveUp;
        }
    }

    fn advance(&mut self, advance: Advance) -> Result<()> {
        self.progress.show(advance);
        if self.defers_signals && !self.out.buffer.is_empty() {
            // The reader of a pipe may never take it.
            return interrupt::undeferred(|| self.out.flush());
        }
        self.out.flush()
    }

    fn resume(&mut self) {
        self.progress.restart();
    }
}

impl EstimateSink for Printer<'_> {
    fn estimate(&mut self, case: u64, size: usize, estimate: Estimate) {
        self.answers.estimate(&mut self.out.buffer, case, size, estimate);
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }
}

fn say_total(input: &Input, &Total { estimate, timed, sharing }: &Total) {
    let mut text = format!(
        "{}: the whole count would take {}",
        words::printable(&input.name),
        words::estimate(estimate)
    );
    if sharing > 0 {
        text += &format!(", since {sharing} boards share their search");
    }
    if estimate.is_lower_bound {
        text += ". The samples were too uneven to tell how much longer";
    } else if timed < input.boards {
        text += &format!(". That is judged from {timed} of the {} boards", input.boards);
    }
    say::note(text);
}

fn say_stats(Stats { engines, simd, threads }: Stats, start: Instant) {
    let used = engines
        .iter()
        .map(|&(engine, boards)| format!("{} ({})", engine.name(), words::several(boards, "board")));
    let engines = if engines.is_empty() { "none".to_owned() } else { used.collect::<Vec<_>>().join(", ") };
    let (simd, seconds) = (simd.name(), start.elapsed().as_secs_f64());
    say::line(format_args!("engine: {engines}\nsimd: {simd}\nthreads: {threads}\ntime: {seconds:.6} s"));
}
