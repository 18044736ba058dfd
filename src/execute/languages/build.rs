//! Runs a compiler in a temporary folder, within limits.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;

use crate::execute::process::{
    Allowance, CannotRun, Capture, Environment, Exceeded, Sandbox, Termination, without_suspension,
};
use crate::problem::Site;
use crate::support::host::Host;
use crate::support::spool::CANNOT_WRITE;
use crate::support::text::{Text, text};
use crate::support::words;

const COMPILER: Allowance =
    Allowance { memory_bytes: 2 << 30, output_bytes: 1 << 20, ..Allowance::of_time(Duration::from_secs(30)) };
const MESSAGE_LINES: usize = 12;
/// What the file of every driver is called. Lines that name it are kept from the user, who has not written it.
pub const DRIVER_NAME: &str = "nqueens_driver";

/// The source does not compile. That is a verdict, not our own trouble.
#[derive(Debug, thiserror::Error)]
#[error("{}", messages.en)]
pub struct CompileError {
    /// The compiler's first messages.
    pub messages: Text,
    pub(super) printed: String,
    /// How the compiler ended, unless it reached a limit or other flags cannot help.
    pub(super) ending: Option<Termination>,
}

impl CompileError {
    pub fn new(messages: Text) -> Self {
        Self { messages, printed: String::new(), ending: Some(Termination::Code(0)) }
    }

    /// What was `built`, or `None` if it does not compile.
    pub fn allowed<T>(built: Result<T>) -> Result<Option<T>> {
        built.map(Some).or_else(|error| if error.is::<Self>() { Ok(None) } else { Err(error) })
    }

    pub fn add_line(&mut self, line: Text) {
        let line_end = Text::verbatim(if self.messages.en.is_empty() { "" } else { "\n" });
        self.messages = self.messages.clone() + line_end + line;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judge,
    Sanitized,
    /// Only what the compiler says is wanted.
    Warnings,
}

/// One source on its way to a program.
///
/// The compiler runs in the folder, and gets the names of the files there without a path. The folder's own path may
/// hold a user's name, and MinGW cannot open a path with a character that the system's code page lacks.
pub struct Build<'a> {
    /// The user's file, as it would be typed.
    pub path: &'a Path,
    pub names: SourceNames,
    pub folder: &'a Path,
    pub purpose: Purpose,
    /// The text to build in place of the user's.
    pub edited: Option<&'a [u8]>,
    /// Whether the tools must get a copy of the text, and not the user's file.
    pub needs_copy: bool,
    /// Other sources of the program, which have been copied here, by their paths from the folder.
    pub parts: Vec<OsString>,
    pub sandbox: Option<Sandbox>,
    /// The program's limits, for a runtime or a linker that must be told.
    pub memory_bytes: u64,
    pub stack_bytes: u64,
    pub site: &'static Site,
    /// The language's driver, if the source is to be run through that.
    pub driver: Option<String>,
    pub environment: &'a Environment,
    pub host: Host<'a>,
}

/// What the tools call a source, and what its user does.
pub struct SourceNames {
    pub own: String,
    /// The file that the tools read, as an absolute path.
    pub read: PathBuf,
    pub is_copy: bool,
}

impl SourceNames {
    /// A tool's `message`, with the user's name for the source.
    pub fn restore(&self, message: &[u8]) -> Vec<u8> {
        let Some(copy) = self.read.file_name().filter(|_| self.is_copy).map(|name| name.to_string_lossy())
        else {
            return message.replace(self.read.as_os_str().as_encoded_bytes(), &self.own);
        };
        let in_folder = format!(".{MAIN_SEPARATOR}{copy}");
        let folder = self.read.with_file_name("");
        message
            .replace(folder.as_os_str().as_encoded_bytes(), "")
            .replace(in_folder, &*copy)
            .replace(&*copy, &self.own)
    }
}

