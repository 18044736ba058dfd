//! Rust, whose edition differs from judge to judge.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Build, CompileError, DRIVER_NAME};
use super::language::{Built, ByHand, Language};
use super::tool::{Tool, owned};
use crate::support::text::text;

pub(super) const RUST: Language = Language {
    driver: Some(DRIVER),
    spell: snake_case,
    needs_main: true,
    ..Language::new(&["rs"], &[&RUSTC], build)
};

const RUSTC: Tool = Tool { variable: "RUSTC", commands: &["rustc"], to_install: "Rust (rustc)" };

/// The source is a module of it, in which a `Solution` or a `main` of its own does no harm.
const DRIVER: &str = r#"#![allow(warnings)]
macro_rules! print { ($($word:tt)*) => { eprint!($($word)*) } }
macro_rules! println { ($($word:tt)*) => { eprintln!($($word)*) } }
struct Solution;
trait NqueensAnswer { fn print(self, n: usize); }
impl NqueensAnswer for i32 { fn print(self, _: usize) { std::println!("{}", self) } }
impl NqueensAnswer for Vec<Vec<String>> {
    fn print(self, n: usize) {
        for rows in self {
            if rows.len() != n { std::println!("a placement of {} rows", rows.len()) }
            for row in rows {
                if row.len() == n && row.chars().all(|square| ".Q".contains(square)) { std::println!("{}", row) } else { std::println!("{:?}", row) }
            }
            std::println!()
        }
    }
}
mod own {
    use super::{NqueensAnswer, *};
    include!("copied_source.rs");
    pub fn nqueens_call(n: i32) { NqueensAnswer::print(Solution::METHOD(n), n as usize) }
}
fn main() {
    let sizes = std::io::read_to_string(std::io::stdin()).unwrap();
    sizes.split_whitespace().flat_map(str::parse).filter(|&n| n > 0).for_each(own::nqueens_call)
}
"#;

fn snake_case(name: &str) -> String {
    let letters = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase()));
    letters.collect()
}

fn build(build: &mut Build) -> Result<Built> {
    let rustc = RUSTC.command(build.environment)?;
    let own_flags = build.environment.words(&["RUSTFLAGS"])?;
    let stack = if cfg!(windows) { vec![stack_flag(build, &rustc)?] } else { Vec::new() };
    if build.needs_copy || build.driver.is_some() {
        build.copy_source("copied_source.rs", build.read_source()?)?;
    }
    let driver =
        build.driver.as_ref().map(|driver| build.write(&format!("{DRIVER_NAME}.rs"), driver)).transpose()?;
    let root = driver.as_ref().map_or(&*build.names.read, Path::new);
    let compile = |edition: &[&str]| {
        let judge_flags = owned(&["-Copt-level=2", "--cfg", "ONLINE_JUDGE", "--crate-name", "solution"]);
        let flags = [judge_flags, stack.clone(), owned(edition), own_flags.clone()].concat();
        let files = |source: &Path, program| vec![source.into(), "-o".into(), program];
        build.compile(&[&rustc, &flags, &files(root, build.executable().into())])?;
        let typed = RUSTC.as_typed(build.environment)?;
        let by_hand =
            ByHand::compiled(build.path, |program| [typed, flags, files(build.path, program)].concat());
        Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
    };
    if own_flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition")) {
        return compile(&[]);
    }
    let first = build.site.only_rust_edition.unwrap_or("2021");
    compile(&["--edition", first]).or_else(|error: anyhow::Error| {
        let error: CompileError = error.downcast()?;
        let other = if first == "2021" { "2024" } else { "2021" };
        let Some(built) = error.ending.and_then(|_| compile(&["--edition", other]).ok()) else {
            return Err(error.into());
        };
        let (site, messages) = (build.site.name, error.messages);
        let refusal = text!([messages]
            "{site} has only edition {first}, which gives these errors:\n{messages}",
            "{site} 只支持 {first} 版，会报这些错：\n{messages}"
        );
        Ok(Built { refusal: build.site.only_rust_edition.map(|_| refusal), ..built })
    })
}

/// On Windows the linker sets the stack, and Rust may use Microsoft's or MinGW's.
fn stack_flag(build: &Build, rustc: &[OsString]) -> Result<OsString> {
    let is_microsoft = build.compile(&[rustc, &owned(&["-vV"])])?.contains("-msvc");
    Ok(format!("-Clink-arg={}{}", if is_microsoft { "/STACK:" } else { "-Wl,--stack=" }, build.stack_bytes)
        .into())
}
