//! Replays what each release did. Later releases may add lines to a report and keys to JSON, and nothing else.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use regex_lite::Regex;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Folder, ROOT, command, search_path, slashed};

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

/// Runs `cat FILE`, `digest SUITE` or `nqueens ARGUMENTS [< FILE]`, and returns the exit code and the output.
fn run(folder: &Folder, line: &str) -> (i32, String) {
    if let Some(name) = line.strip_prefix("cat ") {
        return (0, folder.read(name).unwrap_or_default());
    }
    if let Some(suite) = line.strip_prefix("digest ") {
        let file = |number: usize, extension: &str| folder.read(&format!("{suite}/{number}.{extension}"));
        let text: String =
            (1..).map_while(|number| Some(file(number, "in")? + &file(number, "out")?)).collect();
        return (0, Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n");
    }
    let (line, stdin) = match line.split_once(" < ") {
        Some((line, name)) => (line, fs::File::open(folder.0.path().join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };
    let mut command = command(&folder.0, line.strip_prefix("nqueens").unwrap());
    let output =
        command.env("PATH", search_path()).env_remove("CLICOLOR_FORCE").stdin(stdin).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let names_paths = line.contains("check ") || line.contains("validate ");
    (output.status.code().unwrap(), if names_paths { slashed(&printed) } else { printed })
}

/// What the transcript keeps of the output of `line`.
fn masked(line: &str, output: &str) -> String {
    let masks: &[(&str, &str)] = if line.contains("--estimate") {
        &[(r"(?m)[0-9.]+(e-?\d+)?( s)?$", "#"), (r#""seconds":[0-9.e-]+"#, r##""seconds":"#""##)]
    } else if line.contains(" check ") {
        &[
            (r"slowest: .*", "slowest: #"),
            (r#""slowest":\{[^}]*\}"#, r##""slowest":"#""##),
            (r",\d+\.\d+,", ",#,"),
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
    match (now, released) {
        (_, Value::Object(keys)) => {
            keys.iter().all(|(key, value)| now.get(key).is_some_and(|now| has_the_keys_of(now, value)))
        }
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len()
                && now.iter().zip(released).all(|(now, old)| has_the_keys_of(now, old))
        }
        _ => now == released || released == "#",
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

/// Returns the number of commands.
fn replay(transcript: &str) -> usize {
    let folder = released_files();
    let mut replayed = 0;
    for entry in transcript.split("\n$ ").skip(1) {
        let mut lines = entry.split('\n');
        let (line, exit) = (lines.next().unwrap(), lines.next().unwrap());
        let released: Vec<&str> = lines.filter_map(|line| line.strip_prefix('|')).collect();
        // The programs were run on Unix.
        if cfg!(windows) && [" -- ", " class"].iter().any(|program| line.contains(program)) {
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
    replayed
}

#[test]
fn release_186e175_still_holds() {
    assert!(replay(include_str!("../released/186e175.txt")) > 200);
}

#[test]
fn release_2ef60ee_still_holds() {
    // It wrongly put an apostrophe before a name that is a number. Only a formula needs one.
    let corrected = include_str!("../released/2ef60ee.txt").replace("program,'1,'2,", "program,1,2,");
    // Two values that it refused work now, so the lowest that are still refused stand for them.
    let corrected =
        corrected.replace("--shard-format 3", "--shard-format 4").replace("join -n 25", "join -n 29");
    assert!(replay(&corrected) > 130);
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
