//! Every fixture through the real binary. A folder's name is its format; a bad input may start with `FORMAT--`.

use std::fs;
use std::path::Path;

use nqueens::Format;

use crate::{ROOT, Ran, nqueens};

fn run(path: &Path, flags: &str) -> Ran {
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let (folder, file) = (name(path.parent().unwrap()), name(path));
    let named = Format::ALL
        .iter()
        .map(|format| format.name())
        .find(|&format| format == folder || file.starts_with(&format!("{format}--")));
    let relative = path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/");
    nqueens(&format!("--format {} {flags} {relative}", named.unwrap_or("auto")), "")
}

#[test]
fn snapshots() {
    let fixtures = Path::new(ROOT).join("fixtures");
    let files = walkdir::WalkDir::new(&fixtures).into_iter().map(|entry| entry.unwrap().into_path());
    let inputs: Vec<_> = files.filter(|path| path.extension() == Some("in".as_ref())).collect();
    assert!(inputs.len() > 50);
    for path in &inputs {
        let ran = run(path, "");
        if path.parent().unwrap().ends_with("bad") {
            assert_eq!(ran.code, 2);
        } else {
            // The answers stand apart from the snapshot, so that accepting one cannot bless a wrong count.
            assert_eq!(
                (ran.code, &ran.stdout),
                (0, &fs::read_to_string(path.with_extension("out")).unwrap())
            );
            assert_eq!(run(path, "--engine classic"), ran);
            assert_eq!(run(path, "--engine lowbit"), ran);
        }
        let name = crate::slashed(path.strip_prefix(&fixtures).unwrap().to_str().unwrap());
        let shown = format!("exit code {}\n--- stdout\n{}--- stderr\n{}", ran.code, ran.stdout, ran.stderr);
        insta::with_settings!({ snapshot_suffix => name }, { insta::assert_snapshot!(shown) });
    }
}

#[test]
fn check_passes_each_folder() {
    for format in Format::explicit().map(Format::name) {
        nqueens(&format!("check --format {format} fixtures/{format}"), "").prints(0, &[" passed, 0 failed"]);
    }
}
