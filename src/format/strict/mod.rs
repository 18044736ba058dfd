//! The strict reader: exactly a judge's layout, with every departure reported.
//!
//! It shares no grammar with the tolerant reader, so each can be tested against the other.

mod text;

use std::io::{self, BufRead};

use self::text::{Halt, Text};
use super::{CSES_SIZE, Format, Limits};
use crate::board::{Board, Square};

pub use self::text::Violation;

/// Checks `source`, and returns its first `most` violations. Each board is handed to `visit`.
pub fn validate(
    source: impl BufRead,
    format: Format,
    limits: &Limits,
    most: usize,
    mut visit: impl FnMut(Board),
) -> io::Result<Vec<Violation>> {
    let mut strict = Strict { text: Text::new(source, most), format, limits, boards: 0, visit: &mut visit };
    match strict.file() {
        Err(Halt::Io(error)) => Err(error),
        Ok(()) | Err(Halt::Lost) => Ok(strict.text.violations),
    }
}

struct Strict<'a, R> {
    text: Text<R>,
    format: Format,
    limits: &'a Limits,
    boards: usize,
    visit: &'a mut dyn FnMut(Board),
}

impl<R: BufRead> Strict<'_, R> {
    fn file(&mut self) -> Result<(), Halt> {
        match self.format {
            Format::Counted => self.counted()?,
            Format::Uva | Format::Sizes | Format::Holes => self.until_closed()?,
            Format::Auto | Format::Luogu | Format::Cses | Format::Csplib => {
                let mut next = Some(self.text.expect("a board")?);
                while let Some(line) = next {
                    self.case(&line)?;
                    next = self.text.next()?;
                }
            }
        }
        self.text.next()?.map_or(Ok(()), |_| self.text.give_up(0, "text after the end of the last case"))
    }

    fn until_closed(&mut self) -> Result<(), Halt> {
        let closing = if self.format == Format::Holes { "0 0" } else { "0" };
        loop {
            // BOJ 9663 has a single size and no closing 0.
            let line = match self.format {
                Format::Sizes if self.boards > 0 => self.text.next()?,
                _ => Some(self.text.expect(&format!("a board or the closing `{closing}`"))?),
            };
            match line {
                Some(line) if line != closing => self.case(&line)?,
                _ => return Ok(()),
            }
        }
    }

    fn counted(&mut self) -> Result<(), Halt> {
        let line = self.text.expect("the number of cases")?;
        let [cases] = self.numbers(&line, ["", ""], "the number of cases")?;
        for case in 1..=cases {
            let line = self.text.expect(&format!("case {case} of {cases}"))?;
            if case == 1 && !self.text.grid_follows()? {
                self.format = Format::Sizes;
            }
            self.case(&line)?;
        }
        Ok(())
    }

    /// Reads the case that starts with `line`.
    fn case(&mut self, line: &str) -> Result<(), Halt> {
        self.boards += 1;
        if let Some(most) = self.limits.boards.filter(|&most| self.boards - 1 == most) {
            self.text.report(0, format!("board {} is one more than the limit of {most}", self.boards))?;
        }
        let board = match self.format {
            Format::Cses => {
                let board = self.open(CSES_SIZE)?;
                self.grid(board, line.to_owned())?
            }
            Format::Holes => self.holes(line)?,
            Format::Csplib => self.csplib(line)?,
            _ => {
                let [size] = self.numbers(line, ["", ""], "a size")?;
                let board = self.open(size)?;
                if self.format == Format::Sizes {
                    board
                } else {
                    let first = self.text.expect("row 1")?;
                    self.grid(board, first)?
                }
            }
        };
        (self.visit)(board);
        Ok(())
    }

    fn open(&mut self, size: usize) -> Result<Board, Halt> {
        let sizes = &self.limits.sizes;
        let message = || format!("the size {size} is outside {}..{}", sizes.start(), sizes.end());
        let Ok(board) = Board::open(size) else { return self.text.give_up(0, message()) };
        if !sizes.contains(&size) {
            self.text.report(0, message())?;
        }
        Ok(board)
    }

    fn grid(&mut self, mut board: Board, mut line: String) -> Result<Board, Halt> {
        let (size, [free, blocked]) = (board.size(), self.format.squares());
        for row in 0..size {
            if row > 0 {
                line = self.text.expect(&format!("row {} of {size}", row + 1))?;
            }
            if let Some((offset, other)) =
                line.char_indices().find(|&(_, cell)| cell != free && cell != blocked)
            {
                self.text.report(offset, format!("{other:?} is neither {free:?} nor {blocked:?}"))?;
            } else if line.len() != size {
                let message = format!("row {} has a length of {}, not {size}", row + 1, line.len());
                self.text.report(line.len().min(size), message)?;
            } else {
                line.match_indices(blocked).for_each(|(column, _)| board.put(row, column, Square::Blocked));
            }
        }
        Ok(board)
    }

    fn holes(&mut self, line: &str) -> Result<Board, Halt> {
        let [size, holes] = self.numbers(line, ["", " ", ""], "`N M`")?;
        let mut board = self.open(size)?;
        for hole in 1..=holes {
            let line = self.text.expect(&format!("hole {hole} of {holes}"))?;
            let pair = self.numbers(&line, ["", " ", ""], "`ROW COLUMN`")?;
            self.block(&mut board, pair, 0, 0)?;
        }
        Ok(board)
    }

    /// Accepts the list on one line, `[[1, 2], [3, 4]]`, or with `[1,2],` on each line and `]` on the last.
    fn csplib(&mut self, line: &str) -> Result<Board, Halt> {
        let [size] = self.numbers(line, ["letting n = ", ""], "`letting n = SIZE`")?;
        let mut board = self.open(size)?;
        let mut line = self.text.expect("`letting blocks`")?;
        if let Some(list) = line.strip_prefix("letting blocks =  [").and_then(|list| list.strip_suffix(']')) {
            let (mut rest, mut opening) = (list, "[");
            while !rest.is_empty() {
                let offset = line.len() - 1 - rest.len();
                let (pair, after) = rest.split_at(rest.find(']').map_or(rest.len(), |end| end + 1));
                let pair = self.numbers_at(offset, pair, [opening, ", ", "]"], "`[ROW, COLUMN]`")?;
                self.block(&mut board, pair, 1, offset)?;
                (rest, opening) = (after, ", [");
            }
            return Ok(board);
        }
        let Some(mut offset) = line.strip_prefix("letting blocks = [").map(|rest| line.len() - rest.len())
        else {
            return self.text.give_up(0, "expected `letting blocks = [`");
        };
        while &line[offset..] != "]" {
            let pair = self.numbers_at(offset, &line[offset..], ["[", ",", "],"], "`[ROW,COLUMN],`")?;
            self.block(&mut board, pair, 1, offset)?;
            (line, offset) = (self.text.expect("a pair or `]`")?, 0);
        }
        Ok(board)
    }

    fn block(
        &mut self,
        board: &mut Board,
        pair: [usize; 2],
        first: usize,
        offset: usize,
    ) -> Result<(), Halt> {
        let [row, column] = pair.map(|number| number.wrapping_sub(first));
        let fault = match board.get(row, column) {
            None => "outside the board",
            Some(Square::Blocked) => "repeated",
            Some(_) => {
                board.put(row, column, Square::Blocked);
                return Ok(());
            }
        };
        self.text.report(offset, format!("the square ({}, {}) is {fault}", pair[0], pair[1]))
    }

    fn numbers<const N: usize, const M: usize>(
        &mut self,
        line: &str,
        frame: [&str; M],
        what: &str,
    ) -> Result<[usize; N], Halt> {
        self.numbers_at(0, line, frame, what)
    }

    /// Reads `text`, which starts at `offset`, as N numbers between the N + 1 strings of `frame`.
    fn numbers_at<const N: usize, const M: usize>(
        &mut self,
        offset: usize,
        text: &str,
        frame: [&str; M],
        what: &str,
    ) -> Result<[usize; N], Halt> {
        let (mut numbers, mut rest) = ([0; N], text);
        for (index, fixed) in frame.into_iter().enumerate() {
            let at = |rest: &str| offset + text.len() - rest.len();
            let after = rest.strip_prefix(fixed).filter(|after| index < N || after.is_empty());
            let Some(after) = after else {
                return self.text.give_up(at(rest), format!("expected exactly {what}"));
            };
            let Some(number) = numbers.get_mut(index) else { break };
            let spaced = after.trim_start_matches(' ');
            if spaced.len() < after.len() {
                self.text.report(at(after), "a stray space")?;
            }
            let digits;
            (digits, rest) =
                spaced.split_at(spaced.find(|next: char| !next.is_ascii_digit()).unwrap_or(spaced.len()));
            let Ok(value) = digits.parse() else {
                return self.text.give_up(at(spaced), format!("expected {what}"));
            };
            if digits.len() > 1 && digits.starts_with('0') {
                self.text.report(at(spaced), "a number with a leading zero")?;
            }
            *number = value;
        }
        Ok(numbers)
    }
}
