//! Runs a program within limits, on Windows.

use std::collections::HashMap;
use std::io::{self, Read};
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::CHECK_INTERVAL;
use super::capture::{Capture, STDERR_TAIL};
use super::execution::{Allowance, Execution, Termination, Times};
use crate::support::spool::Spool;
use crate::support::win32;

/// How long a killed process may take to let go of its files.
const TIME_TO_DIE: Duration = Duration::from_secs(5);
/// How long our own Ctrl-Break may lag behind the program's.
const BREAK_DELAY: Duration = Duration::from_millis(200);

/// Windows does not say whether a program is waiting for a core. But even on a busy machine it gets one sooner than
/// this, so a longer time without one counts as sleep.
const LONGEST_WAIT_FOR_A_CORE: Duration = Duration::from_millis(250);

/// Runs `command` until it ends, passes a limit, or `stop` says so. Nothing that it starts outlives the call.
pub fn run(
    mut command: Command,
    _: Option<super::landlock::Rules>,
    allowance: Allowance,
    capture: Capture,
    stop: &dyn Fn() -> bool,
) -> io::Result<Execution> {
    let [stdout, stderr] = capture.connect(&mut command)?;
    let (mut child, tree) = Tree::spawn_suspended(command)?;
    // Windows cannot wait for several pipes at once, so each has a thread. They all end once the tree is dropped.
    let run = thread::scope(|scope| -> io::Result<Execution> {
        let mut tree = tree;
        let (wake, woken) = mpsc::channel();
        let on_overflow = wake.clone();
        let stdout = thread::Builder::new().spawn_scoped(scope, move || {
            let spool = Spool::copy_of((&stdout).take(allowance.output_bytes + 1));
            if !spool.as_ref().is_ok_and(|spool| spool.length <= allowance.output_bytes) {
                let _ = on_overflow.send(());
            }
            spool
        })?;
        let stderr = thread::Builder::new().spawn_scoped(scope, || tail(stderr))?;

        // The clock starts only now, because creating the process includes a virus scanner's look at the file.
        let start = Instant::now();
        win32::resume(child.as_handle())?;
        let waiter = thread::Builder::new().spawn_scoped(scope, move || {
            let ended = child.wait().map(|status| (status, start.elapsed()));
            let _ = wake.send(());
            ended
        })?;
        while woken.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout)
            && tree.peak() <= allowance.memory_bytes
            && !allowance.is_exceeded_by(tree.time(start.elapsed()))
            && !stop()
        {}
        let peak = tree.peak();
        let time = tree.time(start.elapsed());
        drop(tree);

        let (status, real) = waiter.join().expect("the waiter does not panic")?;
        let ending = Termination::of_windows(status.code().unwrap_or(0));
        let stdout = stdout.join().expect("a reader does not panic")?;
        let stderr_tail = stderr.join().expect("a reader does not panic")?;
        let time = Times { real, ..time };
        Ok(Execution { ending, time, memory_bytes: (peak, peak), stdout, stderr_tail, allowance })
    })?;
    // Ctrl-Break reaches the program too, and must not pass for its crash.
    if run.ending == Termination::of_windows(STATUS_CONTROL_C_EXIT) {
        thread::sleep(BREAK_DELAY);
    }
    Ok(run)
}

fn tail(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut tail = Vec::new();
    while pipe.by_ref().take(16 << 10).read_to_end(&mut tail)? > 0 {
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
    }
    Ok(tail)
}

/// A program and all that it starts. Windows keeps them in a job object, and kills them when that is closed:
/// when this is dropped, and also when our own process is killed.
struct Tree {
    job: Option<Job>,
    /// Those seen so far. A handle still gives the peak after the process has ended.
    processes: HashMap<u32, OwnedHandle>,
    peak: u64,
    /// As of the last look at which the CPU time had grown.
    last_active: Times,
}

impl Tree {
    /// The program is suspended so that it starts nothing before it is in the job.
    /// Takes `command`, so that its ends of the pipes are closed here once the child has them.
    fn spawn_suspended(mut command: Command) -> io::Result<(Child, Self)> {
        win32::suppress_crash_dialogs();
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // In a group of its own it does not get the Ctrl-C that is meant for us.
        let mut child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            let _ = child.kill();
            return Err(error.into());
        }
        let mut tree =
            Self { job: Some(job), processes: HashMap::new(), peak: 0, last_active: Times::default() };
        tree.peak();
        Ok((child, tree))
    }

    /// The largest peak working set of any one process, so that a wrapper script hides nothing.
    fn peak(&mut self) -> u64 {
        for id in self.job.iter().flat_map(Job::query_process_id_list).flatten().map(|id| id as u32) {
            if !self.processes.contains_key(&id) {
                self.processes.extend(win32::open_process(id).map(|process| (id, process)));
            }
        }
        let counters = self
            .processes
            .values()
            .flat_map(|process| get_process_memory_info(process.as_raw_handle() as isize));
        self.peak = counters.map(|counters| counters.peak_working_set_size as u64).fold(self.peak, u64::max);
        self.peak
    }

    /// The times of the processes seen so far, after this much `real` time.
    fn time(&mut self, real: Duration) -> Times {
        let cpu = self.processes.values().map(|process| win32::cpu_time(process.as_handle())).sum();
        let pause = Some(real - self.last_active.real).filter(|&pause| pause > LONGEST_WAIT_FOR_A_CORE);
        let time = Times { real, cpu, asleep: self.last_active.asleep + pause.unwrap_or_default() };
        if cpu > self.last_active.cpu {
            self.last_active = time;
        }
        time
    }
}

impl Drop for Tree {
    /// Waits, because a folder cannot be removed while a dying process still has a file in it.
    fn drop(&mut self) {
        self.job = None;
        self.processes.values().for_each(|process| win32::wait_for_end(process.as_handle(), TIME_TO_DIE));
    }
}
