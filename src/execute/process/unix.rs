//! Runs a program within limits, on Unix.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, getpid};
use tempfile::SpooledTempFile;
use wait4::Wait4;

use super::capture::{Capture, STDERR_TAIL};
use super::execution::{Allowance, Execution, Termination, Times};
use super::landlock::Rules;
use super::tree::{self, Usage, peak_of};
use super::{CHECK_INTERVAL, exit};
use crate::support::spool::Spool;

/// The most that a pipe can still hold once its writers are dead.
const PIPE_CAPACITY: usize = 1 << 20;

/// Runs `command` until it ends, passes a limit, or `stop` says so. Nothing that it starts outlives the call.
pub fn run(
    mut command: Command,
    rules: Option<Rules>,
    allowance: Allowance,
    capture: Capture,
    stop: &dyn Fn() -> bool,
) -> io::Result<Execution> {
    let pipes = capture.connect(&mut command)?;
    let start = Instant::now();
    let mut child = tree::spawn(command, rules, allowance.stack_bytes)?;
    let leader = Pid::from_child(&child);
    let mut watch = Watch {
        pipes: pipes.map(|pipe| Some(OwnedFd::from(pipe).into())),
        stdout: Spool::writer(),
        stderr_tail: Vec::new(),
        allowance,
        memory_seen: 0,
        time_seen: Times::default(),
    };

    let watched = exit::notice_of(leader)
        .and_then(|ended| watch.until_end(leader, &ended, start, stop).map(|()| ended));
    tree::kill_group(leader);
    exit::wait_for(leader);
    let real = start.elapsed();
    let usage = tree::finish(leader, || child.wait4())?;
    watch.drain(&watched?)?;

    // A child inherits our own peak as the floor of its figure, so up to that the figure is only a bound.
    let reported = usage.rusage.maxrss;
    let exact = Some(reported) > peak_of(getpid());
    let at_least = watch.memory_seen.max(if exact { reported } else { 0 });
    let Watch { stdout, stderr_tail, time_seen, .. } = watch;
    // The system's figure is finer than ours, but leaves out the children that were killed with the leader.
    let cpu = time_seen.cpu.max(usage.rusage.utime + usage.rusage.stime);
    let time = Times { real, cpu, ..time_seen };
    let signal = Termination::Signal(usage.status.signal().unwrap_or(0));
    let ending = usage.status.code().map_or(signal, Termination::Code);
    let memory_bytes = (at_least, reported.max(at_least));
    Ok(Execution { ending, time, memory_bytes, stdout: Spool::of(stdout)?, stderr_tail, allowance })
}

struct Watch {
    /// Standard output and standard error, until they end.
    pipes: [Option<File>; 2],
    stdout: SpooledTempFile,
    stderr_tail: Vec<u8>,
    allowance: Allowance,
    memory_seen: u64,
    /// As of the last look.
    time_seen: Times,
}

impl Watch {
    fn until_end(
        &mut self,
        leader: Pid,
        ended: &impl AsFd,
        start: Instant,
        stop: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        while !self.read_once(ended, CHECK_INTERVAL)?.0
            && self.stdout.stream_position()? <= self.allowance.output_bytes
        {
            let real = start.elapsed();
            let Times { real: last_look, cpu, asleep } = self.time_seen;
            if real >= last_look + CHECK_INTERVAL {
                let usage = Usage::of_tree(leader);
                let asleep = if usage.is_awake { asleep } else { asleep + (real - last_look) };
                self.time_seen = Times { real, cpu: cpu.max(usage.cpu_time), asleep };
                self.memory_seen = self.memory_seen.max(usage.memory_bytes);
            }
            if self.allowance.is_exceeded_by(self.time_seen)
                || self.memory_seen > self.allowance.memory_bytes
                || stop()
            {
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

        let mut buffer = [0; 16 << 10];
        let mut total = 0;
        let sinks: [&mut dyn Write; 2] = [&mut self.stdout, &mut self.stderr_tail];
        for (slot, sink) in self.pipes.iter_mut().zip(sinks) {
            if let Some(pipe) = slot
                && ready.next() == Some(true)
            {
                let length = pipe.read(&mut buffer)?;
                sink.write_all(&buffer[..length])?;
                total += length;
                slot.take_if(|_| length == 0);
            }
        }
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL));
        Ok((ready.next() == Some(true), total))
    }
}
