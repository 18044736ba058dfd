//! Fuzzes the reader that `READER` names: a board format, `comparison` or `shards`.
#![no_main]

#[path = "../library/invariants.rs"]
mod invariants;

use std::sync::LazyLock;

use nqueens::Format;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "comparison" => invariants::comparison(bytes),
    "shards" => invariants::shards(bytes),
    name =>
        invariants::boards(bytes, *Format::ALL.iter().find(|format| format.name() == name).expect("a format")),
});
