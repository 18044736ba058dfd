//! `gen --suite`, and the ways in which `gen` saves a test set.

use std::collections::HashSet;
use std::fs;

use crate::Folder;

/// The input and the answer of each test in `t`.
fn tests(folder: &Folder) -> Vec<(String, String)> {
    (1..)
        .map_while(|number| {
            Some((folder.read(&format!("t/{number}.in"))?, folder.read(&format!("t/{number}.out"))?))
        })
        .collect()
}

fn suite(flags: &str) -> (Folder, Vec<(String, String)>) {
    let folder = Folder::with(&[]);
    folder.nqueens(&format!("gen --suite --save t {flags}")).prints(0, &["wrote"]);
    let tests = tests(&folder);
    (folder, tests)
}

#[test]
fn a_format_gets_the_suite_of_its_problem() {
    assert_eq!(suite("--size 4..9").1, suite("--problem p1562 --size 4..9").1);
    assert_eq!(suite("--format uva --size 4..9").1, suite("--problem uva11195 --size 4..9").1);
}

#[test]
fn limits_that_allow_few_inputs_get_them_all() {
    for (flags, all) in [
        ("--format sizes --boards 1", 10),
        ("-n 1", 2),
        ("-n 1..2", 18),
        ("-n 1 --solvable", 1),
        ("--format sizes -n 4..5 --boards 3", 14),
    ] {
        let folder = Folder::with(&[]);
        folder
            .nqueens(&format!("gen --suite --save t {flags}"))
            .warns(0, &[&format!("allow only {all} different")]);
        assert_eq!(HashSet::<(String, String)>::from_iter(tests(&folder)).len(), all);
    }
    assert!(suite("--solvable --size 4..8").1.iter().all(|(_, answer)| answer != "0\n"));
}

#[test]
fn narrow_limits_still_give_a_strong_suite() {
    let inputs = |flags: &str| {
        suite(&format!("--format sizes {flags}")).1.into_iter().map(|(input, _)| input).collect::<Vec<_>>()
    };
    assert_eq!(inputs("--boards 1 --files 8").concat(), "1\n4\n5\n6\n7\n8\n9\n10\n");
    assert!(inputs("--size 1..5 --boards 2").iter().filter(|input| input.contains('5')).count() >= 5);
    assert!(inputs("--size 8").is_sorted_by_key(String::len));
    assert!((1..=10).all(|size| inputs("").concat().lines().any(|line| line == size.to_string())));
}

#[test]
fn append_numbers_on_in_a_folder_and_in_an_archive() {
    for target in ["t", "t.zip"] {
        let folder = Folder::with(&[]);
        let generate = |flags: &str| folder.nqueens(&format!("gen --save {target} {flags}"));
        generate("--suite --size 4..6 --files 9 --append --answer-extension ans").exits(0);
        generate("--size 7 --files 2").warns(2, &["already exists", "--append"]);
        generate("--size 7 --files 2 --append").quietly();
        generate("--size 7 --append").warns(0, &["12.in is the same as", "10.in"]);
        folder.nqueens(&format!("check {target}")).prints(0, &["12 passed"]);
        let names: HashSet<String> = match fs::File::open(folder.0.path().join("t.zip")) {
            Ok(file) => {
                let mut archive = zip::ZipArchive::new(file).unwrap();
                (0..archive.len())
                    .map(|index| archive.by_index(index).unwrap().name().unwrap().into_owned())
                    .collect()
            }
            Err(_) => fs::read_dir(folder.0.path().join("t"))
                .unwrap()
                .map(|entry| entry.unwrap().file_name().into_string().unwrap())
                .collect(),
        };
        assert_eq!(
            names,
            (1..=12).flat_map(|number| [format!("{number}.in"), format!("{number}.ans")]).collect()
        );
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    }
}

#[test]
fn a_folder_named_like_an_archive_stays_a_folder() {
    let folder = Folder::with(&[("t.zip/1.in", "1\n*\n"), ("t.zip/1.out", "1\n")]);
    folder.nqueens("gen -n 5 --save t.zip --append").quietly();
    assert!(folder.read("t.zip/2.in").is_some());
    folder.nqueens("check t.zip").prints(0, &["2 passed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_run_leaves_no_archive_and_harms_none() {
    let folder = Folder::with(&[]);
    folder.nqueens("gen -n 5 --save old.zip").quietly();
    let before = fs::read(folder.0.path().join("old.zip")).unwrap();
    for target in ["new.zip", "old.zip --append"] {
        let script = format!(
            "ulimit -c 0; (ulimit -f 8; nqueens gen -n 8 --boards 99 --files 99 --save {target}) || ls -A"
        );
        assert_eq!(folder.shell(&script).stdout, "old.zip\n");
    }
    assert_eq!(fs::read(folder.0.path().join("old.zip")).unwrap(), before);
}

/// `SUITE_SEEDS=40` tries the seeds from 1 to 40.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_suite_fails_every_planted_program() {
    use crate::programs::PLANTED;

    let seeds = std::env::var("SUITE_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let anywhere = [
        "swapped",
        "open",
        "mirror",
        "walls",
        "last-column",
        "largest",
        "byte",
        "short",
        "files",
        "short-diagonals",
    ];
    for (format, more) in [("luogu", &["labels", "uva"][..]), ("uva", &["no-reset", "once", "no-labels"])] {
        for seed in 1..=seeds {
            let (folder, tests) = suite(&format!("--format {format} --seed {seed}"));
            let passes = |bug: &str, test: usize| {
                let ran = folder.shell(&format!("{} {bug} {format} < t/{test}.in", *PLANTED));
                ran.code == 0 && ran.stdout == tests[test - 1].1
            };
            assert!((1..=8).all(|test| passes("none", test)));
            for bug in anywhere.iter().chain(more) {
                assert!(!(1..=20).all(|test| passes(bug, test)), "{format}, seed {seed}: {bug}");
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_suite_is_written_whole_or_not_at_all() {
    let script = "ulimit -c 0; (ulimit -f 8; nqueens gen --suite --format holes --save t) || ls -A t";
    assert_eq!(Folder::with(&[]).shell(script).exits(0).stdout, "");
}

#[test]
fn append_refuses_a_set_of_another_layout() {
    let folder = Folder::with(&[("t/01", "1\n*\n"), ("t/01.a", "1\n")]);
    folder.nqueens("gen --save t --append").warns(2, &["01.a does not fit"]);
    folder.nqueens("gen --save new.zip/").quietly();
    assert!(folder.read("new.zip/1.in").is_some());
}
