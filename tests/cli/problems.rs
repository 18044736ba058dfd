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
    assert_eq!(table.lines().count(), 20);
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
#[ignore = "slow"]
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
        let smaller = if ["cses1624", "uva750", "alds1_13_a"].contains(&&*name) { "" } else { "--size 6..8" };
        for (target, flags) in [("t", "--suite --files 9"), ("t.zip", "--files 2")] {
            folder.nqueens(&format!("gen --problem {name} {smaller} {flags} --save {target}")).exits(0);
            folder.nqueens(&format!("validate --problem {name} {target}")).quietly();
            let ran = folder.nqueens(&format!("check --strict {target}"));
            let title = title_of(&name);
            let is_plain = ["p1562", "sizes", "counted", "csplib", "textbook"].contains(&&*name);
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
        let (_, inputs, notes) = suite(&format!("--size 1..9 --files {files}"));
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
#[ignore = "slow"]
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
    test(&popcount, "--problem p1562").warns(0, &["Pick C++20 when you submit it"]);
    test(&popcount, "--problem uva11195").prints(1, &["CE "]);
    Folder::with(&[("a.cpp", &global_size)])
        .shell("CXXFLAGS=-std=c++17 nqueens stress a.cpp --problem p1562")
        .prints(1, &["CE "]);
}

fn leetcode(extension: &str, changes: &[(&str, &str)]) -> String {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/programs/leetcode.{extension}")).unwrap();
    changes.iter().fold(text, |text, (old, new)| text.replacen(old, new, 1))
}

#[test]
#[ignore = "slow"]
fn a_solution_for_leetcode_is_taken_as_it_was_pasted() {
    for (extension, own_main) in [
        ("cpp", "int main() { cout << Solution().totalNQueens(4); }"),
        ("java", "class Main { public static void main(String[] args) { System.out.println(4); } }"),
        ("py", "print(Solution().totalNQueens(4))"),
        ("js", "console.log(totalNQueens(4));"),
        ("c", "int main() { printf(\"%d\", totalNQueens(4)); }"),
        ("go", "func main() { fmt.Println(totalNQueens(4)) }"),
        ("rs", "struct Solution; fn main() { Solution::total_n_queens(4); }"),
    ] {
        let (name, text) = (format!("a.{extension}"), leetcode(extension, &[]));
        let Some(ran) = stress(&name, &text, "--problem leetcode51 --size 1..5") else { continue };
        ran.quietly();
        stress(&name, &(text.clone() + own_main), "--problem 52 --size 1..5").unwrap().quietly();
        stress(&name, &text, "-n 4").unwrap().prints(0, &["problem: LeetCode 52"]);
        stress(&name, &text, "-n 4 --problem p1562").unwrap().prints(1, &["`--problem leetcode52`"]);
    }
}

#[test]
#[ignore = "slow"]
fn leetcode_runs_its_tests_in_one_process_and_messages_have_the_users_lines() {
    let shared =
        leetcode("py", &[("        self.found = []\n", ""), ("Solution:\n", "Solution:\n    found = []\n")]);
    stress("a.py", &shared, "--problem leetcode52 --size 1..5").inspect(|ran| {
        ran.prints(1, &["WA ", "Reset", "call totalNQueens(1), and in the same process totalNQueens(1)\n"]);
        assert!(["*", "input:", "--format"].iter().all(|part| !ran.stdout.contains(part)), "{ran:?}");
    });
    let typo = leetcode("cpp", &[("found.clear()", "fonud.clear()")]);
    stress("a.cpp", &typo, "--problem leetcode52").inspect(|ran| _ = ran.prints(1, &["CE ", "a.cpp:22:"]));
}

#[test]
#[ignore = "slow"]
fn a_solution_for_programmers_is_recognised() {
    for extension in ["c", "cpp", "java", "py", "js"] {
        let text = match extension {
            "cpp" => leetcode("cpp", &[]) + "int solution(int n) { return Solution().totalNQueens(n); }",
            _ => leetcode(extension, &[]),
        };
        let text = match extension {
            "cpp" => text.replace("Solution", "Own").replace("totalNQueens", "total"),
            _ => text.replace("totalNQueens", "solution"),
        };
        let (name, text) = (format!("a.{extension}"), text.replace("solveNQueens", "boards"));
        stress(&name, &text, "-n 1..6")
            .inspect(|ran| _ = ran.prints(0, &["problem: Programmers 12952", "\nAC "]));
    }
}

