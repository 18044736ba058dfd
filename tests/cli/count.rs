use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::{Folder, ROOT, Ran, SAMPLE, command, nqueens};

#[test]
fn boards_come_from_files_a_pipe_or_a_size() {
    for arguments in ["", "-", "count", "count -", "fixtures/sample.in", "count fixtures/sample.in"] {
        assert_eq!(nqueens(arguments, SAMPLE).quietly(), "1\n", "{arguments}");
    }
    assert_eq!(nqueens("-n 8", "").quietly(), "92\n");
    assert_eq!(nqueens("--size 8", "").quietly(), "92\n");
    assert_eq!(nqueens("", "8\n").quietly(), "92\n");
    assert_eq!(nqueens("--format sizes", "4 5 6 0").quietly(), "2\n10\n4\n");
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let ran = nqueens("--output case no.in fixtures/bad/short-row.in fixtures/sample.in", "");
    ran.warns(2, &["no.in: no such file", "short-row.in:8:4: board 2"]);
    assert_eq!(ran.stdout, "Case 1: 1\nCase 1: 1\n");
}

#[test]
fn a_long_file_keeps_its_order_and_every_count_before_an_error() {
    let folder = Folder::with(&[("long.in", &(format!("{SAMPLE}1\n.\n").repeat(10_000) + "1\nx\n"))]);
    for threads in [1, 2] {
        let ran = folder.nqueens(&format!("long.in --threads {threads}"));
        assert!(ran.warns(2, &["long.in:70002:1: board 20001"]).stdout == "1\n0\n".repeat(10_000));
    }
}

#[test]
fn runs_of_like_boards_keep_their_numbers_in_every_layout() {
    const BOARDS: usize = 9000;
    let pair = format!("{SAMPLE}4\n****\n****\n****\n****\n");
    let (text, counts) = (pair.repeat(BOARDS / 2), "1\n2\n".repeat(BOARDS / 2));
    for (text, lines) in
        [(text.replace('\n', "\r\n"), 5), (text.replace("4\n", "\n4\n"), 6), (text.replace('*', "*,"), 5)]
    {
        let folder = Folder::with(&[("extra.in", &format!("{text}****\n"))]);
        let ran = folder.nqueens("extra.in");
        let place =
            format!("extra.in:{}:1: board {BOARDS}: too many rows: the size is 4", lines * BOARDS + 1);
        assert!(ran.warns(2, &[&place]).stdout == counts);
    }
    let ran = nqueens("--output case", &format!("8001\n{text}"));
    assert!(ran.warns(2, &["board 8002: too many boards"]).stdout.ends_with("Case 8000: 2\nCase 8001: 1\n"));
}

#[test]
fn a_count_goes_on_when_no_thread_can_start() {
    let folder =
        Folder::with(&[("long.in", &format!("{SAMPLE}1\n.\n").repeat(10_000)), ("large.in", "15\n0\n")]);
    let mut count = command(&folder.0, "long.in large.in --threads 2");
    // No system has room for a stack of this size.
    count.env("RUST_MIN_STACK", (usize::MAX / 4).to_string());
    assert!(Ran::of(&mut count, "").quietly() == "1\n0\n".repeat(10_000) + "2279184\n");
}

#[test]
#[ignore = "slow"]
fn an_estimate_says_when_boards_share_their_search() {
    let boards = "17\n".repeat(12) + "0\n";
    let shared = nqueens("--estimate --engine sieve", "17\n17\n0\n");
    assert_eq!(shared.warns(0, &["2 boards share their search"]).stdout.lines().count(), 2);
    nqueens("--estimate", &boards).warns(0, &["12 boards share their search"]);
    let alone = nqueens("--estimate", "17\n0\n").stderr;
    assert!(
        alone.starts_with("note: <stdin>: the whole count would take ") && !alone.contains("share"),
        "{alone}"
    );
}

