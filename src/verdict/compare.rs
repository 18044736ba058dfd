//! Compares an output with the expected one, case by case, as the format cuts and judges them.

use std::io::{self, BufRead};

use super::output_text::OutputText;
use super::{Mismatch, listing};
use crate::board::Board;
use crate::format::Format;
use crate::format::description::Answer;
use crate::format::listing::Listing;
use crate::problem::Problem;
use crate::support::text::{Text, text};

/// The rule by which outputs are compared.
#[derive(Clone, Copy)]
pub struct Checker {
    /// Whether a case is a word, in any letter case, and not a line.
    by_words: bool,
    listing: Option<&'static Listing>,
    /// Whether every byte counts.
    pub strict: bool,
}

impl Checker {
    pub fn new(format: Format, strict: bool) -> Self {
        let by_words = !strict && format.description().answer == Answer::CountAsWord;
        Self { by_words, listing: format.listing(), strict }
    }

    pub fn of(problem: Problem) -> Self {
        Self::new(problem.format, problem.strict)
    }

    /// The cases of `output`, in order.
    pub fn cases(self, output: &mut dyn BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
        let mut text = OutputText::new(output, self.strict);
        std::iter::from_fn(move || {
            let mut case = Vec::new();
            let found = if self.by_words { text.read_token(&mut case) } else { text.read_line(&mut case) };
            found.map(|found| found.then_some(case)).transpose()
        })
    }

    /// Compares the outputs for `boards`, which are looked at only if the answers are placements.
    /// `None` if `got` is accepted.
    pub fn compare_on(
        self,
        boards: impl Iterator<Item = Board>,
        mut expected: impl BufRead,
        mut got: impl BufRead,
    ) -> io::Result<Option<Mismatch>> {
        match self.listing {
            Some(listing) => listing::compare(listing, self.strict, boards, [&mut expected, &mut got]),
            None => self.compare(expected, got),
        }
    }

    /// Whether `got` is as good an output for `boards` as `expected`.
    pub fn agree(self, boards: &[Board], expected: &[u8], got: &[u8]) -> bool {
        self.compare_on(boards.iter().cloned(), expected, got).expect("reading memory cannot fail").is_none()
    }

    /// The same as [`Self::compare_on`], where the answers are counts.
    pub fn compare(self, mut expected: impl BufRead, mut got: impl BufRead) -> io::Result<Option<Mismatch>> {
        let mut expected = self.cases(&mut expected);
        let mut got = self.cases(&mut got);
        let mut mismatch = None;
        let is_same = |a: &[u8], b: &[u8]| a == b || (self.by_words && a.eq_ignore_ascii_case(b));
        for index in 0.. {
            let (expected, got) = (expected.next().transpose()?, got.next().transpose()?);
            let (has_expected, has_got) = match (&expected, &got) {
                (None, None) => break,
                (Some(expected), Some(got)) if is_same(expected, got) => continue,
                (expected, got) => (expected.is_some(), got.is_some()),
            };
            let noun = self.noun();
            let first =
                mismatch.get_or_insert(Mismatch { index, expected, got, noun, ..Mismatch::default() });
            first.wrong += usize::from(has_expected && has_got);
            first.missing += usize::from(!has_got);
            first.extra += usize::from(!has_expected);
        }
        Ok(mismatch)
    }

    /// What to call a case.
    pub fn noun(self) -> Text {
        if self.by_words { text!("value", "个数") } else { text!("line", "行") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differences(format: Format, expected: &str, got: &str, strict: bool) -> Option<[usize; 4]> {
        let found = Checker::new(format, strict).compare(expected.as_bytes(), got.as_bytes()).unwrap();
        found.map(|m| [m.index, m.wrong, m.missing, m.extra])
    }

    #[test]
    fn only_strict_minds_the_ends_of_lines() {
        for got in ["1\n2", "1\r\n2\r\n", "1 \t\n2\n\n \n", "1\n2\n\n"] {
            assert_eq!(differences(Format::USUAL, "1\n2\n", got, false), None, "{got:?}");
            assert_eq!(differences(Format::USUAL, got, "1\n2\n", false), None, "{got:?}");
            assert!(differences(Format::USUAL, "1\n2\n", got, true).is_some(), "{got:?}");
        }
        assert_eq!(differences(Format::USUAL, "1\n2\n", "1\n2\n", true), None);
        assert_eq!(differences(Format::USUAL, "", "\n", false), None);
    }

    #[test]
    fn leading_spaces_and_blank_lines_inside_count() {
        assert_eq!(differences(Format::USUAL, "1\n2\n", " 1\n2\n", false), Some([0, 1, 0, 0]));
        assert_eq!(differences(Format::USUAL, "1\n2\n", "1\n\n2\n", false), Some([1, 1, 0, 1]));
        assert_eq!(differences(Format::USUAL, "1\n2\n", "1 2\n", false), Some([0, 1, 1, 0]));
    }

    #[test]
    fn wrong_missing_and_extra_lines_are_told_apart() {
        assert_eq!(differences(Format::USUAL, "1\n2\n3\n4\n", "1\n0\n3\n0\n", false), Some([1, 2, 0, 0]));
        assert_eq!(differences(Format::USUAL, "1\n2\n3\n", "1\n", false), Some([1, 0, 2, 0]));
        assert_eq!(differences(Format::USUAL, "1\n", "1\n2\n3\n", false), Some([1, 0, 0, 2]));
        let first = Checker::new(Format::USUAL, false).compare(&b"1\n2\n3\n"[..], &b"1\n5\n6\n"[..]);
        let first = first.unwrap().unwrap();
        assert_eq!((first.expected.unwrap(), first.got.unwrap()), (b"2".to_vec(), b"5".to_vec()));
    }

    #[test]
    fn kattis_compares_tokens() {
        let compare = |got, strict| differences(Format::Holes, "10\nab\n4\n", got, strict);
        for got in ["10 ab 4", "\n 10\r\n\r\n\tAB\x0B4 \n\n"] {
            assert!(compare(got, false).is_none() && compare(got, true).is_some(), "{got:?}");
        }
        assert_eq!(compare("10 ab 04", false), Some([2, 1, 0, 0]));
        assert_eq!(compare("10ab 4", false), Some([0, 2, 1, 0]));
        assert_eq!(compare("10 ab 4 4", false), Some([3, 0, 0, 1]));
    }

    #[test]
    fn outputs_agree_by_the_rule_of_their_format() {
        let agree = |format, got: &[u8]| {
            Checker::new(format, false).agree(&[Board::open(4).unwrap()], b"2 4 1 3", got)
        };
        assert!(agree(Format::Partial, b"3 1 4 2") && !agree(Format::Partial, b"1 3 4 2"));
        assert!(agree(Format::USUAL, b"2 4 1 3") && !agree(Format::USUAL, b"3 1 4 2"));
        let noun = |strict| Checker::new(Format::Holes, strict).noun().en;
        assert_eq!([noun(false), noun(true)], ["value", "line"]);
    }
}
