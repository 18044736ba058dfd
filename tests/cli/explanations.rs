//! Witnesses, causes that come from fitting rules, fixes, and the report in both languages.

use serde_json::{Value, json};

use crate::causes::{SMALL, stress_json};
use crate::programs::{PLANTED, printing};
use crate::sources::{LANGUAGES, source};
use crate::{Folder, ROOT, SAMPLE};

fn planted(bug: &str) -> Value {
    stress_json(&Folder::with(&[]), &format!("{SMALL} -- {} {bug}", *PLANTED))
}

#[track_caller]
fn assert_explained(json: Option<Value>, cause: &str, part: &str) {
    let is_explained =
        |json: &Value| json["cause"] == cause && json["explanation"].as_str().unwrap().contains(part);
    assert!(json.as_ref().is_none_or(is_explained), "{cause}: {json:#?}");
}

/// The report of `check`, which spends no time on a fix, for a changed source on the open board of this size.
fn checked(extension: &str, changes: &[(&str, &str)], size: usize) -> Option<Value> {
    let name = format!("a.{extension}");
    let input = format!("{size}\n{}", ("*".repeat(size) + "\n").repeat(size));
    LANGUAGES.contains(extension).then(|| {
        let folder = Folder::with(&[(&name, &source(extension, changes)), ("1.in", &input)]);
        let ran = folder.nqueens(&format!("check 1.in --time-limit 60 --output json -- {name}"));
        serde_json::from_str::<Value>(ran.stdout.lines().last().unwrap()).unwrap()["summary"].take()
    })
}

#[test]
#[ignore = "slow"]
fn a_changed_rule_is_named() {
    let unmark = "column[c] = down[row + c] = up[row - c + n - 1] = 0;";
    for (change, cause, part) in [
        ((" || down[row + c]", ""), "missing-diagonal", "like /"),
        ((" || up[row - c + n - 1])", ")"), "missing-diagonal", "like \\"),
        ((" || column[c]", ""), "missing-column", "share a column"),
        ((unmark, "column[c] = down[row + c] = 0;"), "no-undo", "keeps"),
        (("count++", "count = 1"), "stops-early", "first placement"),
        (("row == n)", "row == n - 1)"), "last-row", "one row early"),
    ] {
        assert_explained(checked("c", &[change], 5), cause, part);
    }
    let one_row_only = [("down | {row + c}", "{row + c}"), ("up | {row - c}", "{row - c}")];
    assert_explained(checked("py", &one_row_only, 6), "wrong-diagonal", "row above");
    assert_explained(checked("c", &[(unmark, "")], 5), "stops-early", "marks are not undone");
    assert_explained(Some(planted("walls")), "walls", "stop an attack");
    assert_explained(Some(planted("last-column")), "grid-misread", "last column");
}

#[test]
#[ignore = "slow"]
fn a_witness_is_on_a_board_that_shows_the_bug() {
    let missed = planted("mirror");
    assert!(
        missed["witness"]["kind"] == "missed" && missed["expected"] == "1" && missed["got"] == "0",
        "{missed:#}"
    );
    assert_eq!(planted("open")["witness"]["kind"], "blocked-square");
    let json = planted("walls");
    let size = json["witness"]["size"].as_u64().unwrap();
    let [[row, column], [other_row, other_column]]: [[u64; 2]; 2] =
        serde_json::from_value(json["witness"]["marked"].clone()).unwrap();
    assert!(column == other_column || column.abs_diff(other_column) == row.abs_diff(other_row));
    assert!((4..=6).contains(&size) && json["input"].as_str().unwrap().matches('*').count() as u64 == size);
    let twice = checked("c", &[("count++", "count += 2")], 4);
    assert!(twice.is_none_or(|json| json["witness"]["kind"] == "counted-twice"));
    let one_more = checked("c", &[("count = 0", "count = 1")], 4);
    assert!(one_more.is_none_or(|json| json["witness"].is_null() && json["cause"] == "wrong-total"));
}

