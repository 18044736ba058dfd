//! Runs the `console` examples of the manual, and follows its links.
//!
//! The examples of one page share a folder, which starts with `fixtures` and the files of `fixtures/examples`.
//! The prompt `$ ` is a POSIX shell's, and `> ` is that of cmd.exe or PowerShell. Windows runs only the latter.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::sources::LANGUAGES;
use crate::{Folder, ROOT, nqueens};

/// What differs from run to run: times, memory, the number of inputs that there was time for, and estimates.
const UNSTEADY: &str = concat!(
    r"\d+\.\d{3,} s|(<=)?\d+\.\d MB|slowest: \S+|最慢的是 [^（]+|on (all )?\d+ inputs|\d+ 组输入|",
    r"checksum: \w+|    skipped to save time.*\n|.*\nnote: .*: the whole count would take .*"
);

/// A word in a command, and the language whose tools that command needs.
const NEEDS: [(&str, &str); 3] = [(".cpp", "cpp"), ("--programs", "cpp"), (".py", "py")];

struct Example {
    for_windows: bool,
    command: String,
    shown: String,
}

impl Example {
    fn all_in(page: &str) -> Vec<Self> {
        let mut examples: Vec<Self> = Vec::new();
        for block in page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            let prompt = ["$ ", "> "].into_iter().find(|prompt| block.starts_with(prompt)).expect(block);
            for line in block.lines() {
                match line.strip_prefix(prompt) {
                    Some(command) => examples.push(Self {
                        for_windows: prompt == "> ",
                        command: command.to_owned(),
                        shown: String::new(),
                    }),
                    None => examples.last_mut().unwrap().shown += &format!("{line}\n"),
                }
            }
        }
        examples
    }

    fn missing_language(&self) -> Option<&'static str> {
        let needed = NEEDS.into_iter().filter(|(word, _)| self.command.contains(word));
        needed.map(|(_, language)| language).find(|language| !LANGUAGES.contains(language))
    }

    /// Both streams, as a terminal shows them.
    fn run(&self, folder: &Folder) -> String {
        if cfg!(windows) {
            return folder.shell(&format!("{} 2>&1", self.command)).stdout.replace("\r\n", "\n");
        }
        let script = match self.for_windows {
            true => replace(&self.command, "^type ", "cat ").replace('\\', "/"),
            false => self.command.clone(),
        };
        // A limit that no judge has keeps the verdict and the search for a cause from depending on the machine's speed.
        let script = script.replacen("nqueens stress", "nqueens stress --time-limit 60", 1);
        folder
            .shell(&format!("exec 2>&1; {script}"))
            .stdout
            .replace(" --time-limit 60", "")
            .replace(" 60 ", if self.shown.contains(" 10 s,") { " 10 " } else { " 1 " })
            .replace("，60 秒", "，1 秒")
    }

    /// `output` without what depends on the run or on the shell.
    fn steady(&self, output: &str) -> String {
        let output = replace(&replace(output, r"[ \t]+\n", "\n"), UNSTEADY, "#");
        match self.for_windows {
            // The commands to paste differ there, and so does the fix, without the sanitizers.
            true if cfg!(windows) && self.command.starts_with("nqueens stress") => {
                output.lines().take(2).collect()
            }
            true => replace(&output, r"自己运行：.*", "#").replace('\\', "/"),
            false => output,
        }
    }
}

fn replace(text: &str, pattern: &str, with: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap().replace("\r\n", "\n")
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    files_under(&root.join("docs"))
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain(["README.md", "README.zh-CN.md", "CHANGELOG.md"].map(|name| root.join(name)))
        .collect()
}

fn folder_for_examples() -> Folder {
    let folder = Folder::with(&[]);
    for (from, to) in [("fixtures", "fixtures"), ("fixtures/examples", "")] {
        let from = Path::new(ROOT).join(from);
        for file in files_under(&from) {
            let copy = folder.0.path().join(to).join(file.strip_prefix(&from).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
    }
    folder
}

#[test]
fn the_examples_of_pages_that_need_no_compiler_print_what_they_show() {
    let (ran, _) = run_examples(false);
    assert!(ran > 15 || cfg!(windows));
}

#[test]
#[ignore = "slow"]
fn the_examples_of_the_other_pages_print_what_they_show() {
    let (ran, ran_for_windows) = run_examples(true);
    assert!((ran > 10 || cfg!(windows) || !LANGUAGES.contains("cpp")) && ran_for_windows > 0);
}

/// Returns how many ran, and how many of those are for Windows.
fn run_examples(of_pages_with_compilers: bool) -> (usize, usize) {
    let (mut ran, mut ran_for_windows) = (0, 0);
    let compiles = |example: &Example| NEEDS.iter().any(|(word, _)| example.command.contains(word));
    for page in pages()
        .into_iter()
        .filter(|page| Example::all_in(&read(page)).iter().any(compiles) == of_pages_with_compilers)
    {
        let (folder, name) = (folder_for_examples(), page.display());
        for example in Example::all_in(&read(&page)).into_iter().filter(|one| one.for_windows || cfg!(unix)) {
            let Example { command, shown, for_windows } = &example;
            // The later examples may need what this one writes.
            if let Some(language) = example.missing_language() {
                let note =
                    format!("skipping {name} from `{command}` on: no tools for .{language} programs\n");
                // Past the test harness's capture.
                std::io::stderr().write_all(note.as_bytes()).unwrap();
                break;
            }
            if command.contains("--programs") && !*crate::HAS_SANDBOX {
                break;
            }
            assert_eq!(example.steady(&example.run(&folder)), example.steady(shown), "{name}: {command}");
            ran += 1;
            ran_for_windows += usize::from(*for_windows);
        }
    }
    (ran, ran_for_windows)
}

fn without_code_blocks(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    };
    without_code_blocks(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_relative_link_resolves() {
    let (link, mut followed) = (Regex::new(r"\]\(([^):]+)\)").unwrap(), 0);
    for page in pages() {
        for found in link.captures_iter(&without_code_blocks(&read(&page))) {
            let (file, anchor) = found[1].split_once('#').unwrap_or((&found[1], ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let resolves = target.exists()
                && (anchor.is_empty() || anchors(&read(target)).iter().any(|own| own == anchor));
            assert!(resolves, "{}: {}", page.display(), &found[1]);
            followed += 1;
        }
    }
    assert!(followed > 50);
}

#[test]
fn the_python_guide_shows_the_script_that_it_runs() {
    assert!(read("docs/guides/call-from-python.md").contains(&read("fixtures/examples/count.py")));
}

#[test]
fn the_readme_shows_the_real_lowbit_search() {
    let readme = read("README.md");
    let shown = readme
        .split("```rust\n")
        .find(|block| block.starts_with("fn count"))
        .unwrap()
        .split_once("```")
        .unwrap()
        .0;
    assert!(include_str!("../../src/engine/lowbit/kernel.rs").contains(shown));
}

#[test]
fn every_help_has_examples() {
    for command in [
        "",
        "count",
        "list",
        "convert",
        "check",
        "stress",
        "gen",
        "validate",
        "merge",
        "problems",
        "completions",
    ] {
        let help = nqueens(&format!("{command} --help"), "").quietly();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("nqueens {command}")), "{command}");
    }
}
