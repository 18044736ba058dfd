//! The rules of a trial, which times a few boards of a batch before the whole is planned.
//!
//! The formulas can be off by any factor on shaped boards. A race mends that for one long count, but a batch needs
//! the truth before it starts: to choose between the sieve and the searches, and to spare each board its own race.

use super::{Choice, Planner, choice};
use crate::board::Window;
use crate::engine::sieve::{self, Cost};
use crate::engine::{Engine, Part, Search, Time};

const SIZES: std::ops::RangeInclusive<usize> = 15..=32;
const FEWEST_BOARDS: usize = 8;
const TIMED_BOARDS: usize = 4;
/// One timing takes about this share of the batch's planned time, within these bounds.
const SHARE: f64 = 0.01;
const SHORTEST: Time = Time::millis(1.0);
const LONGEST: Time = Time::millis(20.0);
/// A shorter sieve cannot lose much, and the trial would show in its time.
pub(super) const SHORTEST_DOUBTED_SIEVE: Time = Time::millis(30.0);
/// A search that needs more bytes than this is for long counts, which have their own races.
const MOST_MEMORY: usize = 16 << 20;
/// A formula that is off by less than this factor is trusted.
const TOLERANCE: f64 = 2.5;

/// Some boards of one size, and the searches to time on them. The formula's favourite comes first.
#[derive(Debug)]
pub(crate) struct Trial {
    pub boards: Vec<Vec<u64>>,
    /// Each with its planned time for every board.
    pub searches: Vec<(&'static Search, Vec<Time>)>,
    /// The time for one search on one board. What takes longer is judged from samples.
    pub limit: Time,
}

/// What a trial has shown of the boards of its size: the best search, and its real time over its formula's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    pub size: usize,
    pub search: &'static Search,
    pub scale: f64,
}

impl Trial {
    /// Whether the `time` of the favourite on the first board bears its formula out.
    pub fn is_as_planned(&self, time: Time) -> bool {
        (1.0 / TOLERANCE..TOLERANCE).contains(&(time / self.searches[0].1[0]))
    }

    /// From the index of the best search, and its `total` time on the boards.
    pub fn calibration(&self, winner: usize, total: Time) -> Calibration {
        let (search, planned) = &self.searches[winner];
        Calibration {
            size: self.boards[0].len(),
            search,
            scale: total / planned.iter().copied().sum::<Time>(),
        }
    }
}

impl Planner {
    /// The trials that are due before `window` is planned. The calibrations of earlier windows are dropped.
    pub fn trials(&mut self, window: &Window) -> Vec<Trial> {
        self.calibrations.clear();
        if self.engine != Engine::Auto || window.only_size().is_some_and(|size| !SIZES.contains(&size)) {
            return Vec::new();
        }
        let mut boards: Vec<&[u64]> = (0..window.len()).map(|board| window.rows(board)).collect();
        boards.retain(|rows| SIZES.contains(&rows.len()) && !choice::is_nearly_open(rows));
        boards.sort_by_key(|rows| rows.len());
        let batches =
            boards.chunk_by(|a, b| a.len() == b.len()).filter(|boards| boards.len() >= FEWEST_BOARDS);
        batches.filter_map(|boards| self.trial(boards)).collect()
    }

    /// `None` if the boards have no room, or would share a short sieve.
    fn trial(&self, all: &[&[u64]]) -> Option<Trial> {
        let size = all[0].len();
        let spread = all.iter().step_by(all.len().div_ceil(2 * TIMED_BOARDS));
        let with_room = spread.filter(|rows| Part::of_board(rows, 1).is_some());
        let boards: Vec<Vec<u64>> = with_room.take(TIMED_BOARDS).map(|rows| rows.to_vec()).collect();
        let Choice { search: favourite, time } = self.choose(boards.first()?);
        let alone = time * all.len() as f64;
        let sieved = (size <= sieve::MAX_SIZE).then(|| Cost::new(self.simd, size).together(all.len()));
        let fits =
            |search: &&Search| size <= search.max_planned_size && (search.memory)(&boards[0]) <= MOST_MEMORY;
        if !fits(&favourite) || sieved.is_some_and(|sieved| sieved < alone.min(SHORTEST_DOUBTED_SIEVE)) {
            return None;
        }
        let times = |search: &Search| {
            boards.iter().map(|rows| choice::choose(search.engine, self.simd, rows).time).collect()
        };
        let rivals = Search::all().filter(|search| search.engine != favourite.engine).filter(fits);
        let searches =
            std::iter::once(favourite).chain(rivals).map(|search| (search, times(search))).collect();
        let limit = (alone.min(sieved.unwrap_or(alone)) * SHARE).max(SHORTEST).min(LONGEST);
        Some(Trial { boards, searches, limit })
    }
}
