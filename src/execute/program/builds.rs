//! The ways in which a submission is built: as the judge does, with the sanitizers, and with edits.

use std::fs::File;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::submission::Submission;
use super::{BuildFolder, Program, Settings};
use crate::execute::languages::{Build, Built, ByHand, CompileError, Language, Purpose, SourceNames};
use crate::execute::process::Sandbox;
use crate::support::host::{Host, Interrupted};
use crate::support::spool::temporary_folder;
use crate::support::text::text;
use crate::support::{cores, words};

/// One way to build a submission.
#[derive(Clone, Copy)]
struct Variant<'a> {
    submission: &'a Submission,
    settings: &'a Settings,
    purpose: Purpose,
    /// The text to build in place of the user's.
    edited: Option<&'a [u8]>,
    /// Whether a student's other sources are compiled with it.
    with_parts: bool,
}

impl Program {
    /// Fails with a [`CompileError`] if the source does not compile.
    pub fn build(submission: &Submission, settings: &Settings, host: Host) -> Result<Self> {
        Variant::of_judge(submission, settings).build(host).map_err(|mut error| {
            if let Some(error) = error.downcast_mut::<CompileError>()
                && let Some(problem) = submission.problem_of_method()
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
        let sanitized = || Variant::of_judge(submission, settings).sanitized(host);
        let (program, sanitized) = cores::join(|| Self::build(submission, settings, host), sanitized);
        Ok(Self { sanitized: sanitized.into(), ..program? })
    }

    /// The same source built with the sanitizers, if its language and compiler have them.
    pub fn sanitized(&self, host: Host) -> Result<Option<&Self>, Interrupted> {
        let sanitized = self.sanitized.get_or_init(|| self.variant(None).sanitized(host));
        host.tick().map(|()| sanitized.as_deref())
    }

    /// What the compiler says of its source with all warnings on.
    pub fn compiler_warnings(&self, host: Host) -> Result<String> {
        let program =
            Variant { purpose: Purpose::Warnings, with_parts: false, ..self.variant(None) }.build(host);
        Ok(CompileError::allowed(program)?.map(|program| program.built.messages).unwrap_or_default())
    }

    /// The judge's build of this `text` in place of its source, if it compiles.
    pub fn edited(&self, text: &[u8], host: Host) -> Result<Option<Self>> {
        CompileError::allowed(self.variant(Some(text)).build(host))
    }

    /// The same, and meanwhile with the sanitizers.
    pub fn edited_both(&self, text: &[u8], host: Host) -> Result<Option<Self>> {
        let (program, sanitized) =
            cores::join(|| self.edited(text, host), || self.variant(Some(text)).sanitized(host));
        Ok(program?.map(|program| Self { sanitized: sanitized.into(), ..program }))
    }

    /// A quick build of each of `texts` that compiles.
    pub fn drafts(&self, texts: &[Vec<u8>], host: Host) -> Result<Vec<Option<Self>>> {
        let drafts = self.submission.language.and_then(|language| language.drafts).expect("it can be edited");
        let variant = self.variant(None);
        let work = |build: &mut Build| (drafts.build)(build, &self.built, texts);
        let (commands, folder) = variant.in_folder(self.sandbox.as_ref(), host, work)?;
        let sandbox = self.sandbox.as_ref().map(|sandbox| sandbox.reading([&folder.0]));
        let program = |command| {
            variant.program(Built::new(command, ByHand::default()), sandbox.clone(), Some(folder.clone()))
        };
        Ok(commands.into_iter().map(|command| command.map(program)).collect())
    }

    fn variant<'a>(&'a self, edited: Option<&'a [u8]>) -> Variant<'a> {
        Variant { edited, ..Variant::of_judge(&self.submission, &self.settings) }
    }
}

impl<'a> Variant<'a> {
    fn of_judge(submission: &'a Submission, settings: &'a Settings) -> Self {
        Self { submission, settings, purpose: Purpose::Judge, edited: None, with_parts: true }
    }

    fn sanitized(self, host: Host) -> Option<Box<Program>> {
        self.submission.language.filter(|language| language.has_sanitizers)?;
        Self { purpose: Purpose::Sanitized, ..self }.build(host).ok().map(Box::new)
    }

    fn build(self, host: Host) -> Result<Program> {
        let sandbox = self.submission.sandbox(self.settings);
        let Some(language) = self.submission.language else {
            let command = vec![self.submission.path.clone().into_os_string()];
            return Ok(self.program(Built::new(command.clone(), ByHand::running(command)), sandbox, None));
        };
        let attempt =
            |with_parts| Self { with_parts, ..self }.in_folder(sandbox.as_ref(), host, language.build);
        let (built, folder) = attempt(self.with_parts).or_else(|error| {
            // What looks like a part may be an old draft, or be included already.
            let has_others = self.submission.student.as_ref().is_some_and(|own| !own.others.is_empty());
            (has_others && error.is::<CompileError>()).then(|| attempt(false).ok()).flatten().ok_or(error)
        })?;
        Ok(self.program(built, sandbox.map(|sandbox| sandbox.reading([&folder.0])), Some(folder)))
    }

    fn program(self, built: Built, sandbox: Option<Sandbox>, source: Option<BuildFolder>) -> Program {
        let (submission, settings) = (self.submission.clone(), self.settings.clone());
        let is_sanitized = self.purpose == Purpose::Sanitized;
        Program { submission, settings, built, sandbox, source, is_sanitized, sanitized: OnceLock::new() }
    }

    /// The code that calls the `method`.
    fn driver(self, language: &Language, method: &str) -> Result<String> {
        let method = &(language.spell)(method);
        let (path, title) = (words::path(&self.submission.path), self.settings.problem.full_title());
        let driver = language.driver.with_context(|| {
            format!("{path}: nqueens cannot call a function for {title} in this language")
        })?;
        let missing = text!(
            "it has no function `{method}`, which {title} calls",
            "它没有 {title} 要调用的函数 `{method}`"
        );
        ensure!(
            self.submission.tokens().is_some_and(|tokens| tokens.has(method)),
            CompileError::new(missing)
        );
        Ok(driver.replace("METHOD", method))
    }

    /// Does the `work` of a build in a new temporary folder.
    fn in_folder<T>(
        self,
        sandbox: Option<&Sandbox>,
        host: Host,
        work: impl FnOnce(&mut Build) -> Result<T>,
    ) -> Result<(T, BuildFolder)> {
        let Self { submission, settings, purpose, edited, with_parts } = self;
        let language = submission.language.expect("only a source is built");
        let root = temporary_folder()?;
        // The compiler would report this as the source's fault.
        File::open(&submission.path).with_context(|| words::path(&submission.path))?;
        let driver = settings.problem.method.map(|method| self.driver(language, method)).transpose()?;
        let (folder, parts) = match &submission.student {
            Some(own) => {
                own.copy_into(root.path(), language).context("cannot copy the program's other files")?
            }
            None => (root.path().to_owned(), Vec::new()),
        };
        let read = std::path::absolute(&submission.path)?;
        let mut build = Build {
            path: &submission.path_as_argument(),
            names: SourceNames { own: submission.name(), read, is_copy: false },
            folder: &folder,
            purpose,
            edited,
            needs_copy: edited.is_some() || submission.student.is_some(),
            parts: if with_parts { parts } else { Vec::new() },
            sandbox: sandbox.map(|sandbox| sandbox.reading([&root])),
            memory_bytes: submission.limits(settings.problem).1,
            stack_bytes: settings.stack_bytes(),
            site: settings.site,
            driver,
            environment: &settings.environment,
            host,
        };
        let made = work(&mut build)?;
        Ok((made, Arc::new((root, build.names))))
    }
}
