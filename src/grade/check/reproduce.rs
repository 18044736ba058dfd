//! Cuts the first wrong board out of its input, as a test that still fails.
//!
//! The cut keeps the input's own bytes, since a line end or a stray space may be what the program trips over.
//!
//! ```text
//! head     a byte order mark, a title, the number of cases (which is rewritten)
//! boards   each from the start of its first line to the start of the next board's
//! tail     what follows the last board, such as the closing 0
//! ```

use std::io::Read;
use std::ops::Range;

use anyhow::Result;
use bstr::ByteSlice;

use super::Grader;
use super::survey::Survey;
use crate::board::Board;
use crate::execute::Program;
use crate::grade::report::Report;
use crate::support::spool::temporary_file;
use crate::verdict::Verdict;

/// A test to save.
pub struct Reproduction {
    /// A name for it, without an extension.
    pub stem: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub boards: usize,
}

/// A whole input in memory.
pub(super) struct Original {
    pub bytes: Vec<u8>,
    pub boards: Vec<Board>,
    /// Where each board starts, and last where the tail does.
    offsets: Vec<usize>,
}

impl Original {
    pub fn of(survey: &Survey) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut boards = Vec::new();
        let mut lines = Vec::new();
        survey.as_given()?.read_to_end(&mut bytes)?;
        let mut input = survey.input(drop)?;
        let mut tail_line = 1;
        while let Some(board) = input.next_board()? {
            boards.push(board.clone());
            lines.push(input.line());
            tail_line = input.last_line() + 1;
        }
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let starts: Vec<usize> =
            [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|end| end + 1)).collect();
        let offset = |line: u64| starts.get(line as usize - 1).copied().unwrap_or(bytes.len());
        let offsets = lines.into_iter().chain([tail_line]).map(offset).collect();
        Ok(Self { bytes, boards, offsets })
    }

    /// An input with only the boards in `range`.
    fn cut(&self, survey: &Survey, range: Range<usize>) -> Result<Vec<u8>> {
        let all = self.boards.len();
        if range.len() == all {
            return Ok(self.bytes.clone());
        }
        let mut head = self.bytes[..self.offsets[0]].to_vec();
        let promise = all.to_string();
        if let Some(at) = head.rfind(&promise).filter(|_| survey.problem.writer.opens_with_count()) {
            head.splice(at..at + promise.len(), range.len().to_string().into_bytes());
        }
        let body = &self.bytes[self.offsets[range.start]..self.offsets[range.end]];
        let bytes = [&head, body, &self.bytes[self.offsets[all]..]].concat();
        // Lines that hold several boards, or are in UTF-16, cannot be cut like this.
        let mut input = survey.read(temporary_file(bytes.as_slice())?, drop)?;
        let mut read = Vec::new();
        let is_whole = loop {
            match input.next_board() {
                Ok(Some(board)) => read.push(board.clone()),
                end => break end.is_ok(),
            }
        };
        let boards = &self.boards[range];
        Ok(if is_whole && read == boards { bytes } else { survey.problem.input(boards)? })
    }
}

impl Grader<'_> {
    /// The first wrong board of `report` as a test, with as much of the input as `program` needs to fail on it.
    /// `None` if there is no such board, or we cannot count it.
    pub fn reproduce(
        &mut self,
        survey: &mut Survey,
        report: &Report,
        program: Option<&Program>,
    ) -> Result<Option<Reproduction>> {
        let (Some(Verdict::WrongAnswer(mismatch)), Some(culprit)) = (report.verdict(), &report.culprit)
        else {
            return Ok(None);
        };
        let problem = survey.problem;
        let board = std::slice::from_ref(&culprit.board);
        let answer = match problem.format.answers_with_placements() {
            true => self.tester.expected(problem, board)?,
            false => self
                .count_culprit(survey, mismatch.index, culprit)?
                .map(|count| problem.output(board, &[count])),
        };
        let Some(answer) = answer else { return Ok(None) };
        let original = Original::of(survey)?;
        let end = mismatch.index + 1;
        let stem = format!(
            "{}-board-{end}",
            survey.test.input.path.file_stem().unwrap_or_default().to_string_lossy()
        );
        let alone = Reproduction { stem, input: original.cut(survey, end - 1..end)?, answer, boards: 1 };
        // If the answer file is wrong, the program may well be right.
        let Some(program) = program.filter(|_| report.file_at_fault.is_none()) else {
            return Ok(Some(alone));
        };

        // The board alone, then with ever more of those before it, and at last the whole input.
        let lengths = std::iter::successors(Some(1), |&length| (length < end).then(|| end.min(2 * length)));
        let mut ranges: Vec<Range<usize>> = lengths.map(|length| end - length..end).collect();
        ranges.extend((end < original.boards.len()).then_some(0..original.boards.len()));
        for range in ranges {
            let boards = &original.boards[range.clone()];
            let limit = program.settings.time_limit;
            let is_whole = range.len() == original.boards.len();
            let input = original.cut(survey, range)?;
            let run = match is_whole {
                true => None,
                false => self.tester.test_input(program, problem, boards, input.clone(), limit)?,
            };
            if (is_whole || run.is_some_and(|run| run.verdict != Verdict::Accepted))
                && let Some(answer) = self.tester.expected(problem, boards)?
            {
                return Ok(Some(Reproduction { input, answer, boards: boards.len(), ..alone }));
            }
        }
        anyhow::bail!(
            "{}: the failure is not saved, because our own count of it gave up",
            crate::support::words::printable(&survey.name())
        )
    }
}
