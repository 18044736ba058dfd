//! `check` and `stress` on programs, which need no compiler but Rust's.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::{Folder, ROOT, Ran, SAMPLE};

/// A program that `make test-windows` has built beforehand, since Wine has no Rust compiler.
pub fn prebuilt(name: &str) -> Option<String> {
    let folder = std::env::var("NQUEENS_TEST_PROGRAMS").ok()?;
    Some(shlex::try_quote(&format!("{folder}/{name}{EXE_SUFFIX}")).unwrap().into_owned())
}

/// Builds the `sources` as one file, with a `compiler` that reads it from the standard input.
pub fn compile_with(compiler: &[&str], name: &str, sources: &[&str]) -> String {
    if let Some(program) = prebuilt(name) {
        return program;
    }
    let text: String =
        sources.iter().map(|source| fs::read_to_string(format!("{ROOT}/{source}")).unwrap()).collect();
    let name = format!("{name}{EXE_SUFFIX}");
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    // Built aside and then moved, because test processes may run side by side.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    Ran::of(
        Command::new(compiler[0]).args(&compiler[1..]).args(["-o", &name, "-"]).current_dir(&folder),
        &text,
    )
    .quietly();
    fs::rename(folder.path().join(name), &program).unwrap();
    shlex::try_quote(&program).unwrap().into_owned()
}

pub fn compile(name: &str, sources: &[&str]) -> String {
    compile_with(&["rustc", "-O", "--edition", "2021"], name, sources)
}

pub static PLANTED: LazyLock<String> = LazyLock::new(|| compile("planted", &["tests/programs/planted.rs"]));

/// A program that prints each of these words as a line.
pub fn printing(words: &str) -> String {
    format!("{} print {words}", *PLANTED)
}

pub fn check(flags: &str, program: &str) -> Ran {
    Folder::with(&[("1.in", SAMPLE)]).nqueens(&format!("check . {flags} -- {program}"))
}

#[test]
#[ignore = "slow"]
fn each_verdict_is_reached() {
    let planted = |flags: &str, bug: &str| check(flags, &format!("{} {bug}", *PLANTED));
    planted("--time-limit 60", "none").prints(0, &["AC  ./1.in", " s ", " MB"]);
    planted("--time-limit 60", "swapped").prints(1, &["WA ", "expected: 1", "got:      0"]);
    let abort = if cfg!(windows) { "3221226505 (abort" } else { "SIGABRT" };
    planted("--time-limit 60", "abort").prints(1, &["RE ", abort, "stderr: \\u{1b}[31mgiving up"]);
    planted("--time-limit 60", "flood").prints(1, &["OLE"]);
    planted("--time-limit 60 --memory-limit 100", "hog").prints(1, &["MLE"]);
    planted("--time-limit 60 --memory-limit 256", "hog").prints(0, &["AC "]);
    planted("--time-limit 0.1", "hang").prints(1, &["TLE"]);
    planted("--time-limit 0.1", "flood-stderr").prints(1, &["TLE"]);
    planted("--time-limit 60", "exit-3").prints(1, &["RE ", "exit code 3"]);
    check("", "./absent").warns(2, &["cannot run ./absent"]);
}

#[test]
#[ignore = "slow"]
fn the_limit_is_on_cpu_time() {
    let seconds = |flags: &str, bug: &str, verdict: &str| {
        let ran = check(&format!("--output json {flags}"), &format!("{} {bug}", *PLANTED));
        let json: serde_json::Value = serde_json::from_str(ran.stdout.lines().next().unwrap()).unwrap();
        assert_eq!(json["verdict"], verdict, "{json:#}");
        ["seconds", "cpu_seconds"].map(|key| json[key].as_f64().unwrap())
    };
    let [real, cpu] = seconds("--time-limit 2", "nap", "AC");
    assert!(real > 2.0 && cpu < 2.0);
    let [real, _] = seconds("--time-limit 0.1", "hang", "TLE");
    assert!(real > 0.3);
    let [_, cpu] = seconds("--time-limit 0.1", "spin", "TLE");
    // Wine does not tell one process the CPU time of another.
    assert!(cpu > 0.1 || cfg!(windows));
}

