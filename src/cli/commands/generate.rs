//! `nqueens gen`

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::with_host;
use crate::board::Board;
use crate::cases::{Cases, Generator, Recipe, Suite, suite};
use crate::cli::exit::Exit;
use crate::cli::flags::{Judge, values};
use crate::cli::print::out::Out;
use crate::cli::print::say;
use crate::cli::{interrupt, progress};
use crate::problem::Problem;
use crate::run::Counter;
use crate::support::words;
use crate::testset::{Destination, TestWriter, make_test, write_in_portions};

const USUAL_DENSITY: f64 = 0.1;
const SUITE_TESTS: usize = 20;

#[derive(clap::Args)]
#[command(mut_arg("boards", |flag| flag.help("The boards in a file; with --suite, the most [default: the judge's]")))]
#[command(after_help = "\
Examples:
  nqueens gen --suite --problem p1562 --save tests
  nqueens gen --suite --problem uva11195 --save tests.zip
  nqueens gen --size 4..14 --density 0.1 --boards 100 --seed 1
  nqueens gen --size 48 --density 0.85 --solvable")]
pub struct Args {
    /// Write a whole test set: from small to large, with edge cases, and hard enough to fail a slow program
    #[arg(long, requires = "save", conflicts_with = "density")]
    suite: bool,
    /// Write tests into this folder, or this file if it ends in .zip: 1.in, 1.out and so on. Nothing is overwritten
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    judge: Judge,
    /// The share of blocked squares, from 0 to 1 [default: 0.1, or 0 if the format has only open boards]
    #[arg(long, value_name = "SHARE", value_parser = share, allow_negative_numbers = true)]
    density: Option<f64>,
    /// The same arguments give the same bytes on every machine, and without --suite in every release
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Give every board at least one placement
    #[arg(long)]
    solvable: bool,
    /// How many tests to save [default: 20 with --suite, otherwise 1]
    #[arg(long, value_name = "K", requires = "save", value_parser = values::at_least_one())]
    files: Option<usize>,
    /// Number on from the tests that are already there
    #[arg(long, requires = "save")]
    append: bool,
    /// The extension of the answer files; Kattis needs `ans`, and Polygon `a` [default: out, or with --append as those already there]
    #[arg(long, value_name = "NAME", requires = "save", value_parser = ["out", "ans", "a"])]
    answer_extension: Option<String>,
    /// Show no progress bar
    #[arg(long, short)]
    quiet: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.1")
}

pub fn run(args: &Args) -> Result<Exit> {
    let flags = args.judge.flags();
    let unsolvable = flags.sizes.as_ref().is_some_and(|sizes| sizes.contains(&2) || sizes.contains(&3));
    ensure!(
        !(args.solvable && unsolvable),
        "no board of size 2 or 3 has a placement; choose a --size without them"
    );
    match args.save.as_deref().filter(|_| args.suite) {
        Some(path) => {
            write_suite(args, flags.applied_to(flags.named().unwrap_or_else(Problem::usual)).checked()?, path)
        }
        None => write_random(args, flags.for_any_board().checked()?),
    }
    .map(|()| Exit::Success)
}

fn write_suite(args: &Args, problem: Problem, path: &Path) -> Result<()> {
    let wanted = args.files.unwrap_or(SUITE_TESTS);
    let Suite { tests, tests_needed } = suite(Cases { problem, seed: args.seed }, wanted, args.solvable);
    args.save(path, problem, tests.len(), |index| tests[index].clone().into_iter())?;
    if let Some(needed) = tests_needed {
        let what = if problem.has_only_sizes() { "size" } else { "square of the largest size" };
        say::note(format_args!(
            "these tests are too few to check every {what}; `--files {needed}` would do that"
        ));
    }
    if problem.needs_checker() && problem.method.is_none() {
        say::note(format_args!(
            "the {} format has several right outputs, so a judge needs a checker with these tests: \
             docs/recipes/checker.cpp in the source of nqueens",
            problem.format
        ));
    }
    if tests.len() < wanted {
        let all = words::several(tests.len(), "different input");
        say::note(format_args!("these limits allow only {all}, so the suite has those and not {wanted}"));
    }
    Ok(())
}

fn write_random(args: &Args, problem: Problem) -> Result<()> {
    let Problem { format, writer, boards, .. } = problem;
    let density = args.density.unwrap_or(if writer.holds_blocked_squares() { USUAL_DENSITY } else { 0.0 });
    ensure!(
        writer.holds_blocked_squares() || density == 0.0,
        "the {format} format cannot hold blocked squares; use --density 0"
    );
    let recipe = Recipe { sizes: problem.sizes(), density, solvable: args.solvable };
    let mut generator = Generator::new(recipe, args.seed).with_given(writer.given());
    if writer.holds_blocked_squares() && args.density.is_none() {
        generator = generator.with_largest_slow(problem.largest_slow);
    }
    let generator = RefCell::new(generator);
    let board = |_| generator.borrow_mut().board();
    match &args.save {
        Some(path) => args.save(path, problem, args.files.unwrap_or(1), |_| (0..boards).map(board)),
        None => write_in_portions(writer, (0..boards).map(board), |text, _| Out::new().print(text)),
    }
}

impl Args {
    /// Saves this number of `tests`, each with the `boards` for its index.
    fn save<B: ExactSizeIterator<Item = Board>>(
        &self,
        path: &Path,
        problem: Problem,
        tests: usize,
        boards: impl Fn(usize) -> B,
    ) -> Result<()> {
        let answer_extension = self.answer_extension.as_deref();
        let destination = Destination { path, problem, tests, append: self.append, answer_extension };
        let mut set = TestWriter::open(destination, say::remark)?;
        let counter = &mut Counter::default();
        with_host(self.quiet, "tests", |host| {
            let mut made = (0..tests)
                .map(|index| make_test(problem, boards(index), counter, host.at_step(index, tests)));
            if self.suite {
                let all = made.collect::<Result<Vec<_>>>()?;
                return interrupt::deferred(|| set.add_all(&all));
            }
            made.try_for_each(|test| interrupt::deferred(|| set.add(&test?)))
        })?;
        interrupt::deferred(|| set.finish())?;
        progress::clear();
        Out::new().print(&format!("wrote {} to {}\n", words::several(tests, "test"), path.display()))
    }
}
