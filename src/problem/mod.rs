//! The judges' problems by name, as data. `docs/problems.md` says which of the facts are only recalled.

mod answers;
mod list;
mod site;

use std::ops::RangeInclusive;

pub use self::answers::Problem;
pub use self::list::ALL;
pub use self::site::{ExtraTime, Site};
use crate::format::{Format, Limits, Writer};
use crate::support::text::{Text, text};

/// What `--problem` sets.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// Its number or name on its site.
    pub title: &'static str,
    pub site: &'static Site,
    pub format: Format,
    pub sizes: RangeInclusive<usize>,
    /// The most boards in a file.
    pub boards: usize,
    pub seconds: f64,
    /// `None` where the judge states no limit.
    pub megabytes: Option<usize>,
    /// Whether a file ends with a 0, where the format leaves that open.
    pub closing_zero: Option<bool>,
    /// Boards above this size have so many blocked squares that they are quick.
    pub largest_slow: usize,
    /// Whether a board may come with all its queens.
    pub has_full_boards: bool,
    /// The method that the judge calls for each size, where a solution is no whole program.
    pub method: Option<&'static str>,
}

impl Preset {
    /// "Luogu P1562".
    pub fn full_title(&self) -> String {
        format!("{} {}", self.site.name, self.title)
    }

    /// What to tell the author of a solution who did not name this problem.
    pub fn advice(&self) -> Text {
        let title = self.full_title();
        let name = self.name;
        text!(
            "it is written for {title}. Test it with `--problem {name}`",
            "这是 {title} 的解答。请加上 `--problem {name}` 再测"
        )
    }

    pub fn problem(&self) -> Problem {
        Problem { writer: self.adapt(Writer::new(self.format)), ..Problem::of(self.format) }
    }

    pub fn limits(&self) -> Limits {
        let Self { closing_zero, has_full_boards, .. } = *self;
        Limits { sizes: self.sizes.clone(), boards: Some(self.boards), closing_zero, has_full_boards }
    }

    /// Makes a `writer` keep to this judge's files.
    pub fn adapt(&self, writer: Writer) -> Writer {
        let writer = self.closing_zero.map_or(writer, |wanted| writer.with_closing_zero(wanted));
        if self.has_full_boards { writer } else { writer.without_full_boards() }
    }

    /// The problem that `text` names: by its name, its title with or without the site, or its bare number.
    pub fn named(text: &str) -> Result<&'static Self, String> {
        let wanted = letters_and_digits(text);
        let is_meant = |preset: &&Self| {
            let number = preset.title.trim_start_matches('P');
            let site = preset.site.name;
            let short = [preset.name, preset.title, number];
            let mut names = short.into_iter().flat_map(|name| [name.to_owned(), format!("{site}{name}")]);
            !wanted.is_empty() && names.any(|name| letters_and_digits(&name) == wanted)
        };
        ALL.iter().find(is_meant).ok_or_else(|| {
            let names: Vec<&str> = ALL.iter().map(|preset| preset.name).collect();
            format!("no problem has this name; `nqueens problems` describes them: {}", names.join(", "))
        })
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
            spellings.iter().for_each(|text| assert_eq!(Preset::named(text).unwrap().name, name));
        }
        assert!(["", "-", "boj", "leetcode5", "uva1562"].iter().all(|text| Preset::named(text).is_err()));
    }

    #[test]
    fn no_two_problems_share_a_name_or_a_number() {
        for preset in &ALL {
            for text in [preset.name, preset.title, preset.title.trim_start_matches('P')] {
                assert_eq!(Preset::named(text).unwrap().name, preset.name);
            }
        }
    }
}
