//! Predicts how long a program takes on a case, from its times on open boards.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::board::Board;

/// About how many times longer a search takes on a board that is one larger, and the range that can be measured.
const USUAL_GROWTH: f64 = 6.0;
const GROWTH: RangeInclusive<f64> = 5.0..=14.0;
/// That factor itself grows by about this much a size.
const GROWTH_OF_GROWTH: f64 = 1.06;
/// A shorter time is mostly noise.
const MEASURABLE_SECONDS: f64 = 0.02;
/// A search does most of its work about this far down the board, so blocked squares count in this share of the rows.
const BUSIEST_DEPTH: f64 = 0.7;

#[derive(Default)]
pub struct Pace {
    /// The shortest run, which stands for the time that the program takes to start.
    pub start_up: Option<Duration>,
    /// The longest run on a single board of each size whose open board has been run, from the smallest on.
    longest: Vec<(usize, Duration)>,
}

impl Pace {
    pub fn record(&mut self, boards: &[Board], time: Duration) {
        self.start_up = Some(self.start_up.map_or(time, |start_up| start_up.min(time)));
        let [board] = boards else { return };
        match self.longest.last_mut() {
            Some((size, longest)) if *size == board.size() => *longest = time.max(*longest),
            Some((size, _)) if *size > board.size() => {}
            _ if board.blocked().next().is_none() => self.longest.push((board.size(), time)),
            _ => {}
        }
    }

    /// The seconds of search on the open board of `size`: as measured, or else scaled from a smaller one.
    pub fn open(&self, size: usize) -> f64 {
        let Some(&(measured, time)) = self.longest.iter().rfind(|(measured, _)| *measured <= size) else {
            return 0.0;
        };
        let steps = (size - measured) as i32;
        let faster = GROWTH_OF_GROWTH.powi(steps * (steps + 1) / 2);
        self.searching(time) * self.growth().unwrap_or(USUAL_GROWTH).powi(steps) * faster
    }

    /// The factor between the times of the two largest sizes, if both are long enough to tell.
    pub fn growth(&self) -> Option<f64> {
        let [before, last] = self.longest.last_chunk::<2>()?.map(|(_, time)| self.searching(time));
        (before >= MEASURABLE_SECONDS).then(|| (last / before).clamp(*GROWTH.start(), *GROWTH.end()))
    }

    fn searching(&self, time: Duration) -> f64 {
        time.saturating_sub(self.start_up.unwrap_or_default()).as_secs_f64()
    }

    /// The seconds of search that `boards` are expected to take.
    pub fn predict(&self, boards: &[Board]) -> f64 {
        let seconds = |board: &Board| {
            let size = board.size() as f64;
            let free = 1.0 - board.blocked().count() as f64 / (size * size);
            self.open(board.size()) * free.powf(BUSIEST_DEPTH * size)
        };
        boards.iter().map(seconds).sum()
    }
}
