//! Advice for the languages that we do not build.

use std::path::Path;

use super::ALL;
use crate::problem::Problem;

/// The extension, what builds a source that is called `a`, and what runs it.
const OTHERS: [(&str, Option<&str>, &str); 9] = [
    ("kt", Some("kotlinc a.kt -include-runtime -d a.jar"), "java -jar a.jar"),
    ("cs", Some("mcs a.cs"), "mono a.exe"),
    ("swift", Some("swiftc -O a.swift"), "./a"),
    ("hs", Some("ghc -O2 a.hs"), "./a"),
    ("ts", Some("tsc a.ts"), "node a.js"),
    ("rb", None, "ruby a.rb"),
    ("php", None, "php a.php"),
    ("lua", None, "lua a.lua"),
    ("pl", None, "perl a.pl"),
];

/// What to do with a file that is neither one of our sources nor an executable.
pub fn advice(path: &Path) -> String {
    let [others @ .., last] = ALL.map(|language| format!(".{}", language.extensions[0]));
    let own = path.extension().unwrap_or_default();
    let how = match OTHERS.iter().find(|(extension, ..)| own.eq_ignore_ascii_case(extension)) {
        _ if is_bare_function(path) => {
            "It has only the function that a judge would call, and nqueens cannot call one in this language"
                .to_owned()
        }
        Some((_, Some(build), run)) => {
            format!("Build it yourself, as in `{build}`, and give the command that runs it: `-- {run}`")
        }
        Some((_, None, run)) => format!("Give the command that runs it, as in `-- {run}`"),
        None => "Build it yourself if it needs that, and give the command that runs it after `--`".to_owned(),
    };
    let executable = if cfg!(windows) { "an .exe file" } else { "executable" };
    format!(
        "it is not {executable}, and the sources that nqueens builds end in {} or {last}. {how}",
        others.join(", ")
    )
}

fn is_bare_function(path: &Path) -> bool {
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default())
        .to_lowercase()
        .replace(['_', ' '], "");
    let reads = ["main", "stdin", "readline", "gets", "io.read"].iter().any(|word| text.contains(word));
    !reads && Problem::with_methods().any(|(_, method)| text.contains(&format!("{}(", method.to_lowercase())))
}
