//! Decides the problem and the limits of some tests before the work starts. The rest of `check` trusts that.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::identify::identify;
use crate::execute::{Environment, IoFiles, Settings};
use crate::format::{Format, LineEnds, ReadOptions};
use crate::input::{Input, Source};
use crate::problem::{Limits, NO_SITE, Problem, ProblemFlags};
use crate::run::CountOptions;
use crate::support::host::Remark;
use crate::testset::{Scoring, Test, TestFile, TestSet};

/// What `check` is told, whatever it grades.
pub struct CheckRequest {
    pub paths: Vec<PathBuf>,
    pub flags: ProblemFlags,
    /// Its format is that of the `flags`, if that names one.
    pub reading: ReadOptions,
    /// The line ends that programs get, if not those of each test.
    pub line_ends: Option<LineEnds>,
    pub io_files: Option<IoFiles>,
    pub environment: Environment,
    pub is_confined: bool,
    pub counting: CountOptions,
}

pub struct Contest {
    pub tests: Vec<Test>,
    pub scoring: Option<Scoring>,
    /// With the largest limits of any test, which a program is built for.
    pub settings: Settings,
    /// `Auto` if nothing but the inputs tells it.
    pub format: Format,
    /// What the files of each test held before any program ran.
    digests: Vec<[Option<u64>; 2]>,
}

impl Contest {
    /// If programs are to run, there are `secrets`: what they must not read, beside the tests.
    pub fn open(request: &CheckRequest, secrets: Option<Vec<PathBuf>>, say: fn(Remark)) -> Result<Self> {
        let for_programs = secrets.is_some();
        let CheckRequest { paths, flags, reading, environment, .. } = request;
        ensure!(
            !paths.is_empty() || flags.is_textbook(),
            "name the tests, as in `nqueens check tests a.cpp`. Only `--problem textbook` needs none"
        );
        let TestSet { mut tests, config, marked } = match paths[..] {
            [] => TestSet::default(),
            _ => crate::testset::find(paths, for_programs, say)?,
        };
        let named = flags.named().map(|problem| flags.applied_to(problem));
        let format = named.map_or_else(
            || identify(&tests, marked.map(|problem| problem.format), reading),
            |problem| problem.format,
        );
        let of_inputs = || {
            let mut input = read(tests.first()?, &reading.clone().format(format), drop).ok()?;
            input.next_board().is_ok().then(|| input.writer().format)
        };
        let marked = marked.filter(|problem| problem.format == format && flags.problem.is_none());
        let problem = marked.or(named).unwrap_or_else(|| Problem::of_format(of_inputs().unwrap_or(format)));
        let mut problem = flags.applied_to(problem);
        if named.is_none() && problem.name != Problem::usual().name && !problem.site.name.is_empty() {
            let title = problem.full_title();
            say(Remark::Note(format!("these are tests for {title}; `--problem NAME` names another")));
        }

        // The answer files that `gen` writes for it are plain counts.
        problem.textbook = problem.textbook.filter(|_| for_programs || named.is_some());
        if problem.textbook.is_some() && !tests.is_empty() {
            let sizes = sizes_in(&std::mem::take(&mut tests), reading)?;
            say(Remark::Note(
                "for the problem `textbook`, the tests only give the smallest and the largest size"
                    .to_owned(),
            ));
            problem = ProblemFlags { sizes: Some(sizes), ..flags.clone() }.applied_to(problem);
        }

        let (time, memory_bytes) = problem.limits_for(None);
        let usual = Limits { time: Some(time), memory_bytes: Some(memory_bytes) };
        tests.iter_mut().for_each(|test| test.limits = test.limits.or(usual));
        problem.limits = tests.iter().map(|test| test.limits).reduce(Limits::loosest).unwrap_or(usual);
        let of_config =
            |stem: String| IoFiles { input: Some(format!("{stem}.in")), output: Some(format!("{stem}.out")) };
        let io_files = request.io_files.clone().or(config.file_stem.map(of_config)).unwrap_or_default();
        problem.strict |= config.is_strict;
        let sandbox = secrets.filter(|_| request.is_confined).and_then(|secrets| {
            let files = tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer));
            crate::execute::sandbox(environment, files.map(|file| file.real.clone()).chain(secrets))
        });
        // The tests are the user's own, so of the judge's rules only the limits apply.
        let settings =
            Settings { problem, site: &NO_SITE, io_files, environment: environment.clone(), sandbox };
        let digests = tests.iter().filter(|_| for_programs).map(digests).collect();
        let scoring = config.scoring.filter(|_| problem.textbook.is_none());
        Ok(Self { tests, scoring, settings, format, digests })
    }

    /// Fails if the tests at these `indices` no longer hold what they did.
    pub fn ensure_unchanged(&self, indices: Range<usize>) -> Result<()> {
        for (test, before) in self.tests[indices.clone()].iter().zip(&self.digests[indices]) {
            let now = digests(test);
            let file = test.answer.as_ref().filter(|_| now[0] == before[0]).unwrap_or(&test.input);
            ensure!(
                now == *before,
                "{} changed during the grading, so there are no scores. A program may have done that; restore your tests",
                file.shown()
            );
        }
        Ok(())
    }
}

fn sizes_in(tests: &[Test], reading: &ReadOptions) -> Result<RangeInclusive<usize>> {
    let mut sizes = 0;
    for test in tests {
        let mut input = read(test, reading, drop)?;
        while input.next_board()?.is_some() {}
        sizes |= input.sizes;
    }
    ensure!(sizes != 0, "the tests have no board");
    Ok(sizes.trailing_zeros() as usize..=sizes.ilog2() as usize)
}

fn digests(test: &Test) -> [Option<u64>; 2] {
    [test.input.digest(), test.answer.as_ref().and_then(TestFile::digest)]
}

/// The input of a `test`, with its remarks going to `say`.
pub(super) fn read(test: &Test, reading: &ReadOptions, say: fn(Remark)) -> Result<Input> {
    Input::new(test.input.name(), Source::of_file(test.input.open()?)?, reading, say)
}
