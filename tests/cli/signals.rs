//! What becomes of a graded program, and of its verdict, under signals.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use crate::{Folder, SAMPLE, command};

/// Starts `check` on a `script` that holds the FIFO `held` open on its first run, and opens the other end.
fn start(folder: &Folder, flags: &str, script: &str) -> (Child, fs::File) {
    folder.write("1.in", SAMPLE);
    folder.write("program.sh", &format!("mkdir first 2> /dev/null || exec nqueens\nexec 3> held\n{script}"));
    folder.shell("mkfifo held").quietly();
    let mut check = command(&folder.0, &format!("check 1.in {flags} -- sh program.sh"));
    let grader =
        check.env("PATH", crate::search_path()).process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    (grader, fs::File::open(folder.0.path().join("held")).unwrap())
}

/// Reading the FIFO ends only when every process that holds it is dead.
#[track_caller]
fn assert_released(held: fs::File) {
    let (sender, released) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(held).is_ok()));
    assert_eq!(released.recv_timeout(Duration::from_secs(60)), Ok(true));
}

#[test]
fn no_child_outlives_the_end_the_limit_or_a_signal() {
    let signalled = [Signal::INT, Signal::TERM, Signal::QUIT].map(|signal| ("wait", "600", Some(signal)));
    for (ending, limit, signal) in [("echo 1", "600", None), ("wait", "2", None)].into_iter().chain(signalled)
    {
        let folder = Folder::with(&[]);
        let (mut grader, held) =
            start(&folder, &format!("--time-limit {limit}"), &format!("sleep 600 & {ending}"));
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&grader), signal).unwrap();
        }
        assert_released(held);
        assert_eq!(grader.wait().unwrap().success(), ending == "echo 1");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_escapes_into_a_group_or_session_of_its_own() {
    let escaped = "sh -c 'touch escaped; sleep 600' &\nuntil [ -e escaped ]; do sleep 0.01; done";
    for (script, limit) in [
        ("timeout 600 sleep 600; echo 1".to_owned(), 2),
        (format!("timeout 600 {escaped}; echo 1"), 600),
        (format!("setsid {escaped}; echo 1"), 600),
    ] {
        let folder = Folder::with(&[]);
        let (mut grader, held) = start(&folder, &format!("--time-limit {limit}"), &script);
        assert_released(held);
        assert_eq!(grader.wait().unwrap().success(), limit == 600);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_we_inherited_is_left_alone() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    let script = "mkfifo done; setsid sh -c 'cat done; echo alive' & exec nqueens check 1.in --time-limit 60 -- nqueens > done";
    folder.shell(script).says(0, &["1 passed", "alive"]);
}

#[test]
fn time_spent_suspended_is_not_the_programs() {
    for signal in [Signal::TSTP, Signal::STOP] {
        let folder = Folder::with(&[]);
        let (grader, _held) = start(&folder, "--time-limit 2", "sleep 600");
        let process = Pid::from_child(&grader);
        kill_process(process, signal).unwrap();
        waitid(WaitId::Pid(process), WaitIdOptions::STOPPED).unwrap();
        std::thread::sleep(Duration::from_millis(2100));
        kill_process(process, Signal::CONT).unwrap();
        let output = String::from_utf8(grader.wait_with_output().unwrap().stdout).unwrap();
        assert!(output.starts_with("AC "), "{output}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn signals_that_our_parent_ignores_do_no_harm() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    let interrupting =
        "nqueens check 1.in --time-limit 60 -- sh -c 'kill -INT $PPID; kill -QUIT $PPID; nqueens'";
    folder.shell(&format!("trap '' INT QUIT; {interrupting}")).says(0, &["1 passed"]);
    folder
        .shell("env --ignore-signal=CHLD nqueens check 1.in --time-limit 60 -- nqueens")
        .says(0, &["1 passed"]);
}
