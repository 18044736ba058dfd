//! A count that is saved as it goes, and goes on from where it was last saved.

mod lock;
mod saved;

use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

use self::lock::Lock;
use self::saved::Saved;
use super::count_with_tasks;
use super::shard::BoardsDigest;
use crate::engine::Engine;
use crate::format::{Format, ReadOptions, Writer};
use crate::input::{Input, Source};
use crate::plan::Task;
use crate::question::{Batch, Question, Reply};
use crate::run::{Counter, Snapshot, Update};
use crate::support::host::{Advance, Interrupted, Remark};
use crate::support::words;

/// A kill loses the time since the last save, and the pieces that were under way at that save.
const SAVE_EVERY: Duration = Duration::from_secs(3);
const LONGEST_PIECE: Duration = Duration::from_secs(5);
/// The copy of a longer input goes to a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;
/// Links may go in a circle.
const MOST_LINKS: usize = 40;
const CANNOT_COPY: &str = "cannot keep the boards in a temporary file";

/// How far the count of one input has come. As a question, it counts the rest, and saves however that ends.
pub struct Checkpoint {
    path: PathBuf,
    /// As the user gave it.
    name: String,
    _lock: Option<Lock>,
    saved: Saved,
    /// The tasks of the boards that are not being counted.
    waiting: Vec<Task>,
    say: fn(Remark),
    /// When it was last saved, and whether that worked.
    last_save: (Instant, bool),
    /// Whether the latest batch has news for the file.
    has_counted: bool,
}

impl Checkpoint {
    /// Takes up the checkpoint at `path`, or starts one. Only the whole `input` shows whether the two belong
    /// together, so it is read here, and a copy of its boards is returned for the count.
    pub fn open(
        mut path: PathBuf,
        input: &mut Input,
        engine: Engine,
        say: fn(Remark),
    ) -> Result<(Self, Input)> {
        let name = words::path(&path);
        // Saving replaces the file, so links must be followed first, also to a file that is not there yet.
        for _ in 0..MOST_LINKS {
            let Ok(target) = path.read_link() else { break };
            path.pop();
            path.push(target);
        }
        let lock = Lock::take(&path).with_context(|| name.clone())?;
        let found = Saved::read(&path).with_context(|| name.clone())?;
        let mut sizes = Vec::new();
        let mut digest = BoardsDigest::default();
        let mut copy = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        while input.next_board()?.is_some() {
            input.admit(engine)?;
            sizes.push(input.board().size() as u8);
            digest.add(input.board());
            let mut text = String::new();
            Writer::new(Format::Luogu).board(input.board(), &mut text)?;
            copy.write_all(text.as_bytes()).context(CANNOT_COPY)?;
        }
        input.say_notes();
        let mut copy = copy.into_inner().map_err(io::Error::from).context(CANNOT_COPY)?;
        let length = copy.stream_position()?;
        copy.rewind()?;
        let reading = ReadOptions::default().format(Format::Luogu);
        let boards = Input::new(input.name.clone(), Source::of_reader(copy, Some(length)), &reading, drop)?;

        let digest = digest.finish();
        if let Some(saved) = &found {
            saved.check(&digest, &sizes).with_context(|| name.clone())?;
            let percent = 100.0 * saved.done();
            say(Remark::Note(format!("{name}: going on with {percent:.1}% of the count done")));
        }
        let saved = found.unwrap_or_else(|| Saved::new(digest));
        if saved.uncounted() > 0 {
            saved.write(&path).with_context(|| format!("{name}: cannot save the checkpoint"))?;
        }
        let (waiting, last_save) = (saved.tasks(), (Instant::now(), true));
        Ok((Self { path, name, _lock: lock, saved, waiting, say, last_save, has_counted: false }, boards))
    }

    /// How far the count has come in earlier runs.
    pub fn advance(&self) -> Advance {
        let done = self.saved.counts.iter().flatten().count() as u64;
        Advance { share: self.saved.done(), done, ..Advance::default() }
    }

