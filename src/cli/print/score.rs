//! A program's points.

use serde_json::{Value, json};

use crate::support::text::text;
use crate::testset::Score;

pub fn lines(Score { total, full, subtasks }: &Score) -> String {
    let subtask = |(id, points, full): &(u32, f64, f64)| {
        text!("    subtask {id}: {points} of {full}\n", "    子任务 {id}：{points} / {full}\n")
    };
    let heading = text!("score: {total} of {full}\n", "得分：{total} / {full}\n");
    subtasks.iter().map(subtask).fold(heading, |lines, line| lines + line).local()
}

pub fn json(Score { total, full, subtasks }: &Score) -> Value {
    // Whole points are whole numbers, as scripts expect.
    let number = |points: f64| if points.fract() == 0.0 { json!(points as u64) } else { json!(points) };
    let subtask = |&(id, points, full): &(u32, f64, f64)| json!({ "id": id, "score": number(points), "full_score": number(full) });
    json!({ "score": number(*total), "full_score": number(*full), "subtasks": subtasks.iter().map(subtask).collect::<Vec<_>>() })
}
