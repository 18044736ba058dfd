//! Learns of the end of a process through a file that can be polled beside its pipes, on Unix.
//!
//! The process is left unreaped, so that the number of its group cannot go to a stranger.

use std::os::fd::OwnedFd;
use std::{io, thread};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

/// Returns once `process` has ended.
pub(super) fn wait_for(process: Pid) {
    let _ = retry_on_intr(|| waitid(WaitId::Pid(process), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT));
}

/// A file that is ready once `process` has ended.
pub(super) fn notice_of(process: Pid) -> io::Result<OwnedFd> {
    // Linux has such files since 5.3. Starting a thread is a large part of a short run.
    #[cfg(target_os = "linux")]
    if let Ok(notice) = rustix::process::pidfd_open(process, rustix::process::PidfdFlags::empty()) {
        return Ok(notice);
    }
    notice_by_thread(process)
}

fn notice_by_thread(process: Pid) -> io::Result<OwnedFd> {
    let (notice, open_until_exit) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        wait_for(process);
        drop(open_until_exit);
    })?;
    Ok(notice.into())
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::*;

    #[test]
    fn either_notice_comes_with_the_end_and_leaves_the_process_unreaped() {
        for notice_of in [notice_of, notice_by_thread] {
            let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
            let notice = notice_of(Pid::from_child(&child)).unwrap();
            let is_ready = |millis| {
                let patience = Timespec::try_from(Duration::from_millis(millis)).unwrap();
                retry_on_intr(|| poll(&mut [PollFd::new(&notice, PollFlags::IN)], Some(&patience))) == Ok(1)
            };
            assert!(!is_ready(20));
            drop(child.stdin.take());
            assert!(is_ready(60_000));
            assert!(child.wait().unwrap().success());
        }
    }
}
