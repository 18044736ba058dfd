//! Turns boards into the two files of a test, in bounded memory.

use std::io::Write;

use anyhow::{Context, Result};

use crate::board::Board;
use crate::format::Writer;
use crate::problem::Problem;
use crate::question::Batch;
use crate::run::Counter;
use crate::support::host::Host;
use crate::support::spool::Spool;

/// The number of boards that are written and counted together.
const PORTION: usize = 4096;

/// Hands a file of `boards` to `take` in portions, each with the boards in it.
pub fn write_in_portions(
    writer: Writer,
    mut boards: impl ExactSizeIterator<Item = Board>,
    mut take: impl FnMut(&str, &[Board]) -> Result<()>,
) -> Result<()> {
    let all = boards.len() as u64;
    take(&writer.opening(all), &[])?;
    while boards.len() > 0 {
        let (portion, mut text): (Vec<Board>, _) = (boards.by_ref().take(PORTION).collect(), String::new());
        portion.iter().try_for_each(|board| writer.board(board, &mut text))?;
        take(&text, &portion)?;
    }
    take(&writer.closing(all)?, &[])
}

pub struct TestMaker {
    problem: Problem,
    counter: Counter,
}

impl TestMaker {
    pub fn new(problem: Problem) -> Self {
        Self { problem, counter: Counter::default() }
    }

    /// The input and its answer.
    pub fn make(&mut self, boards: impl ExactSizeIterator<Item = Board>, host: Host) -> Result<[Spool; 2]> {
        let mut input = Spool::writer();
        let mut answer = Spool::writer();
        let mut done = 0;
        let all = boards.len() as f64;
        write_in_portions(self.problem.writer, boards, |text, portion| {
            let lines = self.problem.answers(&Batch::of(portion, done), &mut self.counter, &|share| {
                host.within_step((done as f64 + share * portion.len() as f64) / all)
            })?;
            let lines = lines.expect("the counter has no time limit");
            done += portion.len() as u64;
            input
                .write_all(text.as_bytes())
                .and_then(|()| answer.write_all(&lines))
                .context("cannot write a temporary file")
        })?;
        Ok([Spool::of(input)?, Spool::of(answer)?])
    }
}
