//! Python, whose sources are checked once, so that a syntax error is a failed compilation.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::build::{Build, CompileError, DRIVER_NAME};
use super::drafts::Drafts;
use super::language::{Built, ByHand, Language};
use super::tokens::{Syntax, Tokens};
use super::tool::{Tool, owned};
use crate::execute::process::{CannotRun, Termination};
use crate::support::text::text;
use crate::support::words;

pub(super) const PYTHON: Language = Language {
    driver: Some(DRIVER),
    drafts: Some(Drafts::interpreted(Syntax::Python)),
    trace: Some(|stderr| {
        let lines: Vec<&str> = stderr.rsplit_once("Traceback (most recent call last):")?.1.lines().collect();
        let end = lines.iter().position(|line| line.starts_with(char::is_alphabetic))?;
        Some((lines[end], lines[..end].iter().rev().copied().collect()))
    }),
    when_slow: Some(|| {
        text!(
            "Submit it as PyPy if the judge has that, and test it with PYTHON set to pypy3",
            "如果评测机支持 PyPy，就用它提交；测试时把环境变量 PYTHON 设为 pypy3"
        )
    }),
    import: Some(r"(?m)^\s*(from|import)\b[^#\n]*\bNAME\b"),
    ..Language::new(&["py"], &[&INTERPRETER], build)
};

const INTERPRETER: Tool = match cfg!(windows) {
    // `py` comes first, because the other two may be no more than links to the Microsoft Store.
    true => Tool { variable: "PYTHON", commands: &["py", "python", "python3"], to_install: "Python 3" },
    false => Tool { variable: "PYTHON", commands: &["python3", "python"], to_install: "Python 3 (python3)" },
};

/// `compile` alone would overlook a comment in the wrong encoding. It also prints the interpreter's own path,
/// because a launcher would add its time to every run.
const CHECK: &str = "\
import io, os, sys, tokenize
sys.tracebacklimit = 0
source = open(sys.argv[1], 'rb').read()
source.decode(tokenize.detect_encoding(io.BytesIO(bytes(b for b in source if b < 128)).readline)[0])
compile(source, sys.argv[1], 'exec')
os.write(1, ('\\n' + sys.executable).encode('utf-8', 'replace'))
";

/// Runs a source so that `input()` keeps a `\r`, as it does on Linux. It defines no name that the source might lack.
const SHOWING_CR: &str = "__import__('sys').stdin.reconfigure(newline=chr(10)); __file__ = __import__('sys').argv.pop(1); \
                          exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

/// Names that only Python 2 has.
const PYTHON_2: [&str; 6] = ["xrange", "raw_input", "iteritems", "itervalues", "has_key", "maxint"];

/// LeetCode imports the usual modules. A traceback starts in the user's code.
const DRIVER: &str = r#"import io, sys, traceback
sys.excepthook = lambda kind, error, trace: traceback.print_exception(kind, error, trace.tb_next)
text = sys.stdin.read()
out, sys.stdout, sys.stdin = sys.stdout, sys.stderr, io.StringIO(text)
names = {"__name__": "solution"}
for module in "typing string re collections heapq bisect copy math random itertools functools operator sys builtins".split():
    exec("from %s import *" % module, names)
exec("import array, string, re, collections, heapq, bisect, copy, math, random, itertools, functools, operator, sys", names)
exec(compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec"), names)
for n in filter(None, map(int, text.split())):
    function = names["Solution"]().METHOD if "Solution" in names else names.get("METHOD")
    answer = function(n) if function else sys.exit("it has no class `Solution` with a method `METHOD`")
    if not isinstance(answer, (list, tuple)) or not all(isinstance(rows, (list, tuple)) for rows in answer):
        print(repr(answer), file=out)
        continue
    for rows in answer:
        if len(rows) != n:
            print("a placement of %d rows" % len(rows), file=out)
        for row in rows:
            print(row if isinstance(row, str) and len(row) == n and not row.strip(".Q") else repr(row), file=out)
        print(file=out)
"#;

/// What shows that a source is written for Python 2 alone.
fn sign_of_python_2(source: &[u8]) -> Option<String> {
    let tokens = Tokens::of(source, Syntax::Python);
    let is_defined = |name: &str| {
        tokens.find(name).any(|index| {
            tokens.at(index + 1) == "=" || ["def", "import", "as"].contains(&tokens.before(index))
        })
    };
    let suits_both = ["NameError", "version_info", "version"].iter().any(|name| tokens.has(name));
    let has_operand = |index: usize| {
        tokens.at(index + 1).starts_with(|first: char| first.is_alphanumeric() || "\"'".contains(first))
    };
    let prints = tokens.find("print").any(|index| {
        has_operand(index) && tokens.are_on_one_line(index, index + 1) && tokens.before(index) != "="
    });
    let name = PYTHON_2.iter().find(|name| tokens.has(name) && !is_defined(name) && !suits_both);
    name.map(|name| format!("`{name}`")).or(prints.then(|| "`print` without parentheses".to_owned()))
}

fn build(build: &mut Build) -> Result<Built> {
    let mut python = INTERPRETER.command(build.environment)?;
    if let Some(sign) = sign_of_python_2(&build.read_source()?) {
        let name = words::printable(&build.names.own);
        bail!(CannotRun(format!(
            "{name} is written in Python 2, since it has {sign}, and nqueens tests only Python 3"
        )));
    }
    // A copy, so that a `random.py` beside the source cannot pass for Python's own.
    let copy = build.copy_source("copied_source.py", build.read_source()?)?;
    let checked = build.compile(&[&python, &[build.write("syntax-check.py", CHECK)?, copy.clone()]]);
    let printed = checked.map_err(|error| match error.downcast_ref() {
        // The check ends with 0 or 1, so another code comes from a launcher that found no Python.
        Some(CompileError { messages, ending: Some(Termination::Code(2..)), .. }) => {
            let path = words::path(python[0].as_ref());
            let said = messages.en.lines().next().unwrap_or_default();
            let advice = "install Python 3, or name it in the variable PYTHON";
            CannotRun(format!("{path} did not start Python ({}); {advice}", words::printable(said))).into()
        }
        _ => error,
    })?;
    let own_path = printed.lines().last().map(PathBuf::from).filter(|path| path.is_file());
    if let (None, Some(path)) = (build.environment.get(INTERPRETER.variable), own_path) {
        python = vec![path.into()];
    }
    let showing_cr = owned(&["-c", SHOWING_CR]);
    let launcher = match &build.driver {
        Some(driver) => vec![build.write(&format!("{DRIVER_NAME}.py"), driver)?],
        None if cfg!(windows) => showing_cr.clone(),
        None => Vec::new(),
    };
    let typed = INTERPRETER.as_typed(build.environment)?;
    let run = |launcher| [typed.clone(), launcher, vec![build.path.into()]].concat();
    let by_hand =
        ByHand { run_on_crlf: cfg!(windows).then(|| run(showing_cr)), ..ByHand::running(run(Vec::new())) };
    Ok(Built::new([python, owned(&["-B"]), launcher, vec![copy]].concat(), by_hand))
}
