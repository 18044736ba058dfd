//! `nqueens stress`

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nqueens::internal::compare::Checker;
use nqueens::internal::generate::{Generator, Recipe, edge_cases};
use nqueens::internal::shrink::{Trial, shrink};
use nqueens::internal::stream::Advance;
use nqueens::internal::verdict::{Run, Verdict};
use nqueens::internal::{Answers, Writer, words};
use nqueens::{Board, CountError, Counter, ReadOptions, Reader};

use crate::cli::flags::{Judge, Program, Searching};
use crate::cli::print::out::Out;
use crate::cli::print::progress::{self, Progress};
use crate::cli::print::report::{Culprit, Outcome, Report, painted};
use crate::cli::print::say;
use crate::cli::{Exit, save};

/// Unless `--rounds` is given, the random rounds end at whichever of these comes first.
const USUAL_ROUNDS: usize = 1000;
const USUAL_TIME: Duration = Duration::from_secs(3);
const SHRINKING_TIME: Duration = Duration::from_secs(20);
const COUNTING_TIME: Duration = Duration::from_secs(5);
const DENSEST: f64 = 0.8;
/// More than any line of an answer takes.
const ANSWER_BYTES: usize = 32;

#[derive(clap::Args)]
#[command(mut_arg("command", |program| program.required(true)))]
#[command(mut_arg("give_up_after", |flag| flag.help("Skip an input that we take this long to count [default: 5]")))]
#[command(after_help = "\
Examples:
  nqueens stress -- ./solution
  nqueens stress --format uva --size 4..10 --rounds 500 -- python3 solution.py
  nqueens stress --save failures -- ./solution")]
pub struct Args {
    #[command(flatten)]
    judge: Judge,
    /// How many random inputs follow the edge cases [default: 1000, or as many as fit in 3 seconds]
    #[arg(long, value_name = "K")]
    rounds: Option<u32>,
    /// The same arguments give the same inputs
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Write the shrunk failure into this folder, as a test
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    searching: Searching,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (sizes, most_boards) = args.judge.to_make()?;
    let blocking = args.judge.format.holds_blocked_squares();
    let edges = edge_cases(&sizes, blocking);
    let recipe =
        Recipe { sizes: sizes.clone(), density: if blocking { DENSEST } else { 0.0 }, solvable: false };
    let mut generator = Generator::new(recipe, args.seed);
    let rounds = args.rounds.map_or(USUAL_ROUNDS, |rounds| rounds as usize);
    let inputs = edges
        .iter()
        .map(|board| vec![board.clone()])
        .chain((0..rounds).map(|_| generator.round(most_boards)));

    let mut tester = Tester { args, counter: args.searching.counter(Some(COUNTING_TIME))? };
    let progress = Progress::new(args.searching.quiet, "rounds");
    let (mut passed, mut skipped, mut random_since) = (0_u64, 0_u64, None);
    for (index, boards) in inputs.enumerate() {
        let mut share = index as f64 / (edges.len() + rounds) as f64;
        if args.rounds.is_none() && index >= edges.len() {
            share = share
                .max(random_since.get_or_insert_with(Instant::now).elapsed().div_duration_f64(USUAL_TIME));
        }
        if share >= 1.0 {
            break;
        }
        let tick = || progress.show(Advance { share, of_all: true, done: index as u64 });
        tick();
        match tester.test(&boards, &tick)? {
            None => skipped += 1,
            Some((Verdict::Accepted, _)) => passed += 1,
            Some(failure) => {
                progress::clear();
                let round = (index + 1).saturating_sub(edges.len());
                return tester.report(boards, failure, round).map(|()| Exit::Failure);
            }
        }
    }
    progress::clear();
    let (label, exit) = if skipped == 0 { ("AC", Exit::Success) } else { ("TIMEOUT", Exit::GaveUp) };
    if skipped > 0 {
        say::warning(format_args!(
            "{} not graded, because our own count gave up",
            words::several(skipped, "input")
        ));
    }
    let (label, passed) = (painted(label, exit), words::several(passed, "input"));
    Out::new().print(&format!(
        "{label}  right on {passed}, with sizes {}..{}\n",
        sizes.start(),
        sizes.end()
    ))?;
    Ok(exit)
}

struct Tester<'a> {
    args: &'a Args,
    counter: Counter,
}

