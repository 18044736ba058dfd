//! The cause that is named for each planted fault, in several languages and styles.

use serde_json::Value;

use crate::programs::PLANTED;
use crate::sources::{LANGUAGES, source};
use crate::{Folder, SAMPLE};

/// Time enough for a busy machine, and no random rounds.
const STRESS: &str = "stress --rounds 0 --time-limit 60";

pub fn stress_json(folder: &Folder, arguments: &str) -> Value {
    let ran = folder.nqueens(&format!("{STRESS} --output json {arguments}"));
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// The verdict for the right program in a language with `changes`, unless that language is skipped.
fn changed(extension: &str, changes: &[(&str, &str)], flags: &str) -> Option<Value> {
    let name = format!("a.{extension}");
    // A source this long is not searched for a fix, which would take most of the time.
    let padding = match extension {
        "py" => "0;".repeat(2500),
        "pas" => String::new(),
        _ => ";".repeat(5000),
    };
    let text = source(extension, changes) + &padding;
    let stress = || stress_json(&Folder::with(&[(&name, &text)]), &format!("{flags} {name}"));
    LANGUAGES.contains(extension).then(stress)
}

type Planted<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

/// Checks the `cause` of one bug of the Rust program, and of each of the `others`. Each comes with its flags.
#[track_caller]
fn assert_cause(cause: &str, advice: &str, (bug, flags): (&str, &str), others: &[Planted]) {
    let in_rust = stress_json(&Folder::with(&[]), &format!("{flags} -- {} {bug}", *PLANTED));
    assert!(in_rust["explanation"].as_str().is_some_and(|text| text.contains(advice)), "{in_rust:#}");
    let others = others.iter().filter_map(|(extension, changes, flags)| changed(extension, changes, flags));
    others.chain([in_rust]).for_each(|json| assert_eq!(json["cause"], cause, "{json:#}"));
}

pub const SMALL: &str = "--problem p1562 --size 1..8";
const SEVERAL: &str = "--size 4..8 --boards 3";
const UVA: &str = "--format uva --size 4..8";
const CASE_IN_CPP: (&str, &str) = ("cout << solve", "cout << \"Case \" << board << \": \" << solve");

#[test]
#[ignore = "slow"]
fn swapped_squares() {
    let others: [Planted; 3] = [
        ("c", &[("'*'", "'.'")], SMALL),
        ("py", &[("== \"*\"", "!= \"*\"")], SMALL),
        ("cpp", &[CASE_IN_CPP], UVA),
    ];
    assert_cause("swapped-squares", "`*` is free", ("swapped", SMALL), &others);
}

#[test]
#[ignore = "slow"]
fn ignores_grid() {
    let others: [Planted; 2] = [
        ("java", &[("grid[row].charAt(column) == '*' && ", "")], SMALL),
        ("c", &[("grid[row][c] != '*' || ", "")], SMALL),
    ];
    assert_cause("ignores-grid", "is free before", ("open", SMALL), &others);
}

#[test]
#[ignore = "slow"]
fn assumes_symmetry() {
    let right_half = [
        ("for (; open;", "if (row == 0 && n % 2 == 0) open &= (1 << n / 2) - 1;\nfor (; open;"),
        ("0, 0, 0) <<", "0, 0, 0) * (2 - n % 2) <<"),
    ];
    let weighted = [(
        "found += solve",
        "found += (1 if row else (2 * c < len(grid)) + (2 * c + 1 < len(grid))) * solve",
    )];
    assert_cause(
        "assumes-symmetry",
        "mirror image",
        ("mirror", SMALL),
        &[("cpp", &right_half, SMALL), ("py", &weighted, SMALL)],
    );
}

#[test]
#[ignore = "slow"]
fn stale_state() {
    let others: [Planted; 3] = [
        ("c", &[("count = 0;", "")], SEVERAL),
        ("java", &[("count = 0;", "")], SEVERAL),
        (
            "cpp",
            &[
                ("allowed[row] = 0;", ""),
                ("allowed[row] << 1 | (square == '*')", "allowed[row] | (square == '*') << --left"),
                ("string line;", "string line; int left = n;"),
            ],
            SEVERAL,
        ),
    ];
    assert_cause("stale-state", "Reset", ("no-reset", SEVERAL), &others);
}

#[test]
#[ignore = "slow"]
fn first_case_only() {
    let others: [Planted; 2] = [
        ("c", &[("while (scanf", "if (scanf")], SEVERAL),
        ("py", &[("set()))", "set()))\n    break")], SEVERAL),
    ];
    assert_cause("first-case-only", "--boards 1", ("once", SEVERAL), &others);
}

const BY_CHARACTER: (&str, &str) =
    ("scanf(\"%s\", grid[row]);", "for (int c = -1; c < n; c++) grid[row][c < 0 ? 0 : c] = getchar();");
const BY_LINE: [(&str, &str); 2] = [
    ("cin >> line;", "if (row == 0) getline(cin, line);\ngetline(cin, line);"),
    ("square == '*'", "square != '.'"),
];

#[test]
#[ignore = "slow"]
fn line_ends() {
    let crlf = "--size 1..8 --line-ends crlf";
    assert_cause(
        "line-ends",
        "`\\r`",
        ("lf-only", crlf),
        &[("c", &[BY_CHARACTER], crlf), ("cpp", &BY_LINE, crlf)],
    );
}

#[test]
#[ignore = "slow"]
fn file_io() {
    let freopen = [(
        "main(void) {",
        "main(void) { freopen(\"q.in\", \"r\", stdin); freopen(\"q.out\", \"w\", stdout);",
    )];
    let others: [Planted; 4] = [
        ("c", &freopen, SMALL),
        ("c", &freopen, "--size 1..8 --io-files queen.in queen.out"),
        ("py", &[("sys.stdin", "open('input.txt')")], SMALL),
        ("java", &[("System.in", "new java.io.File(\"data.in\")")], SMALL),
    ];
    assert_cause("file-io", "`--io-files queens.in queens.out`", ("files", "-n 4 --io-files - -"), &others);
    let pascal = changed(
        "pas",
        &[("\nbegin\n  while", "\nbegin\n  assign(input, 'q.in'); reset(input);\n  while")],
        SMALL,
    );
    assert!(pascal.is_none_or(|json| json["cause"] == "file-io"));
    let with_files = changed("c", &freopen, "--size 1..8 --io-files q.in q.out");
    assert!(with_files.is_none_or(|json| json["verdict"] == "AC"));
}

#[test]
#[ignore = "slow"]
fn output_layout() {
    let others: [Planted; 5] = [
        ("py", &[("words = ", "print('n = ', end='')\nwords = ")], SMALL),
        ("java", &[("count++;", "count++; System.out.println(java.util.Arrays.toString(queens));")], SMALL),
        ("c", &[("'*'", "'.'")], UVA),
        ("c", &[("%lld\\n", "%lld")], SEVERAL),
        ("cpp", &[CASE_IN_CPP, ("'*'", "'.'"), ("board++", "")], UVA),
    ];
    assert_cause("output-layout", "no prompts", ("labels", SMALL), &others);
}

#[test]
#[ignore = "slow"]
fn other_format() {
    let cses = [("words = iter(", "words = iter(['8'] + "), ("\"*\"", "\".\"")];
    let others: [Planted; 3] =
        [("py", &cses, SMALL), ("c", &[], "--format counted --size 1..8"), ("java", &[], UVA)];
    assert_cause("other-format", "`--problem uva11195`", ("uva", SMALL), &others);
}

#[test]
#[ignore = "slow"]
fn overflow() {
    let others: [Planted; 3] = [
        ("cpp", &[("long long", "short")], "-n 13"),
        ("java", &[("static long", "static byte")], "-n 9"),
        ("c", &[("long long count", "unsigned char count"), ("%lld", "%d")], "--size 8..9"),
    ];
    assert_cause("overflow", "8 bits", ("byte", "--size 8..9"), &others);
}

/// MinGW has no sanitizers.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn memory_error() {
    let planted: [(Planted, &str); 3] = [
        (("c", &[("down[31]", "down[14]")], SMALL), "a.c:15"),
        (("c", &[("grid[16][17]", "grid[8][8]")], SMALL), "a.c:24"),
        (("cpp", &[("int n, allowed[16];", "int n, *allowed = new int[7];")], SMALL), "a.cpp:24"),
    ];
    for ((extension, changes, flags), place) in planted {
        let Some(json) = changed(extension, changes, flags) else { continue };
        // Whether the judge's build survives the error is up to the compiler.
        let finding = if json["verdict"] == "AC" { &json["warnings"][0] } else { &json };
        assert!(
            finding["cause"] == "memory-error" && finding["explanation"].as_str().unwrap().contains(place),
            "{json:#}"
        );
    }
    let null = changed("c", &[("count = 0;", "count = 0; if (n == 5) *(volatile int *) 0 = 1;")], SMALL);
    assert!(null.is_none_or(|json| json["verdict"] == "RE" && json["cause"] == "memory-error"));
}

