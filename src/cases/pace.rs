//! How long a program takes at each size, so that a stress test can leave out what would take too long.

use std::time::Duration;

use crate::board::Board;

/// About how many times longer a search takes on a board that is one larger.
const GROWTH: f64 = 6.0;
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
        time.saturating_sub(self.start_up.unwrap_or_default()).as_secs_f64()
            * GROWTH.powi((size - measured) as i32)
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
