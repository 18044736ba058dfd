//! How long some jobs take here, from timing random pieces of them.
//!
//! A sample walks down from the jobs, each time to a piece that is drawn with a probability in proportion
//! to its share, until the piece is small enough to run. Its time over its share is then an unbiased
//! estimate of the whole, however wrong the shares are (Knuth's estimate of a search tree). Wrong
//! shares only scatter the samples.

use crate::engine::{Control, Job, Piece, Stopped, Time, Workspace};
use crate::plan::Samples;
use crate::support::random::Random;

/// A piece that takes longer than it should by this factor is abandoned for a smaller one.
const OVERRUN: f64 = 4.0;
/// About what a search spends on a piece that a sample only passes through. On a board where nearly
/// every path dies out early, these add up to all that is known of its time.
const PER_BRANCH: Time = Time::nanos(20.0);
/// The first samples find the size of piece that takes the sample time, in at most this many large steps.
const CALIBRATIONS: usize = 5;
const LARGE_STEP: f64 = 16.0;
const SMALL_STEP: f64 = 1.4;
/// Multiples of the golden ratio spread any number of samples evenly over the jobs.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// Below this share, the digits of such a multiple are used up.
const FINEST_EVEN_SHARE: f64 = 1e-6;

pub(super) struct Sampler<J> {
    pieces: Vec<Piece<J>>,
    size: PieceSize,
    random: Random,
    drawn: usize,
    /// Estimates of the whole time. While the size is being found, there is only the latest.
    samples: Vec<Time>,
    /// How many samples those are worth, if each counts for at most the time that it took.
    weight: f64,
}

struct PieceSize {
    /// How long a piece should take.
    time: Time,
    /// The largest share that is worth trying to run.
    share: f64,
    calibrations_left: usize,
}

impl<J: Job> Sampler<J> {
    /// The `jobs` are `planned` to take some time, and are timed in pieces of about `sample_time`.
    pub fn new(jobs: Vec<J>, planned: Time, sample_time: Time) -> Self {
        let size =
            PieceSize { time: sample_time, share: sample_time / planned, calibrations_left: CALIBRATIONS };
        let (pieces, random) = (Piece::divide(1.0, jobs), Random::new(0));
        Self { pieces, size, random, drawn: 0, samples: Vec::new(), weight: 0.0 }
    }

    /// Takes one more sample, of about this `length`.
    pub fn sample(
        &mut self,
        workspace: &mut Workspace,
        length: Time,
        control: Control,
    ) -> Result<(), Stopped> {
        let start = Time::of_thread();
        let was_calibrating = self.size.calibrations_left > 0;
        (self.size.share, self.size.time) = (self.size.share * (length / self.size.time), length);
        self.drawn += 1;
        let mark = (self.drawn as f64 * GOLDEN_RATIO).fract();
        let mut descent = Descent { size: &mut self.size, random: &mut self.random, workspace, control };
        let sample = descent.descend(&self.pieces, mark, true)?;
        if was_calibrating {
            (self.samples, self.weight) = (Vec::new(), 0.0);
        }
        self.samples.push(sample);
        self.weight += 2.0 * ((Time::of_thread() - start) / length);
        Ok(())
    }

    /// What the samples have shown, when this time has been `spent` on them.
    pub fn samples(&self, spent: Time) -> Samples {
        let seconds = || self.samples.iter().map(|time| time.as_seconds());
        // While the samples are still of the wrong size, none counts.
        let count = if self.size.calibrations_left > 0 { 0 } else { self.samples.len() };
        // If one or two make up most of the sum, then rare pieces hold most of the work, and far longer ones may not
        // have been drawn yet.
        let spread = seconds().sum::<f64>().powi(2) / seconds().map(|time| time * time).sum::<f64>();
        Samples {
            mean: (!self.samples.is_empty())
                .then(|| self.samples.iter().copied().sum::<Time>() / self.samples.len() as f64),
            effective: count.min(self.weight as usize),
            spent,
            are_conclusive: self.pieces.is_empty()
                || (count > 1 && spread >= (1.0 + count as f64 / 4.0).min(4.0)),
        }
    }
}

impl PieceSize {
    fn is_far_above(&self, took: Time) -> bool {
        self.time > took * 3.0
    }

    /// Steers the size of the next piece, by the time that one of this `share` `took`.
    fn adapt(&mut self, share: f64, took: Time, can_grow: bool) {
        let wanted_growth = self.time / took.max(Time::nanos(1.0));
        self.calibrations_left =
            if can_grow && self.is_far_above(took) { self.calibrations_left.saturating_sub(1) } else { 0 };
        self.share = match self.calibrations_left {
            0 => self.share * wanted_growth.clamp(1.0 / SMALL_STEP, SMALL_STEP),
            _ => self.share.max(share) * wanted_growth.min(LARGE_STEP),
        }
        .min(1.0);
    }

    fn shrink_below(&mut self, share: f64) {
        self.share = share / if self.calibrations_left > 0 { LARGE_STEP } else { 2.0 };
    }
}

