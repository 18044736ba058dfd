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

/// Grades a `script` in which `$child` would write to our pipe, if it were left alive. Returns the exit code.
fn leaves_no_child(script: &str, limit: u32) -> i32 {
    let script = format!("mkdir first 2> /dev/null || exec nqueens\nchild='sh child.sh'\n{script}");
    let child = "touch started; sleep 100; echo alive >&3";
    let folder = Folder::with(&[("1.in", SAMPLE), ("program.sh", &script), ("child.sh", child)]);
    let ran =
        folder.shell(&format!("nqueens check 1.in --time-limit {limit} -- sh program.sh 3>&1 > /dev/null"));
    assert_eq!(ran.stdout, "", "{script}");
    ran.code
}

const ONCE_STARTED: &str = "until [ -e started ]; do sleep 0.01; done; echo 1";

#[test]
#[ignore = "slow"]
fn no_child_outlives_the_end_the_limit_or_a_signal() {
    assert_eq!(leaves_no_child(&format!("$child & {ONCE_STARTED}"), 600), 0);
    assert_eq!(leaves_no_child("$child & wait", 1), 1);
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let folder = Folder::with(&[]);
        let (mut grader, held) = start(&folder, "--time-limit 600", "sleep 600 & wait");
        kill_process(Pid::from_child(&grader), signal).unwrap();
        assert_released(held);
        assert!(!grader.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn no_child_escapes_into_a_group_or_session_of_its_own() {
    assert_eq!(leaves_no_child("timeout 600 $child; echo 1", 1), 1);
    for wrapper in ["timeout 600", "setsid"] {
        assert_eq!(leaves_no_child(&format!("{wrapper} $child & {ONCE_STARTED}"), 600), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_we_inherited_is_left_alone() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    let script = "mkfifo done; setsid sh -c 'cat done; echo alive' & exec nqueens check 1.in --time-limit 60 -- nqueens > done";
    folder.shell(script).prints(0, &["1 passed", "alive"]);
}

#[test]
#[ignore = "slow"]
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
    folder.shell(&format!("trap '' INT QUIT; {interrupting}")).prints(0, &["1 passed"]);
    folder
        .shell("env --ignore-signal=CHLD nqueens check 1.in --time-limit 60 -- nqueens")
        .prints(0, &["1 passed"]);
}

#[test]
#[ignore = "slow"]
fn ctrl_c_during_the_search_for_a_fix_keeps_the_report_and_its_exit_code() {
    if !crate::sources::LANGUAGES.contains("py") {
        return;
    }
    // Only an edited copy waits.
    let wait = "import sys, time\nif 'draft' in sys.argv[0]: time.sleep(99)";
    let text = crate::sources::source("py", &[("import sys", wait), ("== \"*\"", "!= \"*\"")]);
    let folder = Folder::with(&[("a.py", &text)]);
    let mut stress =
        command(&folder.0, "stress a.py -n 4 --time-limit 600").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines =
        std::io::BufRead::lines(std::io::BufReader::new(stress.stdout.take().unwrap())).map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("replay: ")));
    kill_process(Pid::from_child(&stress), Signal::INT).unwrap();
    assert_eq!((stress.wait().unwrap().code(), lines.next()), (Some(1), None));
}