#[test]
#[ignore = "slow"]
fn no_message_shows_our_driver() {
    let misfit = "cannot be called as the judge calls it";
    for (extension, change, said) in [
        ("cpp", ("totalNQueens", "total"), "it has no function `totalNQueens`, which LeetCode 52 calls"),
        ("rs", ("total_n_queens", "total"), "it has no function `total_n_queens`"),
        // The MinGW that is tested with is so old that it blames the user's own line.
        ("cpp", ("public:", ""), if cfg!(windows) { "is private" } else { misfit }),
        ("java", ("class Solution", "class Queens"), misfit),
        ("go", ("totalNQueens(n int)", "totalNQueens(n, m int)"), misfit),
        ("rs", ("total_n_queens(n: i32)", "total_n_queens(&self, n: i32)"), misfit),
        ("c", ("int count,", "count,"), "a.c:30:"),
        ("rs", ("extend(n as usize", "extend(n"), "a.rs:13:"),
        ("py", ("self, n: int", "self, n, m"), "missing 1 required positional argument"),
        ("py", ("len(self", "1 // 0 + len(self"), "ZeroDivisionError"),
        ("go", ("len(solveNQueens(n))", "len(solveNQueens(n)[9])"), "index out of range"),
        ("java", ("solveNQueens(n).size()", "solveNQueens(n).get(9).size()"), "IndexOutOfBounds"),
    ] {
        let text = leetcode(extension, &[change]);
        let Some(ran) = stress(&format!("a.{extension}"), &text, "--problem leetcode52 -n 4") else {
            continue;
        };
        assert!(!ran.prints(1, &[said]).stdout.to_lowercase().contains("driver"), "{ran:?}");
    }
}

#[test]
fn what_cannot_be_tested_is_told_why() {
    for (text, sign) in
        [(leetcode("py", &[("(range(n))", "(xrange(n))")]), "`xrange`"), ("print 92".to_owned(), "`print`")]
    {
        stress("a.py", &text, "").inspect(|ran| _ = ran.warns(2, &["a.py is written in Python 2", sign]));
    }
    let folder = Folder::with(&[("a.kt", "class Solution { fun totalNQueens(n: Int): Int = 0 }")]);
    let ran = folder.nqueens("stress a.kt");
    assert!(!ran.warns(2, &["cannot call one in this language"]).stderr.contains("kotlinc"));
}

const TEXTBOOK: &str = r#"#include <stdio.h>
#define N 6
int at[N], found;
void place(int row) {
    int column, r;
    for (column = 0; column < N && row < N; column++) {
        for (r = 0; r < row && at[r] != column && at[r] - column != row - r && column - at[r] != row - r;) r++;
        at[row] = column;
        if (r == row) place(row + 1);
    }
    if (row < N) return;
    printf("Solution %d:\n", ++found);
    for (r = 0; r < N * N; r++) printf("%s%s", at[r / N] == r % N ? "1" : "0", r % N == N - 1 ? "\n" : " ");
}
void main() { place(0); printf("%d solutions\n", found); }
"#;

