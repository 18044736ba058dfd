//! The flags that say how boards are read.

use crate::format::Format;
use crate::format::ReadOptions;
use crate::format::Reader;
use anyhow::Context;
use anyhow::Result;

use crate::cli::flags::headings;
use crate::cli::flags::values::characters;
use crate::cli::flags::values::one_of;

#[derive(clap::Args)]
pub struct Reading {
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
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.format, options.free, options.blocked) =
            (self.format, self.free.clone(), self.blocked.clone());
        Reader::with_options(std::io::empty(), &options).context("--free and --blocked")?;
        Ok(options)
    }
}
