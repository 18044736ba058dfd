//! Replays what release 186e175 did. Later releases may add lines to a report and keys to JSON, and nothing else.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use regex_lite::Regex;
use serde_json::Value;

use crate::{Folder, ROOT, command, search_path, slashed};

const TRANSCRIPT: &str = include_str!("../released/transcript.txt");

fn released_files() -> Folder {
    let (folder, files) = (Folder::with(&[]), Path::new(ROOT).join("tests/released/files"));
    for entry in walkdir::WalkDir::new(&files).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&files).unwrap().to_str().unwrap();
            folder.write(name, &fs::read_to_string(entry.path()).unwrap());
        }
    }
    folder
}

/// Runs `cat FILE` or `nqueens ARGUMENTS [< FILE]`, and returns the exit code and the output.
fn run(folder: &Folder, line: &str) -> (i32, String) {
    if let Some(name) = line.strip_prefix("cat ") {
        return (0, folder.read(name).unwrap_or_default());
    }
    let (line, stdin) = match line.split_once(" < ") {
        Some((line, name)) => (line, fs::File::open(folder.0.path().join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };
    let mut command = command(&folder.0, line.strip_prefix("nqueens").unwrap());
    let output =
        command.env("PATH", search_path()).env_remove("CLICOLOR_FORCE").stdin(stdin).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), if line.contains("check ") { slashed(&printed) } else { printed })
}

/// What the transcript keeps of the output of `line`.
fn masked(line: &str, output: &str) -> String {
    let masks: &[(&str, &str)] = if line.contains("--estimate") {
        &[(r"(?m)[0-9.]+(e-?\d+)?( s)?$", "#"), (r#""seconds":[0-9.e-]+"#, r##""seconds":"#""##)]
    } else if line.contains(" check ") {
        &[
            (r"slowest: .*", "slowest: #"),
            (r#""slowest":\{[^}]*\}"#, r##""slowest":"#""##),
            (r"\d+\.\d{3} s|(<=)?\d+\.\d MB", "#"),
            (r#""(seconds|memory_bytes|memory_is_bound)":([0-9][0-9.e-]*|true|false)"#, r##""$1":"#""##),
        ]
    } else if line.contains(" stress ") {
        &[(r"(?m)^([A-Z]{2,}\b| *[a-z][a-z ]*:|saved as).*$", "$1")]
    } else {
        &[]
    };
    let apply = |text: String, (pattern, mask): &(&str, &str)| {
        Regex::new(pattern).unwrap().replace_all(&text, *mask).into_owned()
    };
    masks.iter().fold(output.to_owned(), apply)
}

fn has_the_keys_of(now: &Value, released: &Value) -> bool {
    match released.as_object() {
        Some(keys) => {
            keys.iter().all(|(key, value)| now.get(key).is_some_and(|now| has_the_keys_of(now, value)))
        }
        None => now == released,
    }
}

fn is_compatible(line: &str, output: &str, released: &[&str]) -> bool {
    if ["--help", "--version", "completions"].iter().any(|word| line.contains(word)) {
        let words: Vec<&str> = output.split(|next: char| !next.is_alphanumeric() && next != '-').collect();
        return released.iter().all(|word| words.contains(word));
    }
    let agree = |now: &str, released: &str| match [now, released].map(serde_json::from_str::<Value>) {
        // A shard's checksum covers its bytes, so it can gain no key.
        [Ok(now), Ok(released @ Value::Object(_))] if !line.contains("--shard") => {
            has_the_keys_of(&now, &released)
        }
        _ => now == released,
    };
    let output = masked(line, output);
    let Some(lines) =
        output.split_inclusive('\n').map(|line| line.strip_suffix('\n')).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    if (line.contains(" check ") || line.contains(" stress ")) && !line.contains("json") {
        // A report may gain lines, but scripts look for the verdict on the first.
        let mut rest = lines.iter();
        return lines.first() == released.first()
            && released.iter().all(|released| rest.any(|now| now == released));
    }
    lines.len() == released.len() && lines.iter().zip(released).all(|(now, released)| agree(now, released))
}

#[test]
fn the_transcript_still_holds() {
    let (folder, mut replayed) = (released_files(), 0);
    for entry in TRANSCRIPT.split("\n$ ").skip(1) {
        let mut lines = entry.split('\n');
        let (line, exit) = (lines.next().unwrap(), lines.next().unwrap());
        let released: Vec<&str> = lines.filter_map(|line| line.strip_prefix('|')).collect();
        // The release ran no programs on Windows, and these are Unix's.
        if cfg!(windows) && line.contains(" -- ") {
            continue;
        }
        let (code, output) = run(&folder, line);
        assert!(
            exit == format!("exit {code}") && is_compatible(line, &output, &released),
            "$ {entry}\nand now:\nexit {code}\n{}",
            masked(line, &output)
        );
        replayed += 1;
    }
    assert!(replayed > 200);
}

#[test]
fn the_replay_allows_additions_and_nothing_else() {
    let json = |now: &str| is_compatible("nqueens --output json", now, &[r#"{"count":1}"#]);
    assert!(json("{\"count\":1,\"new\":2}\n") && !json("{\"count\":2}\n") && !json("{\"new\":1}\n"));
    let report = |now: &str| is_compatible("nqueens check x", now, &["WA  a", "b"]);
    assert!(report("WA  a\nnew\nb\n") && !report("WA  a\n") && !report("new\nWA  a\nb\n"));
    let counts = |now: &str| is_compatible("nqueens x", now, &["1"]);
    assert!(counts("1\n") && !counts("1") && !counts("1\n2\n") && !counts("1\r\n"));
}

#[test]
fn released_shards_merge_with_those_of_this_build() {
    let folder = released_files();
    for shard in 1..=5 {
        let result = folder.nqueens(&format!("--shard {shard}/5 shapes.in")).quietly();
        folder.write(&format!("new/{shard}.jsonl"), &result);
    }
    let whole = folder.nqueens("shapes.in").quietly();
    for choice in 0..1 << 5 {
        let origin = |shard: u32| if choice >> (shard - 1) & 1 == 1 { "new" } else { "shards" };
        let results: String = (1..=5).map(|shard| format!(" {}/{shard}.jsonl", origin(shard))).collect();
        assert_eq!(folder.nqueens(&format!("merge{results}")).quietly(), whole, "{results}");
    }
}
