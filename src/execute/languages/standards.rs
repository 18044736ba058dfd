//! Chooses the standard of C or C++, as a contestant does on a judge's page.

use std::ffi::OsString;

use anyhow::Result;

use super::build::CompileError;
use super::language::Built;
use super::tool::owned;
use crate::problem::Site;
use crate::support::cores;
use crate::support::text::text;

/// A standard is named by the last two digits of its year.
pub(super) struct Standards {
    /// `C` or `C++`.
    pub name: &'static str,
    /// In the order in which they are tried.
    pub all: &'static [u8],
    pub offered: fn(&Site) -> &'static [u8],
}

/// Builds the source with the flags of a standard.
type Compile<'a> = &'a (dyn Fn(&[OsString]) -> Result<Built> + Sync);

impl Standards {
    /// Builds as the `site` would. If no standard that it offers takes the source, another is used for the tests.
    pub fn build_for(&self, site: &Site, compile: Compile) -> Result<Built> {
        let offered = (self.offered)(site);
        let is_iso = site.iso_language == Some(self.name);
        let of_site = offered.iter().map(|&year| (year, self.flags(year, is_iso)));
        let others = self.all.iter().filter(|year| is_iso || !offered.contains(year));
        let mut standards = of_site.chain(others.map(|&year| (year, self.flags(year, false)))).enumerate();
        // A compiler that is too old for the judge's default gets the best that it has.
        let (flags, error) = loop {
            let next = if offered.is_empty() { None } else { standards.next() };
            let flags = next.map(|(_, (_, flags))| flags).unwrap_or_default();
            match compile(&flags) {
                Err(error) if !flags.is_empty() && is_unknown_standard(&error) => {}
                Err(error) => break (flags, error.downcast::<CompileError>()?),
                built => return built,
            }
        };
        // A compiler that reached a limit would only do so again, and no standard brings a missing sanitizer.
        let may_help = error.ending.is_some() && !error.messages.en.contains("-lasan");
        let standards: Vec<_> = standards.filter(|_| may_help).collect();
        let attempts = |some: &[(usize, (u8, Vec<OsString>))]| {
            let builds = cores::map(some.len(), |index| compile(&some[index].1.1).ok());
            some.iter().zip(builds).find_map(|((place, (year, _)), built)| Some((*place, *year, built?)))
        };
        let Some((place, year, built)) = standards.chunks(cores::count()).find_map(attempts) else {
            return Err(error.into());
        };
        let name = self.name;
        if place < offered.len() || offered.is_empty() {
            let advice = text!(
                "it does not compile with the default standard, so it was tested as {name}{year}. Pick {name}{year} when you submit it",
                "它用默认的标准编译不过，所以是按 {name}{year} 测试的。提交时请选择 {name}{year}"
            );
            return Ok(Built { standard_advice: Some(advice), ..built });
        }
        let (site, flags, messages) = (site.name, flags.join(" ".as_ref()), error.messages);
        let flags = flags.display();
        let refusal = text!([messages]
            "{site} compiles it with `{flags}`, which gives these errors:\n{messages}",
            "{site} 用 `{flags}` 编译，会报这些错：\n{messages}"
        );
        Ok(Built { refusal: Some(refusal), ..built })
    }

    fn flags(&self, year: u8, is_iso: bool) -> Vec<OsString> {
        match (&self.name[1..], year, is_iso) {
            ("", 90, true) => owned(&["-ansi"]),
            (plus, _, true) => owned(&[&format!("-std=c{plus}{year}"), "-fno-asm"]),
            (plus, _, false) => owned(&[&format!("-std=gnu{plus}{year}")]),
        }
    }
}

fn is_unknown_standard(error: &anyhow::Error) -> bool {
    let first_line = error.downcast_ref::<CompileError>().and_then(|error| error.messages.en.lines().next());
    first_line.is_some_and(|line| {
        line.contains("-std=") && (line.contains("unrecognized") || line.contains("invalid value"))
    })
}
