//! Finds out why a program fails, by experiment. Naming no cause is better than naming a wrong one.
//!
//! Each experiment predicts what the program would do on several small boards if it had some fault, and then runs it on
//! them. It also checks that the fault could explain the failure at hand.

mod answers;
mod compiler;
mod coordinates;
mod edits;
mod ending;
mod file_io;
mod fix;
mod lab;
mod layout;
mod place;
mod reading;
mod recognise;
mod rules;
mod sanitizers;
mod sizes;
mod state;
mod survey;
mod witness;

use std::time::Duration;

use anyhow::Result;

use self::Experiment::{Any, For};
pub use self::fix::{Fix, FixOutcome, Retest, find_fix};
use self::lab::{Lab, OutOfTime};
pub use self::recognise::{Fit, bare_method, recognise};
pub use self::sanitizers::failure_under_sanitizers;
pub use self::survey::{size_of, survey};
use crate::cases::Cases;
use crate::execute::Program;
use crate::support::host::{Budget, Host};
use crate::support::text::Text;
use crate::verdict::{Run, Verdict, Witness};

/// The CPU time of all the runs and builds of a diagnosis.
const BUDGET: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Diagnosis {
    pub cause: Option<Finding>,
    pub witness: Option<Witness>,
    /// Faults that did not decide the verdict, but may on a judge.
    pub warnings: Vec<Finding>,
    /// Whether the search for a cause ran out of time.
    pub is_cut_short: bool,
}

/// A fault of a program, as a cause or as a warning.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The short name, which programs may rely on.
    pub key: &'static str,
    /// What is wrong and what to change, in one line.
    pub explanation: Text,
    /// An input that shows it, where that is not the failing one.
    pub input: Option<Vec<u8>>,
}

impl Finding {
    pub fn new(key: &'static str, explanation: Text) -> Self {
        Self { key, explanation, input: None }
    }
}

/// A program that has been graded.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub program: &'a Program,
    pub cases: Cases,
    /// The shortest of its runs that ended by themselves.
    pub start_up: Option<Duration>,
    /// `None` if it passed.
    pub failure: Option<&'a Run>,
    pub occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// A witness must be a board that the judge could give.
    Stress,
    Check,
    /// It is one of many, so what takes a compilation is done only where its output is wrong or it crashes.
    Class,
}

#[derive(Clone, Copy)]
enum Experiment {
    /// Returns the explanation, if it shows the cause of this key.
    For(&'static str, fn(&mut Lab, &Run) -> Result<Option<Text>>),
    Any(fn(&mut Lab, &Run) -> Result<Option<Finding>>),
}

/// When an experiment makes sense.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    /// That the program reads and prints by itself, and in a judge's layout.
    WholeProgram,
    PrintedCounts,
    Placements,
}

/// The first to show its fault names the cause. The narrower go first: a memory error can look like state that was not reset.
const EXPERIMENTS: [(Needs, Experiment); 20] = [
    (Needs::Nothing, For(SANDBOX, ending::refusal)),
    (Needs::WholeProgram, For(FILE_IO, file_io::uses_files)),
    (Needs::Nothing, For(LINE_ENDS, reading::line_ends)),
    (Needs::WholeProgram, For("first-case-only", reading::first_case_only)),
    // A listing that ends with its total would pass for a count with some extra text.
    (Needs::WholeProgram, For(OTHER_FORMAT, recognise::other_problem)),
    (Needs::PrintedCounts, For("output-layout", layout::output_layout)),
    (Needs::Placements, For(OFF_BY_ONE, coordinates::first_number)),
    (Needs::Placements, For(ROWS_AND_COLUMNS, coordinates::rows_and_columns)),
    (Needs::Nothing, Any(rules::fit)),
    (Needs::Nothing, For("exception", ending::exception)),
    (Needs::Nothing, For("exit-code", ending::exit_code)),
    (Needs::Nothing, For(TOO_SLOW, sizes::too_slow)),
    (Needs::Nothing, For("off-board", sanitizers::uncut_mask)),
    // To the sanitizers, an unset counter looks like an overflow.
    (Needs::Nothing, For("compiler-warning", compiler::warning)),
    (Needs::Nothing, For(MEMORY_ERROR, sanitizers::on_failure)),
    (Needs::Nothing, For("stale-state", state::stale_state)),
    (Needs::Nothing, For("small-case", sizes::small_case)),
    (Needs::WholeProgram, For("fixed-size", file_io::ignores_input)),
    (Needs::WholeProgram, For("no-output", ending::no_output)),
    (Needs::PrintedCounts, For(EXTRA_OUTPUT, layout::extra_output)),
];
const SANDBOX: &str = "sandbox";
const FILE_IO: &str = "file-io";
const LINE_ENDS: &str = "line-ends";
const OTHER_FORMAT: &str = "other-format";
const OFF_BY_ONE: &str = "off-by-one";
const ROWS_AND_COLUMNS: &str = "rows-and-columns";
const TOO_SLOW: &str = "too-slow";
const MEMORY_ERROR: &str = "memory-error";
const EXTRA_OUTPUT: &str = "extra-output";
const NOT_IN_THE_SEARCH: [&str; 4] = [SANDBOX, FILE_IO, LINE_ENDS, OTHER_FORMAT];

