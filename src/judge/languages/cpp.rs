//! C++

use super::language::Language;
use super::native::Native;
use super::tool::Tool;

pub(super) const CPP: Language = Language {
    // Compilers take a capital `.C` for C++.
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    build: |build| NATIVE.build(build),
    by_hand: |source, environment| NATIVE.by_hand(source, environment),
    has_sanitizers: true,
    runtime_bytes: 0,
    out_of_memory: None,
    has_text_mode: true,
};

const NATIVE: Native = Native {
    compiler: Tool {
        variable: "CXX",
        commands: &["g++", "clang++", "c++"],
        to_install: "a C++ compiler (g++ or clang++)",
    },
    name: "c++",
    flags_variable: "CXXFLAGS",
    libraries: &[],
};
