//! Test sets as judges store them: in folders, in zip files, and named by a shell's patterns.

use std::fs;
use std::io::{Cursor, Write};

use bstr::ByteSlice;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{Folder, SAMPLE};

/// An input and its answer, where `#` stands for the number of the test.
const LAYOUTS: [(&str, &str); 15] = [
    ("#.in", "#.out"),
    ("q#.IN", "Q#.Ans"),
    ("0#", "0#.a"),
    ("input#.txt", "output#.txt"),
    ("In#.TXT", "OUT#.txt"),
    ("I.#", "O.#"),
    ("i.#", "O.#"),
    ("input/input#.txt", "output/output#.txt"),
    ("in/#.in", "out/#.out"),
    ("in/#.in", "out/#.in"),
    ("IN/0#", "Output/0#"),
    ("in/0#", "out/0#.a"),
    ("in/test_#.txt", "out/test_#.txt"),
    ("input/I.#", "out/O.#"),
    ("in/easy/#.txt", "out/easy/#.txt"),
];

/// Test 1 is right, test 2 has a wrong answer, test 3 has no answer, and answer 4 has no input.
fn files((input, answer): (&str, &str)) -> Vec<(String, &'static str)> {
    let files = [
        (input, "1", SAMPLE),
        (answer, "1", "1\n"),
        (input, "2", SAMPLE),
        (answer, "2", "7\n"),
        (input, "3", SAMPLE),
        (answer, "4", "5\n"),
    ];
    files.map(|(name, number, text)| (name.replace('#', number), text)).into()
}

