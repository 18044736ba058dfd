//! A count that is saved as it goes, and goes on from where it was last saved.

mod boards;
mod saved;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::boards::Boards;
use self::saved::Saved;
use crate::engine::Engine;
use crate::input::{Advance, Input, Remark, Sink, Zeros};
use crate::judge::host::Interrupted;
use crate::run::{Counter, Snapshot, Task, Update, Window};
use crate::support::words;

/// A kill loses the time since the last save, and the pieces that were under way at that save.
const SAVE_EVERY: Duration = Duration::from_secs(3);
const LONGEST_PIECE: Duration = Duration::from_secs(5);

/// The boards of one input, and how far their count has come.
pub struct Checkpoint {
    path: PathBuf,
    /// As the user gave it.
    name: String,
    boards: Boards,
    saved: Saved,
    /// The tasks of the boards that are not in the current window.
    waiting: Vec<Task>,
    say: fn(Remark),
    last_save: Instant,
    last_save_failed: bool,
    /// How many boards the sink has heard of.
    delivered: usize,
    zeros: Zeros,
}

impl Checkpoint {
    /// Reads the whole `input`, of whose boards `sink` hears, and then takes up the checkpoint at `path`, or starts one.
    pub fn open(
        mut path: PathBuf,
        input: &mut Input,
        engine: Engine,
        sink: &mut impl Sink,
        say: fn(Remark),
    ) -> Result<Self> {
        let name = words::path(&path);
        let found = Saved::read(&path).with_context(|| name.clone())?;
        let boards = Boards::read(input, engine, &mut |board| sink.board(board))?;
        input.say_opening_notes();
        if let Some(saved) = &found {
            saved.check(&boards.digest, &boards.sizes).with_context(|| name.clone())?;
            say(Remark::Note(format!(
                "{name}: going on with {:.1}% of the count done",
                100.0 * saved.done()
            )));
        }
        let saved = found.unwrap_or_else(|| Saved::new(boards.digest.clone()));
        // Saving replaces the file, so links must be followed first, also to a file that is not there yet.
        while let Ok(target) = path.read_link() {
            path.pop();
            path.push(target);
        }
        let (waiting, last_save, zeros) = (saved.tasks(), Instant::now(), Zeros::default());
        Ok(Self {
            path,
            name,
            boards,
            saved,
            waiting,
            say,
            last_save,
            last_save_failed: false,
            delivered: 0,
            zeros,
        })
    }

    /// Gives `sink` the counts of all the boards, in order. However it ends, it saves first.
    pub fn count(
        mut self,
        counter: &mut Counter,
        sink: &mut impl Sink,
        is_interrupted: fn() -> bool,
    ) -> Result<Zeros> {
        counter.limit_pieces_to(LONGEST_PIECE);
        let (boards, left, start) = (self.boards.sizes.len(), self.saved.uncounted(), self.saved.done());
        if left > 0 {
            self.saved
                .write(&self.path)
                .with_context(|| format!("{}: cannot save the checkpoint", self.name))?;
        }
        let (mut window, mut indices, mut next, mut taken) = (Window::default(), Vec::new(), 0, 0);
        while taken < left {
            window.clear();
            indices.clear();
            while next < boards && !window.is_full() {
                let rows = self.boards.next(next)?;
                if self.saved.counts.get(next).is_none_or(Option::is_none) {
                    window.push_rows(rows);
                    indices.push(next);
                }
                next += 1;
            }
            let tasks = self.take_tasks(&indices);
            counter.check_memory(&window, &tasks)?;

            let mut outcome = Ok(());
            let _ = counter.count_window_with(&window, tasks, &mut |update| {
                let reported = update.first + update.counts.len();
                let share = (taken as f64 + update.share * indices.len() as f64) / left as f64;
                indices[update.first..]
                    .iter()
                    .zip(update.counts)
                    .for_each(|(&index, &count)| self.record(index, count));
                self.deliver(indices.get(reported).copied().unwrap_or(next), sink);
                let done = (taken + reported) as u64;
                let advance = Advance { share: start + share * (1.0 - start), start, of_all: true, done };
                outcome = if is_interrupted() { Err(Interrupted.into()) } else { sink.advance(advance) };
                self.keep_up(&update, &indices, outcome.is_err());
                if outcome.is_err() || reported == indices.len() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if outcome.as_ref().is_err_and(anyhow::Error::is::<Interrupted>) && !self.last_save_failed {
                let (name, done) = (&self.name, 100.0 * self.saved.done());
                (self.say)(Remark::Note(format!(
                    "{name}: saved with {done:.1}% of the count done; run the same command to go on"
                )));
            }
            outcome?;
            taken += indices.len();
        }
        if left > 0 {
            self.save(&[]);
        }
        self.deliver(boards, sink);
        sink.advance(Advance { share: 1.0, start: 0.0, of_all: true, done: left as u64 })?;
        Ok(self.zeros)
    }

    /// The tasks for the boards at these `indices`, renumbered for their window. The boards of one
    /// sieve may be in several windows; each then does all the work that is left.
    fn take_tasks(&mut self, indices: &[usize]) -> Vec<Task> {
        let mut tasks = Vec::new();
        for task in &mut self.waiting {
            let place = |&(index, sum): &(usize, u128)| Some((indices.binary_search(&index).ok()?, sum));
            let sums: Vec<(usize, u128)> = task.sums.iter().filter_map(place).collect();
            if !sums.is_empty() {
                task.sums.retain(|board| place(board).is_none());
                tasks.push(Task { sums, ..task.clone() });
            }
        }
        self.waiting.retain(|task| !task.sums.is_empty());
        tasks
    }

    fn record(&mut self, index: usize, count: Option<u128>) {
        let counts = &mut self.saved.counts;
        counts.resize(counts.len().max(index + 1), None);
        counts[index] = count;
    }

    /// Gives `sink` the results of the boards before `end`.
    fn deliver(&mut self, end: usize, sink: &mut impl Sink) {
        for index in std::mem::replace(&mut self.delivered, end)..end {
            let count = self.saved.counts[index];
            self.zeros.see(count == Some(0));
            sink.count(index as u64 + 1, self.boards.sizes[index].into(), count);
        }
    }

    /// Saves if it is time to. At the end of a window, keeps the tasks that were given up on.
    fn keep_up(&mut self, update: &Update, indices: &[usize], is_stopping: bool) {
        let is_due = is_stopping || self.last_save.elapsed() >= SAVE_EVERY;
        let has_ended = update.first + update.counts.len() == indices.len();
        if !is_due && !has_ended {
            return;
        }
        let Snapshot { counts, mut tasks } = (update.snapshot)();
        counts.into_iter().for_each(|(place, count)| self.record(indices[place], Some(count)));
        tasks.iter_mut().flat_map(|task| &mut task.sums).for_each(|(board, _)| *board = indices[*board]);
        if has_ended {
            self.waiting.append(&mut tasks);
        }
        if is_due {
            self.save(&tasks);
        }
    }

    /// A failure is only a warning, because the count can still finish, and the last checkpoint still holds.
    fn save(&mut self, in_window: &[Task]) {
        self.saved.set_tasks(self.waiting.iter().chain(in_window));
        let written = self.saved.write(&self.path);
        if let (Err(error), false) = (&written, self.last_save_failed) {
            (self.say)(Remark::Warning(format!("{}: cannot save the checkpoint: {error}", self.name)));
        }
        (self.last_save, self.last_save_failed) = (Instant::now(), written.is_err());
    }
}
