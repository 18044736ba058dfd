//! Commands for the user to paste, written for the shell that started us.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use nqueens::internal::program::{ByHand, Program, text_mode};
use nqueens::internal::quoting;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "that is the name of PowerShell")]
pub enum Shell {
    Posix,
    Cmd,
    /// It has no `<`, and before version 7 no `&&`, so it hands such a line to cmd.
    PowerShell,
}

impl Shell {
    pub fn current() -> Self {
        #[cfg(windows)]
        let ancestors = nqueens::internal::ancestor_names();
        #[cfg(unix)]
        let ancestors: [String; 0] = [];
        let nearest = ancestors.iter().find_map(|name| match name.trim_end_matches(".exe") {
            "cmd" => Some(Self::Cmd),
            "powershell" | "powershell_ise" | "pwsh" => Some(Self::PowerShell),
            "bash" | "sh" | "zsh" => Some(Self::Posix),
            _ => None,
        });
        nearest.unwrap_or(if cfg!(windows) { Self::Cmd } else { Self::Posix })
    }

    /// One word of a line that then goes through [`Self::line`].
    pub fn quoted(self, word: impl AsRef<OsStr>) -> String {
        let word = word.as_ref().to_string_lossy();
        match self {
            Self::Posix => quoting::for_posix(&word),
            Self::Cmd | Self::PowerShell => quoting::for_cmd(&word),
        }
    }

    /// With the shell's own slashes, without which it would not take the word for the path of a command.
    fn path(self, path: impl AsRef<OsStr>) -> String {
        let path = path.as_ref().to_string_lossy();
        match self {
            Self::Posix if cfg!(windows) => self.quoted(path.replace('\\', "/")),
            Self::Posix => self.quoted(&*path),
            Self::Cmd | Self::PowerShell => self.quoted(path.replace('/', "\\")),
        }
    }

    pub fn command(self, words: &[impl AsRef<OsStr>]) -> String {
        let word = |(index, word)| if index == 0 { self.path(word) } else { self.quoted(word) };
        words.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Makes a whole line ready to be pasted.
    pub fn line(self, line: String) -> String {
        let means_the_same = line.chars().all(|next| next.is_alphanumeric() || " -_.\\/:+\"".contains(next))
            && !line.starts_with('"')
            && !line.contains("\"\"");
        match self {
            Self::PowerShell if !means_the_same => format!("cmd /c {}", quoting::for_powershell(&line)),
            _ => line,
        }
    }

    /// The command that starts us. On Windows we are often unpacked into a folder, and not installed.
    pub fn own_command(self) -> String {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let is_installed =
            || env::split_paths(&search_path).any(|folder| folder.join("nqueens.exe").is_file());
        match env::current_exe() {
            Ok(own) if cfg!(windows) && !is_installed() => {
                let below = env::current_dir().ok().and_then(|here| own.strip_prefix(here).ok());
                self.path(Path::new(".").join(below.unwrap_or(&own)))
            }
            _ => "nqueens".to_owned(),
        }
    }

    /// What builds `program`, runs it on `input` and shows its output.
    pub fn run_by_hand(self, program: &Program, input: &str) -> Result<String> {
        let (submission, settings) = (program.submission, program.settings);
        let ByHand { copy, compile, run } = match submission.language {
            Some(language) => language.by_hand(&submission.path, &settings.environment)?,
            None => ByHand { run: vec![submission.path.clone().into()], ..ByHand::default() },
        };
        let mut steps = Vec::new();
        if let Some((from, to)) = &copy {
            steps.extend([self.make_folder(to.parent().unwrap_or(to)), self.copy(from, to)]);
        }
        steps.extend(compile.map(|words| self.command(&words)));

        let run = self.command(&[run, submission.arguments.clone()].concat());
        // Our own formats hold no quote, backslash or percent sign.
        let print = format!("printf '{}'", input.replace('\n', "\\n").replace('\r', "\\r"));
        let file = cfg!(windows).then(|| keep(program, input)).transpose()?;
        match (&settings.io_files.input, file) {
            (Some(name), Some(file)) => steps.extend([self.copy(&file, name.as_ref()), run]),
            (None, Some(file)) => steps.push(format!("{run} < {}", self.path(file))),
            (Some(name), None) => steps.extend([format!("{print} > {}", self.quoted(name)), run]),
            (None, None) => steps.push(format!("{print} | {run}")),
        }
        let show = if self == Self::Posix { "cat <" } else { "type" };
        steps.extend(settings.io_files.output.as_ref().map(|name| format!("{show} {}", self.quoted(name))));
        Ok(self.line(steps.join(" && ")))
    }

    fn make_folder(self, folder: &Path) -> String {
        match self {
            Self::Posix => format!("mkdir -p {}", self.path(folder)),
            Self::Cmd | Self::PowerShell => format!("(if not exist {0} mkdir {0})", self.path(folder)),
        }
    }

    fn copy(self, from: &Path, to: &Path) -> String {
        match self {
            Self::Posix => format!("cp {} {}", self.path(from), self.path(to)),
            Self::Cmd | Self::PowerShell => format!("copy /y {} {} > nul", self.path(from), self.path(to)),
        }
    }
}

/// Leaves `input` in the temporary folder. No command of Windows can print given bytes: `echo` adds a CRLF, and in
/// a pipe also a space.
fn keep(program: &Program, input: &str) -> Result<PathBuf> {
    let bytes = text_mode::bytes_for(program.submission.language, input.as_bytes());
    let digest: String = Sha256::digest(&bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = env::temp_dir().join(format!("nqueens-{digest}.in"));
    fs::write(&path, bytes).context("cannot write a temporary file")?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_hands_to_cmd_what_it_would_read_otherwise() {
        let line = |words: &[&str]| Shell::PowerShell.line(Shell::PowerShell.command(words));
        assert_eq!(line(&["./nqueens", "1..8", "我的 a.cpp"]), r#".\nqueens 1..8 "我的 a.cpp""#);
        assert_eq!(line(&["a", "$(b)'"]), r#"cmd /c 'a "$(b)''"'"#);
        assert_eq!(line(&["my a", "b"]), r#"cmd /c '"my a" b'"#);
        assert_eq!(Shell::PowerShell.line("a < b".to_owned()), "cmd /c 'a < b'");
    }
}
