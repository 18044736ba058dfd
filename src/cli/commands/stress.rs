//! `nqueens stress`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::with_host;
use crate::cli::exit::Exit;
use crate::cli::flags::{Judge, Running, Searching, without_engines_in_short_help};
use crate::cli::print::out::Out;
use crate::cli::print::{diagnosis, shell, stress};
use crate::cli::{interrupt, progress};
use crate::format::LineEnds;
use crate::grade::{StressOutcome, StressReport, StressRequest, Testing};
use crate::problem::{Problem, ProblemFlags};
use crate::support::words;

const COUNTING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(mut_args(without_engines_in_short_help))]
#[command(
    override_usage = "nqueens stress [OPTIONS] <SOURCE>\n       nqueens stress [OPTIONS] -- <PROGRAM>..."
)]
#[command(mut_arg("give_up_after", |flag| flag.help("Skip an input that we take this long to count [default: 5]")))]
#[command(mut_arg("boards", |flag| flag.help("The most boards in one input [default: the judge's]")))]
#[command(after_help = "\
Examples:
  nqueens stress a.cpp
  nqueens stress a.java --problem leetcode52
  nqueens stress queens.c --expect all --size 8
  nqueens stress a.py --problem uva11195 --size 4..10 --rounds 500
  nqueens stress --save failures -- ./solution --its-own-flag")]
pub struct Args {
    /// Your program: a .cpp, .c, .java, .py, .js, .go, .rs or .pas file, or an executable
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    source: Vec<OsString>,
    #[command(flatten)]
    judge: Judge,
    #[command(flatten)]
    running: Running,
    /// Skip no slow input, and end with this many random ones [default: up to 1000 quick ones]
    #[arg(long, value_name = "K")]
    rounds: Option<u32>,
    /// The same arguments give the same inputs
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Write the shrunk failure into this folder, as a test
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How to print the verdict
    #[arg(long, value_name = "NAME", default_value = "plain")]
    output: StressOutput,
    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StressOutput {
    /// The verdict, the failing input and its cause
    Plain,
    /// One object
    Json,
}

pub fn run(args: &Args) -> Result<Exit> {
    args.running.choose_language(args.output == StressOutput::Plain);
    let request = &args.request()?;
    let show = &mut |report: &StressReport| {
        if args.output == StressOutput::Plain {
            print(&stress::text(report, &args.commands(request, report)?))?;
        }
        if let Some(testing) = &report.testing {
            diagnosis::warn(&testing.diagnosis, &report.submission.name());
        }
        Ok(())
    };
    interrupt::deferred(|| {
        let report =
            with_host(args.searching.quiet, "inputs", |host| crate::grade::stress(request, host, show))?;
        interrupt::forget_control_c();
        match args.output {
            // The verdict is out, so a closed pipe does no harm now.
            StressOutput::Plain => _ = print(&stress::fix_line(&report)),
            StressOutput::Json => {
                print(&format!("{}\n", stress::json(&report, &args.commands(request, &report)?)))?
            }
        }
        Ok(stress::exit(&report))
    })
}

fn print(text: &str) -> Result<()> {
    progress::clear();
    Out::new().print_interruptibly(text)
}

impl Args {
    fn request(&self) -> Result<StressRequest> {
        if let [name, source, ..] = &self.source[..]
            && let Ok(Problem { name, .. }) = Problem::named(&name.to_string_lossy())
            && !Path::new(&self.source[0]).exists()
        {
            bail!(
                "name the problem with a flag: `nqueens stress --problem {name} {}`",
                words::path(source.as_ref())
            );
        }
        Ok(StressRequest {
            command: if self.source.is_empty() { &self.running.command } else { &self.source }.clone(),
            flags: self.running.added_to(self.judge.flags())?,
            io_files: self.running.io_files()?.unwrap_or_default(),
            environment: std::env::vars_os().collect(),
            is_confined: !self.running.no_sandbox,
            counting: self.searching.options(Some(COUNTING_TIME))?,
            seed: self.seed,
            rounds: self.rounds,
            save: self.save.clone(),
        })
    }

    /// For a failure: the command that runs the program on it, and the one that finds it again.
    fn commands(&self, request: &StressRequest, report: &StressReport) -> Result<[String; 2]> {
        let Some(Testing { outcome: StressOutcome { failure: Some(failure), .. }, by_hand, .. }) =
            &report.testing
        else {
            return Ok(Default::default());
        };
        let ProblemFlags { format, boards, line_ends, .. } = request.flags;
        let name = report.problem.name;
        let mut flags = format!(" --problem {name}");
        flags.extend(format.map(|format| format!(" --format {format}")));
        if Problem::named(name).is_ok_and(|problem| problem.sizes() != failure.sizes) {
            flags += &format!(" --size {}..{}", failure.sizes.start(), failure.sizes.end());
        }
        flags.extend(boards.map(|boards| format!(" --boards {boards}")));
        flags.extend((line_ends == LineEnds::Crlf).then_some(" --line-ends crlf"));
        flags +=
            &format!(" --seed {} --rounds {}{}", self.seed, failure.round.max(1), self.running.for_shell());
        let replay =
            format!("{} stress{flags} -- {}", shell::own_command(), shell::command(&request.command));
        let input = String::from_utf8_lossy(&failure.run.input);
        Ok([shell::run_by_hand(report, by_hand, &request.io_files, &input)?, shell::line(replay)])
    }
}