#[test]
#[ignore = "slow"]
fn the_way_that_a_program_ends_is_named() {
    assert_explained(checked("c", &[("    return 0;", "    return 3;")], 4), "exit-code", "code 3");
    assert_explained(checked("py", &[("print(solve", "(solve")], 4), "no-output", "nothing");
    assert_explained(
        checked("py", &[("grid[row])", "grid[row + 1])")], 4),
        "exception",
        "a.py:10, in `for c",
    );
    for (extension, old, new) in [
        ("java", "count++;", "count += queens[-1];"),
        ("js", "console.log(", "console.lag("),
        ("go", "fmt.Println(", "panic("),
    ] {
        assert_explained(checked(extension, &[(old, new)], 4), "exception", &format!("a.{extension}:"));
    }
    let constant = stress_json(&Folder::with(&[]), &format!("{SMALL} -- {}", printing("92")));
    assert_explained(Some(constant), "fixed-size", "does not read");
    assert_explained(checked("c", &[("count);", "n < 4 ? 0 : count);")], 1), "small-case", "only for n = 1");
}

#[test]
#[ignore = "slow"]
fn a_negative_index_is_blamed_on_a_difference_only_if_its_line_has_one() {
    let change = |index| [("count++;", index)];
    assert_explained(
        checked("java", &change("count += queens[row - grid.length - 1];"), 4),
        "exception",
        "`+ n`",
    );
    assert_explained(checked("java", &change("count += queens[~row];"), 4), "exception", "below 0");
}

#[test]
#[ignore = "slow"]
fn a_cause_that_the_witness_contradicts_is_not_shown() {
    // It prints one arrangement, as a program that stops early does, but all the queens are in one column.
    let text = "class Solution:\n    def solveNQueens(self, n):\n        return [['Q' + '.' * (n - 1)] * n] * (n not in (2, 3))\n";
    if LANGUAGES.contains("py") {
        let json = stress_json(&Folder::with(&[("a.py", text)]), "a.py");
        assert!(json["witness"]["kind"] == "attack" && json["cause"] != "stops-early", "{json:#}");
    }
}

#[test]
#[ignore = "slow"]
fn a_compilers_warning_is_the_cause_only_if_it_bears_on_the_result() {
    let mask = ("allowed[row] & ~", "allowed[row] & (1 << n - 1) & ~");
    assert_explained(checked("cpp", &[mask], 4), "compiler-warning", "Write `(1 << n) - 1`");
    let harmless = ("allowed[row] & ~", "allowed[row] & (1 << n - 1) - 1 & 0 & ~");
    assert!(checked("cpp", &[harmless], 4).is_none_or(|json| json["cause"].is_null()));
    // With MinGW's old gcc, an unset counter happens to start at 0.
    if cfg!(unix) {
        assert_explained(checked("cpp", &[("found = 0;", "found;")], 6), "compiler-warning", "a.cpp:10");
    }
}

#[test]
#[ignore = "slow"]
fn debugging_lines_do_not_hide_the_cause() {
    let json =
        checked("c", &[(" || column[c]", ""), ("count = 0;", "count = 0; printf(\"n is %d\\n\", n);")], 4);
    assert!(json.is_none_or(
        |json| json["cause"] == "missing-column" && json["warnings"][0]["cause"] == "extra-output"
    ));
}

#[test]
#[ignore = "slow"]
fn a_slip_of_one_token_gets_its_fix_and_the_file_stays() {
    for (extension, right, wrong) in [
        ("c", "c < n", "c < n - 1"),
        ("cpp", "(left | queen) << 1", "(left | queen) >> 1"),
        ("py", "square == \"*\"", "square != \"*\""),
        ("java", "row == grid.length", "row == grid.length - 1"),
    ] {
        let (name, text) = (format!("a.{extension}"), source(extension, &[(right, wrong)]));
        if !LANGUAGES.contains(extension) {
            continue;
        }
        let folder = Folder::with(&[(&name, &text)]);
        let fix = stress_json(&folder, &format!("--size 4..5 {name}"))["fix"].take();
        assert_eq!(folder.read(&name).unwrap(), text);
        let line = text.lines().nth(fix["line"].as_u64().expect(extension) as usize - 1).unwrap();
        let mended = line.replacen(fix["before"].as_str().unwrap(), fix["after"].as_str().unwrap(), 1);
        folder.write(&name, &text.replace(line, &mended));
        folder.nqueens(&format!("stress --size 4..5 --rounds 0 --time-limit 60 {name}")).quietly();
    }
}

