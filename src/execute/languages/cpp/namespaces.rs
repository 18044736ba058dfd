//! Builds many edited copies of a source as one program, each in a namespace, and picks one by its first argument.
//!
//! Most of a compilation goes into the standard headers, which are then read only once.

use anyhow::Result;

use crate::execute::languages::build::Build;
use crate::execute::languages::drafts;
use crate::execute::languages::drafts::Commands;
use crate::execute::languages::language::Built;
use crate::execute::languages::native::DRAFT_FLAGS;
use crate::execute::languages::tokens::{Syntax, Tokens};
use crate::execute::languages::tool::owned;
use crate::support::words;

const CALLS: &str = "#include <cstdlib>
template <class R> int nqueens_call(R (*main)(), char **) { return main(); }
template <class R, class A, class B> int nqueens_call(R (*main)(A, B), char **words) { return main(1, (B) words); }
";

pub(super) fn build(build: &Build, built: &Built, sources: &[Vec<u8>]) -> Result<Commands> {
    let own = words::decoded(&build.read_source()?).replace("\\\r\n", " ").replace("\\\n", " ");
    // With all its conditions and macros, so that the same headers are included in the same way.
    let directives = own.lines().filter(|line| directive(line).is_some_and(|(name, _)| name != "pragma"));
    let directives: String = directives.map(|line| format!("{line}\n")).collect();
    let macros = directives.lines().filter_map(directive).filter(|(name, _)| *name == "define");
    let forget_macros: String =
        macros.map(|(_, rest)| format!("#undef {}\n", first_word(rest.trim_start()))).collect();
    let compile = |indices: &[usize]| {
        let driver = build.driver.as_deref().unwrap_or_default();
        let mut text = format!("#define NQUEENS_DRAFTS\n{driver}{CALLS}{directives}{forget_macros}");
        let mut cases = String::new();
        for &index in indices {
            let name = drafts::name(index);
            text += &format!(
                "namespace {name} {{\n#line 1 \"{name}\"\n{}\n}}\n{forget_macros}",
                body(&sources[index])
            );
            let call = match build.driver {
                Some(_) => format!("NQUEENS_JUDGE({name}); return 0;"),
                None => format!("return nqueens_call({name}::main, words);"),
            };
            cases += &format!("case {index}: {call}\n");
        }
        build.write("drafts.cpp", format!("{text}#line 1 \"main\"\nint main(int, char **words) {{ switch (std::atoi(words[1])) {{\n{cases}}} }}\n"))?;
        let files = owned(&["-fpermissive", "drafts.cpp", "-o", &build.executable()]);
        build.compile(&[&built.compiler, &owned(&DRAFT_FLAGS), &files])
    };
    drafts::together(sources.len(), compile, |index| {
        vec![build.inside(&build.executable()), index.to_string().into()]
    })
}

/// The `source` without its headers. In a namespace, `main` is a function like any other, and needs its `return`.
fn body(source: &[u8]) -> String {
    let tokens = Tokens::of(source, Syntax::C);
    let end = tokens.find("main").find_map(|index| tokens.end_of_function(index));
    let source = match end.map(|end| source.split_at(tokens.start(end))) {
        Some((start, rest)) => [start, b"return 0;", rest].concat(),
        None => source.to_vec(),
    };
    let source = words::decoded(&source);
    let is_kept =
        |line: &&str| directive(line).is_none_or(|(name, _)| !["include", "pragma"].contains(&name));
    source.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
}

/// The name of the preprocessor's directive on this `line`, and what follows it.
fn directive(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start();
    Some(rest.split_at(first_word(rest).len()))
}

fn first_word(text: &str) -> &str {
    text.split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap_or_default()
}
