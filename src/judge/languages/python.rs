//! Python, whose sources are checked once, so that a syntax error is a failed compilation.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::build::{Build, CompileError};
use super::language::{ByHand, Language};
use super::tool::Tool;
use crate::judge::process::CannotRun;
use crate::judge::verdict::Ending;
use crate::support::words;

pub(super) const PYTHON: Language = Language {
    extensions: &["py"],
    build,
    by_hand: |source, environment| {
        Ok(ByHand {
            run: [INTERPRETER.as_typed(environment)?, vec![source.into()]].concat(),
            ..ByHand::default()
        })
    },
    has_sanitizers: false,
    runtime_bytes: 0,
    out_of_memory: None,
    // It reads CRLF as LF on every system.
    has_text_mode: false,
};

const INTERPRETER: Tool = match cfg!(windows) {
    // `py` comes first, because the other two may be no more than links to the Microsoft Store.
    true => Tool { variable: "PYTHON", commands: &["py", "python", "python3"], to_install: "Python 3" },
    false => Tool { variable: "PYTHON", commands: &["python3", "python"], to_install: "Python 3 (python3)" },
};

/// It also prints the interpreter's own path, because a launcher would add its time to every run.
const CHECK: &str = "\
import os, re, sys
sys.tracebacklimit = 0
source = open(sys.argv[1], 'rb').read()
names_encoding = any(re.search(b'coding[:=]', line) for line in source.splitlines()[:2])
if not names_encoding and source.decode('utf-8', 'ignore').encode() != source:
    sys.exit('the source is not in UTF-8; save it as UTF-8, or name its encoding on line 1: # coding: gbk')
compile(source, sys.argv[1], 'exec')
os.write(1, ('\\n' + sys.executable).encode('utf-8', 'replace'))
";

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let mut python = INTERPRETER.command(build.environment)?;
    let check = build.path("check.py");
    // A copy, so that a `random.py` beside the source cannot pass for Python's own.
    let copy = build.copy_source("solution.py", &fs::read(&build.source)?)?;
    fs::write(&check, CHECK).context("cannot write a temporary file")?;
    let checked = build.compile(&[python.clone(), vec![check.into(), copy.clone().into()]]);
    let printed = checked.map_err(|error| match error.downcast_ref() {
        // The check ends with 0 or 1, so another code comes from a launcher that found no Python.
        Some(CompileError { messages, ending: Some(Ending::Code(2..)) }) => {
            let path = words::path(python[0].as_ref());
            let said = messages.lines().next().unwrap_or_default();
            let advice = "install Python 3, or name it in the variable PYTHON";
            CannotRun(format!("{path} did not start Python ({}); {advice}", words::printable(said))).into()
        }
        _ => error,
    })?;
    let own_path = printed.lines().last().map(PathBuf::from).filter(|path| path.is_file());
    if let (None, Some(path)) = (build.environment.get(INTERPRETER.variable), own_path) {
        python = vec![path.into()];
    }
    Ok([python, vec!["-B".into(), copy.into()]].concat())
}
