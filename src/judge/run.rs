//! Runs a program in a process group of its own, within limits. This is no sandbox.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};
use wait4::Wait4;

use super::verdict::{Allowance, Ending, Run};

/// How often the clock, the memory and the caller's wish to stop are looked at.
const GLANCE: Duration = Duration::from_millis(5);
const STDERR_TAIL: usize = 2048;
/// The most that a pipe can still hold once its writers are dead.
const PIPE_CAPACITY: usize = 1 << 20;

/// Runs `command` with `input` as its standard input, until it ends, passes a limit, or `stop` says so.
/// Nothing in its process group outlives the call.
pub fn run(
    command: &[OsString],
    input: File,
    allowance: Allowance,
    stop: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let (ended, on_exit) = io::pipe()?;
    let start = Instant::now();
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .stdin(input)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn()?;
    let leader = Pid::from_child(&child);
    let mut watch = Watch {
        pipes: [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)]
            .map(|pipe| pipe.map(File::from)),
        captured: Default::default(),
        allowance,
        memory_seen: 0,
    };

    let (watched, time) = thread::scope(|scope| {
        // It leaves the leader unreaped, so that the group's number cannot go to a stranger.
        let waiter = thread::Builder::new().spawn_scoped(scope, move || {
            let _ =
                retry_on_intr(|| waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT));
            drop(on_exit);
            start.elapsed()
        });
        let watched = watch.until_end(leader, &ended, start, stop);
        // Either fails only if there is nothing left to kill.
        let _ = (kill_process_group(leader, Signal::KILL), kill_process(leader, Signal::KILL));
        (watched, waiter.map(|waiter| waiter.join().expect("the waiter does not panic")))
    });
    let usage = child.wait4()?;
    watched?;
    watch.drain(&ended)?;

    // A child inherits our own peak as the floor of its figure, so up to that the figure is only a bound.
    let reported = usage.rusage.maxrss;
    let exact = peak_of("self").is_none_or(|own| reported > own);
    let at_least = watch.memory_seen.max(if exact { reported } else { 0 });
    let [stdout, stderr_tail] = watch.captured;
    let ending =
        usage.status.code().map_or_else(|| Ending::Signal(usage.status.signal().unwrap_or(0)), Ending::Code);
    Ok(Run { ending, time: time?, memory_bytes: (at_least, reported.max(at_least)), stdout, stderr_tail })
}

struct Watch {
    /// Standard output and standard error, until they end.
    pipes: [Option<File>; 2],
    captured: [Vec<u8>; 2],
    allowance: Allowance,
    memory_seen: u64,
}

impl Watch {
    fn until_end(
        &mut self,
        leader: Pid,
        ended: &impl AsFd,
        start: Instant,
        stop: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        let mut next_glance = GLANCE;
        while !self.read_once(ended, GLANCE)?.0 && self.captured[0].len() <= self.allowance.output_bytes {
            let elapsed = start.elapsed();
            if elapsed >= next_glance {
                next_glance = elapsed + GLANCE;
                self.memory_seen = self.memory_seen.max(peak_in_tree(&leader.as_raw_nonzero().to_string()));
            }
            if elapsed > self.allowance.time || self.memory_seen > self.allowance.memory_bytes || stop() {
                break;
            }
        }
        Ok(())
    }

    /// Takes what is left in the pipes. A process that escaped the group cannot keep this going.
    fn drain(&mut self, ended: &impl AsFd) -> io::Result<()> {
        let mut left = 2 * PIPE_CAPACITY;
        while let (_, length @ 1..) = self.read_once(ended, Duration::ZERO)?
            && left > length
        {
            left -= length;
        }
        Ok(())
    }

    /// Waits for news and reads each pipe that has some.
    /// Returns whether the leader has ended, and the bytes read.
    fn read_once(&mut self, ended: &impl AsFd, patience: Duration) -> io::Result<(bool, usize)> {
        let pipes = self.pipes.iter().flatten().map(File::as_fd);
        let mut polled: Vec<PollFd> =
            pipes.chain([ended.as_fd()]).map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut polled, Timespec::try_from(patience).ok().as_ref()))?;
        let mut ready = polled.iter().map(|fd| !fd.revents().is_empty()).collect::<Vec<_>>().into_iter();

        let (mut buffer, mut total) = ([0; 16 << 10], 0);
        for (slot, captured) in self.pipes.iter_mut().zip(&mut self.captured) {
            if let Some(pipe) = slot
                && ready.next() == Some(true)
            {
                let length = pipe.read(&mut buffer)?;
                captured.extend_from_slice(&buffer[..length]);
                total += length;
                slot.take_if(|_| length == 0);
            }
        }
        let stderr = &mut self.captured[1];
        stderr.drain(..stderr.len().saturating_sub(STDERR_TAIL));
        Ok((ready.next() == Some(true), total))
    }
}

/// The largest peak among a process and its descendants, so that a wrapper script hides nothing.
/// It is 0 where there is no `/proc`.
fn peak_in_tree(process: &str) -> u64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    children.split_whitespace().map(peak_in_tree).fold(peak_of(process).unwrap_or(0), u64::max)
}

fn peak_of(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
