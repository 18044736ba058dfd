//! Works out the answers of many tests at once, so that their boards share a search.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::contest::read;
use crate::format::output::Answers;
use crate::format::{Format, ReadOptions};
use crate::input::Gathering;
use crate::question::count::Count;
use crate::run::Counter;
use crate::support::host::Host;
use crate::support::spool::Spool;
use crate::testset::Test;

const LONGEST_FILE: u64 = 256 << 10;

pub(super) struct CountedAhead {
    pub format: Format,
    /// `None` if a count gave up.
    pub ours: Option<Spool>,
    /// Its share of the time.
    pub seconds: f64,
}

/// Counts as many of the first `tests` as make one batch, and returns how many those are. A test that is not finished
/// by the host's deadline, or has any fault, is left out of the results, to be dealt with by itself.
pub(super) fn count_ahead(
    tests: &[Test],
    reading: &ReadOptions,
    counter: &mut Counter,
    host: Host,
) -> Result<(usize, HashMap<PathBuf, CountedAhead>)> {
    let start = Instant::now();
    let (mut gathering, mut gathered, mut taken) = (Gathering::default(), Vec::new(), 0);
    for test in tests {
        taken += 1;
        // Of a long file, the first batch would be counted in vain.
        let input = read(test, reading, drop).ok().filter(|input| input.source.length < Some(LONGEST_FILE));
        let Some(mut input) = input.filter(|input| input.format().listing().is_none()) else { continue };
        let format = input.format();
        let has_more = gathering.add(&mut input, counter.engine(), Answers::for_judge(format));
        gathered.push((test, format, Some(Vec::new()), !has_more));
        if has_more || gathering.is_full() {
            break;
        }
    }
    let mut finished = Vec::new();
    host.or_default_on_timeout(gathering.count(counter, &mut Count, &mut |lines, advance| {
        for lines in lines {
            let (_, _, ours, is_whole) = &mut gathered[lines.file];
            ours.take_if(|_| lines.gave_up);
            ours.iter_mut().for_each(|ours| ours.extend(&lines.text));
            finished.extend((lines.are_last && *is_whole && lines.error.is_none()).then_some(lines.file));
        }
        Ok(host.within_step(advance.share * taken as f64).tick()?)
    }))?;
    let seconds = start.elapsed().as_secs_f64() / gathered.len().max(1) as f64;
    let result = |file: usize| {
        let (test, format, ours, _) = &gathered[file];
        let ours = ours.as_deref().map(Spool::copy_of).transpose()?;
        Ok((test.input.real.clone(), CountedAhead { format: *format, ours, seconds }))
    };
    Ok((taken, finished.into_iter().map(result).collect::<Result<_>>()?))
}