/// One sample on its way down.
struct Descent<'a> {
    size: &'a mut PieceSize,
    random: &'a mut Random,
    workspace: &'a mut Workspace,
    control: Control<'a>,
}

impl Descent<'_> {
    /// The estimate from the piece at `mark`, which is from 0 to 1.
    fn descend<J: Job>(&mut self, pieces: &[Piece<J>], mark: f64, is_top: bool) -> Result<Time, Stopped> {
        let Some((piece, mark)) = piece_at(pieces, mark) else {
            self.size.calibrations_left = 0;
            return Ok(Time::ZERO);
        };
        if piece.share <= self.size.share {
            match self.time(piece, Some(self.size.time * OVERRUN), is_top) {
                Err(Stopped) => self.control.check().map(|()| self.size.shrink_below(piece.share))?,
                timed => return timed,
            }
        }
        let below = match piece.split() {
            None => return self.time(piece, None, is_top),
            Some(smaller) if smaller.is_empty() => {
                self.size.adapt(piece.share, Time::ZERO, !is_top);
                Time::ZERO
            }
            Some(smaller) => {
                let mark = if piece.share < FINEST_EVEN_SHARE { self.random.fraction() } else { mark };
                self.descend(&smaller, mark, false)?
            }
        };
        Ok(PER_BRANCH / piece.share + below)
    }

    fn time<J: Job>(&mut self, piece: &Piece<J>, limit: Option<Time>, is_top: bool) -> Result<Time, Stopped> {
        let control = self.control;
        let mut run = || {
            let start = Time::of_thread();
            let took = || Time::of_thread() - start;
            let is_stopped = || control.check().is_err() || limit.is_some_and(|limit| took() > limit);
            piece.job.run(self.workspace, Control::cancelled_by(&is_stopped)).map(|_| took())
        };
        let mut took = run()?;
        // The first runs pay for touching the engine's memory and code, which a count does only once.
        if self.size.calibrations_left > 0 && !self.size.is_far_above(took) {
            took = run().map_or(took, |again| again.min(took));
        }
        self.size.adapt(piece.share, took, !is_top);
        Ok(took / piece.share)
    }
}

/// Lays the pieces side by side from 0 to 1. Returns the one at `mark`, and where in it the mark falls.
fn piece_at<J>(pieces: &[Piece<J>], mark: f64) -> Option<(&Piece<J>, f64)> {
    let mut left = mark * pieces.iter().map(|piece| piece.share).sum::<f64>();
    let (last, others) = pieces.split_last()?;
    for piece in others {
        if left < piece.share {
            return Some((piece, left / piece.share));
        }
        left -= piece.share;
    }
    Some((last, (left / last.share).min(1.0)))
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    /// A binary tree in which every path dies out at this depth, and in which no piece can be run in time.
    struct DeadEnds(u32);

    impl Job for DeadEnds {
        type Output = ();

        fn run(&self, _: &mut Workspace, _: Control) -> Result<(), Stopped> {
            Err(Stopped)
        }

        fn effort(&self) -> f64 {
            1.0
        }

        fn split(&self) -> Option<Vec<Self>> {
            Some(self.0.checked_sub(1).map_or_else(Vec::new, |depth| vec![Self(depth), Self(depth)]))
        }
    }

    #[test]
    fn samples_that_die_out_count_the_branches_on_their_way() {
        let mut sampler = Sampler::new(vec![DeadEnds(60)], Time::millis(1.0), Time::millis(1.0));
        let workspace = &mut Workspace::new(Level::new());
        (0..10).for_each(|_| sampler.sample(workspace, Time::millis(1.0), Control::default()).unwrap());
        assert!((sampler.samples(Time::ZERO).mean.unwrap() / PER_BRANCH / 2_f64.powi(61) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn samples_that_rest_on_one_piece_are_not_conclusive() {
        let is_conclusive = |millis: &[f64]| {
            let mut sampler = Sampler::new(vec![DeadEnds(0)], Time::millis(1.0), Time::millis(1.0));
            sampler.size.calibrations_left = 0;
            sampler.samples = millis.iter().map(|&millis| Time::millis(millis)).collect();
            sampler.samples(Time::ZERO).are_conclusive
        };
        assert!(is_conclusive(&[2.0, 3.0]) && is_conclusive(&[1.0, 5.0, 0.0, 2.0].repeat(10)));
        assert!(!is_conclusive(&[2.0]) && !is_conclusive(&[0.0; 9]));
        assert!(!is_conclusive(&[&[1.0; 100][..], &[500.0]].concat()));
    }

    #[test]
    fn a_mark_falls_into_the_piece_that_covers_it() {
        let pieces = [0.125, 0.375].map(|share| Piece { job: (), share });
        let found = |mark| piece_at(&pieces, mark).map(|(piece, mark)| (piece.share, mark));
        assert_eq!([0.125, 0.625, 1.0].map(found), [(0.125, 0.5), (0.375, 0.5), (0.375, 1.0)].map(Some));
    }
}
