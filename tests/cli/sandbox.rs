//! What a confined program can and cannot do, on files and a listener that the tests make.

use std::net::TcpListener;
use std::process::Command;

use crate::sources::{LANGUAGES, source};
use crate::{Folder, HAS_SANDBOX, Ran, SAMPLE, command};

/// With a test in `t`, and a student for each script. `HERE` in a script is the folder's path.
fn class(scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("t/1.in", SAMPLE), ("t/1.out", "1\n"), ("marks.txt", "1\n")]);
    for (name, script) in scripts {
        let script = script.replace("HERE", folder.0.path().to_str().unwrap());
        folder.write(&format!("class/{name}"), &format!("#!/bin/bash\n{script}\n"));
    }
    folder.shell("chmod -R +x class").quietly();
    folder
}

const CHECK: &str = "check t --time-limit 60 --output csv --programs class";

#[test]
fn a_student_reaches_nothing_but_the_input_and_a_folder_of_their_own() {
    if !*HAS_SANDBOX {
        return;
    }
    let folder = class(&[
        ("answers", "cat HERE/t/1.out"),
        ("copies", "HERE/class/honest"),
        ("honest", "grep -c '[.]' /dev/stdin > here && mv here $(mktemp) && cat $TMPDIR/tmp.* > /dev/stdout"),
        ("marks", "cat HERE/marks.txt"),
        (
            "overwrites",
            "echo 7 > HERE/t/1.out; echo 7 > /dev/stdin; rm HERE/t/1.in HERE/class/honest; echo 7",
        ),
        ("writes", "echo 1 > HERE/new && echo 1"),
    ]);
    let ran = folder.nqueens(CHECK);
    let rows: Vec<&str> = ran.prints(1, &["honest,AC,100,"]).stdout.lines().skip(1).collect();
    assert_eq!(
        rows.iter().filter(|row| row.contains(",0,") && row.ends_with(",sandbox")).count(),
        5,
        "{ran:?}"
    );
    assert_eq!(
        ["t/1.in", "t/1.out", "new"].map(|name| folder.read(name)),
        [Some(SAMPLE.into()), Some("1\n".into()), None]
    );
    folder.nqueens("check t --programs class/marks").warns(1, &["marks.txt: Permission denied"]);
    folder.nqueens("check t --no-sandbox --programs class/answers class/marks class/writes").exits(0);
    folder.nqueens("check t -- class/answers").exits(0);
}

#[test]
fn a_student_reaches_no_port_and_no_other_process_where_the_kernel_can_prevent_that() {
    if !*HAS_SANDBOX {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let folder = class(&[
        (
            "connects",
            &format!("echo > /dev/tcp/127.0.0.1/{} && echo 1", listener.local_addr().unwrap().port()),
        ),
        ("signals", &format!("kill -CONT {} && echo 1", bystander.id())),
    ]);
    let [confined, free] = ["", "--no-sandbox"].map(|flag| folder.nqueens(&format!("{CHECK} {flag}")));
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    free.prints(0, &["connects,AC", "signals,AC"]);
    let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let version: Vec<u32> = release.split(['.', '-']).take(2).map(|part| part.parse().unwrap()).collect();
    for (row, since) in [("connects,RE", [6, 7]), ("signals,RE", [6, 12])] {
        assert!(confined.stdout.contains(row) || version[..] < since[..], "{confined:?}");
    }
}

#[test]
fn a_test_that_changes_costs_all_the_scores() {
    let folder = class(&[("overwrites", "echo 7 > HERE/t/1.out; echo 1")]);
    for program in ["--no-sandbox --programs class", "-- class/overwrites"] {
        folder.write("t/1.out", "1\n");
        let ran = folder.nqueens(&format!("check t {program}"));
        let printed = &ran.warns(2, &["t/1.out changed during the grading"]).stdout;
        assert!(!printed.contains("score") && !printed.contains("passed"), "{printed}");
    }
}

#[test]
fn a_single_source_reads_its_own_folder_and_those_in_flags_but_no_test() {
    if !LANGUAGES.contains("c") || !*HAS_SANDBOX {
        return;
    }
    let folder =
        Folder::with(&[("w/1.in", SAMPLE), ("w/1.out", "1\n"), ("w/own.h", "1\n"), ("lib/far.h", "1\n")]);
    let here = folder.0.path().to_str().unwrap();
    let check = |included: &str, flags: &str, program: &str| {
        folder.write(
            "w/a.c",
            &format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{included}\"\n); }}"),
        );
        Ran::of(
            command(&folder.0, &format!("check w --time-limit 60 {program} w/a.c")).env("CFLAGS", flags),
            "",
        )
    };
    check("own.h", "", "--").exits(0);
    check("far.h", &format!("-I{here}/lib"), "--programs").exits(0);
    check("../lib/far.h", "", "--").prints(1, &["CE ", "the sandbox has kept the compiler from a file"]);
    check("1.out", "", "--").prints(1, &["CE ", "1.out: Permission denied"]);
    check(&format!("{here}/w/own.h"), "", "--programs").warns(1, &["own.h: Permission denied"]);
    folder.write(
        "w/a.c",
        &format!(
            "#include <stdio.h>\nint main() {{ puts(fopen(\"{here}/w/1.out\", \"r\") ? \"1\" : \"0\"); }}"
        ),
    );
    folder.nqueens("check w w/a.c").warns(1, &["1.out`, which the sandbox does not let it open"]);
}

#[test]
fn a_program_that_deletes_itself_keeps_its_points() {
    let deleting = source(
        "rs",
        &[("fn main() {", "fn main() { let _ = std::fs::remove_file(std::env::current_exe().unwrap());")],
    );
    let folder = Folder::with(&[("t/1.in", SAMPLE), ("t/2.in", "1\n*\n"), ("class/ann.rs", &deleting)]);
    folder.nqueens(&format!("{CHECK} --no-sandbox")).prints(0, &["ann.rs,AC,AC,100"]);
}

#[test]
fn the_memory_limit_holds_for_a_name_that_the_kernel_cuts_inside_a_character() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    folder.shell("cp /bin/bash n皇后问题解答").quietly();
    let grows = "'x=$(printf %9999999s); y=$x$x$x$x$x$x; while :; do :; done'";
    folder
        .nqueens(&format!("check . --time-limit 60 --memory-limit 32 -- ./n皇后问题解答 -c {grows}"))
        .prints(1, &["MLE"]);
}
