//! Runs the `console` examples of the README and the docs. Those of one page share a folder.

use std::fs;

use regex_lite::Regex;

use crate::{Folder, ROOT, nqueens};

/// Times and memory differ from run to run.
fn steady(text: &str) -> String {
    let figures = Regex::new(r"\d+\.\d{3,} s|(<=)?\d+\.\d MB|slowest: \S+|[ \t]+\n").unwrap();
    figures
        .replace_all(text, |found: &regex_lite::Captures| if found[0].ends_with('\n') { "\n" } else { "#" })
        .into_owned()
}

#[test]
fn the_examples_print_what_they_show() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([format!("{ROOT}/README.md").into()]);
    let mut examples = 0;
    for page in pages {
        let folder = Folder::with(&[]);
        std::os::unix::fs::symlink(format!("{ROOT}/fixtures"), folder.0.path().join("fixtures")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            for example in format!("{block}$ ").split("\n$ ").skip(1).filter(|example| !example.is_empty()) {
                let (script, shown) = example
                    .split_once('\n')
                    .map_or((example, String::new()), |(script, shown)| (script, format!("{shown}\n")));
                let printed = folder.shell(&format!("exec 2>&1; {script}")).stdout;
                assert_eq!(steady(&printed), steady(&shown), "{}: {script}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 15);
}

#[test]
fn the_readme_shows_the_real_lowbit_search() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let shown = readme
        .split("```rust\n")
        .find(|block| block.starts_with("fn count"))
        .unwrap()
        .split_once("```")
        .unwrap()
        .0;
    assert!(include_str!("../../src/search/lowbit.rs").contains(shown));
}

#[test]
fn every_help_has_examples() {
    for command in
        ["", "count", "list", "convert", "check", "stress", "gen", "validate", "merge", "completions"]
    {
        let help = nqueens(&format!("{command} --help"), "").quietly();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("nqueens {command}")), "{command}");
    }
}
