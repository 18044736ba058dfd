//! Looks for one small edit that makes a wrong program right. The user's file is only read.
//!
//! Edits are tried from the most natural on. Quick builds and a few small inputs sort most of them out, and one that is
//! left gets the judge's build and the inputs of `stress`.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Subject;
use super::edits::Edit;
use super::recheck::recheck;
use super::sanitizers::faulty_line;
use crate::board::Board;
use crate::execute::{CompileError, Program};
use crate::explain::edits;
use crate::support::cores;
use crate::support::host::Host;
use crate::verdict::{Run, Tester, Verdict};

const TIME: Duration = Duration::from_millis(9700);
/// No new edit is started after this share of the time, since there would be none left to check it.
const SORTING_SHARE: f64 = 0.75;
const MAX_EDITS: usize = 288;
/// A quick build gets this long for a small input, beside the time that programs of its language take to start.
const SORTING_LIMIT: Duration = Duration::from_millis(200);

pub struct Fix {
    pub edit: Edit,
    /// How many inputs the edited program got right. It got none wrong.
    pub passed: u64,
}

struct Search<'s, 'a, 'p> {
    subject: &'s Subject<'a, 'p>,
    failure: &'a Run,
    source: Vec<u8>,
    /// What a quick build must get right.
    inputs: Vec<Vec<Board>>,
    limit: Duration,
}

pub fn find(subject: &Subject, host: Host) -> Result<Option<Fix>> {
    let program = subject.program;
    let (Some(failure), Some(drafts)) =
        (subject.failure, program.submission.language.and_then(|language| language.drafts))
    else {
        return Ok(None);
    };
    let source = std::fs::read(&program.submission.path)?;
    let mut edits = edits::of(&source, drafts.syntax);
    edits.truncate(MAX_EDITS);
    let limit = SORTING_LIMIT + 3 * subject.start_up.unwrap_or_default();
    let mut inputs = subject.scope.telling_inputs();
    let is_quick = failure.time.real.min(failure.time.cpu) < limit / 4
        || failure.boards.iter().all(|board| board.size() <= 6);
    if is_quick {
        inputs.insert(0, failure.boards.clone());
    }
    let time = program.settings.patience(TIME);
    let host = host.ending_after(time);
    host.or_default_on_timeout(Search { subject, failure, source, inputs, limit }.among(
        edits,
        drafts.at_once,
        time,
        host,
    ))
}

impl<'p> Search<'_, '_, 'p> {
    fn among(&self, edits: Vec<Edit>, at_once: usize, time: Duration, host: Host) -> Result<Option<Fix>> {
        let start = Instant::now();
        // The unedited source goes first.
        let mut left: Vec<Option<Edit>> = [None].into_iter().chain(edits.into_iter().map(Some)).collect();
        while left.iter().any(Option::is_some) && start.elapsed() < time.mul_f64(SORTING_SHARE) {
            let host = host.further(start.elapsed().div_duration_f64(time));
            let wave: Vec<Option<Edit>> = left.drain(..left.len().min(at_once * cores::count())).collect();
            let shares: Vec<&[Option<Edit>]> = wave.chunks(wave.len().div_ceil(cores::count())).collect();
            let built = cores::map(shares.len(), |share| self.drafts(shares[share], host));
            let drafts: Vec<Option<Program>> =
                built.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            let pairs: Vec<(Option<Edit>, Option<Program>)> = wave.into_iter().zip(drafts).collect();
            // A few at a time, so that a natural edit does not wait for all the others.
            for pairs in pairs.chunks(4 * cores::count()) {
                let passes = cores::map(pairs.len(), |index| {
                    pairs[index].1.as_ref().map_or(Ok(false), |draft| self.passes(draft, host))
                });
                for ((edit, _), passes) in pairs.iter().zip(passes) {
                    match (edit, passes?) {
                        (_, false) => {}
                        // Only the judge's build fails, or only a large input, so quick builds can sort out nothing.
                        (None, true) => return self.among_definitions(host),
                        (Some(edit), true) => {
                            if let Some(fix) = self.confirm(edit, host)? {
                                return Ok(Some(fix));
                            }
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// Any edit may hide undefined behaviour by luck, so only those are tried that could take it away.
    fn among_definitions(&self, host: Host) -> Result<Option<Fix>> {
        let drafts = self.subject.program.submission.language.and_then(|language| language.drafts);
        let edits = drafts.map(|drafts| edits::of(&self.source, drafts.syntax)).unwrap_or_default();
        edits
            .iter()
            .filter(|edit| edit.may_define())
            .find_map(|edit| self.confirm(edit, host).transpose())
            .transpose()
    }

    fn drafts(&self, edits: &[Option<Edit>], host: Host) -> Result<Vec<Option<Program<'p>>>> {
        let text = |edit: &Option<Edit>| {
            edit.as_ref().map_or_else(|| self.source.clone(), |edit| edit.applied_to(&self.source))
        };
        self.subject.program.drafts(&edits.iter().map(text).collect::<Vec<_>>(), host)
    }

    fn passes(&self, draft: &Program, host: Host) -> Result<bool> {
        let mut tester = Tester::on_one_core(host)?;
        for boards in &self.inputs {
            if !tester.test(draft, self.subject.problem, boards, self.limit)?.is_some_and(|run| run.passed())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An edit can give the right answers by luck, as with a negative index. Its `sanitized` build shows that.
    fn has_new_fault(&self, sanitized: &Program, host: Host) -> Result<bool> {
        let Subject { program, problem, .. } = self.subject;
        let mut tester = Tester::on_one_core(host)?;
        let mut line_in = |program: &Program, boards: &[Board]| -> Result<Option<usize>> {
            let run = tester.test(program, *problem, boards, 4 * self.limit)?;
            Ok(run.and_then(|run| faulty_line(&run, &program.submission.name())))
        };
        for boards in &self.inputs {
            if let (Some(line), Some(unedited)) = (line_in(sanitized, boards)?, program.sanitized(host)?) {
                return Ok(line_in(unedited, boards)? != Some(line));
            }
        }
        Ok(false)
    }

    fn confirm(&self, edit: &Edit, host: Host) -> Result<Option<Fix>> {
        let Subject { program, problem, scope, .. } = self.subject;
        let text = edit.applied_to(&self.source);
        let builds = cores::map(2, |index| match index {
            0 => program.edited(&text, host).map(Some),
            _ => program.edited_and_sanitized(&text, host),
        });
        let builds = match builds.into_iter().collect::<Result<Vec<_>>>() {
            Err(error) if error.is::<CompileError>() => return Ok(None),
            builds => builds?,
        };
        let [Some(edited), sanitized] = &builds[..] else { unreachable!("the judge's build is always made") };
        if sanitized.as_ref().map_or(Ok(false), |sanitized| self.has_new_fault(sanitized, host))? {
            return Ok(None);
        }
        let again =
            Tester::on_one_core(host)?.test(edited, *problem, &self.failure.boards, program.time_limit())?;
        if again.is_none_or(|run| run.verdict != Verdict::Accepted) {
            return Ok(None);
        }
        Ok(recheck(edited, *problem, scope, host)?
            .map(|passed| Fix { edit: edit.clone(), passed: passed + 1 }))
    }
}