impl Diagnosis {
    fn cause_is(&self, keys: &[&str]) -> bool {
        self.cause.as_ref().is_some_and(|cause| keys.contains(&cause.key))
    }

    /// Whether the program may be one small edit away from right.
    pub fn may_be_a_slip(&self) -> bool {
        !self.cause_is(&NOT_IN_THE_SEARCH) && !self.cause_is(&[TOO_SLOW])
    }
}

impl Subject<'_> {
    fn has(&self, needs: Needs) -> bool {
        let has_driver =
            self.program.settings.problem.method.is_some() && self.program.submission.language.is_some();
        let has_placements = self.cases.problem.format.answers_with_placements();
        match needs {
            Needs::Nothing => true,
            Needs::WholeProgram => !has_driver && self.cases.problem.textbook.is_none(),
            Needs::PrintedCounts => self.has(Needs::WholeProgram) && !has_placements,
            Needs::Placements => has_placements,
        }
    }
}

pub fn diagnose(subject: &Subject, host: Host) -> Result<Diagnosis> {
    let budget = Budget::new(subject.program.settings.patience(BUDGET));
    let host = Host { budget: Some(&budget), ..host };
    let lab = &mut Lab::new(subject, host)?;
    let standard =
        subject.program.built.standard_advice.clone().map(|advice| Finding::new("standard", advice));
    let mut diagnosis = Diagnosis { warnings: Vec::from_iter(standard), ..Diagnosis::default() };
    if let Some(failure) = subject.failure {
        if matches!(failure.verdict, Verdict::Unreadable(_)) {
            return Ok(diagnosis);
        }
        diagnosis.cause = cause(lab, subject, failure)?;
        diagnosis.is_cut_short = diagnosis.cause.is_none() && budget.is_spent();
        let refused = ending::refused_path(subject.program).filter(|_| !diagnosis.cause_is(&[SANDBOX]));
        diagnosis.warnings.extend(refused.map(|explanation| Finding::new(SANDBOX, explanation)));
        // With these, the arrangements are not what is wrong.
        let is_beside_the_point = diagnosis.cause_is(&NOT_IN_THE_SEARCH)
            || diagnosis.cause_is(&[OFF_BY_ONE, ROWS_AND_COLUMNS, "overflow"]);
        if subject.occasion != Occasion::Class && !is_beside_the_point {
            diagnosis.witness = in_time(host, witness::find(lab, failure))?;
        }
        let witness = diagnosis.witness.as_ref().or(failure.verdict.witness());
        diagnosis.cause.take_if(|cause| witness.is_some_and(|witness| witness.refutes(cause.key)));
        let is_about_output = diagnosis.cause_is(&[FILE_IO, OTHER_FORMAT, "output-layout", EXTRA_OUTPUT]);
        if subject.has(Needs::PrintedCounts) && diagnosis.cause.is_some() && !is_about_output {
            let extra = in_time(host, layout::extra_output(lab, failure))?;
            diagnosis.warnings.extend(extra.map(|explanation| Finding::new(EXTRA_OUTPUT, explanation)));
        }
    }
    if diagnosis.cause.is_none() || diagnosis.cause_is(&[TOO_SLOW]) {
        diagnosis.warnings.extend(hidden_faults(lab, subject)?);
    }
    Ok(diagnosis)
}

fn cause(lab: &mut Lab, subject: &Subject, failure: &Run) -> Result<Option<Finding>> {
    let host = lab.tester.host;
    for (step, (_, experiment)) in
        EXPERIMENTS.into_iter().enumerate().filter(|(_, (needs, _))| subject.has(*needs))
    {
        lab.tester.host = host.further(step as f64 / EXPERIMENTS.len() as f64);
        let found = match experiment {
            For(key, experiment) => {
                experiment(lab, failure).map(|found| found.map(|explanation| Finding::new(key, explanation)))
            }
            Any(experiment) => experiment(lab, failure),
        };
        if let Some(finding) = in_time(host, found)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// The faults that other inputs would show.
fn hidden_faults(lab: &mut Lab, subject: &Subject) -> Result<Vec<Finding>> {
    type FaultSearch = fn(&mut Lab) -> Result<Option<(Text, Vec<u8>)>>;
    let is_right = subject.failure.is_none_or(|failure| failure.verdict == Verdict::TimeLimit);
    let reads_lines = subject.has(Needs::WholeProgram);
    let searches: [(bool, &str, FaultSearch); 3] = [
        (subject.failure.is_none() && reads_lines, "spacing", layout::spacing),
        (is_right && reads_lines, LINE_ENDS, reading::on_crlf),
        (subject.occasion != Occasion::Class || !is_right, MEMORY_ERROR, sanitizers::on_quick_inputs),
    ];
    let mut faults = Vec::new();
    for (_, key, search) in searches.into_iter().filter(|(applies, ..)| *applies) {
        let found = in_time(lab.tester.host, search(lab))?;
        faults.extend(found.map(|(explanation, input)| Finding { key, explanation, input: Some(input) }));
    }
    Ok(faults)
}

/// An experiment that ran out of time has shown nothing.
fn in_time<T>(host: Host, outcome: Result<Option<T>>) -> Result<Option<T>> {
    host.or_default_on_timeout(outcome)
        .or_else(|error| if error.is::<OutOfTime>() { Ok(None) } else { Err(error) })
}
