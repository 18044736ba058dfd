//! `nqueens count`, which is also what `nqueens` alone does.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::{answer, carry_on, for_each_input};
use crate::cli::exit::Exit;
use crate::cli::flags::{Origin, Origins, Reading, Searching, headings, values};
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::cli::progress::ProgressMeter;
use crate::cli::{interrupt, progress};
use crate::format::output::{Answers, Output};
use crate::format::{Format, ReadOptions};
use crate::input::{Answering, Gathering, Input, Lines};
use crate::question::Question;
use crate::question::count::Count;
use crate::question::estimate::{Forecast, Total};
use crate::question::unique::Unique;
use crate::run::{Counter, Stats};
use crate::store::checkpoint::Checkpoint;
use crate::store::shard::{Recorder, Shard, ShardCount};
use crate::support::host::{Advance, Interrupted};
use crate::support::words;

#[derive(Default, clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count a.in b.in
  nqueens count tests.zip
  nqueens count --problem uva11195 --output csv boards.in
  nqueens count --unique -n 8
  nqueens count --estimate -n 22
  nqueens count --checkpoint n22.saved -n 22
  nqueens count --shard 3/16 -n 20 > 3.jsonl")]
pub struct Args {
    #[command(flatten)]
    pub origins: Origins,
    #[command(flatten)]
    reading: Reading,
    /// How to print the counts [default: what the judge of the format wants, which may be placements]
    #[arg(long, value_name = "NAME")]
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
    /// Only 3 is accepted, which is the format that --shard writes
    #[arg(long, value_name = "VERSION", requires = "shard", value_parser = values::shard_format, hide = true)]
    shard_format: Option<()>,
    #[command(flatten)]
    searching: Searching,
    /// Say on standard error which engines, vector level and threads ran, and for how long
    #[arg(long, help_heading = headings::ENGINES)]
    stats: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let start = Instant::now();
    let origins = args.origins.list()?;
    let options = args.reading.options()?;
    ensure!(args.shard.is_none() || origins.len() == 1, "--shard takes one input");
    ensure!(args.checkpoint.is_none() || origins.len() == 1, "--checkpoint takes one input");
    ensure!(args.checkpoint.as_deref() != Some("-".as_ref()), "--checkpoint needs a file, not `-`");
    let mut run = Counting {
        args,
        format: options.format,
        counter: args.searching.counter()?,
        out: Out::new(),
        progress: ProgressMeter::new(args.searching.quiet, "boards"),
    };
    let column = if args.estimate { "seconds" } else { "count" };
    run.out.print(&args.output.map(|output| output.header(column)).unwrap_or_default())?;

    let exit = match origins.len() > 1 && !args.estimate {
        true => run.count_files(&origins, &options)?,
        false => for_each_input(&origins, |origin| {
            let input = &mut origin.input(&options)?;
            match (args.shard, &args.checkpoint) {
                (Some(shard), _) => run.shard(input, shard),
                (None, Some(path)) => run.with_checkpoint(input, path),
                (None, None) if args.estimate => run.estimate(input),
                (None, None) => run.count(input),
            }
        })?,
    };
    if args.stats {
        progress::clear();
        say_stats(run.counter.stats(), start);
    }
    Ok(exit)
}

struct Counting<'a> {
    args: &'a Args,
    /// As the flags name it.
    format: Format,
    counter: Counter,
    out: Out,
    progress: ProgressMeter,
}

