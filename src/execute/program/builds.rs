//! The ways in which a submission is built: as the judge does, with the sanitizers, and with edits.

use std::fs::File;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::submission::Submission;
use super::{Program, Settings};
use crate::execute::languages::{Build, Built, ByHand, CompileError, Purpose, SourceNames};
use crate::execute::process::Sandbox;
use crate::support::host::{Host, Interrupted};
use crate::support::spool::temporary_folder;
use crate::support::{cores, words};

#[derive(Clone, Copy)]
struct Variant<'a> {
    purpose: Purpose,
    /// The text to build in place of the user's.
    edited: Option<&'a [u8]>,
    /// Whether a student's other sources are compiled with it.
    with_parts: bool,
}

impl Variant<'_> {
    const JUDGE: Self = Self { purpose: Purpose::Judge, edited: None, with_parts: true };
}

impl Program {
    /// Fails with a [`CompileError`] if the source does not compile.
    pub fn build(submission: &Submission, settings: &Settings, host: Host) -> Result<Self> {
        Self::build_variant(submission, settings, Variant::JUDGE, host).map_err(|mut error| {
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
        Self::build_variant(
            submission,
            settings,
            Variant { purpose: Purpose::Sanitized, edited, ..Variant::JUDGE },
            host,
        )
        .ok()
        .map(Box::new)
    }

    /// What the compiler says of its source with all warnings on.
    pub fn compiler_warnings(&self, host: Host) -> Result<String> {
        let program = Self::build_variant(
            &self.submission,
            &self.settings,
            Variant { purpose: Purpose::Warnings, edited: None, with_parts: false },
            host,
        );
        Ok(CompileError::allowed(program)?.map(|program| program.built.messages).unwrap_or_default())
    }

    /// The judge's build of this `text` in place of its source, if it compiles.
    pub fn edited(&self, text: &[u8], host: Host) -> Result<Option<Self>> {
        CompileError::allowed(Self::build_variant(
            &self.submission,
            &self.settings,
            Variant { edited: Some(text), ..Variant::JUDGE },
            host,
        ))
    }

    /// A quick build of each of `texts` that compiles.
    pub fn drafts(&self, texts: &[Vec<u8>], host: Host) -> Result<Vec<Option<Self>>> {
        let Self { submission, settings, .. } = self;
        let language = submission.language.expect("only a source is edited");
        let drafts = language.drafts.expect("only a language with drafts is edited");
        let work = |build: &mut Build| (drafts.build)(build, &self.built, texts);
        let (commands, folder) =
            in_folder(submission, settings, self.sandbox.as_ref(), Variant::JUDGE, host, work)?;
        let sandbox = self.sandbox.as_ref().map(|sandbox| sandbox.reading([&folder.0]));
        let program = |command| Self {
            source: Some(Arc::clone(&folder)),
            ..Self::new(submission, settings, Built::new(command, ByHand::default()), sandbox.clone())
        };
        Ok(commands.into_iter().map(|command| command.map(program)).collect())
    }

    fn build_variant(
        submission: &Submission,
        settings: &Settings,
        variant: Variant,
        host: Host,
    ) -> Result<Self> {
        let sandbox = submission.sandbox(settings);
        let Some(language) = submission.language else {
            let command = vec![submission.path.clone().into_os_string()];
            return Ok(Self::new(
                submission,
                settings,
                Built::new(command.clone(), ByHand::running(command)),
                sandbox,
            ));
        };
        let attempt =
            |variant| in_folder(submission, settings, sandbox.as_ref(), variant, host, language.build);
        let (built, folder) = attempt(variant).or_else(|error| {
            // What looks like a part may be an old draft, or be included already.
            let has_others = submission.student.as_ref().is_some_and(|own| !own.others.is_empty());
            let alone = (has_others && error.is::<CompileError>())
                .then(|| attempt(Variant { with_parts: false, ..variant }));
            alone.and_then(Result::ok).ok_or(error)
        })?;
        let sandbox = sandbox.map(|sandbox| sandbox.reading([&folder.0]));
        let is_sanitized = variant.purpose == Purpose::Sanitized;
        Ok(Self { is_sanitized, source: Some(folder), ..Self::new(submission, settings, built, sandbox) })
    }

    fn new(submission: &Submission, settings: &Settings, built: Built, sandbox: Option<Sandbox>) -> Self {
        Self {
            submission: submission.clone(),
            settings: settings.clone(),
            built,
            sandbox,
            source: None,
            is_sanitized: false,
            sanitized: OnceLock::new(),
        }
    }
}

/// Does the `work` of a build in a new temporary folder, which is returned with what the tools call the source.
fn in_folder<T>(
    submission: &Submission,
    settings: &Settings,
    sandbox: Option<&Sandbox>,
    Variant { purpose, edited, with_parts }: Variant,
    host: Host,
    work: impl FnOnce(&mut Build) -> Result<T>,
) -> Result<(T, Arc<(TempDir, SourceNames)>)> {
    let language = submission.language.expect("only a source is built");
    let root = temporary_folder()?;
    // The compiler would report this as the source's fault.
    File::open(&submission.path).with_context(|| words::path(&submission.path))?;
    ensure!(
        settings.problem.method.is_none() || language.driver.is_some(),
        "{}: a solution for LeetCode can be tested in C++, Java, Python or JavaScript",
        words::path(&submission.path)
    );
    let (folder, parts) = match &submission.student {
        Some(own) => own.copy_into(root.path(), language).context("cannot copy the program's other files")?,
        None => (root.path().to_owned(), Vec::new()),
    };
    let mut build = Build {
        path: &submission.path_as_argument(),
        names: SourceNames {
            own: submission.name(),
            read: std::path::absolute(&submission.path)?,
            is_copy: false,
        },
        folder: &folder,
        purpose,
        edited,
        needs_copy: edited.is_some() || submission.student.is_some(),
        parts: if with_parts { parts } else { Vec::new() },
        sandbox: sandbox.map(|sandbox| sandbox.reading([&root])),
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
    Ok((made, Arc::new((root, names))))
}
