//! Answers that are placements, and how a judge wants them written.

use std::io::Write;

use anyhow::Result;

use super::Printer;
use crate::question::Slot;
use crate::question::list::{Ending, Listed};

/// The layout of such an answer.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub selection: Selection,
    pub style: Style,
    /// Whether each placement starts with its number, in two columns, and six spaces.
    pub is_numbered: bool,
    /// Whole lines: between two cases, at the start of each, and after each placement.
    pub between_cases: &'static str,
    pub heading: &'static str,
    pub after_each: &'static str,
}

/// Which of a board's placements are wanted. Their order is that of the numbers that [`Style`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// This many of the first, and then the number of all.
    FirstAndTotal(u64),
    AllInOrder,
    AllInAnyOrder,
    /// Any one, or `-1` if there is none.
    AnyOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Rows of `Q` and `.`.
    Grid,
    /// One line of numbers from 1.
    ColumnOfEachRow,
    RowOfEachColumn,
}

pub(crate) const NO_PLACEMENT: &str = "-1";
/// An answer is graded in memory, and all the placements of a larger board take over 16 MB.
const LARGEST_LISTED_WHOLE: usize = 13;

impl Listing {
    /// Nothing but the placements.
    pub const fn bare(selection: Selection, style: Style) -> Self {
        Self { selection, style, is_numbered: false, between_cases: "", heading: "", after_each: "" }
    }

    /// Appends the placement with this `number`, from 1. Its `queens` are in the direction of the style, from 0.
    pub fn placement(&self, text: &mut Vec<u8>, number: u64, queens: &[u8]) {
        if self.is_numbered {
            text.extend_from_slice(format!("{number:2}      ").as_bytes());
        }
        for (&queen, line) in queens.iter().zip(1..) {
            if self.style == Style::Grid {
                text.extend((0..queens.len() as u8).map(|column| if column == queen { b'Q' } else { b'.' }));
            } else {
                text.extend_from_slice((queen + 1).to_string().as_bytes());
            }
            text.push(if self.style == Style::Grid || line == queens.len() { b'\n' } else { b' ' });
        }
        text.extend_from_slice(self.after_each.as_bytes());
    }

    /// How many lines of the heading have text.
    pub fn heading_lines(&self) -> usize {
        self.heading.trim_end().lines().count()
    }

    /// The largest board whose answer can be graded, if there is a limit.
    pub fn largest_graded(&self) -> Option<usize> {
        matches!(self.selection, Selection::AllInOrder | Selection::AllInAnyOrder)
            .then_some(LARGEST_LISTED_WHOLE)
    }
}

impl Printer<Listed> for &Listing {
    fn print(&mut self, text: &mut Vec<u8>, board: Slot, part: Option<&Listed>) -> Result<()> {
        let Some(part) = part else {
            text.extend_from_slice(b"timeout\n");
            return Ok(());
        };
        if part.is_first {
            text.extend_from_slice(if board.case() > 1 { self.between_cases.as_bytes() } else { b"" });
            text.extend_from_slice(self.heading.as_bytes());
        }
        for (queens, number) in part.queens.chunks(board.size()).zip(part.earlier + 1..) {
            self.placement(text, number, queens);
        }
        match part.ending {
            Some(Ending { total: Some(total), .. }) => writeln!(text, "{total}")?,
            Some(Ending { has_none: true, .. }) if self.selection == Selection::AnyOne => {
                writeln!(text, "{NO_PLACEMENT}")?
            }
            Some(_) | None => {}
        }
        Ok(())
    }

    fn wanted(&self) -> u64 {
        match self.selection {
            Selection::FirstAndTotal(first) => first,
            Selection::AnyOne => 1,
            Selection::AllInOrder | Selection::AllInAnyOrder => u64::MAX,
        }
    }
}
