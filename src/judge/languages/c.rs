//! C

use super::language::Language;
use super::native::Native;
use super::standards::Standards;
use super::tool::Tool;

pub(super) const C: Language = Language {
    has_sanitizers: true,
    has_text_mode: true,
    ..Language::new(&["c"], |build| NATIVE.build(build))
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
    standards: Standards {
        flag: "-std=gnu",
        name: "C",
        all: &[11, 99, 23, 90],
        offered: |site| site.c_standards,
    },
};
