//! JavaScript, with Node.js. A syntax error is a failed compilation.

use anyhow::{Result, bail};

use super::build::{Build, DRIVER_NAME};
use super::drafts::Drafts;
use super::language::{Built, ByHand, Language};
use super::tokens::{Syntax, Tokens};
use super::tool::{Tool, owned};
use crate::execute::process::CannotRun;

pub(super) const JAVASCRIPT: Language = Language {
    driver: Some(DRIVER),
    drafts: Some(Drafts::interpreted(Syntax::C)),
    trace: Some(|stderr| {
        let lines: Vec<&str> = stderr.lines().collect();
        let start = lines.iter().rposition(|line| {
            line.split(':').next().is_some_and(|name| name.ends_with("Error") && !name.contains(' '))
        })?;
        Some((lines[start], lines[start + 1..].to_vec()))
    }),
    // The heap may take the whole memory limit.
    runtime_bytes: 128 << 20,
    out_of_memory: Some("JavaScript heap out of memory"),
    import: Some(r#"["']\./(\S*/)?NAME(\.[cm]?js)?["']"#),
    ..Language::new(&["js", "cjs", "mjs"], &[&NODE], build)
};

const NODE: Tool = Tool { variable: "NODE", commands: &["node", "nodejs"], to_install: "Node.js (nodejs)" };

/// Solutions read `/dev/stdin`, which Windows lacks, and many do so only if the system is Linux.
const AS_ON_LINUX: &str = r#"const fs = require("fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
Object.defineProperty(process, "platform", { value: "linux" });
"#;

/// The functions of lodash, which LeetCode has, that the driver defines.
const LODASH: [&str; 7] = ["clone", "cloneDeep", "fill", "range", "repeat", "sum", "times"];

const DRIVER: &str = r#"const fs = require("fs"), path = process.argv[2];
const times = (n, make = index => index) => Array.from({ length: n }, (_, index) => make(index));
const range = (from, to, step) => to === undefined ? range(0, from) : step === undefined ? range(from, to, from < to ? 1 : -1)
    : times(Math.ceil((to - from) / step), index => from + index * step);
const clone = value => Array.isArray(value) || value instanceof Set || value instanceof Map
    ? Array.isArray(value) ? [...value] : new value.constructor(value) : typeof value === "object" ? { ...value } : value;
globalThis._ = { clone, cloneDeep: structuredClone, fill: (list, ...rest) => list.fill(...rest), range,
    repeat: (text, n) => text.repeat(Math.max(n, 0)), sum: list => list.reduce((a, b) => a + b, 0), times };
const sizes = fs.readFileSync(0, "utf8").split(/\s+/).map(Number).filter(n => n > 0);
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
const ending = "\n;return typeof Solution === 'function' ? n => new Solution().METHOD(n) : METHOD";
const source = require("vm").compileFunction(fs.readFileSync(path, "utf8") + ending, ["require", "module", "exports"], { filename: path });
const method = source(require, { exports: {} }, {});
for (const n of sizes) {
    const answer = method(n);
    const row = row => typeof row === "string" && row.length === n && /^[.Q]*$/.test(row) ? row : JSON.stringify(row);
    const placement = rows => !Array.isArray(rows) ? JSON.stringify(rows) + "\n" : (rows.length === n ? "" : `a placement of ${rows.length} rows\n`) + Array.from(rows, row).join("\n") + "\n\n";
    write(Array.isArray(answer) ? answer.map(placement).join("") : JSON.stringify(answer) + "\n");
}
"#;

fn build(build: &mut Build) -> Result<Built> {
    let node = NODE.command(build.environment)?;
    let source = build.read_source()?;
    let tokens = Tokens::of(&source, Syntax::C);
    let is_statement = |index: usize| tokens.at(index + 1) != "(" && tokens.before(index) != ".";
    let is_module = tokens.find("import").chain(tokens.find("export")).any(is_statement);
    // The extension decides whether it is a module, and no `package.json` can change that.
    let copy =
        build.copy_source(if is_module { "copied_source.mjs" } else { "copied_source.cjs" }, source)?;
    build.compile(&[&node, &["--check".into(), copy.clone()]])?;
    let mut lodash =
        tokens.find("_").filter(|&index| tokens.at(index + 1) == "." && tokens.at(index + 3) == "(");
    if let Some(index) =
        lodash.find(|index| build.driver.is_some() && !LODASH.contains(&tokens.at(index + 2)))
    {
        let (name, known) = (tokens.at(index + 2), LODASH.join(", "));
        bail!(CannotRun(format!("it calls `_.{name}`, and of lodash nqueens has only {known}")));
    }
    let mut flags = owned(&[&format!("--max-old-space-size={}", build.memory_bytes >> 20)]);
    // Node's own check must come before the real stack ends. On Windows that is fixed in node.exe.
    flags.extend(cfg!(unix).then(|| format!("--stack-size={}", (build.stack_bytes >> 10) / 8 * 7).into()));
    flags.extend(["--require".into(), build.write("linux.cjs", AS_ON_LINUX)?]);
    flags.extend(
        build.driver.as_ref().map(|driver| build.write(&format!("{DRIVER_NAME}.cjs"), driver)).transpose()?,
    );
    let by_hand = ByHand::running([NODE.as_typed(build.environment)?, vec![build.path.into()]].concat());
    Ok(Built::new([node, flags, vec![copy]].concat(), by_hand))
}
