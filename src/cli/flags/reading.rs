//! The flags that say how boards are read.

use anyhow::{Context, Result};

use super::headings;
use super::judge::ProblemName;
use super::values::{characters, one_of};
use crate::format::{Format, ReadOptions, Reader};

#[derive(Default, clap::Args)]
pub struct Reading {
    #[command(flatten)]
    pub problem: ProblemName,
    /// Which judge's layout the input has
    #[arg(long, value_name = "NAME", default_value_t, value_parser = one_of(Format::ALL.iter().copied()))]
    pub format: Format,
    /// The characters of free squares; `--free .` swaps the usual two
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = characters)]
    #[arg(help_heading = headings::CHARACTERS)]
    free: Option<String>,
    /// The characters of blocked squares
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = characters)]
    #[arg(help_heading = headings::CHARACTERS)]
    blocked: Option<String>,
}

impl Reading {
    /// With the format of the problem, unless `--format` names another.
    pub fn options(&self) -> Result<ReadOptions> {
        let problem = self.problem.problem.filter(|_| self.format == Format::Auto);
        let format = problem.map_or(self.format, |problem| problem.format);
        let options = ReadOptions { format, free: self.free.clone(), blocked: self.blocked.clone() };
        Reader::with_options(std::io::empty(), &options).context("--free and --blocked")?;
        Ok(options)
    }
}