fn zipped(files: &[(impl AsRef<str>, &str)], method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_layout_is_read_from_a_folder_an_archive_or_a_pattern() {
    for layout in LAYOUTS {
        let (folder, files) = (Folder::with(&[]), files(layout));
        files.iter().for_each(|(name, text)| folder.write(&format!("t/{name}"), text));
        fs::write(folder.0.path().join("t.zip"), zipped(&files, CompressionMethod::Deflated)).unwrap();
        let each: String = files.iter().map(|(name, _)| format!(" t/{name}")).collect();
        let stray = format!("{} is left out: it is an answer file with no input\n", files[5].0);
        for paths in ["t", "t.zip", &each] {
            let ran = folder.nqueens(&format!("check {paths}"));
            ran.prints(1, &["1 passed, 2 failed", "got:      7", "MISSING"]).warns(1, &[&stray]);
            assert_eq!(ran.stderr.lines().count(), 1, "{ran:?}");
            let ran = folder.nqueens(&format!("validate {paths}"));
            assert_eq!(
                (ran.warns(0, &[&stray]).stdout.matches(": valid").count(), ran.stderr.lines().count()),
                (3, 1)
            );
        }
        folder.nqueens("check t.zip --write-missing").warns(2, &["unpack it first"]);
        folder.nqueens("check t --write-missing").prints(1, &["WRITTEN"]);
        let written = folder.nqueens("check t");
        let expected = format!("t/{}", layout.1.replace('#', "3"));
        written.prints(1, &["2 passed, 1 failed"]);
        let place = std::path::Path::new(&expected).parent().unwrap();
        let mut names = fs::read_dir(folder.0.path().join(place))
            .unwrap()
            .map(|entry| place.join(entry.unwrap().file_name()));
        assert!(
            names.any(|name| crate::slashed(&name.to_string_lossy()).eq_ignore_ascii_case(&expected)),
            "{expected}"
        );
    }
}

#[test]
fn the_answers_are_found_from_the_inputs_alone() {
    let folder = Folder::with(&[("in/1.in", SAMPLE), ("out/1.out", "7\n")]);
    for paths in ["in", "in/", "in/1.in"] {
        folder.nqueens(&format!("check {paths}")).prints(1, &["got:      7"]);
    }
    crate::Ran::of(&mut crate::command(folder.0.path().join("in"), "check 1.in ."), "")
        .prints(1, &["got:      7", "0 passed, 1 failed"]);
    folder.nqueens("check out").warns(2, &["no cases found", "out/1.out is left out"]);
    folder.write("in/1.out", "1\n");
    folder.nqueens("check in").warns(0, &["out/1.out is left out: in/1.out is the answer"]);
}

#[test]
fn a_folder_named_out_can_be_a_test_set_of_its_own() {
    let folder = Folder::with(&[
        ("in/1.in", "2\n**\n**\n"),
        ("in/1.out", "0\n"),
        ("out/1.in", SAMPLE),
        ("out/1.out", "1\n"),
    ]);
    assert!(folder.nqueens("check .").quietly().contains("2 passed"));
}

#[test]
fn what_looks_like_a_test_is_named_and_other_files_are_not() {
    let tests = [
        ("t/2.in.txt", SAMPLE),
        ("t/extra", SAMPLE),
        ("t/7", SAMPLE),
        ("t/input.txt", SAMPLE),
        ("t/more.zip", ""),
    ];
    let others = [
        ("t/1.in", SAMPLE),
        ("t/1.ans", "1"),
        ("t/1.out", "9"),
        ("t/a.cpp", "int"),
        ("t/a.out", "\x7FELF"),
        ("t/1", "\x7FELF"),
        ("t/config.yaml", "1"),
    ];
    let ran = Folder::with(&[&tests[..], &others].concat()).nqueens("check t");
    ran.prints(0, &["1 passed, 0 failed"]).warns(0, &tests.map(|(name, _)| name));
    assert_eq!(ran.stderr.lines().count(), tests.len(), "{}", ran.stderr);
}

#[test]
fn a_kattis_package_has_tests_only_in_sample_and_secret() {
    let others =
        ["invalid_input", "invalid_output", "valid_output"].map(|name| format!("p/data/{name}/1.in"));
    let folder = Folder::with(&[
        ("p/data/sample/1.in", SAMPLE),
        ("p/data/secret/g/1.in", SAMPLE),
        ("p/data/secret/testdata.yaml", ""),
    ]);
    others.iter().for_each(|name| folder.write(name, "4\n0\n"));
    let each = "p/data/invalid_input p/data/sample p/data/secret/g p/data/secret/testdata.yaml p/data/valid_output/1.in";
    for paths in ["p", each] {
        folder.nqueens(&format!("check --write-missing {paths}")).prints(0, &["2 passed"]);
        let ran = folder.nqueens(&format!("validate {paths}"));
        assert_eq!(ran.exits(0).stdout.lines().count(), 2);
        assert_eq!(ran.stderr.matches("holds no tests").count(), if paths == each { 2 } else { 0 });
    }
    assert_eq!(folder.read("p/data/secret/g/1.ans").unwrap(), "1\n");
    folder.nqueens("check --write-missing p/data/invalid_input").warns(2, &["holds no tests"]);
    folder.nqueens("validate p/data/invalid_input").prints(1, &["1.in:"]);
    assert_eq!(fs::read_dir(folder.0.path().join("p/data/invalid_input")).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_listed_is_an_error() {
    let folder = Folder::with(&[("in/1.in", SAMPLE), ("out/1.out", "7\n")]);
    // Root can list anything, unless it gives up that capability.
    let limited = if rustix::process::geteuid().is_root() { "setpriv --bounding-set -all" } else { "" };
    for (locked, paths) in [("out", "in"), ("out", "."), ("in", "in/1.in")] {
        let script = format!(
            "chmod 100 {locked}; {limited} nqueens check {paths} -- nqueens; code=$?; chmod 700 {locked}; exit $code"
        );
        folder.shell(&script).warns(2, &[&format!("{locked}: cannot list this folder")]);
    }
}

#[test]
fn an_archive_from_windows_or_a_mac_is_read_in_place() {
    let files = [
        ("NAME\\1.in", SAMPLE),
        ("NAME\\1.out", "1\n"),
        ("__MACOSX/x/1.in", "junk"),
        ("._2.in", "junk"),
        ("../3.in", "1\n*\n"),
        ("/3.out", "1"),
    ];
    let mut bytes = zipped(&files, CompressionMethod::Stored);
    while let Some(at) = bytes.windows(4).position(|window| window == b"NAME") {
        bytes[at..at + 4].copy_from_slice(b"\xBB\xCA\xBA\xF3");
    }
    let folder = Folder::with(&[]);
    fs::write(folder.0.path().join("t.ZIP"), bytes).unwrap();
    let output = folder.nqueens("check t.ZIP").quietly().replace('\\', "/");
    assert!(output.contains("AC  t.ZIP/皇后/1.in") && output.contains("2 passed"), "{output}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_damaged_encrypted_or_huge_archive_gets_no_verdict() {
    let good = zipped(
        &[("1.in", SAMPLE), ("1.out", "1\n"), ("2.in", "1\n*\n"), ("2.out", "1\n")],
        CompressionMethod::Stored,
    );
    let last_entry = good.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    let changed = |at: usize, new: &[u8]| [&good[..at], new, &good[at + new.len()..]].concat();
    let twice = good.replace("2.out", "1.out");
    let cases = [
        (twice, "two files of the same name"),
        (
            zipped(&[("1.in", SAMPLE), ("./1.in", SAMPLE)], CompressionMethod::Stored),
            "two files of the same name",
        ),
        (good[..good.len() - 30].to_vec(), "not a zip file, or it is damaged"),
        (
            changed(good.windows(4).position(|window| window == b"1\n*\n").unwrap(), b"1\n."),
            "damaged at 2.in",
        ),
        (changed(last_entry + 8, &[1]), "encrypted"),
        (changed(last_entry + 10, &[12]), "other than deflate"),
        (changed(last_entry + 24, &[0, 0, 0, 0xF0]), "the limit is 2 GB"),
        (changed(last_entry + 24, &[1]), "damaged at 2.out"),
    ];
    for (bytes, cause) in cases {
        let folder = Folder::with(&[]);
        fs::write(folder.0.path().join("t.zip"), bytes).unwrap();
        for command in ["check", "validate"] {
            assert_eq!(folder.nqueens(&format!("{command} t.zip")).warns(2, &["t.zip: ", cause]).stdout, "");
        }
    }
}

/// The memory that it may take is less than the file's size.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_huge_answer_file_is_compared_in_bounded_memory() {
    let (boards, answer) = ("1\n*\n".repeat(60_000), format!("1{}\n", " ".repeat(998)));
    let folder = Folder::with(&[("1.in", &boards), ("1.out", &answer.repeat(60_000))]);
    let limited = |program: &str| {
        folder.shell(&format!("ulimit -d 40000; nqueens check 1.in --time-limit 60 {program}"))
    };
    limited("").prints(0, &["1 passed"]);
    limited("-- sed '$s/1/2/' 1.out").prints(1, &["board 60000"]);
}

#[test]
fn the_neighbours_of_a_named_input_are_looked_at_too() {
    let folder = Folder::with(&[
        ("in/ans_1.txt", SAMPLE),
        ("out/ans_1.txt", "1"),
        ("in/b.txt", SAMPLE),
        ("out/b.txt", "1"),
        ("out/c.txt", "1"),
    ]);
    let ran = folder.nqueens("check in");
    assert_eq!(
        crate::slashed(&ran.prints(0, &["2 passed"]).stderr),
        "warning: out/c.txt is left out: it is an answer file with no input\n"
    );

    let files = [
        ("u/1.in", SAMPLE),
        ("u/1.ans", "1"),
        ("u/2.in", SAMPLE),
        ("v/input1.txt", SAMPLE),
        ("cms/input/input0.txt", SAMPLE),
    ];
    let folder = Folder::with(&files);
    for (path, written) in
        [("u/2.in", "u/2.ans"), ("v/input1.txt", "v/output1.txt"), ("cms", "cms/output/output0.txt")]
    {
        folder.nqueens(&format!("check --write-missing {path}")).quietly();
        assert_eq!(folder.read(written).unwrap(), "1\n");
    }
    Folder::with(&[("01", SAMPLE), ("01.a", "1"), ("01.ans", "7")])
        .nqueens("check .")
        .warns(0, &["01.ans is left out"]);
}

#[test]
fn a_set_of_dot_in_files_is_not_disturbed_by_what_lies_around_it() {
    let folder = Folder::with(&[
        ("input/x", ""),
        ("output/t/1.in", SAMPLE),
        ("output/t/work/input.txt", "junk"),
        ("output/2.in", SAMPLE),
    ]);
    for path in ["output/t", "output/2.in"] {
        folder.nqueens(&format!("check --write-missing {path}")).prints(0, &["1 passed, 0 failed"]);
    }
    assert!(folder.read("output/t/1.out").is_some() && folder.read("output/2.out").is_some());
}

#[test]
fn the_other_files_of_a_package_are_no_tests() {
    let polygon = [
        ("problem.xml", ""),
        ("tests/01", SAMPLE),
        ("tests/01.a", "1"),
        ("files/tests/validator-tests/01", "x"),
        ("stresses/001", "x"),
    ];
    assert!(Folder::with(&polygon).nqueens("check .").quietly().contains("1 passed, 0 failed"));
    let hydro = Folder::with(&[
        ("t/1.in", SAMPLE),
        ("t/1.out", "1"),
        ("t/checker.cpp", "int"),
        ("t/README.md", "About"),
        ("a.cpp", ""),
    ]);
    let all = "t/1.in t/1.out t/README.md t/checker.cpp";
    for command in ["check", "validate"] {
        hydro
            .nqueens(&format!("{command} {all}"))
            .warns(0, &["checker.cpp is left out", "README.md is left out"]);
    }
    hydro.nqueens(&format!("check a.cpp {all}")).warns(2, &["a.cpp: this is a program"]);
}
