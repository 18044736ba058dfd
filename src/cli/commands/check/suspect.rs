//! The board behind the first wrong line of an output: finding it again, recounting it and saving it.

use std::path::Path;

use anyhow::Result;
use nqueens::internal::stream::Input;
use nqueens::internal::{Answers, Writer};
use nqueens::{Counter, ReadOptions};

use crate::cli::flags::Origin;
use crate::cli::print::report::Culprit;
use crate::cli::print::{progress, say};
use crate::cli::save;

pub struct Suspect {
    pub culprit: Culprit,
    /// Read up to the board.
    input: Input,
    answers: Answers,
    count: Option<u128>,
}

impl Suspect {
    /// The board at `index` in the input at `path`, if there are so many.
    pub fn find(path: &Path, options: &ReadOptions, writer: Writer, index: usize) -> Result<Option<Self>> {
        // Its notes were said at the first reading.
        let origin = Origin::Path(path.to_owned());
        let mut input = Input::new(origin.name(), origin.open()?, options, drop)?;
        while input.boards <= index as u64 {
            if input.next_board()?.is_none() {
                return Ok(None);
            }
        }
        let culprit = Culprit { board: input.board().clone(), line: input.line(), writer, saved: None };
        Ok(Some(Self { culprit, input, answers: Answers::for_judge(options.format), count: None }))
    }

    pub fn recount(&mut self, counter: &mut Counter, watch: &dyn Fn(f64)) {
        match progress::count_all(counter, std::slice::from_ref(&self.culprit.board), watch).remove(0) {
            Ok(count) => self.count = Some(count),
            Err(error) => say::warning(format_args!("{}: not recounted: {error}", self.input.locate())),
        }
    }

    /// Our line for the board, once it has been recounted.
    pub fn answer(&self) -> Option<Vec<u8>> {
        self.answer_as(self.input.boards)
    }

    /// Writes the board into `folder` as a test named after its `input`, if it has been recounted.
    pub fn save(&mut self, input: &Path, folder: &Path) -> Result<()> {
        let Some(answer) = self.answer_as(1) else { return Ok(()) };
        let stem = format!(
            "{}-board-{}",
            input.file_stem().unwrap_or_default().to_string_lossy(),
            self.input.boards
        );
        let text = self.culprit.writer.file(std::slice::from_ref(&self.culprit.board))?;
        self.culprit.saved = Some(save::test(folder, &stem, &text, &answer)?);
        Ok(())
    }

    fn answer_as(&self, case: u64) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        self.answers.count(&mut text, case, self.culprit.board.size(), Some(self.count?));
        Some(text)
    }
}
