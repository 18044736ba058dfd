//! The cause of a failure, and the warnings about a program.

use serde_json::{Value, json};

use super::say;
use crate::board::Square;
use crate::explain::{Diagnosis, Finding};
use crate::support::text::{Text, text};
use crate::support::words;
use crate::verdict::Witness;

const INPUT_LINES_SHOWN: usize = 70;

/// The line that names the cause, or nothing.
pub fn cause(Diagnosis { cause, is_cut_short, .. }: &Diagnosis) -> String {
    let cut_short =
        text!("no cause was found: the search ran out of time.\n", "没有找到原因：时间用完了。\n");
    cause.as_ref().map(cause_line).or(is_cut_short.then(|| cut_short.local())).unwrap_or_default()
}

pub fn cause_line(Finding { explanation, .. }: &Finding) -> String {
    text!([explanation] "cause: {explanation}.\n", "原因：{explanation}。\n").local()
}

/// The sentence and the picture, or nothing. The queens that make it illegal are in brackets.
pub fn witness(witness: Option<&Witness>) -> String {
    let Some(witness @ Witness { board, queens, marked, squares: [free, blocked], .. }) = witness else {
        return String::new();
    };
    let sentence = witness.sentence();
    let mut text = text!([sentence] "witness: {sentence}:\n", "反例：{sentence}：\n").local();
    for row in 0..board.size() {
        let square = |column| match board.get(row, column) {
            _ if marked.contains(&(row, column)) => "[Q]".to_owned(),
            _ if queens.contains(&(row, column)) => " Q ".to_owned(),
            Some(Square::Blocked) => format!(" {blocked} "),
            _ => format!(" {free} "),
        };
        text += &format!("    {}\n", (0..board.size()).map(square).collect::<String>().trim_end());
    }
    text
}

pub fn witness_json(witness: &Witness) -> Value {
    let from_one = |squares: &[(usize, usize)]| {
        squares.iter().map(|(row, column)| [row + 1, column + 1]).collect::<Vec<_>>()
    };
    json!({
        "kind": witness.key(),
        "size": witness.board.size(),
        "queens": from_one(&witness.queens),
        "marked": from_one(&witness.marked),
        "explanation": witness.sentence().local(),
    })
}

pub fn json(Diagnosis { cause, witness, warnings, is_cut_short }: &Diagnosis) -> Value {
    let warning = |Finding { key, explanation, input }: &Finding| json!({ "cause": key, "explanation": explanation.local(), "input": input.as_deref().map(String::from_utf8_lossy) });
    json!({
        "cause": cause.as_ref().map(|cause| cause.key),
        "explanation": cause.as_ref().map(|cause| cause.explanation.local()),
        "cause_search_cut_short": is_cut_short,
        "witness": witness.as_ref().map(witness_json),
        "warnings": warnings.iter().map(warning).collect::<Vec<_>>(),
    })
}

/// Each warning about the program of this `name`, with its input.
pub fn warnings(diagnosis: &Diagnosis, name: &str) -> impl Iterator<Item = String> {
    let name = words::printable(name);
    diagnosis.warnings.iter().map(move |Finding { explanation, input, .. }| {
        let warning = explanation.clone().then(input.as_deref().map(shown_input).unwrap_or_default());
        text!([warning] "warning: {name}: {warning}", "警告：{name}：{warning}").local()
    })
}

pub fn warn(diagnosis: &Diagnosis, name: &str) {
    warnings(diagnosis, name).for_each(say::line);
}

fn shown_input(input: &[u8]) -> Text {
    let lines: String =
        words::first_lines(input, INPUT_LINES_SHOWN).map(|line| format!("\n    {line}")).collect();
    text!("This input shows it:{lines}", "这份输入可以重现：{lines}")
}
