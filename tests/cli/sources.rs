//! `check` and `stress` on source files. A language whose tools are missing is skipped, and named.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::{Folder, ROOT, Ran, SAMPLE, command};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// An extension, a command that shows whether its tools are installed, and what the advice to install them names.
const TOOLS: [(&str, [&str; 2], &str); 8] = [
    ("c", ["gcc", "--version"], "install a C compiler"),
    ("cpp", ["g++", "--version"], "install a C++ compiler"),
    ("rs", ["rustc", "--version"], "install Rust"),
    ("java", ["javac", "--version"], "Java Development Kit"),
    ("py", [PYTHON, "--version"], "install Python"),
    ("js", ["node", "--version"], "install Node.js"),
    ("go", ["go", "version"], "install Go"),
    ("pas", ["fpc", "-iV"], "install Free Pascal"),
];

/// The extensions of the languages that can be tested here.
pub static LANGUAGES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let works =
        |[tool, flag]: [&str; 2]| Command::new(tool).arg(flag).output().is_ok_and(|ran| ran.status.success());
    let (present, missing): (Vec<_>, Vec<_>) = TOOLS.into_iter().partition(|(_, probe, _)| works(*probe));
    assert!(
        missing.is_empty() || std::env::var_os("NQUEENS_TEST_ALL_LANGUAGES").is_none(),
        "missing: {missing:?}"
    );
    for (extension, [tool, _], _) in missing {
        // Past the test harness's capture.
        let line = format!("skipping the tests of .{extension} programs: {tool} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    }
    present.into_iter().map(|(extension, ..)| extension).collect()
});

/// The right program in a language, with each of `changes` made to its text.
#[track_caller]
pub fn source(extension: &str, changes: &[(&str, &str)]) -> String {
    let right = fs::read_to_string(format!("{ROOT}/tests/programs/right.{extension}")).unwrap();
    changes.iter().fold(right, |text, (old, new)| {
        assert!(text.contains(old), "no {old:?} in right.{extension}");
        text.replace(old, new)
    })
}

fn names(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.0.path().join(inside)).unwrap();
    BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
        .into_iter()
        .collect()
}