#[test]
#[ignore = "slow"]
fn a_fault_that_no_experiment_shows_gets_no_cause() {
    for bug in ["largest", "random", "abort"] {
        let json = stress_json(&Folder::with(&[]), &format!("--size 1..9 --boards 3 -- {} {bug}", *PLANTED));
        assert!(json["verdict"] != "AC" && json["cause"].is_null(), "{json:#}");
    }
    let always_zero = changed("py", &[("        return 1", "        return 0")], SMALL);
    assert!(always_zero.is_none_or(|json| json["cause"].is_null() && json["witness"]["kind"] == "missed"));
}

#[test]
#[ignore = "slow"]
fn a_fault_that_the_input_does_not_show_keeps_ac_and_gets_a_warning() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    for command in [format!("{STRESS} {SMALL}"), "check 1.in --time-limit 60".to_owned()] {
        let ran = folder.nqueens(&format!("{command} -- {} lf-only", *PLANTED));
        assert!(
            !ran.prints(0, &["AC "])
                .warns(0, &["warning: ", "CRLF", "shows it:\n    7\n"])
                .stdout
                .contains("cause")
        );
    }
    folder
        .nqueens(&format!("check 1.in --line-ends crlf --time-limit 60 -- {} lf-only", *PLANTED))
        .prints(1, &["cause: "]);
}

