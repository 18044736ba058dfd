//! The inputs that the command line names, and opening them.

use std::io::ErrorKind::NotFound;
use std::io::{self};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::values::size;
use super::{mistakes, wildcards};
use crate::cli::print::say;
use crate::execute::languages;
use crate::format::{Format, ReadOptions};
use crate::input::{Input, Source, file_of};
use crate::support::words;
use crate::testset::{TestFile, is_archive};

#[derive(Default, clap::Args)]
pub struct Origins {
    /// Files of boards, or folders and zip files of tests; none, or `-`, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Take the open board of this size, instead of a file
    #[arg(short = 'n', long = "size", value_name = "N", value_parser = size)]
    #[arg(conflicts_with = "files", allow_negative_numbers = true)]
    open: Option<usize>,
}

impl Origins {
    pub fn list(&self) -> Result<Vec<Origin>> {
        if let Some(size) = self.open {
            return Ok(vec![Origin::Open(size)]);
        }
        let mut origins = Vec::new();
        for origin in Origin::of_paths(&wildcards::expanded(&self.files)?) {
            match origin {
                // Asking the system about every file would take a third as long as counting them.
                Origin::Path(path)
                    if path.extension() != Some("in".as_ref()) && (path.is_dir() || is_archive(&path)) =>
                {
                    let tests = crate::testset::find(&[path], false, say::remark)?.tests;
                    origins.extend(tests.into_iter().map(|test| Origin::Test(test.input)));
                }
                origin => origins.push(origin),
            }
        }
        Ok(origins)
    }
}

/// Where an input comes from.
#[derive(Clone)]
pub enum Origin {
    Stdin,
    Path(PathBuf),
    /// A file of a test set, which may be in an archive.
    Test(TestFile),
    /// The open board of this size.
    Open(usize),
}

impl Origin {
    pub fn of_path(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Path(path.to_owned()) }
    }

    pub fn of_paths(paths: &[PathBuf]) -> Vec<Self> {
        paths.iter().map(|path| Self::of_path(path)).chain(paths.is_empty().then_some(Self::Stdin)).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::Path(path) => words::file_name(path),
            Self::Test(file) => file.name(),
            Self::Open(_) => "<open board>".to_owned(),
        }
    }

    pub fn printable_name(&self) -> String {
        words::printable(&self.name())
    }

    pub fn open(&self) -> Result<Source> {
        let source = match self {
            Self::Open(size) => return Ok(Source::of_text(format!("{size}\n"))),
            Self::Stdin => file_of(&io::stdin()).and_then(Source::of_file),
            Self::Path(path) => Source::open(path),
            Self::Test(file) => Source::of_file(file.open()?),
        };
        source.map_err(|error| match (error.kind(), self.printable_name()) {
            (NotFound, name) if name.parse::<u8>().is_ok() => {
                anyhow!("{name}: no such file; for the open board of that size, use `-n {name}`")
            }
            (NotFound, name) if mistakes::could_be_meant_as_subcommand(&name) => {
                anyhow!("{name}: no such file or subcommand; `nqueens --help` lists the subcommands")
            }
            (NotFound, name) => anyhow!("{name}: no such file"),
            (_, name) => anyhow!("{name}: {error}"),
        })
    }

    /// Opens it to read boards from, and keeps a wait for typed ones from looking like a hang.
    pub fn open_for_boards(&self) -> Result<Source> {
        let source = self.open()?;
        if source.is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            say::note(format_args!(
                "reading boards from the keyboard; {key} ends. \
                 Or name a file, or try `nqueens -n 8` or `nqueens --help`"
            ));
        }
        Ok(source)
    }

    pub fn input(&self, options: &ReadOptions) -> Result<Input> {
        self.input_from(self.open_for_boards()?, options)
    }

    pub fn input_from(&self, source: Source, options: &ReadOptions) -> Result<Input> {
        ensure!(
            !matches!(self, Self::Path(path) if languages::of(path).is_some()),
            "{name}: this is a program, not a file of boards; to test it, use `nqueens stress {name}`",
            name = self.printable_name()
        );
        let open_board = ReadOptions::default().format(Format::Sizes);
        let options = if matches!(self, Self::Open(_)) { &open_board } else { options };
        Input::new(self.name(), source, options, say::remark)
    }
}
