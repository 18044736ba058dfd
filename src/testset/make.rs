//! Turns boards into the two files of a test, in bounded memory.

use std::io::Write;

use anyhow::Result;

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

/// The input and its answer.
pub fn make_test(
    problem: Problem,
    boards: impl ExactSizeIterator<Item = Board>,
    counter: &mut Counter,
    host: Host,
) -> Result<[Spool; 2]> {
    let (mut input, mut answer) = (Spool::writer(), Spool::writer());
    let (mut done, all) = (0, boards.len() as f64);
    write_in_portions(problem.writer, boards, |text, portion| {
        let host_at = |share| host.within_step((done as f64 + share * portion.len() as f64) / all);
        let lines = problem.answers(&Batch::of(portion, done), counter, &host_at)?;
        done += portion.len() as u64;
        input.write_all(text.as_bytes())?;
        Ok(answer.write_all(&lines.expect("the counter has no time limit"))?)
    })?;
    Ok([Spool::of(input)?, Spool::of(answer)?])
}
