//! The ways in which a submission is built: as the judge does, with the sanitizers, and with edits.

use std::fs::File;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::submission::Submission;
use super::{Program, Settings};
use crate::execute::languages::{Build, Built, ByHand, CompileError, Language, Purpose, SourceNames};
use crate::support::host::{Host, Interrupted};
use crate::support::spool::temporary_folder;
use crate::support::{cores, words};

impl Program {
    /// Fails with a [`CompileError`] if the source does not compile.
    pub fn build(submission: &Submission, settings: &Settings, host: Host) -> Result<Self> {
        Self::build_variant(submission, settings, (Purpose::Judge, None), host).map_err(|mut error| {
            if let Some(error) = error.downcast_mut::<CompileError>()
                && let Some(problem) = submission.leetcode_problem()
                && problem.method != settings.problem.method
                && Self::build(submission, &settings.for_problem(problem), host).is_ok()
            {
                error.add_line(problem.advice());
            }
            error
        })
    }

    /// As [`Self::build`], and meanwhile builds with the sanitizers on another core.
    pub fn build_both(submission: &Submission, settings: &Settings, host: Host) -> Result<Self> {
        let (program, sanitized) = cores::join(
            || Self::build(submission, settings, host),
            || Self::build_sanitized(submission, settings, None, host),
        );
        Ok(Self { sanitized: sanitized.into(), ..program? })
    }

    /// The same source built with the sanitizers, if its language and compiler have them.
    pub fn sanitized(&self, host: Host) -> Result<Option<&Self>, Interrupted> {
        let build = || Self::build_sanitized(&self.submission, &self.settings, None, host);
        let sanitized = self.sanitized.get_or_init(build);
        host.tick().map(|()| sanitized.as_deref())
    }

    /// With the sanitizers, and perhaps with an `edited` text in place of the source.
    pub fn build_sanitized(
        submission: &Submission,
        settings: &Settings,
        edited: Option<&[u8]>,
        host: Host,
    ) -> Option<Box<Self>> {
        submission.language.filter(|language| language.has_sanitizers)?;
        Self::build_variant(submission, settings, (Purpose::Sanitized, edited), host).ok().map(Box::new)
    }

    /// What the compiler says of its source with all warnings on.
    pub fn compiler_warnings(&self, host: Host) -> Result<String> {
        let program = Self::build_variant(&self.submission, &self.settings, (Purpose::Warnings, None), host);
        Ok(CompileError::allowed(program)?.map(|program| program.built.messages).unwrap_or_default())
    }

    /// The judge's build of this `text` in place of its source, if it compiles.
    pub fn edited(&self, text: &[u8], host: Host) -> Result<Option<Self>> {
        CompileError::allowed(Self::build_variant(
            &self.submission,
            &self.settings,
            (Purpose::Judge, Some(text)),
            host,
        ))
    }

    /// A quick build of each of `texts` that compiles.
    pub fn drafts(&self, texts: &[Vec<u8>], host: Host) -> Result<Vec<Option<Self>>> {
        let Self { submission, settings, .. } = self;
        let language = submission.language.expect("only a source is edited");
        let drafts = language.drafts.expect("only a language with drafts is edited");
        let work = |build: &mut Build| (drafts.build)(build, &self.built, texts);
        let (commands, source) =
            in_folder(submission, settings, language, (Purpose::Judge, None), host, work)?;
        let program = |command| {
            Self::new(submission, settings, Built::new(command, ByHand::default()), Some(Arc::clone(&source)))
        };
        Ok(commands.into_iter().map(|command| command.map(program)).collect())
    }

    fn build_variant(
        submission: &Submission,
        settings: &Settings,
        variant: (Purpose, Option<&[u8]>),
        host: Host,
    ) -> Result<Self> {
        let Some(language) = submission.language else {
            let command = vec![submission.path.clone().into_os_string()];
            let built = Built::new(command.clone(), ByHand::running(command));
            return Ok(Self::new(submission, settings, built, None));
        };
        let (built, source) = in_folder(submission, settings, language, variant, host, language.build)?;
        let is_sanitized = variant.0 == Purpose::Sanitized;
        Ok(Self { is_sanitized, ..Self::new(submission, settings, built, Some(source)) })
    }

    fn new(
        submission: &Submission,
        settings: &Settings,
        built: Built,
        source: Option<Arc<(TempDir, SourceNames)>>,
    ) -> Self {
        Self {
            submission: submission.clone(),
            settings: settings.clone(),
            built,
            source,
            is_sanitized: false,
            sanitized: OnceLock::new(),
        }
    }
}

/// Does the `work` of a build in a new temporary folder, which is returned with what the tools call the source.
fn in_folder<T>(
    submission: &Submission,
    settings: &Settings,
    language: &Language,
    (purpose, edited): (Purpose, Option<&[u8]>),
    host: Host,
    work: impl FnOnce(&mut Build) -> Result<T>,
) -> Result<(T, Arc<(TempDir, SourceNames)>)> {
    let folder = temporary_folder()?;
    // The compiler would report this as the source's fault.
    File::open(&submission.path).with_context(|| words::path(&submission.path))?;
    ensure!(
        settings.problem.method.is_none() || language.driver.is_some(),
        "{}: a solution for LeetCode can be tested in C++, Java, Python or JavaScript",
        words::path(&submission.path)
    );
    let mut build = Build {
        path: &submission.path_as_argument(),
        names: SourceNames {
            own: submission.name(),
            read: std::path::absolute(&submission.path)?,
            is_copy: false,
        },
        folder: folder.path(),
        purpose,
        edited,
        memory_bytes: submission.limits(settings.problem).1,
        stack_bytes: settings.stack_bytes(),
        site: settings.site,
        driver: settings
            .problem
            .method
            .zip(language.driver)
            .map(|(method, driver)| driver.replace("METHOD", method)),
        environment: &settings.environment,
        host,
    };
    let made = work(&mut build)?;
    let names = build.names;
    Ok((made, Arc::new((folder, names))))
}