#[test]
fn an_answer_file_is_checked_whatever_the_program_prints() {
    let check = |answers: &str, printed: &str| {
        let folder = Folder::with(&[("1.in", "4\n5\n0\n"), ("1.out", answers)]);
        folder.nqueens(&format!("check . --format sizes --time-limit 60 -- {}", printing(printed)))
    };
    for printed in ["2 10", "2 11", "2"] {
        check("2\n11\n", printed)
            .warns(2, &["1.out: the answer file is at fault", "board 2, our count gives `10`"]);
        check("2\n", printed).warns(2, &["1 line for 2 boards"]);
        check("2\n10\n7\n", printed).warns(2, &["it has more lines"]).prints(2, &["1 not graded"]);
    }
    assert!(!check("2\n10\n", "2 11").prints(1, &["WA "]).stderr.contains("at fault"));
    check("n=4:2\nn=5:10\n", "n=4:2 n=5:10").quietly();
}

#[test]
fn stress_accepts_nothing_that_it_could_not_grade() {
    let ran = Folder::with(&[]).nqueens(&format!(
        "stress --format sizes -n 30 --give-up-after 0.01 --rounds 0 --time-limit 60 -- {}",
        printing("0")
    ));
    assert!(ran.warns(124, &["not graded"]).stdout.contains("\nTIMEOUT"));
}