impl Counting<'_> {
    /// The format whose judge's output is wanted for `input`.
    fn judge(&self, input: &Input) -> Format {
        if self.format == Format::Auto { input.format() } else { self.format }
    }

    fn answers(&self, input: &Input) -> Answers {
        Answers::new(self.args.output.unwrap_or(Output::of(self.judge(input))), &input.name)
    }

    fn count(&mut self, input: &mut Input) -> Result<Exit> {
        let answers = &mut self.answers(input);
        let Self { args, format, counter, out, progress } = self;
        answer(input, out, progress, |answering, input| match (args.unique, args.output) {
            (true, _) => answering.ask(input, counter, &mut Unique(&mut Count), answers),
            (false, Some(_)) => answering.ask(input, counter, &mut Count, answers),
            (false, None) => answering.as_judge(input, counter, *format),
        })
    }

    /// Gathers the boards of many files into one batch. A pipe, a listing and the rest of a long file take their turn alone.
    fn count_files(&mut self, origins: &[Origin], options: &ReadOptions) -> Result<Exit> {
        let (gathering, mut exit) = (&mut Gathering::default(), Exit::Success);
        for origin in origins {
            let source = origin.open_for_boards();
            let is_pipe = source.as_ref().is_ok_and(|source| source.length.is_none());
            if is_pipe || gathering.is_full() {
                exit = exit.max(self.count_gathered(gathering)?);
            }
            let input = &mut match source.and_then(|source| origin.input_from(source, options)) {
                Ok(input) => input,
                Err(error) => {
                    gathering.add_error(error);
                    continue;
                }
            };
            let wants_counts =
                self.args.unique || self.args.output.is_some() || self.judge(input).listing().is_none();
            let answers = self.answers(input);
            if is_pipe || !wants_counts || gathering.add(input, self.counter.engine(), answers) {
                exit = exit.max(self.count_gathered(gathering)?).max(self.count(input).or_else(carry_on)?);
            }
        }
        Ok(exit.max(self.count_gathered(gathering)?))
    }

    fn count_gathered(&mut self, gathering: &mut Gathering) -> Result<Exit> {
        let Self { args, counter, out, progress, .. } = self;
        let question: &mut dyn Question<Answer = u128> =
            if args.unique { &mut Unique(&mut Count) } else { &mut Count };
        let mut exit = Exit::Success;
        progress.restart_rate();
        gathering.count(counter, question, &mut |lines, advance| {
            progress.show(advance);
            for Lines { text, gave_up, error, .. } in lines {
                out.buffer.extend(text);
                exit = exit.max(if gave_up { Exit::GaveUp } else { Exit::Success });
                if let Some(error) = error {
                    exit = exit.max(out.flush().map(|()| say::error(&error))?);
                }
            }
            out.flush()
        })?;
        Ok(exit)
    }

    fn estimate(&mut self, input: &mut Input) -> Result<Exit> {
        let answers = &mut self.answers(input);
        let mut forecast = Forecast::default();
        answer(input, &self.out, &ProgressMeter::new(true, "boards"), |answering, input| {
            answering.ask(input, &mut self.counter, &mut forecast, answers)
        })?;
        say_total(input, forecast.total(&mut self.counter));
        Ok(Exit::Success)
    }

    /// After an error there is no trailer, so the result cannot be merged.
    fn shard(&mut self, input: &mut Input, shard: Shard) -> Result<Exit> {
        // The header names a detected format only where `merge` needs it to print the counts.
        let format =
            if Output::of(self.judge(input)) == Output::Plain { self.format } else { self.judge(input) };
        let (mut recorder, header) = Recorder::new(shard, &input.name, format.name());
        self.out.print(&header)?;
        answer(input, &self.out, &self.progress, |answering, input| {
            answering.ask(input, &mut self.counter, &mut ShardCount::new(shard), &mut recorder)?;
            self.out.write(recorder.trailer().as_bytes())
        })
    }

    /// Ctrl-C waits until the checkpoint is saved.
    fn with_checkpoint(&mut self, input: &mut Input, path: &Path) -> Result<Exit> {
        let (mut checkpoint, mut boards) =
            Checkpoint::open(path.to_owned(), input, self.counter.engine(), say::remark)?;
        let before = checkpoint.advance();
        self.progress.show(Advance { after_wait: true, ..before });
        let output = &mut |lines: &[u8], advance: Advance| {
            ensure!(!interrupt::poll(), Interrupted);
            let done = advance.done.saturating_sub(before.done);
            self.progress.show(Advance { start: before.share, done, ..advance });
            // The reader of a pipe may never take the lines.
            if lines.is_empty() { Ok(()) } else { interrupt::undeferred(|| self.out.write(lines)) }
        };
        let mut answering = Answering::new(output);
        let answers = &mut self.answers(input);
        let outcome = interrupt::deferred(|| {
            let question: &mut dyn Question<Answer = u128> =
                if self.args.unique { &mut Unique(&mut checkpoint) } else { &mut checkpoint };
            let outcome = answering.ask(&mut boards, &mut self.counter, question, answers);
            checkpoint.finish(outcome)
        });
        input.finish(outcome).map(|()| Exit::of_answers(&answering))
    }
}

fn say_total(input: &Input, Total { estimate, timed, sharing }: Total) {
    let mut text = format!("{}: the whole count would take {estimate}", words::printable(&input.name));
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
    let used =
        engines.iter().map(|&(engine, boards)| format!("{engine} ({})", words::several(boards, "board")));
    let engines = if engines.is_empty() { "none".to_owned() } else { used.collect::<Vec<_>>().join(", ") };
    let seconds = start.elapsed().as_secs_f64();
    say::line(format_args!("engine: {engines}\nsimd: {simd}\nthreads: {threads}\ntime: {seconds:.6} s"));
}
