//! Slips on the command line that would otherwise be taken for files, and what to type instead.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Subcommand;

use crate::support::words::printable;

/// Refuses a subcommand that is mistyped or that follows the flags, and a quote that Windows has misread.
pub fn refuse<C: Subcommand>() -> Result<()> {
    let words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    // PowerShell completes a folder as `'.\my tests\'`, and passes that on as `".\my tests\"`.
    let before_quote = words.iter().filter_map(|word| Some(word.split_once('"')?.0));
    if let Some(folder) = before_quote.filter(|_| cfg!(windows)).find(|folder| Path::new(folder).is_dir()) {
        bail!(
            "leave out the `\\` after `{}`; before a closing quote, Windows takes it to mean that the name goes on",
            printable(folder)
        );
    }
    let Some(first) = words.first().filter(|first| *first != "help" && !C::has_subcommand(first)) else {
        return Ok(());
    };
    if could_be_meant_as_subcommand(first) {
        let likeness = |name: &str| strsim::jaro_winkler(&first.to_lowercase(), name);
        let all = C::augment_subcommands(clap::Command::default());
        let names = all.get_subcommands().map(clap::Command::get_name).filter(|name| likeness(name) > 0.8);
        if let Some(name) = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            bail!("`{first}` is neither a subcommand nor a file; did you mean `nqueens {name}`?");
        }
    }
    let misplaced = |word: &&String| C::has_subcommand(word) && !Path::new(word).exists();
    let wants_help = matches!(first.as_str(), "-h" | "--help");
    match words.iter().find(misplaced).filter(|_| !wants_help) {
        Some(name) => bail!("the subcommand comes first: `nqueens {name} ...`"),
        None => Ok(()),
    }
}

/// Whether `word` is the first argument, all letters, and no file.
pub fn could_be_meant_as_subcommand(word: &str) -> bool {
    std::env::args_os().nth(1).is_some_and(|first| first == word)
        && word.chars().all(char::is_alphabetic)
        && !Path::new(word).exists()
}
