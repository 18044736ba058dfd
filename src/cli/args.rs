//! The flags that several subcommands share, so that one concept has one name.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use nqueens::internal::{Limits, Output, Writer};
use nqueens::{Board, CountOptions, Counter, Engine, Format, ParseNameError, ReadOptions, Reader, Simd};

use super::origin::Origin;

const MOST_THREADS: u64 = 4096;

// Where the boards come from.
#[derive(clap::Args)]
pub struct Origins {
    /// Files of boards; none, or `-`, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the open board of this size, instead of a file
    #[arg(short = 'n', long = "size", value_name = "N", value_parser = size)]
    #[arg(conflicts_with = "files", allow_negative_numbers = true)]
    open: Option<usize>,
}

impl Origins {
    pub fn list(&self) -> Vec<Origin> {
        self.open.map_or_else(|| Origin::of_paths(&self.files), |size| vec![Origin::Open(size)])
    }
}

// How boards are read.
#[derive(clap::Args)]
pub struct Reading {
    /// The layout of the input
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(Format::ALL.iter().copied()))]
    pub format: Format,
    /// The characters of free squares; `--free .` swaps the usual two
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = characters)]
    free: Option<String>,
    /// The characters of blocked squares
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = characters)]
    blocked: Option<String>,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.format, options.free, options.blocked) =
            (self.format, self.free.clone(), self.blocked.clone());
        Reader::with_options(std::io::empty(), &options).context("--free and --blocked")?;
        Ok(options)
    }
}

// How our own counts are made.
#[derive(clap::Args)]
pub struct Searching {
    /// The search to count with
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(Engine::ALL.iter().copied()))]
    engine: Engine,
    /// The vector instructions to count with
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = one_of(Simd::ALL.iter().copied()))]
    simd: Simd,
    /// The most threads to count with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    threads: Option<usize>,
    /// Give up on counting any board that takes this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    give_up_after: Option<Duration>,
    /// Show no progress bar
    #[arg(long, short)]
    pub quiet: bool,
}

impl Searching {
    /// A counter that gives up after `patience`, unless the flag says otherwise.
    pub fn counter(&self, patience: Option<Duration>) -> Result<Counter> {
        let options = CountOptions::default()
            .engine(self.engine)
            .simd(self.simd)
            .threads(self.threads.unwrap_or(0))
            .give_up_after(self.give_up_after.or(patience));
        Counter::new(&options).map_err(|error| {
            let levels = Simd::available().map(Simd::name);
            anyhow::anyhow!("{error}; it has {}", levels.collect::<Vec<_>>().join(", "))
        })
    }
}

// Whose files are made or checked.
#[derive(clap::Args)]
pub struct Judge {
    /// The judge's layout
    #[arg(long, value_name = "NAME", default_value_t = Format::USUAL, value_parser = one_of(Format::explicit()))]
    pub format: Format,
    /// One size, or a range that includes both ends [default: the judge's]
    #[arg(short = 'n', long, value_name = "A..B", value_parser = sizes)]
    pub size: Option<RangeInclusive<usize>>,
    /// Boards in a file: exactly so many for `gen`, and otherwise at most [default: the judge's]
    #[arg(long, value_name = "K", value_parser = at_least_one())]
    boards: Option<usize>,
}

impl Judge {
    /// Where the judge states no number of boards.
    const USUAL_BOARDS: usize = 10;

    /// What a file may hold.
    pub fn limits(&self) -> Result<Limits> {
        let judge = Limits::of(self.format);
        let sizes = self.size.clone().unwrap_or(judge.sizes.clone());
        self.format.check_sizes(&sizes)?;
        Ok(Limits { sizes, boards: self.boards.or(judge.boards) })
    }

    pub fn writer(&self) -> Writer {
        // A judge with one board a file has no use for a closing 0.
        let writer = Writer::new(self.format);
        if self.boards == Some(1) { writer.with_closing_zero(false) } else { writer }
    }

    /// The sizes and the number of boards to make.
    pub fn to_make(&self) -> Result<(RangeInclusive<usize>, usize)> {
        let boards = self.limits()?.boards.unwrap_or(Self::USUAL_BOARDS);
        Ok((self.size.clone().unwrap_or(self.format.generated_sizes()), boards))
    }
}

/// A parser of the names of `values`.
pub fn one_of<T>(values: impl IntoIterator<Item = T>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + FromStr<Err = ParseNameError> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.into_iter().map(|value| value.to_string())).try_map(|name| name.parse())
}

/// A parser of the ways to print counts.
pub fn output() -> impl TypedValueParser<Value = Output> {
    const OUTPUTS: [(Output, &str, &str); 4] = [
        (Output::Plain, "plain", "The count alone"),
        (Output::Case, "case", "`Case k: x`"),
        (Output::Json, "json", "One object a line"),
        (Output::Csv, "csv", "A header, and one row a board"),
    ];
    let find = |text: String| OUTPUTS.iter().find_map(|&(output, name, _)| (name == text).then_some(output));
    PossibleValuesParser::new(OUTPUTS.map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .map(move |text| find(text).expect("clap checked the name"))
}

pub fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a positive number of seconds, such as 2 or 0.5")
}

fn characters(text: &str) -> Result<String, &'static str> {
    (!text.is_empty()).then(|| text.to_owned()).ok_or("expected at least one character")
}

fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|size| (1..=Board::MAX_SIZE).contains(size)).ok_or("a size is from 1 to 64")
}

fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = size(first).and_then(|first| Ok(first..=size(last)?)).ok().filter(|range| !range.is_empty());
    range.ok_or("expected a size from 1 to 64, or a rising range such as 4..14")
}
