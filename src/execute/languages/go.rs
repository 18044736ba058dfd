//! Go

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use regex_lite::Regex;

use super::build::{Build, DRIVER_NAME};
use super::language::{Built, ByHand, Language};
use super::tokens::{Syntax, Tokens};
use super::tool::{Tool, owned};
use crate::support::words;

pub(super) const GO: Language = Language {
    driver: Some(DRIVER),
    trace: Some(|stderr| {
        let mut lines = stderr.lines();
        let heading = lines.find(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "))?;
        Some((heading, lines.collect()))
    }),
    needs_main: true,
    ..Language::new(&["go"], &[&COMPILER], build)
};

const COMPILER: Tool = Tool { variable: "GO", commands: &["go"], to_install: "Go (golang)" };

/// Go gives names such as `a_test.go` and `a_windows.go` a meaning.
const COPY: &str = "copied_source.go";

/// The packages that LeetCode imports where they are used.
const PACKAGES: [&str; 8] = ["bytes", "fmt", "math", "math/bits", "slices", "sort", "strconv", "strings"];

const DRIVER: &str = r#"package main
import (nqueens_fmt "fmt"; nqueens_os "os"; nqueens_strings "strings")
func main() {
    out, n := nqueens_os.Stdout, 0
    nqueens_os.Stdout = nqueens_os.Stderr
    for read, _ := nqueens_fmt.Scan(&n); read == 1 && n > 0; read, _ = nqueens_fmt.Scan(&n) {
        answer := interface{}(METHOD(n))
        placements, isList := answer.([][]string)
        if !isList { nqueens_fmt.Fprintln(out, answer) }
        for _, rows := range placements {
            text := ""
            if len(rows) != n { text = nqueens_fmt.Sprintf("a placement of %d rows\n", len(rows)) }
            for _, row := range rows {
                if len(row) != n || nqueens_strings.Trim(row, ".Q") != "" { row = nqueens_fmt.Sprintf("%q", row) }
                text += row + "\n"
            }
            nqueens_fmt.Fprintln(out, text)
        }
    }
}
"#;

/// The `source` as a part of the driver's package. Every line keeps its number.
fn for_driver(source: &[u8]) -> Vec<u8> {
    let tokens = Tokens::of(source, Syntax::C);
    let is_needed = |path: &&str| {
        let mut uses = tokens.find(path.trim_start_matches("math/"));
        uses.any(|index| tokens.at(index + 1) == ".") && !tokens.has(&format!("\"{path}\""))
    };
    let imports: String =
        PACKAGES.into_iter().filter(is_needed).map(|path| format!("import \"{path}\"; ")).collect();
    let source = words::decoded(source).replace("func main(", "func ownMain(");
    let package = Regex::new(r"(?m)^package \w+;?").expect("it is valid");
    format!("package main; {imports}{}", package.replace(&source, "")).into()
}

/// Go compiles its standard library on first use, which takes ten seconds, and a confined build cannot keep the result.
/// So the usual packages go into Go's cache first. No code of the user's is part of that.
fn filled_cache(build: &Build, go: &[OsString]) -> Option<PathBuf> {
    static CACHE: OnceLock<Option<PathBuf>> = OnceLock::new();
    let run = |words: &str| build.compile(&[go, &Vec::from_iter(words.split(' ').map(OsString::from))]).ok();
    let fill = || run("build bufio fmt math sort strconv strings").and(run("env GOCACHE"));
    CACHE.get_or_init(|| fill().map(|path| path.trim_end().into())).clone()
}

fn build(build: &mut Build) -> Result<Built> {
    let go = COMPILER.command(build.environment)?;
    if let Some(sandbox) = build.sandbox.take() {
        build.sandbox = Some(sandbox.reading(filled_cache(build, &go)));
    }
    let mut source = build.read_source()?;
    if let (Some(driver), file) = (&build.driver, format!("{DRIVER_NAME}.go")) {
        source = build.write(&file, driver).map(|_| for_driver(&source))?;
        build.parts = vec![file.into()];
    }
    build.copy_source(COPY, source)?;
    // Without this, a package that is not `main` would become an archive under the program's name.
    build.compile(&[
        &go,
        &owned(&["build", "-buildmode=exe", "-o", &build.executable(), COPY]),
        &build.parts,
    ])?;
    let typed = [COMPILER.as_typed(build.environment)?, owned(&["build", "-o"])].concat();
    let by_hand = ByHand::compiled(build.path, |program| [typed, vec![program, build.path.into()]].concat());
    Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
}
