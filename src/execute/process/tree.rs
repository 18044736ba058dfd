//! Finds, measures, pauses and ends all the processes that a program starts, on Unix.
//!
//! A program gets a process group of its own, but a wrapper such as `timeout` makes another. On Linux we
//! therefore adopt whatever loses its parent, and kill that too. Elsewhere only the group is reached.
//!
//! It reads `/proc` itself, because `sysinfo` does not give the peak of a process's memory.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpgid, getpgrp, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, waitpid,
};

use super::landlock::Rules;

/// The leaders of the groups that are running.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// The children that we had before the first program, such as a shell's `>(tee log)`. They are not ours to kill.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    children(getpid())
});

fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the leader of a new group.
/// Takes `command`, so that its ends of the pipes are closed here once the child has them.
pub(super) fn spawn(mut command: Command, rules: Option<Rules>, stack_bytes: u64) -> io::Result<Child> {
    LazyLock::force(&INHERITED);
    let mut leaders = leaders();
    let command = command.process_group(0);
    let child = with_stack(stack_bytes, || match rules {
        Some(rules) => rules.spawn(command),
        None => command.spawn(),
    })?;
    leaders.push(Pid::from_child(&child));
    Ok(child)
}

pub(super) fn kill_group(leader: Pid) {
    // Either fails only if there is nothing left to kill.
    let _ = (kill_process_group(leader, Signal::KILL), kill_process(leader, Signal::KILL));
}

/// Lets `reap` collect the `leader`, and then kills what left its group. While other programs run, there is
/// no telling whose an orphan is, so the last to finish does that.
pub(super) fn finish<T>(leader: Pid, reap: impl FnOnce() -> T) -> T {
    let mut leaders = leaders();
    let reaped = reap();
    leaders.retain(|&other| other != leader);
    while leaders.is_empty() && kill_orphans() {}
    reaped
}

/// The system's hard limit, which on macOS is 64 MB.
pub fn largest_stack() -> u64 {
    getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)
}

/// A child inherits our limits, so ours is changed while it starts. The lock on the leaders keeps other starts out.
fn with_stack<T>(bytes: u64, start: impl FnOnce() -> T) -> T {
    let usual = getrlimit(Resource::Stack);
    let current = Some(bytes).filter(|&bytes| bytes > 0).or(usual.current);
    // If the system refuses, the program runs with the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current, ..usual });
    let started = start();
    let _ = setrlimit(Resource::Stack, usual);
    started
}

/// Returns whether there were any. Their own children are the next orphans.
fn kill_orphans() -> bool {
    // The kernel hands orphans to the main thread.
    let mut orphans = children_of_thread(getpid(), &getpid().to_string());
    orphans.retain(|orphan| !INHERITED.contains(orphan) && getpgid(Some(*orphan)) != Ok(getpgrp()));
    orphans.retain(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
    orphans.retain(|&orphan| retry_on_intr(|| waitpid(Some(orphan), WaitOptions::empty())).is_ok());
    !orphans.is_empty()
}

/// Keeps every running program stopped during `pause`. Ctrl-Z does not reach them, since they have their own groups.
pub fn while_paused(pause: impl FnOnce()) {
    let leaders = leaders();
    let processes: Vec<Pid> = leaders.iter().flat_map(|&leader| tree(leader)).collect();
    let send = |signal: Signal| {
        leaders.iter().for_each(|&leader| _ = kill_process_group(leader, signal));
        processes.iter().for_each(|&process| _ = kill_process(process, signal));
    };
    send(Signal::STOP);
    pause();
    send(Signal::CONT);
}

/// A look at a process and its descendants, so that a wrapper script hides nothing. Where there is no `/proc`,
/// they seem to sleep and to use nothing.
pub(super) struct Usage {
    /// The largest peak of any one of them.
    pub memory_bytes: u64,
    pub cpu_time: Duration,
    /// Whether any thread is running, or waiting for a core.
    pub is_awake: bool,
}

impl Usage {
    pub fn of_tree(root: Pid) -> Self {
        let processes = tree(root);
        // The fields from the state on. The name before them may itself hold a parenthesis.
        let fields = |folder: String| {
            let stat = fs::read(folder + "/stat").unwrap_or_default();
            String::from_utf8_lossy(&stat).rsplit(") ").next().unwrap_or_default().to_owned()
        };
        // Its own time in user and in kernel mode, and the same for the children that it has waited for.
        let ticks = |process: &Pid| -> u64 {
            fields(format!("/proc/{process}")).split(' ').skip(11).take(4).flat_map(str::parse::<u64>).sum()
        };
        let ticks: u64 = processes.iter().map(ticks).sum();
        let is_awake = |process: &Pid| {
            threads(*process).any(|thread| fields(format!("/proc/{process}/task/{thread}")).starts_with('R'))
        };
        Self {
            memory_bytes: processes.iter().copied().filter_map(peak_of).max().unwrap_or(0),
            cpu_time: Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second()),
            is_awake: processes.iter().any(is_awake),
        }
    }
}

/// The peak resident size, in bytes.
pub(super) fn peak_of(process: Pid) -> Option<u64> {
    // It has the start of the program's name, which may end inside a character.
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// `root` and its descendants.
fn tree(root: Pid) -> Vec<Pid> {
    [root].into_iter().chain(children(root).into_iter().flat_map(tree)).collect()
}

fn threads(process: Pid) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.map(|thread| thread.file_name().to_string_lossy().into_owned())
}

fn children(process: Pid) -> Vec<Pid> {
    threads(process).flat_map(|thread| children_of_thread(process, &thread)).collect()
}

fn children_of_thread(process: Pid, thread: &str) -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/{process}/task/{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)).collect()
}
