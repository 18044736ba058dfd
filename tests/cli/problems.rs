//! `--problem` and `nqueens problems`.

use crate::programs::PLANTED;
use crate::sources::{LANGUAGES, source};
use crate::{Folder, ROOT, Ran, nqueens};

fn rows() -> impl Iterator<Item = String> {
    static TABLE: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| nqueens("problems", "").quietly());
    TABLE.lines().skip(1).map(str::to_owned)
}

fn names() -> impl Iterator<Item = String> {
    rows().map(|row| row[..20].trim_end().to_owned())
}

fn title_of(name: &str) -> String {
    rows().find(|row| row.starts_with(name)).unwrap()[20..43].trim_end().to_owned()
}

#[test]
fn the_table_has_every_problem_and_a_wrong_name_lists_them() {
    let table = nqueens("problems", "").quietly();
    assert_eq!(table.lines().count(), 18);
    let row = table.lines().find(|line| line.starts_with("boj30242")).unwrap();
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>().join(" "),
        "boj30242 BOJ 30242 partial 1..20 1 0.5 s 512 MB 17"
    );
    nqueens("gen --problem boj1", "").warns(2, &["`nqueens problems`", "boj9663"]);
}

#[test]
fn what_gen_writes_for_a_problem_is_valid_for_it() {
    for (name, seed) in names().flat_map(|name| (1..=3).map(move |seed| (name.clone(), seed))) {
        let text = nqueens(&format!("gen --problem {name} --seed {seed}"), "").quietly();
        nqueens(&format!("validate --problem {name} --kattis"), &text).exits(42);
    }
}

#[test]
fn a_problem_has_its_own_rules_and_any_flag_overrides_them() {
    assert_eq!(nqueens("gen --problem 'BOJ 9663' -n 14", "").quietly(), "14\n");
    assert_eq!(nqueens("gen --problem 2553 -n 12 --boards 1", "").quietly(), "12\n0\n");
    assert_eq!(nqueens("gen --problem boj9663 -n 4 --boards 2 --format swea2806", "").quietly(), "2\n4\n4\n");
    nqueens("validate --problem boj9663", "8\n0\n").prints(1, &["no closing 0"]);
    nqueens("validate --problem hdu2553", "8\n").prints(1, &["closing `0`"]);
    nqueens("validate --problem boj30242", "4\n2 4 1 3\n").prints(1, &["must be left open"]);
    let blocked = |size: usize| {
        nqueens(&format!("gen --problem uva11195 -n {size} --boards 1"), "").quietly().matches('*').count()
    };
    assert_eq!([14, 15].map(blocked), [20, 90]);

    let folder = Folder::with(&[("1.in", "4\n..*.\n....\n....\n....\n0\n")]);
    let check =
        |flags: &str| folder.nqueens(&format!("check 1.in --time-limit 60 {flags} -- {} hog uva", *PLANTED));
    check("--problem uva11195").prints(0, &["AC "]);
    check("--problem p1562 --format uva").prints(1, &["MLE"]);
    check("--problem p1562 --format uva --memory-limit 200").prints(0, &["AC "]);
}

fn suite(flags: &str) -> (Folder, Vec<String>, String) {
    let folder = Folder::with(&[]);
    let notes = folder.nqueens(&format!("gen --suite --save t {flags}")).exits(0).stderr.clone();
    let inputs = (1..).map_while(|number| folder.read(&format!("t/{number}.in"))).collect();
    (folder, inputs, notes)
}

#[test]
fn check_needs_no_flag_for_what_gen_wrote() {
    for name in names() {
        let folder = Folder::with(&[]);
        let smaller = if ["p1562", "uva11195", "counted", "csplib", "holeynqueensbatman"].contains(&&*name) {
            "--size 3..9"
        } else {
            ""
        };
        for (target, flags) in [("t", "--suite --files 9"), ("t.zip", "--files 2")] {
            folder.nqueens(&format!("gen --problem {name} {smaller} {flags} --save {target}")).exits(0);
            folder.nqueens(&format!("validate --problem {name} {target}")).quietly();
            let ran = folder.nqueens(&format!("check --strict {target}"));
            let title = title_of(&name);
            let is_plain = ["p1562", "sizes", "counted", "csplib"].contains(&&*name);
            let note = format!("note: these are tests for {title}; `--problem NAME` names another\n");
            assert_eq!(ran.prints(0, &[" 0 failed"]).stderr, if is_plain { "" } else { &note }, "{name}");
        }
        let zip = zip::ZipArchive::new(std::fs::File::open(folder.0.path().join("t.zip")).unwrap()).unwrap();
        assert_eq!(zip.len(), 4, "{name}");
    }
}

#[test]
fn check_takes_the_limits_of_the_problem_that_gen_wrote_for() {
    for (problem, target, verdict) in
        [("hdu2553", "t", "MLE"), ("hdu2553", "t.zip", "MLE"), ("sizes", "t", "WA ")]
    {
        let folder = Folder::with(&[]);
        folder.nqueens(&format!("gen --problem {problem} --boards 2 --save {target}")).quietly();
        let ran = folder.nqueens(&format!("check {target} --time-limit 60 -- {} small-hog", *PLANTED));
        assert!(ran.exits(1).stdout.starts_with(verdict), "{ran:?}");
    }
}