impl Build<'_> {
    /// The name of a compiled program.
    pub fn executable(&self) -> String {
        format!("program{EXE_SUFFIX}")
    }

    /// The whole path of a file in the folder, for a command that runs elsewhere.
    pub fn inside(&self, name: &str) -> OsString {
        self.folder.join(name).into()
    }

    pub fn read_source(&self) -> Result<Vec<u8>> {
        match self.edited {
            Some(text) => Ok(text.to_vec()),
            None => fs::read(self.path).with_context(|| words::path(self.path)),
        }
    }

    /// Writes a file into the folder, and returns its whole path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<OsString> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.with_file_name("")).context(CANNOT_WRITE)?;
        fs::write(&path, content).context(CANNOT_WRITE).map(|()| path.into())
    }

    /// The same for the file that the tools read in place of the user's.
    pub fn copy_source(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<OsString> {
        self.names.read = self.write(name, content)?.into();
        self.names.is_copy = true;
        Ok(self.inside(name))
    }

    /// A compiler that is killed leaves its temporary files behind, so they go into our folder. But MinGW names those
    /// by their whole paths, whatever it is told. Every user may write to the temporary folder of Windows itself.
    fn folder_for_scratch(&self) -> PathBuf {
        let is_unusable = cfg!(windows) && !self.folder.as_os_str().is_ascii();
        let windows = self.environment.get("SYSTEMROOT").filter(|_| is_unusable);
        windows.map_or_else(|| self.folder.to_owned(), |windows| Path::new(windows).join("Temp"))
    }

    /// Runs the command that `pieces` make up, and returns what it printed. Fails with a [`CompileError`].
    pub fn compile(&self, pieces: &[&[OsString]]) -> Result<String> {
        let command_line = pieces.concat();
        let run = without_suspension(self.host, || {
            let mut command = Command::new(&command_line[0]);
            command.args(&command_line[1..]).current_dir(self.folder);
            command.envs(["TMPDIR", "TMP"].map(|name| (name, self.folder_for_scratch())));
            if self.sandbox.is_some() {
                // These would fail on caches that they cannot write.
                command.envs([("CCACHE_DISABLE", "1"), ("GODEBUG", "goindex=0")]);
            }
            if cfg!(windows) {
                // The parts of MinGW look for their DLLs on the search path, and the compiler may not be on it.
                let own_folder = Path::new(&command_line[0]).parent().map(Path::to_owned);
                let search_path =
                    std::env::join_paths(own_folder.into_iter().chain(self.environment.search_path()));
                command.envs(search_path.map(|search_path| ("PATH", search_path)));
            }
            let stop = || self.host.tick().is_err();
            (self.environment.launch)(command, None, self.sandbox.as_ref(), COMPILER, Capture::Merged, &stop)
                .map_err(|error| {
                    CannotRun(format!("cannot run {}: {error}", words::path(command_line[0].as_ref()))).into()
                })
        })?;
        let printed = self.names.restore(&run.stdout.start).to_str_lossy().into_owned();
        let seconds = COMPILER.time.as_secs();
        let [memory, output] = [COMPILER.memory_bytes >> 20, COMPILER.output_bytes >> 20];
        let limit = match run.exceeded() {
            None if run.ended_well() => return Ok(printed),
            Some(Exceeded::Time) => Some(text!("{seconds} seconds", "{seconds} 秒")),
            Some(Exceeded::Memory) => Some(text!("{memory} MB of memory", "{memory} MB 内存")),
            Some(Exceeded::Output) => Some(text!("{output} MB of messages", "{output} MB 输出")),
            None => None,
        };
        let Some(messages) = first_messages(&printed) else {
            let messages = text!(
                "its function cannot be called as the judge calls it. Compare its class, its parameters and what it returns with the code that the judge gives you",
                "没法按评测机的方式调用它的函数。请对照题目给出的代码，检查类名、参数和返回值"
            );
            return Err(CompileError { messages, printed, ending: None }.into());
        };
        let mut error = CompileError { messages, printed, ending: limit.is_none().then_some(run.ending) };
        match limit {
            Some(limit) => error.add_line(text!([limit] "the compiler was stopped at its limit of {limit}", "编译器超过了 {limit}的限制，已被终止")),
            None if error.messages.en.is_empty() => error.add_line(text!("the compiler failed without a message", "编译失败，但编译器没有给出原因")),
            None if self.sandbox.is_some() && Sandbox::refusal_in(&error.printed).is_some() => error.add_line(text!(
                "the sandbox has kept the compiler from a file. If you trust the program, give `--no-sandbox`",
                "沙箱不允许编译器访问某个文件。如果你信任这个程序，可以加上 `--no-sandbox`"
            )),
            None => {}
        }
        Err(error.into())
    }
}

/// The lines from the first error on, since warnings may come before it. `None` if that error is in our driver.
fn first_messages(printed: &str) -> Option<Text> {
    let is_error = |line: &&str| {
        line.starts_with("error") || [" error: ", ") Error: "].iter().any(|mark| line.contains(mark))
    };
    let is_ours = |line: &&str| line.contains(DRIVER_NAME) || line.contains("<command-line>");
    let lines: Vec<&str> = printed.trim_end().lines().collect();
    let first = lines.iter().position(is_error).unwrap_or(0);
    // Rust and Go name the file in the second line.
    lines.iter().skip(first).take(2).all(|line| !line.contains(DRIVER_NAME)).then_some(())?;
    let start = if first > MESSAGE_LINES / 2 || lines[..first].iter().any(is_ours) { first } else { 0 };
    let shown: Vec<&str> =
        lines.into_iter().skip(start).take(MESSAGE_LINES).take_while(|line| !is_ours(line)).collect();
    Some(Text::verbatim(shown.join("\n")))
}
