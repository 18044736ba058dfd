//! Experiments for a right solution of another problem.

use anyhow::Result;

use super::lab::{Lab, all};
use crate::cases::with_blocked;
use crate::execute::{CompileError, Program, Settings};
use crate::format::Format;
use crate::problem;
use crate::problem::{Preset, Problem};
use crate::support::text::{Text, text};
use crate::verdict::Run;

pub(super) fn of_counts(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    other_format(lab, false)
}

pub(super) fn of_placements(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    other_format(lab, true)
}

fn other_format(lab: &mut Lab, of_placements: bool) -> Result<Option<Text>> {
    if !lab.fails_every_probe()? {
        return Ok(None);
    }
    for format in Format::explicit().filter(|format| format.answers_with_placements() == of_placements) {
        let problem = Problem::of(format);
        let probes = lab.probes_for(problem)?;
        if !all(probes.chunks(1), |boards| Ok(lab.run_as(problem, boards, lab.limit)?.passed()))? {
            continue;
        }
        // A program that misreads its grid finds none after a lone size, and so counts the open board. It cannot
        // get through a list of sizes, and its count changes once a grid follows.
        if problem.writer.holds_blocked_squares()
            || of_placements
            || lab.run_as(problem, &probes, lab.limit)?.passed()
            || prints_open_counts(lab, problem)?
        {
            let fault = text!(
                "it solves another judge's problem, with another input or output. Test it with `--format {format}`",
                "它解的是另一道题，输入或输出的格式不同。请加上 `--format {format}` 再测"
            );
            return Ok(Some(fault.then(hint(lab, format)?)));
        }
    }
    Ok(None)
}

/// Whether its outputs for our own probes are those of `problem` for their sizes.
fn prints_open_counts(lab: &mut Lab, problem: Problem) -> Result<bool> {
    all(lab.baseline()?.iter(), |run| {
        let open = [with_blocked(run.boards[0].size(), [])];
        Ok(run.printed(problem, &open, &problem.output(&open, &[lab.count(&open[0])?])))
    })
}

/// A sentence that names each other problem in this `format` that the program gets right. It may be empty.
pub(super) fn hint(lab: &mut Lab, format: Format) -> Result<Text> {
    let own = lab.scope.preset.map(|preset| preset.name);
    let mut solved = Vec::new();
    for preset in &problem::ALL {
        if preset.format == format
            && preset.method.is_none()
            && Some(preset.name) != own
            && solves(lab, preset)?
        {
            let name = preset.name;
            let title = preset.full_title();
            solved.push(text!(
                "`--problem {name}` if it is for {title}",
                "如果做的是 {title}，请加上 `--problem {name}`"
            ));
        }
    }
    let choices =
        solved.into_iter().reduce(|one, other| text!([one, other] "{one}, or {other}", "{one}；{other}"));
    Ok(choices.map(|choices| text!([choices] "Give {choices}", "{choices}")).unwrap_or_default())
}

fn solves(lab: &mut Lab, preset: &Preset) -> Result<bool> {
    let problem = preset.problem();
    let probes = lab.probes_for(problem)?;
    all(probes.chunks(preset.boards).take(2), |boards| Ok(lab.run_as(problem, boards, lab.limit)?.passed()))
}

/// Calls the source's method as LeetCode would. That must be right, or else print what the source alone does not.
pub(super) fn of_leetcode(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let submission = lab.program.submission;
    let Some(preset) = submission.leetcode_problem() else { return Ok(None) };
    if !lab.fails_every_probe()? {
        return Ok(None);
    }
    let settings =
        Settings { method: preset.method, site: Some(preset.site), ..lab.program.settings.clone() };
    let program = match Program::build(submission, &settings, lab.tester.host) {
        Err(error) if error.is::<CompileError>() => return Ok(None),
        program => program?,
    };
    let probe = &lab.probes_for(preset.problem())?[..1];
    let run = lab.tester.test(&program, preset.problem(), probe, lab.limit)?;
    let shown = run.is_some_and(|run| run.passed() || (run.stdout.length > 0 && failure.stdout.length == 0));
    Ok(shown.then(|| preset.advice()))
}
