//! Finds out why a program fails, by experiment. Naming no cause is better than naming a wrong one.
//!
//! Each experiment predicts what the program would do on several small boards if it had one particular fault,
//! and then runs it on them. It also checks that the fault could explain the failure at hand.

mod coordinates;
mod counts;
mod file_io;
mod lab;
mod layout;
mod other_problem;
mod place;
mod reading;
mod sanitizers;
mod state;

use std::time::Duration;

use anyhow::Result;

use self::lab::{Lab, OutOfTime};
use super::finding::Finding;
use super::host::Host;
use super::problem::Problem;
use super::program::Program;
use super::run::Run;
use super::stress::Scope;
use super::text::Text;
use super::verdict::Verdict;

#[derive(Default)]
pub struct Diagnosis {
    pub cause: Option<Finding>,
    /// Faults that did not decide the verdict, but may on a judge.
    pub warnings: Vec<Finding>,
}

/// A program that has been graded.
pub struct Subject<'a, 'p> {
    pub program: &'a Program<'p>,
    pub problem: Problem,
    /// What its inputs may hold.
    pub scope: Scope,
    /// The shortest of its runs that ended by themselves.
    pub start_up: Duration,
    /// `None` if it passed.
    pub failure: Option<&'a Run>,
    /// Whether the inputs may be in another format than the answers that it was graded by.
    pub format_in_doubt: bool,
    pub occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The inputs were our own, so the user may have named the wrong problem.
    Stress,
    Check,
    /// It is one of many, so it is built with the sanitizers only if it is wrong.
    Class,
}

/// Returns the explanation, if it shows its fault.
type Experiment = fn(&mut Lab, &Run) -> Result<Option<Text>>;

/// The problems that an experiment is for.
#[derive(Clone, Copy, PartialEq)]
enum Answers {
    Any,
    Counts,
    Placements,
}

/// The first to show its fault names the cause. The narrower go first: a solution that ignores the grid also
/// passes as one of another problem, and a memory error can look like state that was not reset.
const EXPERIMENTS: [(&str, Answers, Experiment); 16] = [
    ("file-io", Answers::Any, file_io::uses_files),
    (LINE_ENDS, Answers::Any, reading::line_ends),
    ("first-case-only", Answers::Any, reading::first_case_only),
    // A listing that ends with its total would pass for a count with some extra text.
    ("other-format", Answers::Any, other_problem::of_placements),
    ("output-layout", Answers::Counts, layout::output_layout),
    ("swapped-squares", Answers::Counts, counts::swapped_squares),
    ("ignores-grid", Answers::Counts, counts::ignores_grid),
    ("assumes-symmetry", Answers::Counts, counts::assumes_symmetry),
    ("overflow", Answers::Counts, counts::overflow),
    ("off-by-one", Answers::Placements, coordinates::first_number),
    ("rows-and-columns", Answers::Placements, coordinates::rows_and_columns),
    ("other-format", Answers::Any, other_problem::of_counts),
    ("other-format", Answers::Any, other_problem::of_leetcode),
    ("off-board", Answers::Any, sanitizers::uncut_mask),
    (MEMORY_ERROR, Answers::Any, sanitizers::on_failure),
    ("stale-state", Answers::Any, state::stale_state),
];
const LINE_ENDS: &str = "line-ends";
/// A solution for LeetCode leaves these to our driver.
const ABOUT_INPUT_AND_OUTPUT: [&str; 5] =
    ["file-io", LINE_ENDS, "first-case-only", "other-format", "output-layout"];
const MEMORY_ERROR: &str = "memory-error";

pub fn diagnose(subject: &Subject, host: Host) -> Result<Diagnosis> {
    let mut lab = Lab::new(subject, host)?;
    let mut warnings = subject.program.warnings();
    let has_driver =
        subject.program.settings.method.is_some() && subject.program.submission.language.is_some();
    if let Some(failure) = subject.failure {
        let own = if subject.problem.format.answers_with_placements() {
            Answers::Placements
        } else {
            Answers::Counts
        };
        for (key, _, experiment) in
            EXPERIMENTS.into_iter().filter(|(_, answers, _)| [Answers::Any, own].contains(answers))
        {
            // Our own boards would mean something else to the program than to us.
            if subject.format_in_doubt && ![LINE_ENDS, MEMORY_ERROR].contains(&key) {
                continue;
            }
            if has_driver && ABOUT_INPUT_AND_OUTPUT.contains(&key) {
                continue;
            }
            if let Some(explanation) = in_time(experiment(&mut lab, failure))? {
                return Ok(Diagnosis { cause: Some(Finding::new(key, explanation)), warnings });
            }
        }
    }
    let verdict = subject.failure.map(|failure| &failure.verdict);
    let finding = |key| move |(explanation, input)| Finding { key, explanation, input: Some(input) };
    if verdict.is_none() && !has_driver {
        warnings.extend(in_time(layout::spacing(&mut lab))?.map(finding("spacing")));
    }
    if matches!(verdict, None | Some(Verdict::TimeLimit)) && !has_driver {
        warnings.extend(in_time(reading::on_crlf(&mut lab))?.map(finding(LINE_ENDS)));
    }
    if !subject.format_in_doubt
        && (subject.occasion != Occasion::Class
            || verdict.is_some_and(|verdict| *verdict != Verdict::TimeLimit))
    {
        warnings.extend(in_time(sanitizers::on_quick_inputs(&mut lab))?.map(finding(MEMORY_ERROR)));
    }
    Ok(Diagnosis { cause: None, warnings })
}

/// An experiment that ran out of time has shown nothing.
fn in_time<T>(outcome: Result<Option<T>>) -> Result<Option<T>> {
    outcome.or_else(|error| if error.is::<OutOfTime>() { Ok(None) } else { Err(error) })
}