#[test]
fn a_source_in_each_language_is_built_and_run() {
    for extension in &*LANGUAGES {
        let name = format!("a.{extension}");
        let folder = Folder::with(&[(&name, &source(extension, &[])), ("t/1.in", SAMPLE)]);
        folder
            .nqueens(&format!("check t --time-limit 60 --programs {name}"))
            .prints(0, &[&format!("{name}  "), "AC"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_right_program_gets_no_cause_and_no_warning_and_leaves_nothing_behind() {
    for extension in &*LANGUAGES {
        let name = format!("-皇后 $(x) 'a.{extension}");
        let folder = Folder::with(&[(&name, &source(extension, &[])), ("tmp/kept", "")]);
        let mut stress = command(&folder.0, "stress --size 5..6 --boards 2 --rounds 2 --time-limit 60 --");
        let output = Ran::of(
            stress.arg(&name).envs(["TMPDIR", "TMP"].map(|name| (name, folder.0.path().join("tmp")))),
            "",
        )
        .quietly();
        assert!(output.contains("MB)\nAC  right on") && output.lines().count() == 3, "{extension}: {output}");
        assert_eq!(
            (names(&folder, "."), names(&folder, "tmp")),
            (vec![name, "tmp".into()], vec!["kept".into()])
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_source_that_does_not_compile_gets_ce_with_the_first_messages() {
    for extension in &*LANGUAGES {
        let name = format!("a.{extension}");
        let folder = Folder::with(&[(&name, &"mistake here (\n".repeat(200)), ("1.in", SAMPLE)]);
        let ran = folder.nqueens(&format!("stress {name}"));
        ran.prints(1, &[&format!("CE  {name}\n")]);
        assert!(ran.stdout.matches(&name).count() > 1, "{}", ran.stdout);
        assert!(ran.stdout.lines().count() <= 15 && !ran.stdout.contains("nqueens-"), "{}", ran.stdout);
        folder
            .nqueens(&format!("check . --output json -- {name}"))
            .prints(1, &["\"verdict\":\"CE\"", "\"messages\":"]);
    }
}

#[test]
fn a_missing_compiler_is_our_trouble_and_is_named() {
    for (extension, _, advice) in TOOLS {
        let folder = Folder::with(&[(&format!("a.{extension}"), "")]);
        Ran::of(command(&folder.0, &format!("stress a.{extension}")).env_clear(), "").warns(2, &[advice]);
    }
    let folder = Folder::with(&[("a.cpp", "")]);
    Ran::of(command(&folder.0, "stress a.cpp").env("CXX", "absent"), "").warns(2, &["CXX names `absent`"]);
    folder.nqueens("stress b.cpp").warns(2, &["b.cpp: ", "(os error 2)"]);
}

#[cfg(unix)]
#[test]
fn the_compiler_gets_the_judges_flags_the_users_and_a_limit() {
    let echo = "#!/bin/sh\necho \"$@\"; exit 1\n";
    let folder = Folder::with(&[("a.cpp", ""), ("a.c", ""), ("echo", echo), ("flood", "#!/bin/sh\nyes\n")]);
    folder.shell("chmod +x echo flood").quietly();
    let flags =
        "CXX='./echo first' CC=./echo CXXFLAGS='-std=c++11 \"-Da=b c\"' CFLAGS=-std=c99 LDFLAGS=-static";
    let ran = folder.shell(&format!("{flags} nqueens stress a.cpp"));
    ran.prints(1, &["first -O2 -DONLINE_JUDGE -std=c++11 -Da=b c -idirafter ", " -x c++ a.cpp ", "-static"]);
    folder
        .shell(&format!("{flags} nqueens stress a.c"))
        .prints(1, &["-DONLINE_JUDGE -std=c99 -idirafter ", " -x c a.c "]);
    folder.shell("CXX=./flood nqueens stress a.cpp").prints(1, &["CE ", "stopped at its limit of 1 MB"]);
}

#[test]
fn a_source_in_another_language_gets_advice() {
    let folder = Folder::with(&[("a.kt", "fun main() {}"), ("a.zig", "")]);
    folder.nqueens("stress a.kt").warns(2, &["`kotlinc a.kt", "`-- java -jar a.jar`"]);
    assert!(
        !folder
            .nqueens("stress a.zig")
            .warns(2, &["Build it yourself", ".go or .pas"])
            .stderr
            .contains("denied")
    );
}

#[test]
#[ignore = "slow"]
fn sources_in_gbk_or_with_a_byte_order_mark_work() {
    for &extension in &*LANGUAGES {
        let (folder, right) = (Folder::with(&[("1.in", SAMPLE)]), source(extension, &[]));
        let comment: &[u8] =
            if extension == "py" { b"# coding: gbk \xBB\xCA\xBA\xF3\n" } else { b"// \xBB\xCA\xBA\xF3\n" };
        // Rust and Go take only UTF-8.
        for start in
            ["\u{FEFF}".as_bytes()].into_iter().chain((!["rs", "go"].contains(&extension)).then_some(comment))
        {
            fs::write(folder.0.path().join(format!("a.{extension}")), [start, right.as_bytes()].concat())
                .unwrap();
            folder.nqueens(&format!("check 1.in --time-limit 60 -- a.{extension}")).quietly();
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_stack_may_grow_to_the_memory_limit() {
    let changes = [
        ("c", "count = 0;", "volatile char large[40 << 20]; large[0] = 0; count = large[0];"),
        ("rs", "fn main() {", "fn main() { std::hint::black_box(&mut [1_u8; 40 << 20]);"),
    ];
    for (extension, old, new) in changes.into_iter().filter(|(extension, ..)| LANGUAGES.contains(extension)) {
        let folder =
            Folder::with(&[("1.in", SAMPLE), (&format!("a.{extension}"), &source(extension, &[(old, new)]))]);
        let check =
            |flags: &str| folder.nqueens(&format!("check 1.in --time-limit 60 {flags} -- a.{extension}"));
        check("").quietly();
        check("--memory-limit 32").exits(1);
    }
}

#[test]
#[ignore = "slow"]
fn python_sees_the_carriage_return_on_every_system() {
    if LANGUAGES.contains("py") {
        let folder = Folder::with(&[(
            "a.py",
            &source(
                "py",
                &[
                    ("sys.stdin.read().split()", "sys.stdin.read().split('\\n')[:-1]"),
                    ("== \"*\"", "!= \".\""),
                ],
            ),
        )]);
        let ran = folder.shell("nqueens stress a.py -n 4 --time-limit 60 --line-ends crlf");
        let by_hand =
            ran.prints(1, &["CRLF"]).stdout.lines().find_map(|line| line.strip_prefix("run it yourself: "));
        assert_ne!(folder.shell(by_hand.unwrap()).exits(0).stdout.trim_end(), "2");
    }
}

#[test]
#[ignore = "slow"]
fn rust_of_either_edition_compiles() {
    if !LANGUAGES.contains("rs") {
        return;
    }
    let older = source("rs", &[("words", "gen")]);
    let newer = source("rs", &[("fn main() {", "fn main() { if let Some(1) = Some(1) && true {}")]);
    let folder = Folder::with(&[("1.in", SAMPLE), ("older.rs", &older), ("newer.rs", &newer)]);
    for name in ["older.rs", "newer.rs"] {
        folder.nqueens(&format!("check 1.in --time-limit 60 -- {name}")).quietly();
    }
}

#[test]
#[ignore = "slow"]
fn java_finds_its_main_class_and_only_a_full_heap_is_an_mle() {
    if !LANGUAGES.contains("java") {
        return;
    }
    let check = |changes: &[(&str, &str)]| {
        let folder = Folder::with(&[("1.in", SAMPLE), ("a.java", &source("java", changes))]);
        folder.nqueens("check 1.in --time-limit 60 --memory-limit 64 -- a.java")
    };
    check(&[("import", "package a.b; import"), ("public class", "class Before {} class")]).quietly();
    let allocate = |keep: &str| {
        format!(
            "var kept = new java.util.ArrayList<int[]>(); for (int i = 0; i < 300; i++) {{ kept.add(new int[1 << 18]); {keep} }} count = 0;"
        )
    };
    check(&[("count = 0;", &allocate("kept.clear();"))]).quietly();
    check(&[("count = 0;", &allocate(""))]).prints(1, &["MLE"]);
    check(&[("void main", "void start")]).prints(1, &["CE ", "no class has the method"]);
}

#[cfg(unix)]
#[test]
fn what_runs_by_itself_is_not_compiled() {
    let folder =
        Folder::with(&[("a.py", "#!/bin/sh\nexec nqueens\n"), ("a.rs", &source("rs", &[])), ("b.rs", "")]);
    // On a Windows drive every file looks executable.
    folder.shell("chmod +x a.py a.rs; cp a.py solution").quietly();
    for program in ["./a.py", "-- ./a.py", "solution", "./a.rs", "sh a.py"] {
        folder
            .shell(&format!("nqueens stress -n 4 --rounds 0 --time-limit 60 {program}"))
            .prints(0, &["AC "]);
    }
    folder.write("1.in", SAMPLE);
    folder.nqueens("check 1.in -- a.rs b.rs").warns(2, &["--programs"]);
}

#[cfg(unix)]
#[test]
fn io_files_replace_the_standard_streams() {
    let folder =
        Folder::with(&[("1.in", SAMPLE), ("run.sh", "nqueens < q.in > q.out; echo debugging; ls > $1")]);
    let check = |files: &str, program: &str| {
        folder.shell(&format!("nqueens check 1.in --time-limit 60 --io-files {files} -- {program}"))
    };
    check("q.in q.out", "sh run.sh listing").quietly();
    assert_eq!(names(&folder, "."), ["1.in", "run.sh"]);
    check("q.in -", "nqueens q.in").quietly();
    // Only the first run floods, which spares the disk the runs that look for a cause.
    check("q.in q.out", "sh -c \"mkdir $PWD/once && yes > q.out\"").prints(1, &["OLE"]);
    check("q.in q.out", "nqueens")
        .prints(1, &["RE ", "cause: it reads the standard input", "leave out `--io-files`"]);
    check("../q.in q.out", "nqueens").warns(2, &["without a folder"]);
    check("q.in q.out", "sh -c 'yes | head -c 600000; nqueens q.in > q.out'").quietly();
}

#[cfg(unix)]
#[test]
fn an_argument_that_names_the_contests_files_does_not_reach_the_users_own() {
    let folder = Folder::with(&[("1.in", SAMPLE), ("q.in", "5\n0\n"), ("q.out", "mine"), ("q", "")]);
    for program in ["'nqueens $0 > $1' q.in ./q.out", "'nqueens $0.in > $0.out' q"] {
        folder
            .shell(&format!("nqueens check 1.in --time-limit 60 --io-files q.in q.out -- sh -c {program}"))
            .quietly();
        assert_eq!(folder.read("q.out").unwrap(), "mine");
    }
}

#[test]
#[ignore = "slow"]
fn the_printed_commands_work_for_a_source() {
    for &extension in &*LANGUAGES {
        let changes: &[_] = match extension {
            "py" => &[("\"*\"", "\".\"")],
            "java" => &[("'*'", "'.'"), ("public class", "class Helper { int main; } public class")],
            _ => &[("'*'", "'.'")],
        };
        let folder = Folder::with(&[(&format!("my a.{extension}"), &source(extension, changes))]);
        let ran = folder
            .shell(&format!("nqueens stress \"my a.{extension}\" -n 4..5 --time-limit 60 --line-ends crlf"));
        let line = |label: &str| ran.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        assert_eq!(folder.shell(line("run it yourself: ")).exits(0).stdout.trim_end(), "0");
        if extension == "c" || extension == "rs" {
            folder.shell(line("replay: ")).prints(1, &["printf '4\\r\\n"][..usize::from(cfg!(unix))]);
        }
    }
}

#[test]
fn python_in_an_encoding_that_it_refuses_gets_ce() {
    if LANGUAGES.contains("py") {
        let folder = Folder::with(&[]);
        fs::write(folder.0.path().join("a.py"), b"print(1)\n\n\n# \xBB\xCA\xBA\xF3\n").unwrap();
        folder.nqueens("stress a.py").prints(1, &["CE ", "utf-8"]);
    }
}