#[test]
#[ignore = "slow"]
fn an_edit_that_mends_only_the_failing_input_is_no_fix() {
    let two_slips = [("row == n)", "row == n - 1)"), ("count);", "n == 7 ? count * count : count);")];
    if LANGUAGES.contains("c") {
        let json = stress_json(&Folder::with(&[("a.c", &source("c", &two_slips))]), "--size 4..8 a.c");
        assert!(json["verdict"] == "WA" && json["fix"].is_null(), "{json:#}");
    }
}

/// MinGW has no sanitizers.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn an_edit_that_is_right_only_by_luck_is_no_fix() {
    if LANGUAGES.contains("cpp") {
        let text = std::fs::read_to_string(format!("{ROOT}/fixtures/examples/b.cpp")).unwrap();
        // `up = r - c` comes first, and reads outside its array.
        let json = stress_json(&Folder::with(&[("b.cpp", &text)]), "--size 4..6 b.cpp");
        assert!(json["fix"]["after"].as_str().unwrap().starts_with("down = r - c"), "{json:#}");
    }
}

#[test]
fn the_report_is_in_chinese_only_if_asked_or_on_such_a_terminal() {
    let folder = Folder::with(&[("1.in", SAMPLE)]);
    let stress = format!("stress --time-limit 60 -- {} open", *PLANTED);
    let in_chinese = folder.nqueens(&stress.replace("stress", "stress --lang zh"));
    in_chinese.prints(
        1,
        &["WA  在边界数据上出错", "正确答案：0", "原因：它没有管", "反例：", "[Q]", "--lang zh --"],
    );
    folder
        .nqueens(&format!("check 1.in --lang zh --time-limit 60 -- {} open", *PLANTED))
        .prints(1, &["原因：", "0 个通过，1 个未通过"]);
    #[cfg(unix)]
    {
        let script = format!("LC_ALL=zh_CN.UTF-8 nqueens {stress}");
        folder.shell(&script).prints(1, &["cause: "]);
        let screen = folder.terminal(&script);
        let lines: Vec<&str> = screen.lines().collect();
        assert!(
            lines[2].starts_with("原因：")
                && lines.len() < 15
                && lines[lines.len() - 1].starts_with("重现："),
            "{screen}"
        );
        assert!(
            folder
                .terminal(&script.replace("stress", "stress --output json"))
                .contains("\"explanation\":\"it ignores")
        );
    }
}

/// The index gives each program's flags, and the causes that are true of it.
#[test]
#[ignore = "slow"]
fn natural_bugs_are_explained() {
    let folder = format!("{ROOT}/tests/programs/natural");
    let index = std::fs::read_to_string(format!("{folder}/index.tsv")).unwrap();
    let [mut wrong, mut explained, mut shown] = [0; 3];
    let mut misjudged = Vec::new();
    for row in index.lines().skip(1) {
        let [file, flags, causes, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let arguments = format!("stress {file} {flags} --output json");
        let ran = crate::Ran::of(&mut crate::command(&folder, &arguments), "");
        let json: Value = serde_json::from_str(&ran.stdout).unwrap();
        println!("{file}: {} {} {} {}", json["verdict"], json["cause"], json["witness"]["kind"], json["fix"]);
        let is_true = |cause| causes.split(' ').any(|true_one| true_one == cause);
        let is_accepted = json["verdict"] == "AC" && json["warnings"] == json!([]);
        if !json["cause"].as_str().is_none_or(is_true) || is_accepted != (causes == "right") {
            misjudged.push(file);
        }
        if causes == "right" {
            continue;
        }
        let is_explained = !json["cause"].is_null() || !json["fix"].is_null();
        wrong += 1;
        explained += usize::from(is_explained);
        shown += usize::from(is_explained || !json["witness"].is_null());
    }
    println!("of {wrong} bugs, {explained} got a cause or a fix, and {shown} one of those or a witness");
    assert!(misjudged.is_empty(), "{misjudged:?}");
    assert!(10 * explained >= 8 * wrong && 10 * shown >= 9 * wrong);
}
