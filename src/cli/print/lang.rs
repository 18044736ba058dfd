//! The language of the reports of `stress` and `check`.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use crate::support::text::{Lang, Text};

static LANG: OnceLock<Lang> = OnceLock::new();

/// Unless one is `asked` for, only a report that a person reads on a terminal follows the system.
pub fn choose(asked: Option<Lang>, is_plain: bool) {
    let is_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    let system =
        || if is_plain && io::stdout().is_terminal() && is_chinese() { Lang::Chinese } else { Lang::English };
    LANG.get_or_init(|| asked.unwrap_or_else(system));
}

pub trait Local {
    /// In the chosen language.
    fn local(&self) -> String;
}

impl Local for Text {
    fn local(&self) -> String {
        self.get(LANG.get().copied().unwrap_or(Lang::English)).to_owned()
    }
}
