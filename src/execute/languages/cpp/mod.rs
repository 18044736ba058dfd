//! C++

mod namespaces;

use anyhow::Result;

use super::build::Build;
use super::drafts::Drafts;
use super::language::{Built, Language};
use super::native::Native;
use super::standards::Standards;
use super::tokens::Syntax;
use super::tool::Tool;

pub(super) const CPP: Language = Language {
    driver: Some(DRIVER),
    has_sanitizers: true,
    drafts: Some(Drafts { syntax: Syntax::C, at_once: 48, build: namespaces::build }),
    has_text_mode: true,
    needs_main: true,
    // Compilers take a capital `.C` for C++.
    ..Language::new(&["cpp", "cc", "cxx", "c++", "C"], &[&NATIVE.compiler], build)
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
    standards: Standards { name: "C++", all: &[20, 17, 14, 11, 23, 98], offered: |site| site.cpp_standards },
};

/// What a stand-in for `bits/stdc++.h` includes. Apple's compiler lacks that header.
const USUAL_HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring ctime \
                             deque fstream functional iomanip iostream list map memory numeric queue set sstream \
                             stack string tuple unordered_map unordered_set utility vector";

fn build(build: &mut Build) -> Result<Built> {
    let includes: String = USUAL_HEADERS.split(' ').map(|name| format!("#include <{name}>\n")).collect();
    build.write("bits/stdc++.h", includes)?;
    NATIVE.build(build)
}

/// It comes before the source, but as a template it is compiled after it.
const DRIVER: &str = r#"#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;
class Solution;
namespace nqueens {
inline void print(FILE *out, size_t, long long count) { fprintf(out, "%s\n", to_string(count).c_str()); }
inline void print(FILE *out, size_t n, const vector<vector<string>> &placements) {
    for (const vector<string> &rows : placements) {
        if (rows.size() != n) fprintf(out, "a placement of %d rows\n", int(rows.size()));
        for (const string &row : rows)
            fprintf(out, row.size() == n && row.find_first_not_of(".Q") == row.npos ? "%s\n" : "\"%s\"\n", row.c_str());
        fputs("\n", out);
    }
}
template <class Tested> void judge() {
    FILE *out = fdopen(dup(1), "w");
    dup2(2, 1);
    for (int n; scanf("%d", &n) == 1 && n > 0; fflush(out)) print(out, n, Tested().METHOD(n));
}
template <int (*function)(int)> struct Bare { int METHOD(int n) { return function(n); } };
}
#define IS_solution 1
#if IS_METHOD
int solution(int n);
#define NQUEENS_JUDGE(scope) nqueens::judge<nqueens::Bare< scope::solution> >()
#else
#define NQUEENS_JUDGE(scope) nqueens::judge< scope::Solution>()
#endif
#ifndef NQUEENS_DRAFTS
int main() { NQUEENS_JUDGE(); }
#define main own_main
#endif
"#;
