use nqueens::internal::shard::{Entry, Merger, Recorder, Shard, ShardCount};
use nqueens::internal::{Answering, Input, Source};
use nqueens::{Board, Counter, Format, ReadOptions};

use crate::{invariants, random};

const STORED: [&str; 3] = [
    include_str!("../../fixtures/shards/v1/1.jsonl"),
    include_str!("../../fixtures/shards/v1/2.jsonl"),
    include_str!("../../fixtures/shards/v1/3.jsonl"),
];

fn result(boards: &[Board], index: u32, of: u32, alter: impl Fn(u128) -> Option<u128>) -> String {
    let shard = Shard::new(index, of).unwrap();
    let recorder = || Recorder::new(shard, "boards.in", "auto");
    let source = Source::of_text(Format::Luogu.write(boards).unwrap());
    let mut input = Input::new(String::new(), source, &ReadOptions::default(), drop).unwrap();
    let mut entries = String::new();
    let output = &mut |lines: &[u8], _| {
        entries.push_str(str::from_utf8(lines)?);
        Ok(())
    };
    let question = &mut ShardCount::new(shard);
    Answering::new(output).ask(&mut input, &mut Counter::default(), question, &mut recorder().0).unwrap();

    let (mut recorder, mut text) = recorder();
    boards.iter().for_each(|board| recorder.see(board));
    for entry in entries.lines().map(|line| serde_json::from_str::<Entry>(line).unwrap()) {
        text.extend(alter(entry.count).map(|count| recorder.entry(Entry { count, ..entry })));
    }
    text + &recorder.trailer()
}

fn merge(results: &[impl AsRef<str>]) -> anyhow::Result<Vec<u128>> {
    let merger = results
        .iter()
        .try_fold(Merger::default(), |merger, result| merger.with(result.as_ref().as_bytes()))?;
    Ok(merger.finish()?.1.map(|entry| entry.count).collect())
}

#[test]
fn shards_add_up() {
    let boards =
        [vec![Board::open(11).unwrap()], random(1..=10, 0.1, 6, 1), random(22..=22, 0.62, 1, 1)].concat();
    assert!((1..=2).all(|index| result(&boards, index, 2, Some).contains("\"case\":8,")), "it is split");
    let expected: Vec<u128> = boards.iter().map(nqueens::count).collect();
    for of in [1, 2, 7] {
        let results: Vec<String> = (1..=of).rev().map(|index| result(&boards, index, of, Some)).collect();
        assert_eq!(merge(&results).unwrap(), expected, "{of} shards");
    }
}

#[test]
fn what_does_not_belong_together_is_refused() {
    let (boards, others) = (random(6..=8, 0.1, 12, 1), random(6..=8, 0.1, 12, 2));
    let good: Vec<String> = (1..=2).map(|index| result(&boards, index, 2, Some)).collect();
    let beside_first = |second: &str| merge(&[&good[0], second]).unwrap_err().to_string();
    assert_eq!(beside_first(&good[0]), "missing shards of 2: 2");
    assert!(beside_first(&result(&others, 2, 2, Some)).contains("other boards"));
    assert!(beside_first(&result(&boards, 2, 3, Some)).contains("another K"));
    assert!(beside_first(&result(&boards, 1, 2, |count| Some(count + 1))).contains("disagree"));
    let split = random(22..=22, 0.7, 1, 1);
    let huge = [1, 2].map(|index| result(&split, index, 2, |_| Some(u128::MAX)));
    assert!(merge(&huge).unwrap_err().to_string().contains("board 1 overflows"));
    assert!(beside_first(&result(&boards, 2, 2, |_| None)).contains("no shard has a count for board 2"));
    assert!(
        beside_first(&good[1].replace("nqueens_shard\":3,", "nqueens_shard\":4,"))
            .contains("version 4 is unknown")
    );
    assert!(beside_first(good[1].trim_end().rsplit_once('\n').unwrap().0).contains("cut short"));
    assert!(beside_first("").contains("cut short"));
    let missing = merge(&[result(&boards, 4, 9, Some), result(&boards, 7, 9, Some)]).unwrap_err();
    assert_eq!(missing.to_string(), "missing shards of 9: 1-3, 5, 6, 8, 9");

    let expected = merge(&good).unwrap();
    assert_eq!(merge(&[&good[1], &good[0], &good[1]]).unwrap(), expected);
    assert_eq!(merge(&[good.concat().replace('\n', "\r\n")]).unwrap(), expected);
}

#[test]
fn no_changed_or_lost_byte_goes_unnoticed() {
    let bytes = STORED[2].trim_end().as_bytes();
    for place in 0..bytes.len() {
        let mut changed = bytes.to_vec();
        changed[place] ^= 1;
        for damaged in [&changed, &bytes[..place]] {
            invariants::shards(damaged);
            assert!(
                merge(&[STORED[0], STORED[1], &String::from_utf8_lossy(damaged)]).is_err(),
                "byte {place}"
            );
        }
    }
}

#[test]
fn a_changed_result_of_version_2_merges_only_as_what_it_says_even_with_a_right_checksum() {
    let bytes = include_bytes!("../../fixtures/shards/v2/3.jsonl");
    invariants::shards2(bytes);
    for place in 0..bytes.len() {
        let mut changed = bytes.to_vec();
        changed[place] ^= 1;
        invariants::shards2(&changed);
    }
    invariants::shards2("\u{FEFF} １。\u{1A}\u{85}\u{2028}\r\0\"".as_bytes());
}

#[test]
fn shards_must_agree_on_the_size_of_a_board() {
    let with_size = |index: u32, size: u8| {
        let (mut recorder, text) = Recorder::new(Shard::new(index, 2).unwrap(), "", "auto");
        recorder.see(&Board::open(4).unwrap());
        text + &recorder.entry(Entry { case: 1, size, count: 1 }) + &recorder.trailer()
    };
    let merged = |first, second| merge(&[with_size(1, first), with_size(2, second)]);
    assert_eq!(merged(4, 4).unwrap(), [2]);
    assert!(merged(4, 5).unwrap_err().to_string().contains("other boards"));
    for size in [0, 65] {
        assert!(merged(size, size).unwrap_err().to_string().contains("damaged"));
    }
}
