//! Pascal, with Free Pascal.

use std::ffi::OsString;

use anyhow::Result;

use super::build::Build;
use super::language::{Built, ByHand, Language};
use super::tool::{Tool, owned};

pub(super) const PASCAL: Language =
    Language { import: Some(r"(?i)\buses\b[^;]*\bNAME\b"), ..Language::new(&["pas", "pp"], &[&FPC], build) };

const FPC: Tool = Tool { variable: "FPC", commands: &["fpc"], to_install: "Free Pascal (fp-compiler)" };

/// The compiler writes its object file beside the source.
const COPY: &str = "copied_source.pas";

fn build(build: &mut Build) -> Result<Built> {
    let fpc = FPC.command(build.environment)?;
    build.copy_source(COPY, build.read_source()?)?;
    let stack = cfg!(windows).then(|| format!("-Cs{}", build.stack_bytes).into());
    // It prints nothing but errors.
    let flags = [owned(&["-O2", "-dONLINE_JUDGE", "-l-", "-v0e"]), stack.into_iter().collect()].concat();
    build.compile(&[&fpc, &flags, &owned(&[&format!("-o{}", build.executable()), COPY])])?;
    let typed = FPC.as_typed(build.environment)?;
    let by_hand = ByHand::compiled(build.path, |program| {
        [typed, flags, vec![OsString::from_iter(["-o".into(), program]), build.path.into()]].concat()
    });
    Ok(Built::new(vec![build.inside(&build.executable())], by_hand))
}
