//! The ways in which a submission is built: as the judge does, with the sanitizers, and with edits.

use std::fs::File;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::submission::Submission;
use super::temporary_folder;
use super::{Program, Settings};
use crate::execute::languages::{Build, Built, ByHand, CompileError, Language, Purpose, SourceNames};
use crate::problem::Preset;
use crate::support::host::{Host, Interrupted};
use crate::support::words;

impl<'a> Program<'a> {
    /// Fails with a [`CompileError`] if the source does not compile.
    pub fn build(submission: &'a Submission, settings: &'a Settings, host: Host) -> Result<Self> {
        Self::build_variant(submission, settings, (Purpose::Judge, None), host).map_err(|mut error| {
            let builds_for = |preset: &&'static Preset| {
                let settings =
                    Settings { method: preset.method, site: Some(preset.site), ..settings.clone() };
                Program::build_variant(submission, &settings, (Purpose::Judge, None), host).is_ok()
            };
            if let Some(error) = error.downcast_mut::<CompileError>()
                && let Some(preset) = submission
                    .leetcode_problem()
                    .filter(|preset| preset.method != settings.method)
                    .filter(builds_for)
            {
                error.add_line(preset.advice());
            }
            error
        })
    }

    /// As [`Self::build`], and meanwhile builds with the sanitizers on another core.
    pub fn build_both(submission: &'a Submission, settings: &'a Settings, host: Host) -> Result<Self> {
        if !submission.language.is_some_and(|language| language.has_sanitizers) {
            return Self::build(submission, settings, host);
        }
        thread::scope(|scope| {
            let other = thread::Builder::new()
                .spawn_scoped(scope, || Self::build_sanitized(submission, settings, host));
            let mut program = Self::build(submission, settings, host)?;
            if let Ok(other) = other {
                program.sanitized = other.join().expect("a build does not panic").into();
            }
            Ok(program)
        })
    }

    /// The same source built with the sanitizers, if its language and compiler have them.
    pub fn sanitized(&self, host: Host) -> Result<Option<&Self>, Interrupted> {
        let sanitized =
            self.sanitized.get_or_init(|| Self::build_sanitized(self.submission, self.settings, host));
        host.tick().map(|()| sanitized.as_deref())
    }

    fn build_sanitized(submission: &'a Submission, settings: &'a Settings, host: Host) -> Option<Box<Self>> {
        submission.language.filter(|language| language.has_sanitizers)?;
        Self::build_variant(submission, settings, (Purpose::Sanitized, None), host).ok().map(Box::new)
    }

    /// What the compiler says of its source with all warnings on.
    pub fn compiler_warnings(&self, host: Host) -> Result<String> {
        match Self::build_variant(self.submission, self.settings, (Purpose::Warnings, None), host) {
            Ok(Self { built, source: Some(source), .. }) => {
                Ok(String::from_utf8_lossy(&source.1.restore(built.messages.as_bytes())).into_owned())
            }
            Err(error) if !error.is::<CompileError>() => Err(error),
            _ => Ok(String::new()),
        }
    }

    /// The judge's build of this `text` in place of its source.
    pub fn edited(&self, text: &[u8], host: Host) -> Result<Self> {
        Self::build_variant(self.submission, self.settings, (Purpose::Judge, Some(text)), host)
    }

    /// The same with the sanitizers, if it has them.
    pub fn edited_and_sanitized(&self, text: &[u8], host: Host) -> Result<Option<Self>> {
        let build =
            |_| Self::build_variant(self.submission, self.settings, (Purpose::Sanitized, Some(text)), host);
        self.sanitized(host)?.map(build).transpose()
    }

    /// A quick build of each of `texts` that compiles.
    pub fn drafts(&self, texts: &[Vec<u8>], host: Host) -> Result<Vec<Option<Self>>> {
        let Self { submission, settings, .. } = *self;
        let language = submission.language.expect("only a source is edited");
        let drafts = language.drafts.expect("only a language with drafts is edited");
        let (commands, source) =
            in_folder(submission, settings, language, (Purpose::Judge, None), host, |build| {
                (drafts.build)(build, &self.built, texts)
            })?;
        let program = |command| {
            Self::new(submission, settings, Built::new(command, ByHand::default()), Some(Arc::clone(&source)))
        };
        Ok(commands.into_iter().map(|command| command.map(program)).collect())
    }

    fn build_variant(
        submission: &'a Submission,
        settings: &'a Settings,
        (purpose, edited): (Purpose, Option<&[u8]>),
        host: Host,
    ) -> Result<Self> {
        let Some(language) = submission.language else {
            let command = vec![submission.path.clone().into_os_string()];
            return Ok(Self::new(
                submission,
                settings,
                Built::new(command.clone(), ByHand::running(command)),
                None,
            ));
        };
        let (built, source) =
            in_folder(submission, settings, language, (purpose, edited), host, language.build)?;
        Ok(Self {
            is_sanitized: purpose == Purpose::Sanitized,
            ..Self::new(submission, settings, built, Some(source))
        })
    }

    fn new(
        submission: &'a Submission,
        settings: &'a Settings,
        built: Built,
        source: Option<Arc<(TempDir, SourceNames)>>,
    ) -> Self {
        Self {
            submission,
            settings,
            built,
            source,
            most_cpu_time: Mutex::default(),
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
        settings.method.is_none() || language.driver.is_some(),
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
        memory_bytes: settings.memory_bytes,
        stack_bytes: settings.stack_bytes(),
        site: settings.site,
        driver: settings.method.zip(language.driver).map(|(method, driver)| driver.replace("METHOD", method)),
        environment: &settings.environment,
        host,
    };
    let made = work(&mut build)?;
    let names = build.names;
    Ok((made, Arc::new((folder, names))))
}
