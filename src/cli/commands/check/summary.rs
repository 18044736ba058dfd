//! Prints each verdict of `check`, and then the totals.

use anyhow::Result;
use serde_json::json;

use super::CheckOutput;
use crate::cli::exit::Exit;
use crate::cli::print::out::Out;
use crate::cli::print::report::{merged, painted};
use crate::cli::print::{diagnosis, report, score};
use crate::cli::progress;
use crate::grade::{CheckReport, TestReport};
use crate::support::text::text;
use crate::support::words;

pub struct Summary {
    style: CheckOutput,
    out: Out,
    exits: Vec<Exit>,
    /// The real time, the name and the CPU time.
    slowest: Option<(f64, String, Option<f64>)>,
}

impl Summary {
    pub fn new(style: CheckOutput) -> Self {
        Self { style, out: Out::new(), exits: Vec::new(), slowest: None }
    }

    pub fn add(&mut self, report: &TestReport) -> Result<()> {
        self.exits.push(report::exit(report));
        if let Some(seconds) =
            report.seconds.filter(|&seconds| self.slowest.as_ref().is_none_or(|slowest| seconds > slowest.0))
        {
            self.slowest = Some((seconds, report.name.clone(), report.cpu_seconds()));
        }
        let is_json = self.style == CheckOutput::Json;
        self.out.print(&if is_json { format!("{}\n", report::json(report)) } else { report::whole(report) })
    }

    pub fn finish(mut self, CheckReport { diagnosis: found, score }: &CheckReport) -> Result<Exit> {
        progress::clear();
        found.iter().for_each(|(name, found)| diagnosis::warn(found, name));
        let found = found.as_ref().map(|(_, found)| found);
        let worst = self.exits.iter().copied().max().unwrap_or(Exit::Success);
        let count = |wanted: Exit| self.exits.iter().filter(|&&exit| exit == wanted).count();
        let passed = count(Exit::Success);
        let failed = count(Exit::Failure);
        let ungraded = count(Exit::Trouble) + count(Exit::GaveUp);
        let line = if self.style == CheckOutput::Json {
            let object =
                |(seconds, file, cpu)| json!({ "file": file, "seconds": seconds, "cpu_seconds": cpu });
            let slowest = self.slowest.map(object);
            let summary =
                json!({ "passed": passed, "failed": failed, "ungraded": ungraded, "slowest": slowest });
            let summary = merged(summary, score.as_ref().map(score::json).unwrap_or_default());
            json!({ "summary": merged(summary, found.map(diagnosis::json).unwrap_or_default()) }).to_string()
        } else {
            let ungraded = (ungraded > 0).then(|| text!(", {ungraded} not graded", "，{ungraded} 个未评测"));
            let totals = text!("{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个未通过")
                + ungraded.unwrap_or_default();
            let slowest = self.slowest.map(|(seconds, file, cpu)| {
                let cpu = cpu.map(|cpu| text!(", CPU time: {cpu:.3} s", "，CPU 时间：{cpu:.3} s")).unwrap_or_default();
                let file = words::printable(&file);
                text!([cpu] "; slowest: {file} ({seconds:.3} s){cpu}", "；最慢的是 {file}（{seconds:.3} s）{cpu}").local()
            });
            found
                .map(|found| diagnosis::cause(found) + &diagnosis::witness(found.witness.as_ref()))
                .unwrap_or_default()
                + &score.as_ref().map(score::lines).unwrap_or_default()
                + &painted(&totals.local(), worst)
                + &slowest.unwrap_or_default()
        };
        self.out.print(&(line + "\n")).map(|()| worst)
    }
}
