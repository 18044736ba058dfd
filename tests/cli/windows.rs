//! What only a user of Windows meets.

use std::fs;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use crate::programs::{PLANTED, check, compile_with, prebuilt};
use crate::sources::{LANGUAGES, source};
use crate::{BINARY, Folder, Ran, SAMPLE, command};

/// `tests/programs/windows.c`, unless there is no MinGW to build it.
static MINGW_PROGRAM: LazyLock<Option<String>> = LazyLock::new(|| {
    let compile = || compile_with(&["gcc", "-std=c99", "-xc"], "windows", &["tests/programs/windows.c"]);
    prebuilt("windows").or_else(|| LANGUAGES.contains("c").then(compile))
});

fn copy_program(program: &str, folder: &Folder, name: &str) {
    folder.write(name, "");
    fs::copy(&shlex::split(program).unwrap()[0], folder.0.path().join(name)).unwrap();
}

fn line<'a>(ran: &'a Ran, label: &str) -> &'a str {
    ran.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_else(|| panic!("{ran:#?}"))
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    assert!((0..6000).any(|_| condition() || (std::thread::sleep(Duration::from_millis(10)), false).1));
}

#[test]
fn a_crash_is_named_and_the_memory_of_a_child_counts() {
    let Some(program) = &*MINGW_PROGRAM else { return };
    let check =
        |flags: &str, task: &str| check(&format!("--time-limit 60 {flags}"), &format!("{program} {task}"));
    check("", "null").prints(1, &["RE ", "exit code 3221225477 (access violation)"]);
    check("", "recurse").prints(1, &["RE ", "(stack overflow)"]);
    check("--output json", "divide").prints(1, &[r#""exception":"integer division by zero""#]);
    check("--memory-limit 100", "hog-in-child").prints(1, &["MLE"]);
    check("--strict", "").prints(0, &["AC "]);
}

#[test]
fn no_child_outlives_the_end_the_limit_ctrl_c_or_our_own_death() {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x0200;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let Some(program) = &*MINGW_PROGRAM else { return };
    for (then, limit, code) in
        [("", 60, 0), ("wait", 5, 1), ("ctrl-c", 60, 0xC000_013A_u32), ("killed", 60, 1)]
    {
        let folder = Folder::with(&[("1.in", SAMPLE)]);
        let held = folder.0.path().join("held");
        let path = &shlex::split(program).unwrap()[0];
        let arguments = format!("check 1.in --time-limit {limit} -- \"{path}\" leave-child {then}");
        let mut check = Command::new(if then == "ctrl-c" { path } else { BINARY });
        match then {
            "ctrl-c" => check.args(["press-ctrl-c", &format!("\"{BINARY}\" {arguments}")]),
            _ => check.raw_arg(arguments),
        };
        // A console and a group of its own keep the Ctrl-C away from the tests.
        check.current_dir(&folder.0).creation_flags(CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP);
        let mut grader = check.stdout(Stdio::piped()).spawn().unwrap();
        if then == "killed" {
            eventually(|| held.exists());
            assert!(fs::read(&held).is_err());
            grader.kill().unwrap();
        }
        let output = grader.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.is_empty()),
            (Some(code as i32), limit == 60 && code != 0)
        );
        eventually(|| fs::read(&held).is_ok());
    }
}

