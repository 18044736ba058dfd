//! The sentences of a report, each in both of its languages.

use std::ops::Add;
use std::sync::OnceLock;

use crate::support::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    #[value(name = "en")]
    English,
    #[value(name = "zh")]
    Chinese,
}

/// The command line sets this.
pub static LANG: OnceLock<Lang> = OnceLock::new();

/// It has no `Display`, so it cannot be printed or put into another without choosing a language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

/// A [`Text`] from its English and its Chinese, which name variables as in `format!`. The variables that are
/// themselves a `Text` are listed first, in brackets.
macro_rules! text {
    ($([$($part:ident),*])? $en:literal, $zh:literal $(,)?) => {
        $crate::support::text::Text {
            en: { $($(let $part = &$part.en;)*)? format!($en) },
            zh: { $($(let $part = &$part.zh;)*)? format!($zh) },
        }
    };
}
pub(crate) use text;

impl Text {
    /// For what no language changes, such as a compiler's messages.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let en = text.into();
        Self { zh: en.clone(), en }
    }

    /// In the chosen language.
    pub fn local(&self) -> String {
        if LANG.get() == Some(&Lang::Chinese) { &self.zh } else { &self.en }.clone()
    }

    /// With commas between the `parts`.
    pub fn list(parts: impl IntoIterator<Item = Self>) -> Self {
        parts
            .into_iter()
            .reduce(|list, part| text!([list, part] "{list}, {part}", "{list}，{part}"))
            .unwrap_or_default()
    }

    /// This sentence and the `next`, unless that is empty. Neither ends with a full stop.
    pub fn then(self, next: Self) -> Self {
        let first = self;
        if next.en.is_empty() { first } else { text!([first, next] "{first}. {next}", "{first}。{next}") }
    }

    /// "2 boards", for the noun "board" and its Chinese with the measure word.
    pub fn times(&self, count: u64) -> Self {
        Self { en: words::several(count, &self.en), zh: format!("{count} {}", self.zh) }
    }

    pub fn boards(count: u64) -> Self {
        text!("board", "个棋盘").times(count)
    }

    pub fn square((row, column): (usize, usize)) -> Self {
        let [row, column] = [row + 1, column + 1];
        text!("row {row}, column {column}", "第 {row} 行第 {column} 列")
    }

    pub fn attack(queens: [(usize, usize); 2]) -> Self {
        let [one, other] = queens.map(Self::square);
        text!([one, other]
            "the queens at {one} and at {other} attack each other (counting from 1)",
            "{one}和{other}的皇后互相攻击（从 1 开始数）"
        )
    }
}

impl Add for Text {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self { en: self.en + &more.en, zh: self.zh + &more.zh }
    }
}
