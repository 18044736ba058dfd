//! C

use anyhow::Result;

use super::build::{Build, CompileError};
use super::drafts::{Commands, Drafts};
use super::language::{Built, Language};
use super::native::{DRAFT_FLAGS, Native, driver_flags};
use super::standards::Standards;
use super::tokens::Syntax;
use super::tool::{Tool, owned};
use crate::execute::languages::drafts;

pub(super) const C: Language = Language {
    driver: Some(DRIVER),
    has_sanitizers: true,
    drafts: Some(Drafts { syntax: Syntax::C, at_once: 4, build: one_by_one }),
    has_text_mode: true,
    needs_main: true,
    ..Language::new(&["c"], &[&NATIVE.compiler], |build| NATIVE.build(build))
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
    standards: Standards { name: "C", all: &[11, 99, 23, 90], offered: |site| site.c_standards },
};

const DRIVER: &str = r#"#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define IS_solveNQueens 1
#if IS_METHOD
char ***METHOD(int n, int *returnSize, int **returnColumnSizes);
static void nqueens_print(FILE *out, int n) {
    int count = 0, *heights = NULL, i, j;
    char ***all = METHOD(n, &count, &heights);
    for (i = 0; i < count; i++, fputs("\n", out)) {
        int height = all && all[i] && heights ? heights[i] : 0;
        if (height != n) fprintf(out, "a placement of %d rows\n", height);
        for (j = 0; j < n && height == n; j++) {
            const char *row = all[i][j] ? all[i][j] : "";
            fprintf(out, (int) strspn(row, ".Q") == n && !row[n] ? "%s\n" : "\"%s\"\n", row);
        }
    }
}
#else
int METHOD(int n);
static void nqueens_print(FILE *out, int n) { fprintf(out, "%d\n", METHOD(n)); }
#endif
int main(void) {
    FILE *out = fdopen(dup(1), "w");
    int n;
    for (dup2(2, 1); scanf("%d", &n) == 1 && n > 0; fflush(out)) nqueens_print(out, n);
    return 0;
}
#define main own_main
"#;

fn one_by_one(build: &Build, built: &Built, sources: &[Vec<u8>]) -> Result<Commands> {
    let command = |(index, source)| {
        let file = drafts::name(index) + ".c";
        let program = drafts::name(index) + std::env::consts::EXE_SUFFIX;
        build.write(&file, source)?;
        let files = owned(&[&file, "-o", &program, "-lm"]);
        let compiled = build.compile(&[&built.compiler, &owned(&DRAFT_FLAGS), &driver_flags(build)?, &files]);
        CompileError::allowed(compiled.map(|_| vec![build.inside(&program)]))
    };
    sources.iter().enumerate().map(command).collect()
}
