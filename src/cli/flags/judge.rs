//! The flags that say whose files are made or checked.

use std::ops::RangeInclusive;

use anyhow::Result;
use nqueens::Format;
use nqueens::internal::problem::Problem;
use nqueens::internal::{Limits, LineEnds, Writer};

use super::values::{at_least_one, line_ends, one_of, sizes};

#[derive(clap::Args)]
pub struct Judge {
    /// The judge's layout
    #[arg(long, value_name = "NAME", default_value_t = Format::USUAL, value_parser = one_of(Format::explicit()))]
    pub format: Format,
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

    /// What a file may hold.
    pub fn limits(&self) -> Result<Limits> {
        let judge = Limits::of(self.format);
        let sizes = self.size.clone().unwrap_or(judge.sizes.clone());
        self.writer().check_sizes(&sizes)?;
        Ok(Limits { sizes, boards: self.boards.or(judge.boards) })
    }

    pub fn writer(&self) -> Writer {
        // A judge with one board a file has no use for a closing 0.
        let mut writer = Writer::new(self.format);
        writer.line_ends = self.line_ends;
        if self.boards == Some(1) { writer.with_closing_zero(false) } else { writer }
    }

    /// The sizes and the number of boards to make.
    pub fn to_make(&self) -> Result<(RangeInclusive<usize>, usize)> {
        let boards = self.limits()?.boards.unwrap_or(Self::USUAL_BOARDS);
        let sizes = self.size.clone().unwrap_or(self.format.generated_sizes());
        Problem::of(self.format).check_size(*sizes.end())?;
        Ok((sizes, boards))
    }
}