#[test]
fn a_long_file_is_estimated_from_some_of_its_boards() {
    let folder = Folder::with(&[("long.in", &(SAMPLE.repeat(5000) + "4\nx"))]);
    assert_eq!(folder.nqueens("--estimate long.in").warns(2, &["board 5001"]).stdout.lines().count(), 5000);
    folder.write("long.in", &SAMPLE.repeat(5000));
    folder.nqueens("--estimate long.in").warns(0, &["of the 5000 boards"]);
}

#[test]
fn json_and_csv_carry_the_file_the_case_and_the_size() {
    let folder = Folder::with(&[("=a,b.in", SAMPLE)]);
    assert_eq!(
        folder.nqueens("--output json =a,b.in").quietly(),
        "{\"file\":\"=a,b.in\",\"case\":1,\"size\":4,\"count\":1}\n"
    );
    assert_eq!(
        folder.nqueens("--output csv =a,b.in =a,b.in").quietly(),
        "file,case,size,count\n\"'=a,b.in\",1,4,1\n\"'=a,b.in\",1,4,1\n"
    );
}

#[test]
fn a_count_appears_while_the_pipe_is_still_open() {
    let mut child = command(ROOT, "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut counts) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (text, count) in [(format!("{SAMPLE}2\n**"), "1"), ("\r**\r".to_owned(), "0")] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(counts.next().unwrap().unwrap(), count);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

/// The sample as UVa writes it.
const UVA_SAMPLE: &str = "4\n..*.\n....\n....\n....\n";
const BLOCKED: &str = "4\n....\n....\n....\n....\n";

/// Runs on a regular file, whose reading cannot depend on when its bytes arrive.
fn on_file(arguments: &str, text: &str) -> Ran {
    Folder::with(&[("a.in", text)]).nqueens(&format!("{arguments} a.in"))
}

/// Sends `first`, and `rest` only once there is a line of output.
fn in_two_parts(arguments: &str, first: &str, rest: &str) -> Ran {
    let mut command = command(ROOT, arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut stdout = String::new();
    stdin.write_all(first.as_bytes()).unwrap();
    output.read_line(&mut stdout).unwrap();
    stdin.write_all(rest.as_bytes()).unwrap();
    drop(stdin);
    output.read_to_string(&mut stdout).unwrap();
    let ended = child.wait_with_output().unwrap();
    Ran { code: ended.status.code().unwrap(), stdout, stderr: String::from_utf8(ended.stderr).unwrap() }
}

#[test]
fn a_judges_file_gets_that_judges_output() {
    for (text, output, judge) in [
        (format!("{UVA_SAMPLE}{BLOCKED}0\n"), "Case 1: 1\nCase 2: 2\n", "UVa 11195"),
        ("3\n...\n...\n...\n0\n".to_owned(), "Case 1: 0\n", "UVa 11195"),
        ("4\n.Q..\n....\n....\n....\n0\n".to_owned(), "Case 1: 1\n", "UVa 11195"),
        (format!("{SAMPLE}0\n"), "1\n", "Luogu P1562"),
        (format!("1\n{UVA_SAMPLE}0\n"), "1\n", "`.` as the free square"),
        ("........\n".repeat(8), "92\n", "CSES 1624"),
        ("********\n".repeat(8), "92\n", "Luogu P1562"),
        (UVA_SAMPLE[2..].to_owned(), "1\n", "`.` as the free square"),
        ("8 0\n4 1\n0 2\n0 0\n".to_owned(), "92\n1\n", "Kattis"),
    ] {
        assert_eq!(on_file("", &text).warns(0, &[judge]).stdout, output);
        assert_eq!(nqueens("", &text).warns(0, &[judge]).stdout, output);
    }
    for (text, output) in
        [(BLOCKED, "0\n"), (UVA_SAMPLE, "0\n"), ("8\n", "92\n"), ("2\n8\n5\n0\n", "0\n92\n10\n")]
    {
        assert_eq!(on_file("", text).quietly(), output);
    }
}

#[test]
fn the_closing_zero_of_a_long_file_is_found() {
    let text = UVA_SAMPLE.repeat(60_000) + "0\r\n\r\n";
    assert!(on_file("", &text).exits(0).stdout.ends_with("\nCase 60000: 1\n"));
    nqueens("", &text).warns(2, &["<stdin>:300001:1", "may be misread", "--format uva"]);
}

#[test]
fn an_input_with_two_readings_gets_no_answer_until_a_flag_picks_one() {
    for (text, readings) in [
        (
            format!("{SAMPLE}{BLOCKED}0\n"),
            [("--format luogu", "1\n0\n"), ("--format uva", "Case 1: 0\nCase 2: 2\n")],
        ),
        (format!("{}{}", &SAMPLE[2..], &BLOCKED[2..]), [("--free '*'", "1\n0\n"), ("--free .", "0\n2\n")]),
        ("2\n8\n9\n".to_owned(), [("--format sizes", "0\n92\n352\n"), ("--format counted", "92\n352\n")]),
    ] {
        for command in
            ["", "list", "heatmap", "convert --to luogu", "--estimate", "--shard 1/2", "--checkpoint c"]
        {
            assert_eq!(on_file(command, &text).warns(2, &readings.map(|(flag, _)| flag)).stdout, "");
        }
        readings.iter().for_each(|(flag, output)| assert_eq!(on_file(flag, &text).quietly(), *output));
    }
    let telling_late = "2\n..\n..\n".repeat(100) + SAMPLE + "0\n";
    assert_eq!(on_file("", &telling_late).warns(2, &["--format luogu"]).stdout, "");
}

#[test]
fn a_stream_is_answered_as_it_comes_and_fails_if_its_end_shows_a_misreading() {
    for (first, rest, output, advice) in [
        (UVA_SAMPLE, "0\n", "0\n", "--format uva"),
        ("..\n..\n", &SAMPLE[2..], "0\n0\n", "--free '*'"),
        ("2\n4\n5\n", "", "0\n2\n10\n", "--format counted"),
        ("4 1\n0 2\n", "", "1\n", "--format holes"),
    ] {
        assert_eq!(in_two_parts("", first, rest).warns(2, &["may be misread", advice]).stdout, output);
    }
    assert_eq!(in_two_parts("", SAMPLE, "0\n").quietly(), "1\n");
    assert_eq!(in_two_parts("--format sizes", "8\n", "4\n").quietly(), "92\n2\n");
}

#[test]
fn boards_after_a_closing_zero_are_an_error_unless_the_format_is_named() {
    for (text, format, output) in [
        (&format!("{UVA_SAMPLE}0\n")[..], "uva", "Case 1: 1\n"),
        ("8\n0\n", "sizes", "92\n"),
        ("4 0\n0 0\n", "holes", "2\n"),
    ] {
        let flag = format!("--format {format}");
        assert_eq!(on_file("", &text.repeat(2)).warns(2, &["after its closing 0", &flag]).stdout, output);
        assert_eq!(on_file(&flag, &text.repeat(2)).warns(0, &["warning", "are ignored"]).stdout, output);
    }
}

#[test]
fn every_command_takes_a_problem_or_finds_the_same_format() {
    let folder = Folder::with(&[("a.in", &format!("{UVA_SAMPLE}0\n"))]);
    for command in
        ["count", "--unique", "list", "heatmap", "convert --to holes", "--shard 1/1", "--checkpoint c"]
    {
        let output = |flags: &str| folder.nqueens(&format!("{command} a.in {flags}")).exits(0).stdout.clone();
        assert_eq!([output(""), output("--problem uva11195")], ["--format uva"; 2].map(output), "{command}");
    }
    folder.nqueens("--estimate a.in").prints(0, &["Case 1: "]);
    assert_eq!(folder.nqueens("a.in --problem uva11195 --format luogu").quietly(), "0\n");
}

#[test]
fn only_a_skipped_title_gets_a_note() {
    nqueens("--format luogu fixtures/luogu/title-and-fences.in", "")
        .warns(0, &["note: ", "skipped the title on line"]);
    for name in ["byte-order-mark", "control-z", "full-width", "spreadsheet", "utf-16be", "utf-16le"] {
        nqueens(&format!("--format luogu fixtures/luogu/{name}.in"), "").quietly();
    }
}

#[test]
fn a_wrong_layout_gets_advice_that_works() {
    let ten = format!("1\n10\n{}", "0000000000\n".repeat(10));
    let cases = [
        ("--free 0 --blocked 1", ten, "--format counted"),
        ("", format!("1000\n{}", "4\n".repeat(1000)), "--format counted"),
        ("", "2\n10\n11\n".to_owned(), "--format counted"),
        ("", "3\n4 10 6\n".to_owned(), "--format counted"),
        ("", "1 10 11\n".to_owned(), "--format sizes"),
        ("", "1000\n0000\n0000\n0000\n".to_owned(), "--free 0 --blocked 1"),
        ("", "01\n00\n".to_owned(), "--free 0 --blocked 1"),
        ("", "$ c\nletting n = 4\nletting blocks = []\n".to_owned(), "--format csplib"),
    ];
    for (flags, text, advice) in cases {
        nqueens(flags, &text).warns(2, &[advice]);
        nqueens(&format!("{flags} {advice}"), &text).quietly();
    }
    nqueens("--format luogu", &format!("1\n{SAMPLE}")).warns(2, &["--format counted"]);
    nqueens("", "8 9\n").warns(2, &["a pair of numbers", "--format holes"]);
    nqueens("", "4\n5\n6\n1000\n").warns(2, &["not 1000"]);
    nqueens("", &format!("{SAMPLE}01\n*\n")).warns(2, &["leading zero"]);
    nqueens("--free .", "..\n..\n.\n").warns(2, &["<stdin>:3:1", "lone square"]);
}

#[test]
fn queens_that_attack_each_other_are_named_once() {
    let folder = Folder::with(&[("a.in", &format!("{SAMPLE}{}", "4\n*Q**\n****\n***Q\n****\n".repeat(2)))]);
    let ran = folder.nqueens("a.in a.in");
    ran.warns(0, &["a.in:6: board 2", "row 1, column 2 and at row 3, column 4 attack"]);
    assert_eq!((ran.stdout, ran.stderr.lines().count()), ("1\n0\n0\n".repeat(2), 1));
}

#[test]
fn unique_counts_each_board_by_its_own_symmetry() {
    let open = "4\n****\n****\n****\n****\n";
    let folder =
        Folder::with(&[("a.in", &format!("{open}{SAMPLE}4\n.***\n****\n*.**\n****\n").repeat(2000))]);
    assert!(folder.nqueens("--unique a.in").quietly() == "1\n1\n2\n".repeat(2000));
    assert_eq!(nqueens("--unique", "5\n8\n10\n0\n").quietly(), "2\n12\n92\n");
    assert_eq!(nqueens("--unique --format p1219", "8\n").quietly(), "12\n");
    for count in ["--unique", "", "--unique"] {
        let expected = if count.is_empty() { "92\n" } else { "12\n" };
        assert_eq!(folder.nqueens(&format!("{count} -n 8 --checkpoint saved")).exits(0).stdout, expected);
    }
    nqueens("--unique --shard 1/2 -n 8", "").warns(2, &["--unique", "--shard"]);
    assert_eq!(
        nqueens("list --unique -n 5 --style columns --total", "").quietly(),
        "1 3 5 2 4\n2 5 3 1 4\n2\n"
    );
    assert_eq!(nqueens("list --unique -n 8 --first 0 --total", "").quietly(), "12\n");
}

#[test]
fn mistakes_on_the_command_line_say_what_to_do() {
    nqueens("fixtures/examples/a.cpp", "").warns(2, &["`nqueens stress fixtures/examples/a.cpp`"]);
    assert!(
        !nqueens("", "6 1 2\n").warns(2, &["queens", "--format partial"]).stderr.contains("--format sizes")
    );
    nqueens("8", "").warns(2, &["-n 8"]);
    nqueens("chekc tests -- ./a", "").warns(2, &["nqueens check"]);
    nqueens("-n 4 list", "").warns(2, &["comes first: `nqueens list"]);
    nqueens("frobnicate", "").warns(2, &["nqueens --help"]);
    assert_eq!(nqueens("count nope", "").exits(2).stderr, "error: nope: no such file\n");
    nqueens("-n 65", "").warns(2, &["from 1 to 64"]);
    nqueens("--free o", "").warns(2, &["--blocked", "both"]);
    let lacking = nqueens::Simd::ALL.iter().find(|simd| !simd.is_available()).unwrap().name();
    nqueens(&format!("--simd {lacking} -n 8"), "").warns(2, &["this CPU does not have", lacking]);
    assert_eq!(
        nqueens("--engine frontier", "4\n33\n5\n").warns(2, &["board 2", "up to 32, not 33"]).stdout,
        "2\n"
    );
}

#[test]
fn stats_name_what_ran() {
    let ran = nqueens("--stats --simd baseline", SAMPLE);
    assert_eq!(ran.warns(0, &["engine: lowbit (1 board)\nsimd: baseline\nthreads: 1\ntime: "]).stdout, "1\n");
}

#[test]
fn giving_up_on_one_board_leaves_the_rest() {
    assert_eq!(nqueens("--give-up-after 0.2", "4\n30\n5\n").exits(124).stdout, "2\ntimeout\n10\n");
    nqueens("--give-up-after 0.01 --output json -n 40", "").prints(124, &["\"count\":null"]);
    nqueens("--give-up-after 0.01", "30\n30\n65\n").prints(2, &["timeout\ntimeout\n"]);
}

#[test]
fn an_estimate_comes_for_a_board_that_never_ends() {
    // On the last board, all but a few of the paths that a sample can take die out early.
    let square = |row: usize, column: usize| {
        if row.min(column).min(63 - row).min(63 - column) < 20 { '*' } else { '.' }
    };
    let frame: String =
        (0..64).flat_map(|row| (0..64).map(move |column| square(row, column)).chain(['\n'])).collect();
    let open = |size: usize| format!("{size}\n{}", ("*".repeat(size) + "\n").repeat(size));
    let lines = nqueens("--estimate --output json", &format!("{}{}64\n{frame}", open(4), open(30))).stdout;
    let seconds =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["seconds"].as_f64().unwrap();
    let seconds: Vec<f64> = lines.lines().map(seconds).collect();
    assert!(seconds.len() == 3 && seconds[0] < 1.0 && seconds[1] > 1e6 && seconds[2] > 1e6, "{seconds:?}");
}

#[test]
fn completions_name_the_subcommands() {
    assert!(nqueens("completions bash", "").quietly().contains("validate"));
}

#[cfg(target_os = "linux")]
#[test]
fn trouble_with_the_streams() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.shell("yes 4 | nqueens | head -n 1").quietly(), "2\n");
    folder.shell("nqueens -n 8 > /dev/full").warns(2, &["cannot write the output"]);
    folder.shell("nqueens list -n 8 > /dev/full").warns(2, &["cannot write the output"]);
    folder.shell("nqueens < /dev/zero").warns(2, &["binary"]);
    folder.shell("yes junk | nqueens").warns(2, &["<stdin>:4:1"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_finished_counts() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("long.in", "4\n5\n30\n6\n0\n")]);
    let output = std::fs::File::create(folder.0.path().join("counts")).unwrap();
    let mut child = command(&folder.0, "long.in").stdout(output).spawn().unwrap();
    while folder.read("counts").unwrap() != "2\n10\n" {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(
        (child.wait().unwrap().signal(), folder.read("counts").unwrap().as_str()),
        (Some(2), "2\n10\n")
    );
}