#[test]
fn a_suite_starts_from_the_smallest_size_however_short_it_is() {
    for files in 1..=5 {
        let (_, inputs, notes) = suite(&format!("--problem p1562 --files {files}"));
        assert_eq!((inputs.len(), inputs[0].as_str()), (files, "1\n*\n"));
        assert!(notes.contains("too few to check every square"), "{notes}");
    }
    assert_eq!(suite("--problem boj9663 --files 2").1, ["1\n", "14\n"]);
}

/// The diagnosis and the verdict for a source, unless its language is skipped.
fn stress(name: &str, text: &str, flags: &str) -> Option<Ran> {
    let ran = || {
        Folder::with(&[(name, text)]).nqueens(&format!("stress {name} --time-limit 60 --rounds 0 {flags}"))
    };
    LANGUAGES.contains(name.rsplit('.').next().unwrap()).then(ran)
}

#[test]
fn a_source_is_built_with_a_standard_that_its_judge_offers() {
    let with = |start: &str| format!("{start}\n{}", source("cpp", &[]));
    let (global_size, popcount) = (
        source("cpp", &[("int n,", "int size; int used() { return size; } int n,")]),
        with("#include <bit>\nint ones = std::popcount(7u);"),
    );
    // The MinGW that is tested with is too old to know these.
    if cfg!(windows) || !LANGUAGES.contains("cpp") {
        return;
    }
    let test = |text: &str, flags: &str| stress("a.cpp", text, &format!("-n 4 {flags}")).unwrap();
    test(&global_size, "--problem p1562").quietly();
    test(&popcount, "--problem p1562").warns(0, &["Pick C++20 when you submit it to Luogu"]);
    test(&popcount, "--problem uva11195").prints(1, &["CE "]);
    test(&popcount, "").prints(1, &["CE ", "it compiles as C++20"]);
    test(&with("#pragma GCC optimize(2)"), "--problem p1562").warns(0, &["Luogu gives CE", "line 1"]);
    Folder::with(&[("a.cpp", &global_size)])
        .shell("CXXFLAGS=-std=c++17 nqueens stress a.cpp --problem p1562")
        .prints(1, &["CE "]);
}

fn leetcode(extension: &str, changes: &[(&str, &str)]) -> String {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/programs/leetcode.{extension}")).unwrap();
    changes.iter().fold(text, |text, (old, new)| text.replacen(old, new, 1))
}

#[test]
fn a_solution_for_leetcode_is_taken_as_it_was_pasted() {
    for (extension, own_main) in [
        ("cpp", "int main() { cout << Solution().totalNQueens(4); }"),
        ("java", "class Main { public static void main(String[] args) { System.out.println(4); } }"),
        ("py", "print(Solution().totalNQueens(4))"),
        ("js", "console.log(totalNQueens(4));"),
    ] {
        let (name, text) = (format!("a.{extension}"), leetcode(extension, &[]));
        let Some(ran) = stress(&name, &text, "--problem leetcode51 --size 1..5") else { continue };
        ran.quietly();
        stress(&name, &(text.clone() + own_main), "--problem 52 --size 1..5").unwrap().quietly();
        stress(&name, &text, "-n 4").unwrap().prints(1, &["`--problem leetcode52`"]);
    }
}

#[test]
fn leetcode_runs_its_tests_in_one_process_and_messages_have_the_users_lines() {
    let shared =
        leetcode("py", &[("        self.found = []\n", ""), ("Solution:\n", "Solution:\n    found = []\n")]);
    stress("a.py", &shared, "--problem leetcode52 --size 1..5")
        .inspect(|ran| _ = ran.prints(1, &["WA ", "Reset"]));
    let typo = leetcode("cpp", &[("found.clear()", "fonud.clear()")]);
    stress("a.cpp", &typo, "--problem leetcode52").inspect(|ran| _ = ran.prints(1, &["CE ", "a.cpp:22:"]));
}

#[test]
fn a_right_solution_of_another_problem_is_told_its_name() {
    let no_grid = ("scanf(\"%s\", grid[row]);", "memset(grid[row], '*', 16);");
    let once = ("while (scanf", "if (scanf");
    let swea = [
        no_grid,
        ("while (scanf", "int k = 0; scanf(\"%*d\"); while (scanf"),
        ("\"%lld\\n\",", "\"#%d %lld\\n\", ++k,"),
    ];
    let cases = [
        (&[no_grid, once][..], "", "boj9663"),
        (&[no_grid, once], "--format uva", "boj9663"),
        (&[no_grid, once], "--problem hdu2553", "boj9663"),
        (&[no_grid], "", "hdu2553"),
        (&swea, "", "swea2806"),
    ];
    for (changes, flags, name) in cases {
        stress("a.c", &source("c", changes), &format!("--size 4..8 {flags}"))
            .inspect(|ran| _ = ran.prints(1, &[&format!("`--problem {name}`")]));
    }
}
