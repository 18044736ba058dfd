//! The cause of a failure, and the warnings about a program.

use nqueens::internal::diagnosis::Diagnosis;
use nqueens::internal::finding::Finding;
use nqueens::internal::words;
use serde_json::{Value, json};

use super::say;

const INPUT_LINES_SHOWN: usize = 70;

/// The line that names the cause, or nothing.
pub fn text(diagnosis: &Diagnosis) -> String {
    diagnosis.cause.as_ref().map(|cause| format!("cause: {}.\n", cause.explanation)).unwrap_or_default()
}

pub fn json(Diagnosis { cause, warnings }: &Diagnosis) -> Value {
    let warning = |Finding { key, explanation, input }: &Finding| json!({ "cause": key, "explanation": explanation, "input": input.as_deref().map(String::from_utf8_lossy) });
    json!({
        "cause": cause.as_ref().map(|cause| cause.key),
        "explanation": cause.as_ref().map(|cause| &cause.explanation),
        "warnings": warnings.iter().map(warning).collect::<Vec<_>>(),
    })
}

/// Says each warning about the program of this `name`, with its input.
pub fn warn(diagnosis: &Diagnosis, name: &str) {
    for Finding { explanation, input, .. } in &diagnosis.warnings {
        let input = input.as_deref().map(shown_input).unwrap_or_default();
        say::warning(format_args!("{}: {explanation}{input}", words::printable(name)));
    }
}

fn shown_input(input: &[u8]) -> String {
    let input = String::from_utf8_lossy(input);
    let lines = input.lines().take(INPUT_LINES_SHOWN).map(|line| format!("\n    {}", words::printable(line)));
    let more = if input.lines().count() > INPUT_LINES_SHOWN { "\n    ..." } else { "" };
    format!(". This input shows it:{}{more}", lines.collect::<String>())
}
