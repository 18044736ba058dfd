//! Running a command under limits, with one file for each kind of operating system. This is no sandbox.

mod capture;
mod environment;
mod executable;
#[cfg(unix)]
mod exit;
mod suspension;
#[cfg(unix)]
mod tree;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::capture::Capture;
pub use self::environment::{CannotRun, Environment};
pub use self::executable::{has_folder, starts_by_itself};
pub use self::suspension::note_resumption;
pub use self::suspension::without_suspension;
#[cfg(unix)]
pub use self::tree::while_paused;
#[cfg(unix)]
pub use self::unix::run;
#[cfg(windows)]
pub use self::windows::run;

/// How often the clock, the memory and the caller's wish to stop are looked at.
const CHECK_INTERVAL: std::time::Duration = std::time::Duration::from_millis(5);
