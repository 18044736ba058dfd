//! Counts the boards of many files together, so that they share their work as those of one file do.

use std::ops::Range;

use anyhow::Result;

use super::batches::{Cut, fill};
use super::{Advance, Input};
use crate::engine::Engine;
use crate::format::output::Answers;
use crate::question::{Batch, Question, Reply};
use crate::run::Counter;

/// Bounds the memory where the files have no boards, or tiny ones.
const MOST_FILES: usize = 20_000;

#[derive(Default)]
pub struct Gathering {
    batch: Batch,
    files: Vec<GatheredFile>,
}

struct GatheredFile {
    /// The indices of its boards in the batch.
    boards: Range<usize>,
    answers: Answers,
    error: Option<anyhow::Error>,
}

/// The next lines of one file.
pub struct Lines {
    /// Its place among the files that were added.
    pub file: usize,
    pub text: Vec<u8>,
    pub gave_up: bool,
    pub are_last: bool,
    /// What is wrong with the file after its last line.
    pub error: Option<anyhow::Error>,
}

/// Is called several times a second, with the lines that have become known.
type Take<'a> = &'a mut dyn FnMut(Vec<Lines>, Advance) -> Result<()>;

impl Gathering {
    /// Reads a file as far as there is room. Returns whether it has more, and then nothing else may be added.
    pub fn add(&mut self, input: &mut Input, engine: Engine, answers: Answers) -> bool {
        let start = self.batch.window.len();
        let filled = fill(input, engine, Cut::AtPauses, &mut self.batch.window);
        let has_more = matches!(filled, Ok(true));
        let error = input.finish(filled).err();
        self.files.push(GatheredFile { boards: start..self.batch.window.len(), answers, error });
        has_more
    }

    /// Adds a file that could not be opened, so that its error keeps its place.
    pub fn add_error(&mut self, error: anyhow::Error) {
        let end = self.batch.window.len();
        let answers = Answers::for_judge(Default::default());
        self.files.push(GatheredFile { boards: end..end, answers, error: Some(error) });
    }

    pub fn is_full(&self) -> bool {
        self.files.len() >= MOST_FILES
    }

    /// Asks a `question` of all the boards, and leaves the gathering empty.
    pub fn count(
        &mut self,
        counter: &mut Counter,
        question: &mut dyn Question<Answer = u128>,
        take: Take,
    ) -> Result<()> {
        let Self { batch, files } = &mut std::mem::take(self);
        let reply = &mut Distribution { batch, files, next: 0, take };
        if batch.window.is_empty() { reply.send(0, &[], 1.0) } else { question.ask(counter, batch, reply) }
    }
}

/// Turns the counts of the batch back into the lines of each file.
struct Distribution<'a> {
    batch: &'a Batch,
    files: &'a mut [GatheredFile],
    /// The first file that is not finished.
    next: usize,
    take: Take<'a>,
}

impl Reply<u128> for Distribution<'_> {
    fn send(&mut self, first: usize, counts: &[Option<u128>], share: f64) -> Result<()> {
        let (end, mut lines) = (first + counts.len(), Vec::new());
        while let Some(GatheredFile { boards, answers, error }) = self.files.get_mut(self.next) {
            let (mut text, mut gave_up, are_last) = (Vec::new(), false, boards.end <= end);
            for index in boards.start.max(first)..boards.end.min(end) {
                let (case, count) = ((index - boards.start) as u64 + 1, counts[index - first]);
                answers.count(&mut text, case, self.batch.window.rows(index).len(), count);
                gave_up |= count.is_none();
            }
            let error = error.take_if(|_| are_last);
            lines.push(Lines { file: self.next, text, gave_up, are_last, error });
            if !are_last {
                break;
            }
            self.next += 1;
        }
        (self.take)(lines, Advance { share, done: end as u64, ..Advance::default() })
    }
}