    /// Saves after the last question, or after the one that ended in an error.
    pub fn finish(mut self, outcome: Result<()>) -> Result<()> {
        if self.has_counted {
            self.save(&[]);
        }
        if outcome.as_ref().is_err_and(anyhow::Error::is::<Interrupted>) && self.last_save.1 {
            let saved =
                format!("{}: saved with {:.1}% of the count done", self.name, 100.0 * self.saved.done());
            (self.say)(Remark::Note(saved + "; run the same command to go on"));
        }
        outcome
    }

    /// The tasks for some `boards`, with each board numbered by its place among them. The boards of one
    /// sieve may be in several batches; each then does all the work that is left.
    fn take_tasks(&mut self, boards: &[usize]) -> Vec<Task> {
        let mut tasks = Vec::new();
        for task in &mut self.waiting {
            let place = |&(board, sum): &(usize, u128)| Some((boards.binary_search(&board).ok()?, sum));
            let sums: Vec<(usize, u128)> = task.sums.iter().filter_map(place).collect();
            if !sums.is_empty() {
                task.sums.retain(|board| place(board).is_none());
                tasks.push(Task { sums, ..task.clone() });
            }
        }
        self.waiting.retain(|task| !task.sums.is_empty());
        tasks
    }

    /// Saves if it is time to. When the count of these `boards` ends, keeps the tasks that are left of it.
    fn keep_up(&mut self, update: &Update, boards: &[usize], has_ended: bool) {
        let is_due = self.last_save.0.elapsed() >= SAVE_EVERY;
        if !is_due && !has_ended {
            return;
        }
        let Snapshot { counts, mut tasks } = (update.snapshot)();
        counts.into_iter().for_each(|(place, count)| self.saved.record(boards[place], Some(count)));
        tasks.iter_mut().flat_map(|task| &mut task.sums).for_each(|(board, _)| *board = boards[*board]);
        if has_ended {
            self.waiting.append(&mut tasks);
        }
        if is_due {
            self.save(&tasks);
        }
    }

    /// A failure is only a warning, because the count can still finish, and the last checkpoint still holds.
    fn save(&mut self, running: &[Task]) {
        self.saved.set_tasks(self.waiting.iter().chain(running));
        let written = self.saved.write(&self.path);
        if let (Err(error), true) = (&written, self.last_save.1) {
            (self.say)(Remark::Warning(format!("{}: cannot save the checkpoint: {error}", self.name)));
        }
        self.last_save = (Instant::now(), written.is_ok());
    }
}

impl Question for Checkpoint {
    type Answer = u128;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<u128>) -> Result<()> {
        counter.planner.limits.longest_piece = Some(LONGEST_PIECE);
        // Here boards are numbered through the whole input, from 0.
        let start = batch.earlier as usize;
        let end = start + batch.window.len();
        let uncounted: Vec<usize> =
            (start..end).filter(|&board| self.saved.counts.get(board).is_none_or(Option::is_none)).collect();
        if uncounted.is_empty() {
            return reply.send(0, &self.saved.counts[start..end], 1.0);
        }
        let tasks = self.take_tasks(&uncounted);
        // If there is no memory for these tasks, the last save must stay, because it has them.
        self.has_counted = false;
        let begun: f64 = tasks.iter().map(|task| (1.0 - task.share) * task.sums.len() as f64).sum();
        let left = (uncounted.len() as f64 - begun) / batch.window.len() as f64;

        let mut sent = start;
        let rows = uncounted.iter().map(|&board| batch.window.rows(board - start));
        count_with_tasks(counter, rows, tasks, &mut |update| {
            self.has_counted = true;
            let reported = uncounted[update.first..].iter().zip(update.counts);
            reported.for_each(|(&board, &count)| self.saved.record(board, count));
            let known = uncounted.get(update.first + update.counts.len()).map_or(end, |&next| next);
            let counts = &self.saved.counts[sent..known];
            let outcome = reply.send(sent - start, counts, 1.0 - left * (1.0 - update.share));
            sent = known;
            self.keep_up(&update, &uncounted, known == end || outcome.is_err());
            outcome
        })
    }
}