#[test]
fn a_textbook_program_needs_no_flag_and_a_class_of_them_no_tests() {
    let Some(ran) = stress("a.c", TEXTBOOK, "") else { return };
    ran.prints(
        0,
        &[
            "problem: A textbook program (sizes 6..6",
            "AC  it prints all 4 placements of size 6 and the total 4\n",
        ],
    );
    let wrong = TEXTBOOK.replace("at[r] != column && ", "");
    let folder = Folder::with(&[
        ("class/ann.c", TEXTBOOK),
        ("class/bob.c", &wrong),
        ("class/cy.c", "int puts(const char *); int main() { puts(\"Done.\"); }"),
    ]);
    let ran = folder.nqueens("check --problem textbook --programs class --output csv");
    ran.prints(
        2,
        &[
            "program,textbook,score",
            "\nann.c,AC,100,",
            "\nbob.c,WA,0,",
            ",missing-column\ncy.c,ERROR,0,",
            ",unreadable\n",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn a_wrong_textbook_program_gets_its_board_and_a_fix_in_both_languages() {
    let wrong = TEXTBOOK.replace("(r = 0; r < row", "(r = 1; r < row").replace("r == row)", "r >= row)");
    let Some(ran) = stress("a.c", &wrong, "") else { return };
    ran.prints(1, &["WA  at size 6", "[Q]", "--problem textbook --size 6..6"]);
    let chinese = stress("a.c", &wrong, "--lang zh").unwrap();
    chinese.prints(1, &["大小为 6 时", "反例："]);
    ran.prints(1, &["fix: line 7: with `r = 0` in place of `r = 1`, it prints all 4"]);
    chinese.prints(1, &["修改建议：第 7 行"]);
    Folder::with(&[("a.c", TEXTBOOK)])
        .nqueens("check --expect one a.c")
        .prints(1, &["WA  a.c", "should print one placement"]);
}

#[test]
fn our_own_listing_is_right_as_a_saved_textbook_output() {
    let listed = nqueens("list", "8\n").quietly();
    let folder = Folder::with(&[
        ("all.txt", &listed),
        ("short.txt", listed.splitn(10, '\n').last().unwrap()),
        ("none.txt", "Hello"),
        ("6.in", "6\n"),
    ]);
    let check = |rest: &str| folder.nqueens(&format!("check --problem textbook {rest}"));
    check("--answers all.txt").prints(0, &["AC  all.txt\n    it prints all 92 placements of size 8"]);
    check("--answers short.txt").prints(1, &["WA  short.txt", "witness: it misses this placement"]);
    check("--answers none.txt").prints(2, &["ERROR none.txt", "It looked for", "Hello"]);
    check("--answers all.txt --size 6").prints(1, &["its boards have size 8, not 6"]);
    check("6.in --answers all.txt").prints(1, &["its boards have size 8, not 6"]);
    nqueens("check --problem p1562 --answers a.txt", "").warns(2, &["name the tests"]);
    nqueens("stress a.c --problem p1562 --expect all", "").warns(2, &["--expect goes only with"]);
}

const NO_GRID: (&str, &str) = ("scanf(\"%s\", grid[row]);", "memset(grid[row], '*', 16);");
const ONCE: (&str, &str) = ("while (scanf", "if (scanf");

#[test]
fn stress_works_out_the_problem_and_gives_its_judges_verdict() {
    stress("a.c", &source("c", &[NO_GRID, ONCE]), "-n 4").inspect(|ran| {
        ran.prints(0, &["problem: BOJ 9663 (sizes 4..4, 60 s, 128 MB)\nAC "]);
    });
    let pragma = format!("// #pragma GCC optimize(3)\n#pragma GCC optimize(2)\n{}", source("c", &[]));
    stress("a.c", &pragma, "-n 4").inspect(|ran| {
        ran.prints(
            1,
            &["problem: Luogu P1562", "\nCE  a.c\n    line 2: Luogu refuses", "\napart from that: right on"],
        );
    });
    nqueens("stress p1562 a.cpp", "").warns(2, &["`nqueens stress --problem p1562 a.cpp`"]);
}

#[test]
#[ignore = "slow"]
fn a_real_process_that_reads_a_grid_and_ignores_it_is_judged_as_p1562() {
    let programs = [
        ("a.c", source("c", &[ONCE, ("grid[row][c] != '*' || ", "")])),
        (
            "a.py",
            "import sys\nn, *rows = sys.stdin.read().split()\nprint([1, 0, 0, 2, 10, 4, 40, 92][int(n) - 1])"
                .to_owned(),
        ),
    ];
    for (name, text) in programs {
        stress(name, &text, "-n 4")
            .inspect(|ran| _ = ran.prints(1, &["problem: Luogu P1562", "\nWA ", "it ignores"]));
    }
}

#[test]
#[ignore = "slow"]
fn what_a_judge_refuses_is_its_verdict_but_not_that_of_check() {
    let attribute = source("c", &[("int main", "__attribute__((optimize(\"O3\"))) int main")]);
    let at_home = format!("#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif\n{}", source("c", &[]));
    let for_uva = source(
        "c",
        &[
            ("'*'", "'.'"),
            ("while (scanf", "int k = 0; while (scanf"),
            ("\"%lld\\n\",", "\"Case %d: %lld\\n\", ++k,"),
        ],
    );
    for (name, text, refusal) in [
        ("a.c", attribute, Some("Luogu refuses")),
        ("a.c", at_home, None),
        ("a.c", for_uva, Some("UVa compiles it with `-ansi`")),
        ("a.cpp", source("cpp", &[("int n,", "typeof(0) n,")]), Some("`-std=c++14 -fno-asm`")),
        ("a.java", source("java", &[("class Main", "class Queens")]), Some("named `Main`")),
        ("a.rs", source("rs", &[("words", "gen")]), Some("only edition 2024")),
        (
            "a.js",
            format!(
                "import {{ createRequire }} from 'module';\nconst require = createRequire(import.meta.url);\n{}",
                source("js", &[])
            ),
            None,
        ),
    ] {
        let Some(ran) = stress(name, &text, "-n 4 --boards 1 --output json") else { continue };
        let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        let Some(refusal) = refusal else {
            assert_eq!(json["verdict"], "AC", "{json:#}");
            continue;
        };
        assert!(json["verdict"] == "CE" && json["verdict_otherwise"] == "AC", "{json:#}");
        assert!(json["messages"].as_str().unwrap().contains(refusal), "{json:#}");
        let (folder, problem) = (Folder::with(&[(name, &text)]), json["problem"].as_str().unwrap());
        folder.nqueens(&format!("gen --problem {problem} -n 4 --save t")).quietly();
        folder.nqueens(&format!("check t {name} --time-limit 60")).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn a_solution_has_what_its_judge_gives_it_and_no_more() {
    let counts = "0, 1, 0, 0, 2, 10, 4, 40, 92, 352";
    let cpp = |body: &str| {
        format!(
            "class Solution {{ public: int totalNQueens(int n) {{ int known[] = {{{counts}}}; {body} }} }};"
        )
    };
    let java = format!(
        "class Solution {{ int totalNQueens(int n) {{ return new int[] {{{counts}}}[new Pair<>(n, n).getKey()]; }} }}"
    );
    let python =
        format!("class Solution:\n    def totalNQueens(self, n): return array.array('i', [{counts}])[n]");
    let javascript =
        |call: &str| format!("var totalNQueens = n => _.{call}([{counts}])[_.range(1, 10)[n - 1]];");
    let for_boj = format!("table = b'x' * (160 << 20)\nprint([{counts}][int(input())])");
    let mut cases = vec![
        ("a.java", java, "", 0, "\nAC "),
        ("a.py", python, "", 0, "\nAC "),
        ("a.js", javascript("cloneDeep"), "", 0, "\nAC "),
        ("a.js", javascript("uniq"), "", 2, ""),
        ("a.py", for_boj, "--problem boj9663", 0, "288 MB)\nAC "),
    ];
    // The MinGW that is tested with is old, and has no sanitizers.
    if cfg!(unix) {
        let deep = format!(
            "#include <stdio.h>\nint main() {{ volatile char a[2 << 20]; a[0] = 0; puts(\"#1 2\"); return a[0]; }} // {counts}"
        );
        cases.extend([
            ("a.cpp", cpp("return string(\"23\").contains(char('0' + n)) ? 0 : known[n];"), "", 0, "\nAC "),
            (
                "a.cpp",
                cpp("vector<int> seen(n); volatile int past = seen[n]; return known[n];"),
                "",
                1,
                "\nRE  a.cpp",
            ),
            ("a.c", deep, "--problem swea2806", 1, "\nRE "),
        ]);
    }
    for (name, text, flags, code, part) in cases {
        stress(name, &text, &format!("-n 4 {flags}")).inspect(|ran| _ = ran.prints(code, &[part]));
    }
}
