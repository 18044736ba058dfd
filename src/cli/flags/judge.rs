//! The flags that say whose files are made or checked.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::problem::ProblemName;
use super::values::{at_least_one, line_ends, one_of, sizes};
use crate::format::{Format, Limits, LineEnds, Writer};
use crate::problem::{Preset, Problem};

#[derive(clap::Args)]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemName,
    /// The judge's layout [default: the problem's, or luogu]
    #[arg(long, value_name = "NAME", value_parser = one_of(Format::explicit()))]
    format: Option<Format>,
    /// One size, or a range that includes both ends [default: the judge's]
    #[arg(short = 'n', long, value_name = "A..B", value_parser = sizes)]
    pub size: Option<RangeInclusive<usize>>,
    /// The most boards in a file [default: the judge's]
    #[arg(long, value_name = "K", value_parser = at_least_one())]
    boards: Option<usize>,
    /// How the lines of an input end; `crlf` is as on Windows
    #[arg(long, value_name = "NAME", default_value = "lf", value_parser = line_ends())]
    pub line_ends: LineEnds,
}

impl Judge {
    /// Where the judge states no number of boards.
    const USUAL_BOARDS: usize = 10;

    pub fn preset(&self) -> Option<&'static Preset> {
        self.problem.preset
    }

    pub fn format(&self) -> Format {
        self.format.or(self.preset().map(|preset| preset.format)).unwrap_or(Format::USUAL)
    }

    /// What a file may hold.
    pub fn limits(&self) -> Result<Limits> {
        let judge = self.preset().map_or_else(|| Limits::of(self.format()), Preset::limits);
        let sizes = self.size.clone().unwrap_or(judge.sizes.clone());
        self.writer().check_sizes(&sizes)?;
        Ok(Limits { sizes, boards: self.boards.or(judge.boards), ..judge })
    }

    pub fn writer(&self) -> Writer {
        let mut writer = Writer::new(self.format());
        writer.line_ends = self.line_ends;
        // A judge with one board a file has no use for a closing 0.
        if self.boards == Some(1) {
            writer = writer.with_closing_zero(false);
        }
        self.preset().map_or(writer, |preset| preset.adapt(writer))
    }

    /// The sizes and the number of boards to make.
    pub fn to_make(&self) -> Result<(RangeInclusive<usize>, usize)> {
        let Limits { sizes, boards, .. } = self.limits()?;
        let are_named = self.size.is_some() || self.preset().is_some();
        let sizes = if are_named { sizes } else { self.format().generated_sizes() };
        Problem::of(self.format()).check_size(*sizes.end())?;
        Ok((sizes, boards.unwrap_or(Self::USUAL_BOARDS)))
    }
}
