//! `check --programs` on classes and test sets as they really arrive.

use std::io::Write;

use serde_json::Value;

use crate::programs::PLANTED;
use crate::sources::{LANGUAGES, source};
use crate::{Folder, Ran, SAMPLE};

fn script(bug: &str) -> String {
    format!("#!/bin/sh\nexec {} {bug}\n", *PLANTED)
}

/// With a test in `t`. A file whose content is the name of a bug is that program.
pub fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("t/1.in", SAMPLE)]);
    for &(name, content) in files {
        let is_program = ["none", "open", "hog", "files"].contains(&content);
        folder.write(name, &if is_program { script(content) } else { content.to_owned() });
        if is_program {
            folder.shell(&format!("chmod +x '{name}'")).quietly();
        }
    }
    folder
}

pub fn rows(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The name, score and cause of each row.
fn table(folder: &Folder, flags: &str) -> Vec<String> {
    let ran = folder.nqueens(&format!("check t --time-limit 60 --output json --programs {flags}"));
    let row = |row: &Value| {
        format!(
            "{} {} {}",
            row["program"].as_str().unwrap(),
            row["score"],
            row["cause"].as_str().unwrap_or("-")
        )
    };
    rows(&ran).iter().map(row).collect()
}

#[test]
fn every_student_has_a_row_that_says_why_it_scores_nothing() {
    let files = [
        ("ann", "none"),
        ("bob.kt", ""),
        ("cy.cpp.txt", ""),
        ("dee/notes.docx", ""),
        ("eve/.keep", ""),
        ("fay.zip", ""),
        ("scores.csv", ""),
    ];
    let expected = [
        "ann 100 -",
        "bob.kt 0 unknown-language",
        "cy.cpp.txt 0 extra-extension",
        "dee 0 unknown-language",
        "eve 0 no-file",
        "fay 0 packed",
    ];
    for place in ["class", "class/2024", "class/a/b"] {
        let names = files.map(|(name, _)| format!("{place}/{name}"));
        let folder =
            class(&names.iter().zip(files).map(|(name, file)| (name.as_str(), file.1)).collect::<Vec<_>>());
        assert_eq!(table(&folder, "class"), expected, "{place}");
        folder.nqueens("check t --programs class").warns(1, &["`scores.csv`", "It should be `cy.cpp`"]);
    }
    assert_eq!(table(&class(&[("class/ann/queens/queens", "none")]), "class"), ["ann 100 -"]);
    assert_eq!(table(&class(&[("class/2024/ann/queens", "none")]), "class"), ["ann 100 -"]);
    let groups = class(&[
        ("class/a/ann/q", "none"),
        ("class/a/bob/q", "none"),
        ("class/a/cy/.keep", ""),
        ("class/dee/q", "none"),
    ]);
    assert_eq!(table(&groups, "class"), ["a/ann/q 100 -", "a/bob/q 100 -", "a/cy 0 no-file", "dee 100 -"]);
}

#[test]
fn a_zip_file_is_a_class_and_nothing_in_it_reaches_outside() {
    let folder = class(&[("tmp/inner/kept", "")]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.0.path().join("class.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
    for (name, content) in [
        ("班级/张三/a.rs", source("rs", &[])),
        ("班级/李四/a.rs", "mistake".to_owned()),
        ("../../班级/王五/run", script("open")),
    ] {
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.add_directory("班级/赵六", options).unwrap();
    zip.finish().unwrap();
    assert_eq!(
        table(&folder, "class.zip"),
        ["张三 100 -", "李四 0 compile-error", "王五 0 ignores-grid", "赵六 0 no-file"]
    );
    let ran = folder
        .shell("TMPDIR=$PWD/tmp/inner nqueens check t --no-sandbox --output json --programs class.zip; find tmp -type f");
    ran.prints(0, &["--> class.zip/班级/李四/a.rs:1", "}\ntmp/inner/kept\n"]);
    assert!(ran.stdout.ends_with("kept\n") && !ran.stdout.contains("nqueens-"), "{ran:?}");
    folder.write("class.zip", "text");
    folder.nqueens("check t --programs class.zip").warns(2, &["class.zip: ", "damaged"]);
}

#[test]
fn a_source_name_picks_one_task_and_a_slip_in_it_is_named() {
    let folder = class(&[
        ("class/ann/queens/queens", "none"),
        ("class/ann/rooks/rooks.cpp", ""),
        ("class/bob/queens", "open"),
        ("class/cy/Queens.cpp", ""),
        ("class/dee/queen.cpp", ""),
        ("class/eve/queens.cpp", "int main() {}"),
        ("class/eve/queens.py", ""),
        ("class/fay/rooks.cpp", ""),
        ("class/gus/queens.cpp.txt", ""),
        ("class/hal/day1/queens.cpp", ""),
        ("class/ida/Queens.java", ""),
        ("class/ida/queens.c", ""),
    ]);
    let expected = [
        "ann 100 -",
        "bob 0 ignores-grid",
        "cy 0 misnamed",
        "dee 0 misnamed",
        "eve 0 several-files",
        "fay 0 no-file",
        "gus 0 extra-extension",
        "hal 0 misnamed",
        "ida 0 several-files",
    ];
    assert_eq!(table(&folder, "class --source-name queens"), expected);
    folder
        .nqueens("check t --programs class --source-name queens")
        .warns(1, &["cy: it has no source `queens` in its place, but it has `Queens.cpp`"]);
}

#[test]
fn the_layouts_of_themis_and_hydro_are_read() {
    for (input, answer) in [
        ("Test#/Q.INP", "Test#/Q.OUT"),
        ("#.txt", "#.out"),
        ("#.in.txt", "#.out.txt"),
        ("q.in#", "q.ou#"),
        ("q.in#", "q.out#"),
        ("#.in", "#.a"),
    ] {
        let folder = Folder::with(&[]);
        for (number, count) in [("1", "1\n"), ("2", "5\n")] {
            folder.write(&format!("t/{}", input.replace('#', number)), SAMPLE);
            folder.write(&format!("t/{}", answer.replace('#', number)), count);
        }
        assert_eq!(folder.nqueens("check t").prints(1, &["1 passed, 1 failed"]).stderr, "", "{input}");
    }
    let folder = Folder::with(&[]);
    folder.nqueens("gen -n 5 --save t --answer-extension a").quietly();
    folder.nqueens("gen -n 6 --save t --append").quietly();
    assert!(folder.read("t/2.a").is_some() && folder.nqueens("check t").quietly().contains("2 passed"));
}

#[test]
fn each_student_gets_feedback_of_their_own_and_only_an_unchanged_letter_is_replaced() {
    let folder = class(&[
        ("class/ann/q", "none"),
        ("class/Ann/q", "open"),
        ("class/cy/a.rs", "mistake"),
        ("class/dee/a.kt", ""),
    ]);
    let check = "check t --time-limit 60 --programs class --feedback out";
    folder.nqueens(check).warns(1, &["wrote 4 files"]);
    let letters = ["Ann", "ann-2", "cy", "dee"].map(|name| folder.read(&format!("out/{name}.txt")).unwrap());
    for (letter, parts) in letters.iter().zip([
        &["score: 0 of 100", "WA  1", "cause: it ignores", "witness: ", "expected: 1"][..],
        &["score: 100"],
        &["CE  1", "mistake"],
        &["`a.kt`"],
    ]) {
        assert!(parts.iter().all(|part| letter.contains(part)), "{letter}");
        assert_eq!(
            ["Ann", "ann", "cy", "dee"]
                .iter()
                .filter(|&name| letter.split(['/', '\n']).any(|word| word == *name))
                .count(),
            1,
            "{letter}"
        );
    }
    folder.write("class/Ann/q", &script("none"));
    folder.nqueens(check).warns(1, &["wrote 4 files"]);
    let edited = folder.read("out/Ann.txt").unwrap().replace("score: 100", "Well done! 100");
    folder.write("out/Ann.txt", &edited);
    folder.nqueens(check).warns(2, &["Ann.txt already exists"]);
    assert_eq!(folder.read("out/Ann.txt").unwrap(), edited);
    folder.nqueens(&format!("{check}/zh --lang zh")).exits(1);
    assert!(folder.read("out/zh/cy.txt").unwrap().contains("得分：0 / 100"));
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each prints 1 with the help of a second file.
#[rustfmt::skip]
const IN_TWO_FILES: [[&str; 4]; 8] = [
    ["main.c", "#include <stdio.h>\nint one(void);\nint main() { printf(\"%d\", one()); }", "solver.c", "int one(void) { return 1; } // no main()"],
    ["src/main.cpp", "#include <cstdio>\n#include \"../lib/solver.cpp\"\nint main() { printf(\"%d\", one()); }", "lib/solver.cpp", "int one() { return 1; }"],
    ["Main.java", "public class Main { public static void main(String[] a) { System.out.println(Solver.one()); } }", "Solver.java", "\u{FEFF}public class Solver { static int one() { return 1; } public static void main(String[] a) {} }"],
    ["queens.py", "from check import one\nprint(one)", "check.py", "one = 1"],
    ["queens.js", "console.log(require('./helper').one)", "helper.js", "exports.one = 1"],
    ["main.rs", "mod solver;\nfn main() { println!(\"{}\", solver::ONE) }", "solver.rs", "pub const ONE: u8 = 1;"],
    ["main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(one) }", "solver.go", "package main\nconst one = 1"],
    ["queens.pas", "uses solver; begin writeln(one) end.", "solver.pas", "unit solver; interface const one = 1; implementation end."],
];

#[test]
fn a_program_in_several_files_has_one_row() {
    let folder = class(&[("class/two/a", "none"), ("class/two/b", "open")]);
    let mut expected = vec!["two/a 100 -".to_owned(), "two/b 0 ignores-grid".to_owned()];
    for [main, main_text, part, part_text] in IN_TWO_FILES {
        let extension = main.rsplit('.').next().unwrap();
        if LANGUAGES.contains(extension) {
            folder.write(&format!("class/{extension}/{main}"), main_text);
            folder.write(&format!("class/{extension}/{part}"), part_text);
            expected.push(format!("{extension} 100 -"));
        }
    }
    expected.sort();
    assert_eq!(table(&folder, "class"), expected);
    folder.shell("mkdir one; mv class/rs one").quietly();
    assert_eq!(table(&folder, "one"), ["rs 100 -"]);
}

#[test]
fn a_download_from_moodle_or_canvas_has_a_row_for_each_student() {
    let [main, main_text, part, part_text] = IN_TWO_FILES[5];
    let folder = class(&[
        ("moodle/all/Ann Lee_12_assignsubmission_file_/q", "none"),
        ("moodle/all/Ann Lee_12_assignsubmission_file_/report.pdf", ""),
        ("moodle/all/Ann Lee_12_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("moodle/all/Ann Lee_13_assignsubmission_onlinetext/onlinetext.html", ""),
        ("moodle/all/=Bo_14_assignsubmission_file_/.keep", ""),
        ("canvas/leeann_12_1_q.sh", "open"),
        ("canvas/leeann_12_2_q-1.sh", "none"),
        ("canvas/leeann_12_3_report.pdf", ""),
        ("canvas/leeann_12_text.html", ""),
        (&format!("canvas/wubo_LATE_14_4_{main}"), main_text),
        (&format!("canvas/wubo_LATE_14_5_{part}"), part_text),
    ]);
    let packed = zip_of(&[("project/q", &script("none"))]);
    std::fs::write(folder.0.path().join("moodle/all/=Bo_14_assignsubmission_file_/hw.zip"), packed).unwrap();
    folder.nqueens("check t --time-limit 60 --output csv --source-name q --programs moodle").prints(
        1,
        &[
            "program,name,id,1,",
            "\n'=Bo_14,'=Bo,14,AC,100,",
            "\nAnn Lee_12,Ann Lee,12,AC,100,",
            ",13,MISSING,0,",
        ],
    );
    assert_eq!(table(&folder, "moodle").len(), 3);
    assert_eq!(table(&folder, "canvas"), ["leeann_12 100 -", "wubo_14 100 -"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_in_gbk_tell_the_students_apart() {
    let folder = class(&[("班级/a/q", "none"), ("班级/b/q", "none")]);
    folder.shell(r"cd 班级; mv a $(printf '\325\305\310\375'); mv b $(printf '\300\356\313\304')").quietly();
    assert_eq!(table(&folder, "班级"), ["李四 100 -", "张三 100 -"]);
}

#[test]
fn zip_files_with_a_second_name_in_unicode_are_read() {
    for (archive, name) in
        [("central-only", "皇后1.in"), ("wide-dot", "题．皇后1.in"), ("backslash-byte", "張運1.in")]
    {
        crate::nqueens(&format!("check tests/cli/archives/{archive}.zip"), "").prints(0, &[name, "1 passed"]);
    }
}
