//! C

use super::language::Language;
use super::native::Native;
use super::tool::Tool;

pub(super) const C: Language = Language {
    extensions: &["c"],
    build: |build| NATIVE.build(build),
    by_hand: |source, environment| NATIVE.by_hand(source, environment),
    has_sanitizers: true,
    runtime_bytes: 0,
    out_of_memory: None,
    has_text_mode: true,
};

const NATIVE: Native = Native {
    compiler: Tool {
        variable: "CC",
        commands: &["gcc", "clang", "cc"],
        to_install: "a C compiler (gcc or clang)",
    },
    name: "c",
    flags_variable: "CFLAGS",
    libraries: &["-lm"],
};
