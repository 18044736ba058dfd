//! Running a command under limits, with one file for each kind of operating system.

mod capture;
mod environment;
mod executable;
mod execution;
#[cfg(unix)]
mod exit;
#[cfg_attr(not(target_os = "linux"), path = "no_landlock.rs")]
mod landlock;
mod sandbox;
mod suspension;
#[cfg(unix)]
mod tree;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io;
use std::process::{Command, Stdio};

pub use self::capture::Capture;
pub use self::environment::{CannotRun, Environment};
pub use self::executable::{has_folder, starts_by_itself};
pub use self::execution::{Allowance, Exceeded, Execution, Termination, Times};
use self::landlock::Rules;
pub use self::sandbox::Sandbox;
pub use self::suspension::{note_resumption, without_suspension};
#[cfg(unix)]
pub use self::tree::{largest_stack, while_paused};
#[cfg(unix)]
pub use self::unix::run;
#[cfg(windows)]
pub use self::windows::run;

/// Runs a command on a standard input, as [`run`] does. Tests put a simulation in its place.
pub type Launcher = fn(
    Command,
    Option<File>,
    Option<&Sandbox>,
    Allowance,
    Capture,
    &dyn Fn() -> bool,
) -> io::Result<Execution>;

const LAUNCH: Launcher = |mut command, stdin, sandbox, allowance, capture, stop| {
    let rules = sandbox.map(|sandbox| Rules::new(sandbox, command.get_current_dir(), stdin.as_ref()));
    command.stdin(stdin.map_or_else(Stdio::null, Stdio::from));
    run(command, rules.transpose()?, allowance, capture, stop)
};

/// How often the clock, the memory and the caller's wish to stop are looked at.
const CHECK_INTERVAL: std::time::Duration = std::time::Duration::from_millis(5);

/// On Windows the linker may ask for any stack.
#[cfg(windows)]
pub fn largest_stack() -> u64 {
    u64::MAX
}
