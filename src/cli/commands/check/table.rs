//! Prints how a class did: as a table, as CSV or as JSON.

use std::path::{Path, PathBuf};

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::cli::exit::Exit;
use crate::cli::print::report::{merged, painted};
use crate::cli::print::{diagnosis, report, score};
use crate::format::output::csv_text;
use crate::grade::{ClassReport, StudentResult};
use crate::support::words;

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
    let tests = name_columns(class)..name_columns(class) + class.tests.len();
    let mut text = String::new();
    for (line, row) in lines.iter().zip([None].into_iter().chain(class.rows.iter().map(Some))) {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            match row {
                Some(row) if tests.contains(&column) => {
                    painted(cell, report::exit(row.report(column - tests.start))) + &padding
                }
                // The points and the time.
                _ if (tests.end..line.len() - 1).contains(&column) => padding + cell,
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
            merged(report::json(row.report(index)), json!({ "file": words::file_name(test) }))
        });
        let object = json!({
            "program": student.name,
            "name": student.identity.as_ref().map(|identity| &identity.name),
            "id": student.identity.as_ref().map(|identity| &identity.id),
            "path": words::file_name(&student.path),
            "passed": row.passed(),
            "slowest_seconds": row.slowest_seconds(),
            "tests": reports.collect::<Vec<_>>(),
        });
        format!("{}\n", merged(merged(object, score::json(score)), diagnosis::json(&row.diagnosis)))
    };
    class.rows.iter().map(line).collect()
}

/// A download from a course site has two more, for each student's name and id.
fn name_columns(class: &ClassReport) -> usize {
    if class.rows.iter().any(|row| row.student.identity.is_some()) { 3 } else { 1 }
}

/// The heading and a line for each program. `escape` keeps the names of programs and tests from doing harm.
fn cells(
    class: &ClassReport,
    [first, titles @ ..]: [&str; 4],
    escape: fn(&str) -> String,
    seconds: fn(f64) -> String,
) -> Vec<Vec<String>> {
    let names = [first, "name", "id"].map(str::to_owned).into_iter().take(name_columns(class));
    let tests = short_names(&class.tests).into_iter().map(|name| escape(&name));
    let line = |row @ StudentResult { student, score, .. }: &StudentResult| {
        let verdicts = (0..class.tests.len()).map(|index| row.report(index).label().to_owned());
        let cause = row.diagnosis.cause.as_ref().map_or("", |cause| cause.key).to_owned();
        let figures =
            [score.total.to_string(), row.slowest_seconds().map(seconds).unwrap_or_default(), cause];
        let subtasks = score.subtasks.iter().map(|(_, points, _)| points.to_string());
        let (name, id) =
            student.identity.as_ref().map_or(("", ""), |identity| (&identity.name, &identity.id));
        let names = [&student.name, name, id].map(escape).into_iter().take(name_columns(class));
        names.chain(verdicts).chain(subtasks).chain(figures).collect()
    };
    let subtasks =
        class.rows.iter().take(1).flat_map(|row| &row.score.subtasks).map(|(id, ..)| format!("subtask_{id}"));
    let heading = names.chain(tests).chain(subtasks).chain(titles.map(str::to_owned)).collect();
    [heading].into_iter().chain(class.rows.iter().map(line)).collect()
}

/// The tests' names without the folder and the extension that they share.
pub fn short_names(paths: &[PathBuf]) -> Vec<String> {
    let mut folders = paths.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let folder =
        folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or(Path::new(""));
    let share_extension = paths.iter().all(|path| path.extension() == paths[0].extension());
    let short = |path: &PathBuf| {
        let path = path.strip_prefix(folder).unwrap_or(path);
        words::file_name(&if share_extension { path.with_extension("") } else { path.to_owned() })
    };
    paths.iter().map(short).collect()
}
