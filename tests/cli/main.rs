//! Tests of the binary, as its users meet it.

mod causes;
mod check;
#[cfg(unix)]
mod checker;
mod checkpoints;
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod contests;
mod count;
mod explanations;
mod fixtures;
mod folders;
mod heatmap;
mod help;
mod layouts;
mod list;
mod manual;
mod placements;
#[cfg(unix)]
mod points;
mod problems;
mod programs;
#[cfg(target_os = "linux")]
mod sandbox;
mod setting;
mod shards;
#[cfg(unix)]
mod signals;
mod sources;
mod suites;
#[cfg(windows)]
mod windows;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BINARY: &str = env!("CARGO_BIN_EXE_nqueens");
const SAMPLE: &str = "4\n**.*\n****\n****\n****\n";
/// With this variable, a script in the sandbox may start the programs that the tests have built.
const BUILT_PROGRAMS: (&str, &str) = ("LIBRARY_PATH", env!("CARGO_TARGET_TMPDIR"));

static HAS_SANDBOX: LazyLock<bool> = LazyLock::new(|| {
    let ran = Ran::of(
        Command::new(BINARY).current_dir(ROOT).args(["check", "fixtures/sample.in", "--programs", "absent"]),
        "",
    );
    let is_refused = ran.exits(2).stderr.contains("this system has no sandbox");
    assert!(is_refused || cfg!(target_os = "linux"), "{ran:?}");
    assert!(
        !(is_refused && cfg!(target_os = "linux"))
            || std::env::var_os("NQUEENS_TEST_ALL_LANGUAGES").is_none()
    );
    !is_refused
});

#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn of(command: &mut Command, input: &str) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.env_remove("CLICOLOR_FORCE").spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // A command that refuses its flags never reads.
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Checks the exit code, and that each of `parts` is on standard output.
    #[track_caller]
    fn prints(&self, code: i32, parts: &[&str]) -> &Self {
        self.exits(code).has_in(&self.stdout, parts)
    }

    /// Checks the exit code, and that each of `parts` is on standard error.
    #[track_caller]
    fn warns(&self, code: i32, parts: &[&str]) -> &Self {
        self.exits(code).has_in(&self.stderr, parts)
    }

    #[track_caller]
    fn has_in(&self, stream: &str, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(slashed(stream).contains(&slashed(part)), "no {part:?} in that stream of {self:#?}");
        }
        self
    }

    /// The output of a run that had nothing else to say.
    #[track_caller]
    fn quietly(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (0, ""));
        self.stdout
    }
}

/// With the paths in it as Unix writes them.
fn slashed(text: &str) -> String {
    if cfg!(windows) { text.replace("\\\\", "/").replace('\\', "/") } else { text.to_owned() }
}

/// In a script, `cargo test &` starts us with Ctrl-C ignored, and our children would inherit that.
#[cfg(unix)]
fn heed_signals() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGQUIT] {
            signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into()))
                .unwrap();
        }
    });
}

/// The binary in `folder`, with arguments as a shell would split them.
fn command(folder: impl AsRef<Path>, arguments: &str) -> Command {
    #[cfg(unix)]
    heed_signals();
    let mut command = Command::new(BINARY);
    command.envs([BUILT_PROGRAMS]);
    command.current_dir(folder).args(shlex::split(arguments).unwrap());
    command.args(
        (arguments.contains("--programs") && !arguments.contains("--no-sandbox") && !*HAS_SANDBOX)
            .then_some("--no-sandbox"),
    );
    command
}

/// `PATH` with the binary's folder in front.
fn search_path() -> std::ffi::OsString {
    let (own, others) = (Path::new(BINARY).parent().unwrap().to_owned(), std::env::var_os("PATH").unwrap());
    std::env::join_paths([own].into_iter().chain(std::env::split_paths(&others))).unwrap()
}

fn nqueens(arguments: &str, input: &str) -> Ran {
    Ran::of(&mut command(ROOT, arguments), input)
}

/// A temporary folder to work in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn nqueens(&self, arguments: &str) -> Ran {
        Ran::of(&mut command(&self.0, arguments), "")
    }

    /// What a script shows on a terminal, without colours and progress bars.
    #[cfg(unix)]
    fn terminal(&self, script: &str) -> String {
        use std::io::Read;
        use std::os::unix::ffi::OsStrExt;

        use rustix::pty;

        let screen = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
        let name = pty::ptsname(&screen, Vec::new()).unwrap();
        let output =
            fs::File::options().write(true).open(std::ffi::OsStr::from_bytes(name.as_bytes())).unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .current_dir(&self.0)
            .env("PATH", search_path())
            .stdout(output)
            .stderr(Stdio::null());
        let mut child =
            shell.envs([("NO_COLOR", "1"), ("LC_ALL", "C")]).env_remove("LANGUAGE").spawn().unwrap();
        drop(shell);
        let mut shown = Vec::new();
        // Linux ends the reading with an error once the other end is closed.
        let _ = fs::File::from(screen).read_to_end(&mut shown);
        child.wait().unwrap();
        String::from_utf8(shown).unwrap().replace("\r\n", "\n")
    }

    /// Runs a script in `sh`, or on Windows in cmd, with the binary on the path.
    fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(unix)]
        shell.args(["-c", script]);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/d /s /c \"{script}\""));
        Ran::of(shell.current_dir(&self.0).env("PATH", search_path()).envs([BUILT_PROGRAMS]), "")
    }
}
