//! Fuzzes the reader that `READER` names: a board format, or one of those below.
#![no_main]

#[path = "../library/invariants/mod.rs"]
mod invariants;

use std::sync::LazyLock;

use nqueens::Format;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "archives" => invariants::archives(bytes),
    "checkpoints" => invariants::checkpoints(bytes),
    "comparison" => invariants::comparison(bytes),
    "listings" => invariants::listings(bytes),
    "shards" => invariants::shards(bytes),
    "shards2" => invariants::shards2(bytes),
    name =>
        invariants::boards(bytes, *Format::ALL.iter().find(|format| format.name() == name).expect("a format")),
});

// Nearly every change of bytes spoils the JSON, and then never reaches the checks of its values.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, room: usize, seed: u32| {
    let is_due = seed.is_multiple_of(2) && matches!(READER.as_str(), "checkpoints" | "shards2");
    match is_due.then(|| with_another_number(&bytes[..length], seed as usize / 2)).flatten() {
        Some(changed) if changed.len() <= room.min(bytes.len()) => {
            bytes[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(bytes, length, room),
    }
});

fn with_another_number(bytes: &[u8], seed: usize) -> Option<Vec<u8>> {
    let starts_one = |&at: &usize| b":[,".contains(&bytes[at - 1]) && bytes[at].is_ascii_digit();
    let starts: Vec<usize> = (1..bytes.len()).filter(starts_one).collect();
    let start = *starts.get((seed >> 12).checked_rem(starts.len())?)?;
    let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = if seed.is_multiple_of(4) {
        u128::MAX >> (seed / 4 % 16 * 8)
    } else {
        (seed / 4 % 256) as u128 >> (seed / 1024 % 4 * 2)
    };
    Some([&bytes[..start], number.to_string().as_bytes(), &bytes[end..]].concat())
}
