//! Chooses the standard of C or C++, as a contestant does on a judge's page.

use std::thread;

use anyhow::Result;

use super::build::CompileError;
use crate::explain::Finding;
use crate::problem::Site;
use crate::support::text::text;

/// A standard is named by the last two digits of its year.
pub(super) struct Standards {
    /// What comes before that number: in the compiler's flag, and in a message.
    pub flag: &'static str,
    pub name: &'static str,
    /// In the order in which they are suggested.
    pub all: &'static [u8],
    pub offered: fn(&Site) -> &'static [u8],
}

/// Builds the source with a standard, or with none as the user's flags have it.
pub(super) type Compile<'a> = &'a (dyn Fn(Option<u8>) -> Result<()> + Sync);

impl Standards {
    /// Builds as the `site` would. Returns the standard that took the source, and a warning unless that is the default.
    pub fn build_for(&self, site: &Site, compile: Compile) -> Result<(Option<u8>, Option<Finding>)> {
        let offered = (self.offered)(site);
        // A compiler that is too old for the judge's default gets the best that it has.
        let mut standards = offered.iter().chain(self.all);
        let (default, error) = loop {
            let standard = standards.next().copied();
            match compile(standard) {
                Ok(()) => return Ok((standard, None)),
                Err(error) if standard.is_some() && is_unknown_standard(&error) => {}
                Err(error) => break (standard, error),
            }
        };
        let others = offered.iter().copied().filter(|&other| Some(other) != default);
        let (Some(default), Some(other)) = (default, mending(&error, others, compile)) else {
            return Err(error);
        };
        let name = self.name;
        let site = site.name;
        let warning = text!(
            "it does not compile as {name}{default}, so it was tested as {name}{other}. Pick {name}{other} when you submit it to {site}",
            "它用 {name}{default} 编译不过，所以是按 {name}{other} 测试的。提交到 {site} 时请选择 {name}{other}"
        );
        Ok((Some(other), Some(Finding::new("standard", warning))))
    }

    /// Adds to a compiler's `error` which standard would take the source, if there is one.
    pub fn with_advice(&self, mut error: anyhow::Error, variable: &str, compile: Compile) -> anyhow::Error {
        if let Some(standard) = mending(&error, self.all.iter().copied(), compile)
            && let Some(error) = error.downcast_mut::<CompileError>()
        {
            let Self { name, flag, .. } = self;
            error.add_line(text!(
                "it compiles as {name}{standard}. Pick that on your judge, and test it with `--problem NAME` or with \
                 {variable} set to {flag}{standard}",
                "它用 {name}{standard} 可以编译。提交时请选择这个标准；测试时加上 `--problem 题号`，或者把 {variable} 设为 {flag}{standard}"
            ));
        }
        error
    }
}

/// The first of `standards` with which the `error` goes away.
fn mending(error: &anyhow::Error, standards: impl Iterator<Item = u8>, compile: Compile) -> Option<u8> {
    // A compiler that reached a limit would only do so again, and no standard brings a missing sanitizer.
    let is_about_the_source =
        |error: &&CompileError| error.ending.is_some() && !error.messages.en.contains("-lasan");
    error.downcast_ref().filter(is_about_the_source)?;
    thread::scope(|scope| {
        let attempt = |standard| scope.spawn(move || compile(Some(standard)).ok().map(|()| standard));
        let attempts: Vec<_> = standards.map(attempt).collect();
        attempts.into_iter().find_map(|attempt| attempt.join().expect("a build does not panic"))
    })
}

fn is_unknown_standard(error: &anyhow::Error) -> bool {
    let first_line = error.downcast_ref::<CompileError>().and_then(|error| error.messages.en.lines().next());
    first_line.is_some_and(|line| {
        line.contains("-std=") && (line.contains("unrecognized") || line.contains("invalid value"))
    })
}
