//! The fast path: whole boards straight from the buffered bytes.
//!
//! It takes only what the line-by-line path would read in the same way, and leaves all else to that.

use std::io::Read;

use super::Reader;
use crate::board::Board;
use crate::format::grammar::Next;
use crate::format::stars::FIRST_BOARDS;
use crate::format::text::plain::PlainLines;
use crate::format::text::template::Template;

/// The templates that have been learnt, by the [`leading_size`] of their text.
#[derive(Default)]
pub(super) struct Layouts(Vec<Option<Layout>>);

struct Layout {
    template: Template,
    /// How many lines it has, and how many of them come before the board starts.
    lines: u64,
    blank_lines: u64,
}

impl<R: Read> Reader<R> {
    /// What may come next, if the last board ended right here.
    #[inline]
    fn next_for_fast_path(&mut self) -> Next {
        let is_at_board_end = self.boards > 0 && self.lines.handed_out == self.last_line;
        match &self.grammar {
            Some(grammar) if is_at_board_end && !self.closed && self.margin.is_transparent() => {
                self.lines.skip_line_feed();
                grammar.next()
            }
            Some(_) | None => Next::Other,
        }
    }

    /// Takes the next board. The current line must have been read to its end.
    #[inline]
    pub(super) fn read_fast(&mut self) -> bool {
        match self.next_for_fast_path() {
            Next::Grids(_) => self.read_grid(),
            Next::Numbers => self.read_numbers(),
            Next::Other => false,
        }
    }

    /// Takes up to `most` more boards of the latest one's size, if they are at hand. It appends their rows
    /// to `masks`, and returns how many they are. [`Self::board`] stays as it is.
    #[inline]
    pub(crate) fn read_run(&mut self, most: usize, masks: &mut Vec<u64>) -> usize {
        /// The room that is made at a time, in boards.
        const BLOCK: usize = 64;
        if self.first_boards.as_ref().is_some_and(|boards| boards.len() < FIRST_BOARDS) {
            return 0;
        }
        let size = self.board.size();
        // After a board that was read line by line, its last line may hold more.
        let Some(Next::Grids(allowed)) =
            (self.line.number < self.board_line).then(|| self.next_for_fast_path())
        else {
            return 0;
        };
        let most = most.min(allowed.try_into().unwrap_or(usize::MAX));
        let mut taken = 0;
        while self.layouts.of(self.lines.buffered()).is_some_and(|layout| layout.template.size == size) {
            let start = masks.len();
            let room = BLOCK.min(most - taken);
            masks.resize(start + room * size, 0);
            let boards = self.take_grids(|template, text| template.read(text, &mut masks[start..]));
            masks.truncate(start + boards * size);
            taken += boards;
            if boards < BLOCK {
                break;
            }
        }
        self.boards += taken as u64;
        taken
    }

    #[inline]
    fn read_grid(&mut self) -> bool {
        if self.lines.marked().is_some() {
            self.learn();
        }
        let mut rows = std::mem::take(&mut self.rows);
        let is_read = self.take_grids(|template, text| {
            rows.resize(template.size, 0);
            template.read(text, &mut rows)
        }) == 1;
        if is_read {
            self.board.reopen(rows.len()).copy_from_slice(&rows);
        } else {
            self.lines.mark();
            self.marked = (self.boards, self.last_line);
        }
        self.rows = rows;
        is_read
    }

    /// Passes over as many boards as `read` finds with the template that suits the buffered text.
    #[inline]
    fn take_grids(&mut self, read: impl FnOnce(&Template, &[u8]) -> usize) -> usize {
        let Some(Layout { template, lines, blank_lines }) = self.layouts.of(self.lines.buffered()) else {
            return 0;
        };
        let boards = read(template, self.lines.buffered());
        if boards > 0 {
            self.lines.skip(boards * template.length, boards as u64 * lines);
            self.last_line = self.lines.handed_out;
            self.board_line = self.last_line - lines + blank_lines + 1;
            self.grammar.iter_mut().for_each(|grammar| grammar.took_grids(boards as u64));
        }
        boards
    }

    /// Makes a template of the text since the mark, if that was one board.
    #[cold]
    fn learn(&mut self) {
        let (boards, line) = self.marked;
        if let Some(text) = self.lines.marked().filter(|_| self.boards == boards + 1)
            && let Some(template) = Template::learn(text, self.board.size(), &self.symbols)
        {
            let layout =
                Layout { template, lines: self.last_line - line, blank_lines: self.board_line - line - 1 };
            self.layouts.0.resize_with(Board::MAX_SIZE + 1, || None);
            self.layouts.0[leading_size(text)] = Some(layout);
        }
        self.lines.mark = None;
    }

    #[inline]
    fn read_numbers(&mut self) -> bool {
        let text = self.lines.buffered();
        let mut plain = PlainLines { rest: text, lines: 0 };
        let Some(grammar) = self.grammar.as_mut().filter(|_| self.symbols.is_separator(' ')) else {
            return false;
        };
        let is_read = grammar.read_plain(&mut plain, &mut self.board).is_some();
        if is_read {
            let length = text.len() - plain.rest.len();
            let lines = plain.lines;
            (self.board_line, self.last_line) = (self.last_line + 1, self.last_line + lines);
            self.lines.skip(length, lines);
        }
        is_read
    }
}

impl Layouts {
    #[inline(always)]
    fn of(&self, text: &[u8]) -> Option<&Layout> {
        self.0.get(leading_size(text))?.as_ref()
    }
}

/// The size that `text` seems to start with, or else 0.
#[inline(always)]
fn leading_size(text: &[u8]) -> usize {
    let size = match text[..text.len().min(8)].trim_ascii_start() {
        [tens @ b'1'..=b'6', ones @ b'0'..=b'9', ..] => (tens - b'0') * 10 + (ones - b'0'),
        [ones @ b'1'..=b'9', ..] => ones - b'0',
        _ => 0,
    };
    usize::from(size).min(Board::MAX_SIZE)
}
