//! A problem as data: its format, its sizes, its limits and its judge's rules. No other folder has limits.

mod answers;
mod flags;
mod limits;
mod list;
mod site;

use std::ops::RangeInclusive;

pub use self::flags::ProblemFlags;
pub use self::limits::Limits;
pub use self::list::PROBLEMS;
pub use self::site::{NO_SITE, Site};
use crate::format::{Bounds, Format, Given, LineEnds, Writer};
use crate::support::text::{Text, text};

#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// What `--problem` calls it.
    pub name: &'static str,
    /// Its number or name on its site.
    pub title: &'static str,
    pub site: &'static Site,
    /// Decides the answers and their comparison.
    pub format: Format,
    /// Writes its inputs.
    pub writer: Writer,
    /// Whether every byte of an output counts.
    pub strict: bool,
    /// The sizes of its boards, and the most boards in a file.
    pub smallest: usize,
    pub largest: usize,
    pub boards: usize,
    /// Whether the user has asked for those sizes.
    pub sizes_are_named: bool,
    /// The largest size and the most boards that `validate` accepts. They are looser where no judge states them.
    pub largest_valid: usize,
    pub valid_boards: Option<usize>,
    /// Whether a file ends with a 0, where the format leaves that open.
    pub closing_zero: Option<bool>,
    /// Boards above this size have so many blocked squares that they are quick.
    pub largest_slow: usize,
    /// The judge's limits, to which it adds for some languages.
    pub limits: Limits,
    /// The user's limits, to which nothing is added.
    pub fixed_limits: Limits,
    /// The method that the judge calls for each size, where a solution is no whole program.
    pub method: Option<&'static str>,
    /// What a program must print, if it may do so in a layout of its own.
    pub textbook: Option<Expect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Expect {
    /// One legal placement
    One,
    /// Every placement, once
    All,
    /// The number of placements
    Count,
    /// One placement of each symmetric class.
    #[value(skip)]
    Classes,
    /// Any of the others.
    #[value(skip)]
    Anything,
}

impl Problem {
    /// Luogu P1562, which is meant unless something says otherwise.
    pub fn usual() -> Self {
        Self::of_format(Format::USUAL)
    }

    pub fn textbook() -> Self {
        Self::named("textbook").expect("it is in the table")
    }

    /// The problem that a `format` stands for.
    pub fn of_format(format: Format) -> Self {
        let format = if format == Format::Auto { Format::USUAL } else { format };
        let of_format = PROBLEMS.iter().filter(|problem| problem.format == format);
        *of_format.min_by_key(|problem| problem.name != format.name()).expect("each format has a problem")
    }

    /// The problem that `text` names: by its name, its title with or without the site, or its bare number.
    pub fn named(text: &str) -> Result<Self, String> {
        let wanted = letters_and_digits(text);
        let is_meant = |problem: &&Self| {
            let site = problem.site.name;
            let short = [problem.name, problem.title, problem.title.trim_start_matches('P')];
            let mut names = short.into_iter().flat_map(|name| [name.to_owned(), format!("{site}{name}")]);
            !wanted.is_empty() && names.any(|name| letters_and_digits(&name) == wanted)
        };
        PROBLEMS.iter().find(is_meant).copied().ok_or_else(|| {
            let names: Vec<&str> = PROBLEMS.iter().map(|problem| problem.name).collect();
            format!("no problem has this name; `nqueens problems` describes them: {}", names.join(", "))
        })
    }

    /// "Luogu P1562".
    pub fn full_title(self) -> String {
        format!("{} {}", self.site.name, self.title).trim_start().to_owned()
    }

    /// The problems whose solution is a method, from the most to the least distinctive. One for 52 often calls that of 51.
    pub fn with_methods() -> impl Iterator<Item = (Self, &'static str)> {
        let problems =
            ["leetcode52", "leetcode51", "programmers12952"].map(Self::named).into_iter().flatten();
        problems.filter_map(|problem| Some((problem, problem.method?)))
    }

    /// What to tell the author of a solution who has named another problem.
    pub fn advice(self) -> Text {
        let title = self.full_title();
        let name = self.name;
        text!(
            "it is written for {title}. Test it with `--problem {name}`",
            "这是 {title} 的解答。请加上 `--problem {name}` 再测"
        )
    }

    pub fn sizes(self) -> RangeInclusive<usize> {
        self.smallest..=self.largest
    }

    /// Whether a board has neither blocked squares nor queens.
    pub fn has_only_sizes(self) -> bool {
        !self.writer.holds_blocked_squares() && self.writer.given() == Given::Nothing
    }

    /// What `validate` accepts.
    pub fn bounds(self) -> Bounds {
        Bounds {
            sizes: self.smallest..=self.largest_valid,
            boards: self.valid_boards,
            closing_zero: self.closing_zero,
            has_full_boards: self.writer.given() != Given::NotEveryRow,
        }
    }

    /// The same limits, with files in this `format`.
    pub fn in_format(self, format: Format) -> Self {
        if format == self.format {
            return self;
        }
        let writer = Writer::new(format);
        let writer = self.closing_zero.map_or(writer, |wanted| writer.with_closing_zero(wanted));
        Self { format, writer, method: None, textbook: None, ..self }.with_line_ends(self.writer.line_ends)
    }

    pub fn with_line_ends(mut self, line_ends: LineEnds) -> Self {
        self.writer.line_ends = line_ends;
        self
    }
}

fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|next| next.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_found_as_people_write_it() {
        let cases = [
            ("p1562", &["P1562", "1562", "Luogu P1562", "luogu-1562"][..]),
            ("boj9663", &["BOJ 9663", "boj-9663", "9663"]),
            ("leetcode52", &["LeetCode 52", "52"]),
            ("alds1_13_a", &["ALDS1-13-A", "Aizu ALDS1_13_A"]),
            ("holeynqueensbatman", &["Holey N-Queens Batman", "Holey N-Queens"]),
        ];
        for (name, spellings) in cases {
            spellings.iter().for_each(|text| assert_eq!(Problem::named(text).unwrap().name, name));
        }
        assert!(["", "-", "boj", "leetcode5", "uva1562"].iter().all(|text| Problem::named(text).is_err()));
    }

    #[test]
    fn no_two_problems_share_a_name_or_a_number() {
        for problem in &*PROBLEMS {
            for text in [problem.name, problem.title, problem.title.trim_start_matches('P')] {
                assert_eq!(Problem::named(text).unwrap().name, problem.name);
            }
        }
    }
}
