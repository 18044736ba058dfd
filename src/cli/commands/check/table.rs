//! Prints how a class did: as a table, as CSV or as JSON.

use std::path::{Path, PathBuf};

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::cli::exit::Exit;
use crate::cli::print::lang::Local;
use crate::cli::print::report::{merged, painted};
use crate::cli::print::{diagnosis, report, score};
use crate::format::output::csv_text;
use crate::grade::{ClassReport, StudentResult, TestOutcome};
use crate::support::text::text;
use crate::support::words;
use crate::testset::Test;
use crate::verdict::Verdict;

pub fn exit(class: &ClassReport) -> Exit {
    let reports = class.rows.iter().flat_map(|row| (0..class.tests.len()).map(|index| row.report(index)));
    reports.map(report::exit).max().unwrap_or(Exit::Success)
}

pub fn text(class: &ClassReport) -> String {
    let seconds = |seconds: f64| format!("{seconds:.3} s");
    let lines = cells(class, ["program", "score", "slowest", "cause"], words::printable, seconds);
    let widths: Vec<usize> = (0..lines[0].len())
        .map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0))
        .collect();
    let tests = class.tests.len();
    let mut text = String::new();
    for (line, row) in lines.iter().zip([None].into_iter().chain(class.rows.iter().map(Some))) {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            match row {
                Some(row) if (1..=tests).contains(&column) => {
                    painted(cell, report::exit(row.report(column - 1))) + &padding
                }
                // The points and the time.
                _ if (tests + 1..line.len() - 1).contains(&column) => padding + cell,
                _ => format!("{cell}{padding}"),
            }
        };
        text += line.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end();
        text.push('\n');
    }
    text
}

pub fn csv(class: &ClassReport) -> String {
    let lines = cells(class, ["program", "score", "slowest_seconds", "cause"], csv_text, |seconds| {
        format!("{seconds:.3}")
    });
    // Without the byte order mark, Excel does not take the file for UTF-8.
    lines.iter().fold("\u{FEFF}".to_owned(), |text, line| text + &line.join(",") + "\n")
}

pub fn json(class: &ClassReport) -> String {
    let line = |row @ StudentResult { student, score, .. }: &StudentResult| {
        let reports = class.tests.iter().enumerate();
        let reports = reports.map(|(index, test)| {
            merged(report::json(row.report(index)), json!({ "file": test.input.name() }))
        });
        let object = json!({
            "program": student.name,
            "path": student.path.to_string_lossy(),
            "passed": row.passed(),
            "slowest_seconds": row.slowest_seconds(),
            "tests": reports.collect::<Vec<_>>(),
        });
        format!("{}\n", merged(merged(object, score::json(score)), diagnosis::json(&row.diagnosis)))
    };
    class.rows.iter().map(line).collect()
}

/// The heading and a line for each program. `escape` keeps the names of programs and tests from doing harm.
fn cells(
    class: &ClassReport,
    [first, titles @ ..]: [&str; 4],
    escape: fn(&str) -> String,
    seconds: fn(f64) -> String,
) -> Vec<Vec<String>> {
    let heading = [first.to_owned()]
        .into_iter()
        .chain(short_names(&class.tests).iter().map(|name| escape(name)).collect::<Vec<_>>());
    let line = |row @ StudentResult { student, score, .. }: &StudentResult| {
        let verdicts = (0..class.tests.len()).map(|index| row.report(index).label().to_owned());
        let cause = row.diagnosis.cause.as_ref().map_or("", |cause| cause.key).to_owned();
        let figures =
            [score.total.to_string(), row.slowest_seconds().map(seconds).unwrap_or_default(), cause];
        let subtasks = score.subtasks.iter().map(|(_, points, _)| points.to_string());
        [escape(&student.name)].into_iter().chain(verdicts).chain(subtasks).chain(figures).collect()
    };
    let subtasks =
        class.rows.iter().take(1).flat_map(|row| &row.score.subtasks).map(|(id, ..)| format!("subtask_{id}"));
    [heading.chain(subtasks).chain(titles.map(str::to_owned)).collect()]
        .into_iter()
        .chain(class.rows.iter().map(line))
        .collect()
}

/// What the table has no room for: the cause in words, or why the program never ran.
pub fn reason(row: &StudentResult) -> Option<String> {
    match row.reports.as_ref().map_err(|report| &report.outcome) {
        Ok(_) | Err(TestOutcome::Missing) => {
            row.diagnosis.cause.as_ref().map(|cause| (cause.explanation.clone() + text!(".", "。")).local())
        }
        Err(TestOutcome::Graded(Verdict::CompileError(messages))) => {
            let messages = messages.local();
            let first_error = messages.lines().find(|line| line.to_lowercase().contains("error"));
            first_error.or(messages.lines().next()).map(str::to_owned)
        }
        // Our own trouble has been reported.
        Err(_) => None,
    }
}

/// The tests' names without the folder and the extension that they share.
pub fn short_names(tests: &[Test]) -> Vec<String> {
    let paths: Vec<PathBuf> = tests.iter().map(|test| test.input.path()).collect();
    let mut folders = paths.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let folder =
        folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or(Path::new(""));
    let share_extension = paths.iter().all(|path| path.extension() == paths[0].extension());
    let short = |path: &PathBuf| {
        let path = path.strip_prefix(folder).unwrap_or(path);
        if share_extension { path.with_extension("") } else { path.to_owned() }.display().to_string()
    };
    paths.iter().map(short).collect()
}