#[test]
#[ignore = "slow"]
fn each_planted_bug_is_caught_and_shrunk() {
    let cases = [
        ("swapped", "luogu", "4\n..*.\n*...\n...*\n.**.\n".to_owned()),
        ("mirror", "luogu", "4\n..*.\n*...\n...*\n.*..\n".to_owned()),
        ("no-reset", "counted", "2\n1\n*\n1\n*\n".to_owned()),
        ("largest", "luogu", format!("9\n{}", "*********\n".repeat(9))),
    ];
    for (bug, format, shrunk) in cases {
        let folder = Folder::with(&[]);
        let planted = &shlex::split(&PLANTED).unwrap()[0];
        // From the shell that is to replay it.
        let ran = folder.shell(&format!(
            "nqueens stress --format {format} --size 1..9 --rounds 300 --time-limit 60 --save found -- \"{planted}\" {bug}"
        ));
        ran.exits(1);
        assert_eq!(folder.read("found/stress.in").unwrap(), shrunk, "{bug}");
        folder.nqueens(&format!("check found --format {format}")).prints(0, &["1 passed"]);
        let replay = ran.stdout.lines().find_map(|line| line.strip_prefix("replay: ")).unwrap();
        folder.shell(&replay.replacen(" stress", " stress --save again", 1)).exits(1);
        assert_eq!(folder.read("again/stress.in").unwrap(), shrunk, "{bug}");
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_overlooks_one_row_of_the_largest_board_is_wrong() {
    let arguments = format!(
        "stress --problem uva11195 -n 15 --rounds 0 --time-limit 60 -- {} last-row-unread uva",
        *PLANTED
    );
    Folder::with(&[]).nqueens(&arguments).prints(1, &["WA "]);
}

#[test]
fn a_right_program_passes_the_stress_test() {
    for format in ["luogu", "counted"] {
        let arguments =
            format!("stress --format {format} --size 1..8 --rounds 40 --time-limit 60 -- {}", *PLANTED);
        Folder::with(&[]).nqueens(&arguments).prints(0, &["AC  right on", "(sizes 1..8, 60 s"]);
    }
}

#[test]
fn the_submission_is_accepted() {
    let submission = compile("submission", &["src/engine/lowbit/kernel.rs", "src/submission/main.rs"]);
    let folder = Folder::with(&[("tests/crlf.in", &SAMPLE.replace('\n', "\r\n"))]);
    folder.nqueens("gen --size 1..11 --save tests --files 30").exits(0);
    folder.nqueens(&format!("check tests --time-limit 60 -- {submission}")).prints(0, &["31 passed"]);
}

/// The program has a thousand times what it needs for the other boards.
#[test]
#[ignore = "slow"]
fn a_time_out_names_the_size_and_the_limit() {
    let arguments = format!("stress --size 6..7 --rounds 0 --time-limit 2 -- {} hang-on-open-7", *PLANTED);
    Folder::with(&[]).nqueens(&arguments).prints(
        1,
        &[
            "TLE on",
            "right and in time up to size 6\n",
            "over 2 s on this board of size 7",
            "`--time-limit SECONDS`",
        ],
    );
}

#[test]
fn a_message_that_is_cut_inside_a_character_stays_readable() {
    for padding in ["", "x", "xx"] {
        let ran = check("--time-limit 60", &format!("{} long-message {padding}", *PLANTED));
        ran.prints(1, &["RE ", "数组越界数组越界"]);
    }
}

#[test]
fn a_saved_test_keeps_its_line_ends_and_still_fails() {
    let saved = |input: &str, bug: &str| {
        let folder = Folder::with(&[("a.in", input)]);
        let check = |arguments: &str| folder.nqueens(&format!("check --time-limit 60 {arguments} -- {bug}"));
        let ran = check("a.in --save found");
        let path = ran.stdout.lines().find_map(|line| line.strip_prefix("    saved as ")).unwrap();
        check("found").prints(1, &["WA "]);
        folder.nqueens("check found").prints(0, &["1 passed"]);
        folder.read(path).unwrap()
    };
    let planted = |bug: &str| format!("{} {bug}", *PLANTED);
    let (dead, crlf) = ("2\n**\n**\n", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(
        saved(&format!("3\r\n{dead}{crlf}{dead}0\r\n"), &planted("open")),
        format!("1\r\n{crlf}0\r\n")
    );
    assert_eq!(saved(&format!("{dead}{}", crlf.trim_end()), &planted("open")), crlf);
    let both = SAMPLE.repeat(2);
    assert_eq!(saved(&format!("{dead}{both}{dead}"), &planted("no-reset")), both);
    // Wrong on its first board, but only if there are three.
    #[cfg(unix)]
    assert_eq!(saved("4\n5\n6\n0\n", "sh -c 'test $(wc -l) = 4 && echo 9 || echo 2'"), "4\n5\n6\n0\n");
}

#[test]
fn many_failures_of_one_name_are_each_saved_once() {
    let folder = Folder::with(&[]);
    for test in 0..30 {
        folder.write(&format!("t/{test}/a.in"), &format!("{}\n0\n", 4 + test % 6));
        folder.write(&format!("t/{test}/a.out"), "7\n");
    }
    for _ in 0..2 {
        folder.nqueens("check t --save found").prints(1, &["saved as found/a-board-1-6.in"]);
        assert_eq!(fs::read_dir(folder.0.path().join("found")).unwrap().count(), 12);
    }
}

#[cfg(unix)]
#[test]
fn printed_commands_hold_no_escape_sequence_and_still_work() {
    let (folder, name) = (Folder::with(&[]), "-\u{1b}[2J'%s\n\u{202E}a");
    fs::copy(&shlex::split(&PLANTED).unwrap()[0], folder.0.path().join(name)).unwrap();
    let mut stress = crate::command(&folder.0, "stress --time-limit 60 --");
    let ran = Ran::of(stress.args([&format!("./{name}"), "open"]), "");
    assert!(!ran.exits(1).stdout.contains(['\u{1b}', '\u{202E}']), "{ran:?}");
    let line = |label: &str| ran.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    assert_eq!(folder.shell(line("run it yourself: ")).quietly(), "2\n");
    folder.shell(line("replay: ")).prints(1, &["cause: it ignores"]);
}
