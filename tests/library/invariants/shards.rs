//! Beside two stored shards, no bytes at all can merge into a wrong count.

use std::collections::BTreeMap;

use nqueens::Board;
use nqueens::internal::shard::{Entry, Merger, Recorder, Shard};
use serde::Deserialize;

use super::{CUTS, WHOLE, cut, sha256};

const VERSION_1: [&str; 3] = [
    include_str!("../../../fixtures/shards/v1/1.jsonl"),
    include_str!("../../../fixtures/shards/v1/2.jsonl"),
    include_str!("../../../fixtures/shards/v1/3.jsonl"),
];
const VERSION_2: [&str; 3] = [
    include_str!("../../../fixtures/shards/v2/1.jsonl"),
    include_str!("../../../fixtures/shards/v2/2.jsonl"),
    include_str!("../../../fixtures/shards/v2/3.jsonl"),
];

#[derive(Debug, PartialEq, Deserialize)]
struct Header {
    nqueens_shard: u64,
    shard: u32,
    of: u32,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Trailer {
    boards: u64,
    digest: String,
}

pub fn shards(bytes: &[u8]) {
    in_place_of_the_third(VERSION_1, bytes);
}

pub fn shards2(bytes: &[u8]) {
    in_place_of_the_third(VERSION_2, bytes);
    with_a_right_checksum(VERSION_2, bytes);
    as_the_name_of_the_input(&String::from_utf8_lossy(bytes));
}

fn merge(results: [&[u8]; 3], lengths: &[usize]) -> anyhow::Result<Vec<Entry>> {
    let add = |merger: Merger, result| merger.with(cut(result, lengths));
    Ok(results.into_iter().try_fold(Merger::default(), add)?.finish()?.1.collect())
}

fn in_place_of_the_third(stored: [&str; 3], bytes: &[u8]) {
    let stored = stored.map(str::as_bytes);
    let whole = merge([stored[0], stored[1], bytes], WHOLE);
    for lengths in CUTS {
        assert_eq!(format!("{:?}", merge([stored[0], stored[1], bytes], lengths)), format!("{whole:?}"));
    }
    if let Ok(entries) = whole {
        assert_eq!(entries, merge(stored, WHOLE).unwrap());
    }
}

/// It merges, in any order, only if it is the missing shard of the same boards. Its counts are then added.
fn with_a_right_checksum(stored: [&str; 3], bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let mut lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let Some(Ok(trailer)) = lines.pop().map(serde_json::from_str::<Trailer>) else { return };
    let (body, Trailer { boards, digest }) = (lines.join("\n"), &trailer);
    let checksum = sha256(format!("{body}\n{boards} {digest}\n"));
    let last = serde_json::json!({ "boards": boards, "digest": digest, "checksum": checksum });
    let sealed = format!("{body}\n{last}\n");

    let [first, second, third] = [stored[0], stored[1], &sealed].map(str::as_bytes);
    let merged = merge([first, second, third], WHOLE).ok();
    assert_eq!(merge([third, second, first], WHOLE).ok(), merged, "another order");
    let Some(merged) = merged else { return };

    let real: Vec<&str> = stored[2].lines().collect();
    assert_eq!(serde_json::from_str::<Header>(lines[0]).unwrap(), serde_json::from_str(real[0]).unwrap());
    assert_eq!(trailer, serde_json::from_str(real[real.len() - 1]).unwrap());
    let mut sums = BTreeMap::new();
    for result in [stored[0], stored[1], &sealed] {
        let lines: Vec<&str> = result.lines().collect();
        for line in &lines[1..lines.len() - 1] {
            let entry: Entry = serde_json::from_str(line).unwrap();
            let sum = sums.entry(entry.case).or_insert(Entry { count: 0, ..entry });
            assert!(sum.size == entry.size && (1..=64).contains(&entry.size), "{line}");
            sum.count += entry.count;
        }
    }
    assert!(sums.keys().copied().eq(1..=*boards));
    assert_eq!(merged, Vec::from_iter(sums.into_values()));
}

/// The reader of lines must leave every character of a result alone.
fn as_the_name_of_the_input(name: &str) {
    let (mut recorder, mut text) = Recorder::new(Shard::new(1, 1).unwrap(), name, "auto");
    recorder.see(&Board::open(4).unwrap());
    text += &recorder.entry(Entry { case: 1, size: 4, count: 2 });
    text += &recorder.trailer();
    assert_eq!(Merger::default().with(text.as_bytes()).unwrap().finish().unwrap().0.file, name);
}