#[test]
fn a_program_is_found_without_its_extension_and_under_any_name() {
    let folder = Folder::with(&[("测试 1/1.in", SAMPLE), ("notes.txt", ""), ("run.bat", "@a.exe %*\r\n")]);
    for name in ["a.exe", "find.exe", "我的 程序/皇后.exe"] {
        copy_program(&PLANTED, &folder, name);
    }
    let check = |flags: &str, program: &str| {
        folder.shell(&format!("nqueens check \"测试 1\" --time-limit 60 {flags} -- {program}"))
    };
    for program in ["a", "A.EXE", r".\a", "./a", "find", "run", "\"我的 程序\\皇后\""] {
        check("", program).prints(0, &["AC  测试 1\\1.in"]);
    }
    check("--io-files queens.in queens.out", "a files").quietly();
    check("--io-files a.txt A.TXT", "a files").warns(2, &["two different names"]);
    check("", "notes.txt").warns(2, &["it is not an .exe file"]);
    folder.shell(r#"nqueens check ".\测试 1\" -- a"#).warns(2, &["leave out the `\\` after `.\\测试 1`"]);
}

#[test]
fn patterns_are_expanded_in_the_names_of_files_and_nowhere_else() {
    let folder =
        Folder::with(&[("t/2.in", SAMPLE), ("t/10.in", "5\n0\n"), ("t/2.out", "1\n"), ("t/10.out", "10\n")]);
    assert_eq!(folder.shell(r"nqueens --free * t\*.in").quietly(), "1\n10\n");
    folder.shell(r"nqueens check t\*.in").prints(0, &["2 passed"]);
    folder.shell(r"nqueens validate t\?.in").prints(0, &["t\\2.in: valid"]);
    folder.shell(r"nqueens check t\2.in --answers t\*.out").prints(1, &["AC  t\\2.out", "WA  t\\10.out"]);
    folder.shell(r"nqueens t\*.txt").warns(2, &["no file matches"]);
    for shard in 1..=2 {
        let result = folder.nqueens(&format!("-n 8 --shard {shard}/2")).quietly().replace('\n', "\r\n");
        // As `>` writes it in PowerShell.
        let bytes: Vec<u8> = format!("\u{FEFF}{result}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(folder.0.path().join(format!("{shard}.jsonl")), bytes).unwrap();
    }
    assert_eq!(folder.shell("nqueens merge *.jsonl").quietly(), "92\n");
}

#[test]
fn a_class_of_executables_gets_its_table() {
    let folder = Folder::with(&[("t/1.in", SAMPLE), ("班级/李四/notes.txt", ""), ("班级/readme.txt", "")]);
    copy_program(&PLANTED, &folder, "班级/张三/queens.exe");
    let ran = folder.nqueens("check t --time-limit 60 --output csv --programs 班级");
    assert_eq!(ran.prints(1, &["\n张三,AC,100,", "\n李四,MISSING,0,"]).stdout.lines().count(), 3);
}

#[test]
fn the_printed_commands_work_in_cmd_where_we_are_not_installed() {
    let folder = Folder::with(&[]);
    copy_program(&PLANTED, &folder, "甲 & 乙.exe");
    copy_program(&format!("'{BINARY}'"), &folder, "nqueens.exe");
    let cmd = |line: &str| folder.shell(&format!("set PATH=%SystemRoot%\\system32&& {line}"));
    let ran = cmd("nqueens stress --size 1..4 --time-limit 60 -- \"甲 & 乙\" open");
    assert_eq!(cmd(line(&ran, "run it yourself: ")).quietly(), "2\n");
    assert!(line(&ran, "replay: ").starts_with(r#"cmd --% /c ".\nqueens.exe stress"#));
    cmd(line(&ran, "replay: ")).prints(1, &["cause: it ignores"]);

    // It fails because it is told of one file too few, so the command has only the input to put in place.
    let ran = cmd("nqueens stress -n 1 --time-limit 60 --io-files queens.in - -- \"甲 & 乙\" files");
    cmd(line(&ran, "run it yourself: ")).quietly();
    assert!(folder.read("queens.out").is_some_and(|answer| !answer.is_empty()));
}

#[test]
fn a_compiler_may_be_named_by_a_path_with_spaces_and_a_false_python_is_no_ce() {
    let folder = Folder::with(&[
        ("a.cpp", ""),
        ("a.py", ""),
        ("Program Files/g++.bat", "@echo given %1 %2 %3\r\n@exit 1\r\n"),
        ("store/python.bat", "@echo Python was not found\r\n@exit 9009\r\n"),
    ]);
    let mut stress = command(&folder.0, "stress a.cpp");
    Ran::of(stress.env("cxx", folder.0.path().join(r"Program Files\g++")), "")
        .prints(1, &["CE ", "given -O2 -DONLINE_JUDGE -static"]);
    Ran::of(command(&folder.0, "stress a.py").env("Path", folder.0.path().join("store")), "")
        .warns(2, &["did not start Python (Python was not found)"]);
}

#[test]
fn a_chinese_name_in_the_temporary_folder_does_not_break_a_compiler() {
    for extension in ["c", "cpp", "py"].into_iter().filter(|extension| LANGUAGES.contains(extension)) {
        let name = format!("张三/皇后.{extension}");
        let folder = Folder::with(&[("1.in", SAMPLE), (&name, &source(extension, &[]))]);
        let mut check = command(&folder.0, &format!("check 1.in --time-limit 60 -- {name}"));
        Ran::of(check.envs(["TMP", "TEMP"].map(|name| (name, folder.0.path().join("张三")))), "").quietly();
    }
}
