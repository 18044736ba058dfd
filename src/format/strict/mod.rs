//! The strict reader: exactly a judge's layout, with every departure reported.
//!
//! It shares no grammar with the tolerant reader, so each can be tested against the other.

mod text;

use std::io::{self, BufRead};
use std::ops::RangeInclusive;

pub(crate) use self::text::Halt;
use self::text::StrictText;
pub use self::text::Violation;
use super::{Format, LineEnds};
use crate::board::{Board, Square};

/// What a problem promises about its files.
pub struct Bounds {
    pub sizes: RangeInclusive<usize>,
    /// The most boards in a file, where the judge says.
    pub boards: Option<usize>,
    /// Whether a list of sizes ends with a 0, where the judge says.
    pub closing_zero: Option<bool>,
    /// Whether a board may come with all its queens.
    pub has_full_boards: bool,
}

/// Checks `source`, and returns its first `most` violations. Each board is handed to `visit`.
pub fn validate(
    mut source: impl BufRead,
    format: Format,
    bounds: &Bounds,
    line_ends: LineEnds,
    most: usize,
    mut visit: impl FnMut(Board),
) -> io::Result<Vec<Violation>> {
    let text = StrictText::new(&mut source, line_ends, most);
    let squares = format.squares();
    let mut strict = Strict { text, squares, bounds, boards: 0, visit: &mut visit };
    match (format.description().validate)(&mut strict).and_then(|()| strict.end()) {
        Err(Halt::Io(error)) => Err(error),
        Ok(()) | Err(Halt::Lost) => Ok(strict.text.violations),
    }
}

/// The pieces from which each format builds its strict reader.
pub(crate) struct Strict<'a> {
    pub text: StrictText<'a>,
    squares: [char; 2],
    pub bounds: &'a Bounds,
    boards: usize,
    visit: &'a mut dyn FnMut(Board),
}

/// Reads the case that starts with the given line.
pub(crate) type ReadCase = fn(&mut Strict, &str) -> Result<Board, Halt>;

impl Strict<'_> {
    fn end(&mut self) -> Result<(), Halt> {
        self.text.next()?.map_or(Ok(()), |_| self.text.give_up(0, "text after the end of the last case"))
    }

    /// One case or more, up to the end of the file.
    pub fn cases_until_end(&mut self, read: ReadCase) -> Result<(), Halt> {
        let first = self.text.expect("a board")?;
        self.cases_from(first, read)
    }

    /// The cases from the line `first` to the end of the file.
    pub fn cases_from(&mut self, first: String, read: ReadCase) -> Result<(), Halt> {
        let mut next = Some(first);
        while let Some(line) = next {
            self.case(&line, read)?;
            next = self.text.next()?;
        }
        Ok(())
    }

    /// Any number of cases, and then the `closing` line.
    pub fn cases_until_closed(&mut self, closing: &str, read: ReadCase) -> Result<(), Halt> {
        loop {
            let line = self.case_or_closing(closing)?;
            if line == closing {
                return Ok(());
            }
            self.case(&line, read)?;
        }
    }

    /// The number of cases, and then that many. After the first line of the first, `kind` says how to read them.
    pub fn counted_cases(&mut self, kind: fn(&mut Strict) -> Result<ReadCase, Halt>) -> Result<(), Halt> {
        let line = self.text.expect("the number of cases")?;
        let [cases] = self.numbers(&line, "#", "the number of cases")?;
        let mut read: ReadCase = bare_size;
        (1..=cases).try_for_each(|case| {
            let line = self.text.expect(&format!("case {case} of {cases}"))?;
            read = if case == 1 { kind(self)? } else { read };
            self.case(&line, read)
        })
    }

    pub fn case_or_closing(&mut self, closing: &str) -> Result<String, Halt> {
        self.text.expect(&format!("a board or the closing `{closing}`"))
    }

    pub fn case(&mut self, line: &str, read: ReadCase) -> Result<(), Halt> {
        self.boards += 1;
        if let Some(most) = self.bounds.boards.filter(|&most| self.boards - 1 == most) {
            self.text.report(0, format!("board {} is one more than the limit of {most}", self.boards))?;
        }
        let board = read(self, line)?;
        if !self.bounds.has_full_boards && board.queens().count() == board.size() {
            self.text.report(0, "every row has a queen, and at least one must be left open")?;
        }
        (self.visit)(board);
        Ok(())
    }

    /// The open board of `size`, which is checked against the limits.
    pub fn open(&mut self, size: usize) -> Result<Board, Halt> {
        let sizes = &self.bounds.sizes;
        let message = || format!("the size {size} is outside {}..{}", sizes.start(), sizes.end());
        let Ok(board) = Board::open(size) else { return self.text.give_up(0, message()) };
        if !sizes.contains(&size) {
            self.text.report(0, message())?;
        }
        Ok(board)
    }

    /// Reads a `count` of things, each a `square` that is given as `ROW COLUMN` from 0.
    pub fn listed_squares(
        &mut self,
        size: usize,
        (count, thing): (usize, &str),
        square: Square,
    ) -> Result<Board, Halt> {
        let mut board = self.open(size)?;
        for number in 1..=count {
            let line = self.text.expect(&format!("{thing} {number} of {count}"))?;
            let pair = self.numbers(&line, "# #", "`ROW COLUMN`")?;
            self.put(&mut board, (pair, 0), square, 0)?;
        }
        Ok(board)
    }

    /// Reads the rows of a board, whose `first` may have been taken already.
    pub fn grid(&mut self, size: usize, first: Option<&str>) -> Result<Board, Halt> {
        let mut board = self.open(size)?;
        let mut line = first.map_or_else(|| self.text.expect("row 1"), |line| Ok(line.to_owned()))?;
        let [free, blocked] = self.squares;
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

    /// Changes the free square that `pair` names, counting from `first`. The pair stands at `offset` in the line.
    pub fn put(
        &mut self,
        board: &mut Board,
        (pair, first): ([usize; 2], usize),
        square: Square,
        offset: usize,
    ) -> Result<(), Halt> {
        let [row, column] = pair.map(|number| number.wrapping_sub(first));
        let fault = match board.get(row, column) {
            None => "outside the board",
            Some(Square::Blocked | Square::Queen) => "repeated",
            Some(Square::Free) => {
                board.put(row, column, square);
                return Ok(());
            }
        };
        self.text.report(offset, format!("the square ({}, {}) is {fault}", pair[0], pair[1]))
    }

    /// Reads a `line` of this `form`, in which each `#` stands for a number.
    pub fn numbers<const N: usize>(
        &mut self,
        line: &str,
        form: &str,
        what: &str,
    ) -> Result<[usize; N], Halt> {
        self.numbers_at(0, line, form, what)
    }

    /// The same for a `text` that starts at `offset` in its line.
    pub fn numbers_at<const N: usize>(
        &mut self,
        offset: usize,
        text: &str,
        form: &str,
        what: &str,
    ) -> Result<[usize; N], Halt> {
        let mut numbers = [0; N];
        let mut rest = text;
        for (index, fixed) in form.split('#').enumerate() {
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

/// A case that is only a size.
pub(crate) fn bare_size(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [size] = strict.numbers(line, "#", "a size")?;
    strict.open(size)
}

pub(crate) fn size_and_grid(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let [size] = strict.numbers(line, "#", "a size")?;
    strict.grid(size, None)
}
