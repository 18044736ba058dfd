//! The folders of `src` import one way.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// As in `docs/architecture.md`.
const FOLDERS: [&str; 17] = [
    "support", "board", "engine", "plan", "run", "question", "format", "input", "store", "problem", "cases",
    "testset", "execute", "verdict", "explain", "grade", "cli",
];

#[test]
fn a_folder_imports_only_those_before_it() {
    let import = Regex::new(r"\bcrate::(\w+)").unwrap();
    let mut imports = 0;
    for (place, folder) in FOLDERS.iter().enumerate() {
        let files = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
        for file in files.into_iter().map(|entry| entry.unwrap().into_path()) {
            if file.is_dir() || file.ends_with("tests.rs") {
                continue;
            }
            let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = product.lines().filter(|line| !line.trim_start().starts_with("//"));
            for found in code.flat_map(|line| import.captures_iter(line)) {
                assert!(FOLDERS[..=place].contains(&&found[1]), "{} imports {}", file.display(), &found[0]);
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}
