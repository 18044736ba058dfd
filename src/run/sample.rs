//! How long some jobs take here, from timing random pieces of them.
//!
//! A sample walks down from the jobs, each time to a piece that is drawn with a probability in proportion
//! to its share, until the piece is small enough to run. Its time over its share is then an unbiased
//! estimate of the whole, however wrong the shares are (Knuth's estimate of a search tree). Wrong
//! shares only scatter the samples.

use std::time::{Duration, Instant};

use crate::engine::{Control, Deadline, Job, Piece, Stopped, Time, Workspace};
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

pub(crate) struct Sampler<J> {
    pieces: Vec<Piece<J>>,
    size: PieceSize,
    random: Random,
    drawn: usize,
    /// Estimates of the whole time. While the size is being found, there is only the latest.
    samples: Vec<Time>,
    spent: Time,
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
        Self {
            pieces: Piece::divide(1.0, jobs),
            size: PieceSize {
                time: sample_time,
                share: sample_time / planned,
                calibrations_left: CALIBRATIONS,
            },
            random: Random::new(0),
            drawn: 0,
            samples: Vec::new(),
            spent: Time::ZERO,
        }
    }

    /// Takes one more sample.
    pub fn sample(&mut self, workspace: &mut Workspace, control: Control) -> Result<(), Stopped> {
        let start = Instant::now();
        let was_calibrating = self.size.calibrations_left > 0;
        self.drawn += 1;
        let mark = (self.drawn as f64 * GOLDEN_RATIO).fract();
        let mut descent = Descent { size: &mut self.size, random: &mut self.random, workspace, control };
        let sample = descent.descend(&self.pieces, mark, true);
        self.spent += start.elapsed().into();
        let sample = sample?;
        if was_calibrating {
            self.samples.clear();
        }
        self.samples.push(sample);
        Ok(())
    }

    /// How many samples the mean rests on. It is 0 while they are still of the wrong size.
    pub fn samples(&self) -> usize {
        if self.size.calibrations_left > 0 { 0 } else { self.samples.len() }
    }

    /// The time of all the jobs, if there is any sample.
    pub fn mean(&self) -> Option<Time> {
        (!self.samples.is_empty())
            .then(|| self.samples.iter().copied().sum::<Time>() / self.samples.len() as f64)
    }

    /// Whether the samples agree well enough to tell the time. If one or two of them make up most of
    /// their sum, then rare pieces hold most of the work, and far longer ones may not have been drawn yet.
    pub fn is_conclusive(&self) -> bool {
        let seconds = || self.samples.iter().map(|time| time.as_seconds());
        let effective_samples =
            seconds().sum::<f64>().powi(2) / seconds().map(|time| time * time).sum::<f64>();
        self.pieces.is_empty()
            || (self.samples() > 1 && effective_samples >= (1.0 + self.samples() as f64 / 4.0).min(4.0))
    }

    /// The time that sampling has taken.
    pub fn spent(&self) -> Time {
        self.spent
    }

    pub fn jobs(&self) -> impl Iterator<Item = &J> {
        self.pieces.iter().map(|piece| &piece.job)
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
            let limit = Some((self.size.time * OVERRUN).to_duration());
            match self.time(piece, limit, is_top) {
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

    fn time<J: Job>(
        &mut self,
        piece: &Piece<J>,
        limit: Option<Duration>,
        is_top: bool,
    ) -> Result<Time, Stopped> {
        let control = self.control;
        let mut run = || {
            let start = Instant::now();
            let is_stopped = || control.check().is_err();
            let control = Control::cancelled_by(&is_stopped).with_deadline(Deadline::after(limit));
            piece.job.run(self.workspace, control)?;
            // A run that ends past its limit was mostly kept waiting by another process.
            control.check().map(|()| Time::from(start.elapsed()))
        };
        let mut took = run()?;
        // The first runs pay for touching the engine's memory and code, which a count does only once.
        if self.size.calibrations_left > 0 && !self.size.is_far_above(took) && took < self.size.time * OVERRUN
        {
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
        assert_eq!(sampler.mean(), None);
        (0..10).for_each(|_| sampler.sample(&mut Workspace::new(Level::new()), Control::default()).unwrap());
        assert!((sampler.mean().unwrap() / PER_BRANCH / 2_f64.powi(61) - 1.0).abs() < 1e-9);
    }

    #[test]
    fn samples_that_rest_on_one_piece_are_not_conclusive() {
        let is_conclusive = |millis: &[f64]| {
            let mut sampler = Sampler::new(vec![DeadEnds(0)], Time::millis(1.0), Time::millis(1.0));
            sampler.size.calibrations_left = 0;
            sampler.samples = millis.iter().map(|&millis| Time::millis(millis)).collect();
            sampler.is_conclusive()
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