impl Tester<'_> {
    fn writer(&self) -> Writer {
        self.args.judge.writer()
    }

    /// The right output, unless counting takes too long.
    fn expected(&mut self, boards: &[Board], tick: &dyn Fn()) -> Result<Option<Vec<u8>>> {
        let (answers, mut text) = (Answers::for_judge(self.args.judge.format), Vec::new());
        let counts = progress::count_all(&mut self.counter, boards, &|_| tick());
        for ((board, count), case) in boards.iter().zip(counts).zip(1..) {
            if count == Err(CountError::GaveUp) {
                return Ok(None);
            }
            answers.count(&mut text, case, board.size(), Some(count?));
        }
        Ok(Some(text))
    }

    /// Runs the program on `boards`. `None` if its output cannot be graded.
    fn test(&mut self, boards: &[Board], tick: &dyn Fn()) -> Result<Option<(Verdict, Run)>> {
        let (program, text) = (&self.args.program, self.writer().file(boards)?);
        let input = tempfile::tempfile().and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.rewind().map(|()| file)
        });
        let allowance = program.allowance(ANSWER_BYTES * boards.len());
        let run = program.run(input.context("cannot write a temporary file")?, allowance, tick)?;
        let checker = Checker::new(self.args.judge.format, program.strict);
        let verdict = match Verdict::of_run(&run, allowance) {
            Some(verdict) => Some(verdict),
            None => self
                .expected(boards, tick)?
                .map(|expected| Verdict::of_output(checker, &expected, &run.stdout)),
        };
        Ok(verdict.map(|verdict| (verdict, run)))
    }

    /// The simplest input found that gets the same verdict, with its own run.
    fn shrink(
        &mut self,
        boards: Vec<Board>,
        mut failure: (Verdict, Run),
    ) -> Result<(Vec<Board>, (Verdict, Run))> {
        let (start, smallest, mut outcome) = (Instant::now(), *self.args.judge.to_make()?.0.start(), Ok(()));
        let progress = Progress::new(self.args.searching.quiet, "tries");
        let tick = || {
            progress.show(Advance {
                share: start.elapsed().div_duration_f64(SHRINKING_TIME).min(1.0),
                of_all: true,
                done: 0,
            })
        };
        let boards = shrink(boards, smallest, |simpler| {
            match (start.elapsed() < SHRINKING_TIME).then(|| self.test(simpler, &tick)) {
                Some(Ok(Some(found))) if found.0.is_like(&failure.0) => {
                    failure = found;
                    Trial::Fails
                }
                Some(Ok(_)) => Trial::Passes,
                Some(Err(error)) => {
                    outcome = Err(error);
                    Trial::Stop
                }
                None => Trial::Stop,
            }
        });
        progress::clear();
        outcome.map(|()| (boards, failure))
    }

    /// Shrinks and prints the failure of a random `round`, where 0 stands for an edge case.
    fn report(&mut self, boards: Vec<Board>, failure: (Verdict, Run), round: usize) -> Result<()> {
        let (boards, (verdict, run)) = self.shrink(boards, failure)?;
        let (text, expected) = (self.writer().file(&boards)?, self.expected(&boards, &|| {})?);
        let culprit = match &verdict {
            Verdict::WrongAnswer(mismatch) => self.culprit(&text, mismatch.index)?,
            _ => None,
        };
        let found = if round == 0 { "an edge case".to_owned() } else { format!("round {round}") };
        let report = Report {
            seconds: Some(run.time.as_secs_f64()),
            run: Some(run),
            boards: boards.len() as u64,
            culprit,
            ..Report::new(
                format!("on {found}, shrunk to {}", words::several(boards.len(), "board")),
                Outcome::Graded(verdict),
            )
        };

        let mut out = Out::new();
        out.push(&format!("{}input:\n{text}", report.text()));
        if let Some(expected) = &expected {
            out.push(&format!("expected output:\n{}", String::from_utf8_lossy(expected)));
        }
        out.print(&self.replay(&text, round)?)?;
        match (&self.args.save, expected) {
            (Some(folder), Some(expected)) => {
                let path = save::test(folder, "stress", &text, &expected)?;
                out.print(&format!("saved as {}\n", words::path(&path)))
            }
            (Some(_), None) => anyhow::bail!("the failure is not saved, because our own count of it gave up"),
            (None, _) => Ok(()),
        }
    }

    fn culprit(&self, text: &str, index: usize) -> Result<Option<Culprit>> {
        let options = ReadOptions::default().format(self.args.judge.format);
        let mut reader = Reader::with_options(text.as_bytes(), &options)?;
        let board = reader.nth(index).transpose()?;
        Ok(board.map(|board| Culprit { board, line: reader.line(), writer: self.writer(), saved: None }))
    }

    fn replay(&self, text: &str, round: usize) -> Result<String> {
        let Args { judge, seed, program, .. } = self.args;
        let ((sizes, boards), (flags, command)) = (judge.to_make()?, program.for_shell());
        let (format, first, last) = (judge.format.name(), sizes.start(), sizes.end());
        Ok(format!(
            "run it yourself: printf '{}' | {command}\n\
             replay: nqueens stress --format {format} --size {first}..{last} --boards {boards} \
             --seed {seed} --rounds {round}{flags} -- {command}\n",
            // Our own formats hold no quote, backslash or percent sign.
            text.replace('\n', "\\n")
        ))
    }
}
