//! The words and the JSON of a stress test's verdict.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::cases::Scope;
use crate::cli::exit::Exit;
use crate::cli::print::lang::Local;
use crate::cli::print::report::{merged, painted};
use crate::cli::print::{report, say};
use crate::explain::Fix;
use crate::grade::{NotTried, Report};
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::Times;

/// What there is to print, in both styles.
pub struct Conclusion {
    pub text: String,
    pub json: Value,
    pub exit: Exit,
}

impl Conclusion {
    pub fn of(report: &Report) -> Self {
        Self { text: report::whole(report), json: report::json(report), exit: report::exit(report) }
    }

    pub fn add(&mut self, text: &str, json: Value) {
        self.text += text;
        self.json = merged(self.json.take(), json);
    }
}

pub fn not_failed(
    scope: &Scope,
    passed: u64,
    skipped: u64,
    slowest: Times,
    not_tried: &NotTried,
) -> Conclusion {
    let (label, exit) = if skipped == 0 { ("AC", Exit::Success) } else { ("TIMEOUT", Exit::GaveUp) };
    if skipped > 0 {
        say::warning(format_args!(
            "{} not graded, because our own count gave up",
            words::several(skipped, "input")
        ));
    }
    let passed = text!("input", "组输入").times(passed);
    let first = scope.sizes.start();
    let last = scope.sizes.end();
    let [real, cpu] = [slowest.real, slowest.cpu].map(|time| time.as_secs_f64());
    let left_out = left_out(not_tried);
    let verdict = painted(label, exit);
    let text = text!([passed, left_out]
        "{verdict}  right on {passed}, with sizes {first}..{last}{left_out}\n    its slowest run took {real:.3} s, and {cpu:.3} s of CPU time\n",
        "{verdict}  {passed}全部正确，棋盘大小为 {first}..{last}{left_out}\n    最慢的一次用了 {real:.3} s，CPU 时间 {cpu:.3} s\n"
    )
    .local();
    Conclusion {
        text,
        json: json!({
            "verdict": label,
            "seconds": real,
            "cpu_seconds": cpu,
            "not_tried": {
                "slow_inputs": not_tried.slow_inputs,
                "squares": not_tried.squares,
                "fullest_input": not_tried.fullest_input,
            },
        }),
        exit,
    }
}

/// The end of the AC line.
fn left_out(NotTried { slow_inputs, squares, fullest_input }: &NotTried) -> Text {
    let sizes = |sizes: &BTreeSet<usize>| match (sizes.first()?, sizes.last()?) {
        (first, last) if first == last => Some(text!("size {first}", "大小为 {first} ")),
        (first, last) => Some(text!("sizes {first}..{last}", "大小为 {first}..{last} ")),
    };
    let parts = [
        sizes(slow_inputs)
            .map(|sizes| text!([sizes] "some of the slowest inputs of {sizes}", "{sizes}时最慢的一些输入")),
        fullest_input.then(|| text!("an input with the most boards", "棋盘最多的输入")),
        sizes(squares).map(|sizes| text!([sizes] "some squares at {sizes}", "{sizes}时的部分格子")),
    ];
    match Text::list(parts.into_iter().flatten()) {
        parts if parts.en.is_empty() => parts,
        parts => text!([parts]
            "; not tried, to save time: {parts} (`--rounds 0` tries them)",
            "；为节省时间没有测试：{parts}（加上 `--rounds 0` 就会测试）"
        ),
    }
}

pub fn fix_line(Fix { edit, passed }: &Fix) -> String {
    let line = edit.line;
    let [before, after] = [&edit.before, &edit.after].map(|code| words::printable(&code.replace('\t', " ")));
    text!(
        "fix: line {line}: with `{after}` in place of `{before}`, it is right on all {passed} inputs that were tried\n",
        "修改建议：第 {line} 行：把 `{before}` 改成 `{after}` 之后，试过的 {passed} 组输入全部正确\n"
    )
    .local()
}

pub fn fix_json(Fix { edit, passed }: &Fix) -> Value {
    json!({ "line": edit.line, "before": edit.before, "after": edit.after, "passed": passed })
}