#[test]
fn check_names_the_cause_once_and_not_for_a_wrong_answer_file() {
    let folder =
        Folder::with(&[("t/1.in", SAMPLE), ("t/2.in", SAMPLE), ("u/1.in", SAMPLE), ("u/1.out", "7\n")]);
    let check =
        |arguments: &str| folder.nqueens(&format!("check --time-limit 60 {arguments} -- {} open", *PLANTED));
    assert_eq!(check("t").prints(1, &["\ncause: it ignores"]).stdout.matches("cause: ").count(), 1);
    check("t --output json").prints(1, &["{\"summary\":{\"cause\":\"ignores-grid\""]);
    assert!(!check("u").warns(2, &["at fault"]).stdout.contains("cause: "));
}

#[test]
#[ignore = "slow"]
fn a_misread_grid_is_not_taken_for_a_problem_of_sizes() {
    let by_character = [
        ("scanf(\"%s\", grid[row]);", "for (int c = 0; c < n; c++) scanf(\"%c\", &grid[row][c]);"),
        ("!= '*'", "== '.'"),
    ];
    assert!(changed("c", &by_character, SMALL).is_none_or(|json| json["cause"] == "grid-misread"));
    let of_sizes = changed(
        "c",
        &[("scanf(\"%s\", grid[row]);", "memset(grid[row], '*', 16);")],
        "--format counted --size 1..8",
    );
    assert!(
        of_sizes.is_none_or(|json| json["explanation"].as_str().unwrap().contains("`--problem hdu2553`"))
    );
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_harmless_memory_error_does_not_take_the_blame() {
    let tight = ("grid[16][17]", "grid[7][7]");
    let shift = changed("c", &[("count = 0;", "count = ~(~0 << n) >> n;")], SMALL);
    assert!(shift.is_none_or(|json| json["verdict"] == "AC" && json["warnings"][0].is_null()));
    let stale = changed("c", &[tight, ("count = 0;", "")], "-n 7 --boards 2");
    assert!(stale.is_none_or(|json| json["cause"] == "stale-state"));
    let logic = changed("c", &[tight, ("count++;", "count += 3;")], "-n 7");
    assert!(
        logic.is_none_or(|json| json["cause"].is_null() && json["warnings"][0]["cause"] == "memory-error")
    );
}

#[test]
#[ignore = "slow"]
fn a_file_on_the_authors_computer_is_named_unless_it_is_not_opened() {
    let open = "freopen(\"D:\\\\oi\\\\in.txt\", \"r\", stdin);";
    let with = |line: String, flags: &str| {
        changed("c", &[("main(void) {", &format!("main(void) {{ {line}"))], flags)
    };
    assert!(with(open.into(), SMALL).is_none_or(
        |json| json["cause"] == "file-io" && json["explanation"].as_str().unwrap().contains("in.txt")
    ));
    assert!(
        with(format!("/* {open} */"), "--format cses").is_none_or(|json| json["cause"] == "other-format")
    );
}

#[test]
#[ignore = "slow"]
fn a_crash_at_the_start_is_blamed_on_a_file_only_if_the_file_is_its_reason() {
    let at_home =
        "main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n__builtin_trap();";
    let json = changed("c", &[("main(void) {", at_home)], SMALL);
    assert!(json.is_none_or(|json| json["verdict"] == "RE" && json["cause"] != "file-io"));
    let needed = "main(void) { if (!fopen(\"in.txt\", \"r\")) __builtin_trap();";
    assert!(changed("c", &[("main(void) {", needed)], SMALL).is_none_or(|json| json["cause"] == "file-io"));
    let elsewhere = changed("py", &[("sys.stdin", "open('D:/oi/in.txt')")], SMALL);
    assert!(elsewhere.is_none_or(|json| json["cause"] == "file-io"));
}

#[test]
#[ignore = "slow"]
fn an_answer_for_the_closing_zero_is_named() {
    let json = changed("cpp", &[CASE_IN_CPP, ("'*'", "'.'"), (" && n > 0", "")], UVA);
    assert!(json.is_none_or(|json| json["cause"] == "output-layout"
        && json["explanation"].as_str().unwrap().contains("size is 0")));
}

#[test]
fn tests_of_uva_are_explained_as_they_are_meant_with_no_format_named() {
    let board = "4\n..*.\n....\n....\n....\n";
    let folder = Folder::with(&[("t/1.in", &format!("{board}0\n")), ("t/1.out", "Case 1: 1\n")]);
    let ran = folder.nqueens(&format!("check t --time-limit 60 --save found -- {} open uva", *PLANTED));
    assert!(!ran.warns(1, &["UVa 11195"]).prints(1, &["cause: it ignores"]).stdout.contains("at fault"));
    assert_eq!(folder.read("found/1-board-1.out").unwrap(), "Case 1: 1\n");
}
