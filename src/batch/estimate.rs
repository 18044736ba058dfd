//! How long a count would take here, from timing random pieces of it.
//!
//! A piece is drawn with a probability equal to its share, so its time over its share is an
//! unbiased estimate of the whole, however wrong the shares are.

use std::time::{Duration, Instant};

use super::Counter;
use super::pool::cores;
use crate::board::Board;
use crate::random::Random;
use crate::search::control::Control;
use crate::search::engines::Search;
use crate::search::part::Part;
use crate::search::plan::WORTH_SPLITTING;
use crate::search::split::{self, Piece};
use crate::search::time::Time;
use crate::search::workspace::Workspace;

const BUDGET: Duration = Duration::from_millis(500);
/// The time that a sample aims at, and the time at which it is abandoned for a smaller piece.
const SAMPLE: Duration = Duration::from_micros(700);
const LONGEST_SAMPLE: Duration = Duration::from_millis(4);

impl Counter {
    /// About how many seconds it would take to count `board` alone. Takes half a second at most.
    #[doc(hidden)]
    pub fn estimate_seconds(&mut self, board: &Board) -> f64 {
        let (start, rows) = (Instant::now(), board.masks());
        let choice = self.choose(&rows);
        self.engines.record(choice.search.engine, 1);
        if self.probe_constrained(&rows, choice).is_some() {
            return start.elapsed().as_secs_f64();
        }
        let whole = Part::settle(rows, 1);
        let pieces = match whole {
            Some(part) if choice.time < WORTH_SPLITTING => vec![Piece { part, share: 1.0 }],
            _ => split::economise(choice.search.engine, whole),
        };
        let mut sampler = Sampler {
            search: choice.search,
            workspace: self.pool.own(),
            random: Random::new(0),
            largest: SAMPLE.as_secs_f64() / choice.time.as_seconds(),
        };
        let (mut samples, mut seconds) = (Vec::new(), f64::INFINITY);
        // A short count deserves a shorter look, once the samples have settled on that.
        while start.elapsed() < BUDGET && start.elapsed().as_secs_f64() * 4.0 < seconds {
            samples.push(sampler.sample(&pieces));
            if samples.len() % 32 == 0 || pieces.is_empty() || sampler.largest >= 1.0 {
                seconds = settled_mean(&samples);
            }
        }
        let seconds = settled_mean(&samples).max(1e-6);
        seconds
            / self.pool.threads_for(Time::millis(seconds * 1e3)).min(if seconds > 1e-3 {
                cores().get()
            } else {
                1
            }) as f64
    }
}

/// The first samples only serve to find the right size of piece.
fn settled_mean(samples: &[f64]) -> f64 {
    let settled = &samples[samples.len() / 8..];
    settled.iter().sum::<f64>() / settled.len().max(1) as f64
}

struct Sampler<'a> {
    search: &'static Search,
    workspace: &'a mut Workspace,
    random: Random,
    /// The largest share that is worth trying to count.
    largest: f64,
}

impl Sampler<'_> {
    /// One estimate of the whole board's seconds on one thread.
    fn sample(&mut self, pieces: &[Piece]) -> f64 {
        let mut mark = self.random.fraction() * pieces.iter().map(|piece| piece.share).sum::<f64>();
        let drawn = pieces.iter().find(|piece| {
            mark -= piece.share;
            mark < 0.0
        });
        let Some(piece) = drawn else { return 0.0 };
        if piece.share <= self.largest
            && let Some(seconds) = self.time(piece)
        {
            return seconds / piece.share;
        }
        let children = piece.children(self.search.engine).unwrap_or_default();
        if children.is_empty() {
            // A search that dies out above the wanted size was expected to be far longer than it is.
            self.largest *= 2.0;
        }
        self.sample(&children)
    }

    fn time(&mut self, piece: &Piece) -> Option<f64> {
        let start = Instant::now();
        let count = (self.search.count)(self.workspace, &piece.part.rows, Control::within(LONGEST_SAMPLE));
        let time = start.elapsed();
        self.largest *= if count.is_err() { 0.25 } else { SAMPLE.div_duration_f64(time).clamp(0.7, 1.4) };
        count.ok().map(|_| time.as_secs_f64())
    }
}
