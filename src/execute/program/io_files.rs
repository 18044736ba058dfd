//! Contests in which a program reads and writes files, in place of the standard streams.

use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::support::quoting::quoted;
use crate::support::spool::Spool;

/// The names of the files in the program's folder. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IoFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl IoFiles {
    /// What stands for a standard stream on the command line.
    pub const STANDARD: &str = "-";

    pub fn are_standard(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }

    pub fn are_one_file(&self) -> bool {
        let (Some(input), Some(output)) = (&self.input, &self.output) else { return false };
        is_same_name(input.as_ref(), output.as_ref())
    }

    /// Whether a program's `argument` tells it the name of one of the files, with or without the extension.
    pub(super) fn are_named_by(&self, argument: &Path) -> bool {
        let argument = argument.strip_prefix(".").unwrap_or(argument).as_os_str();
        let names = self.input.iter().chain(&self.output).map(Path::new);
        names
            .flat_map(|name| [name.file_name(), name.file_stem()])
            .flatten()
            .any(|name| is_same_name(name, argument))
    }

    /// Whether `name` is a file in the program's own folder, and nowhere else.
    pub fn is_plain_name(name: &str) -> bool {
        Path::new(name).file_name() == Some(name.as_ref())
    }

    /// Puts `input` where the program looks for it. Returns it if that is the standard input.
    pub(super) fn provide(&self, mut input: File, folder: &Path) -> io::Result<Option<File>> {
        let Some(name) = &self.input else { return Ok(Some(input)) };
        io::copy(&mut input, &mut File::create(folder.join(name))?).map(|_| None)
    }

    /// How many bytes the output file has so far.
    pub(super) fn written(&self, folder: &Path) -> u64 {
        let metadata = self.output.as_ref().and_then(|name| fs::metadata(folder.join(name)).ok());
        metadata.map_or(0, |metadata| metadata.len())
    }
}

/// As `--io-files` takes them.
impl fmt::Display for IoFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [input, output] =
            [&self.input, &self.output].map(|name| quoted(name.as_deref().unwrap_or(Self::STANDARD)));
        write!(formatter, "{input} {output}")
    }
}

fn is_same_name(one: &OsStr, other: &OsStr) -> bool {
    let lowered = |name: &OsStr| name.to_string_lossy().to_lowercase();
    one == other || (cfg!(windows) && lowered(one) == lowered(other))
}

/// Up to `most` bytes of a file that the program may have written.
pub(super) fn read_output(path: &Path, most: u64) -> io::Result<Spool> {
    if path.is_file() { Spool::copy_of(File::open(path)?.take(most)) } else { Ok(Spool::default()) }
}
