use crate::{Folder, ROOT, nqueens};

#[test]
fn merge_prints_what_count_would_have() {
    let folder =
        Folder::with(&[("b.in", &nqueens("gen --format uva --size 3..11 --boards 300", "").quietly())]);
    for (index, flags) in
        ["--engine lowbit --threads 1", "--engine constrained --simd baseline", "--engine sieve"]
            .iter()
            .enumerate()
    {
        let shard = format!("--format uva b.in --shard {}/3", index + 1);
        let result = folder.nqueens(&format!("{shard} {flags}")).quietly();
        assert_eq!(result, folder.nqueens(&shard).quietly());
        folder.write(&index.to_string(), &result);
    }
    for output in ["", "--output plain", "--output json", "--output csv"] {
        assert_eq!(
            folder.nqueens(&format!("merge 2 0 1 0 {output}")),
            folder.nqueens(&format!("--format uva b.in {output}"))
        );
    }
    assert_eq!(folder.nqueens("merge 0 2").warns(2, &["missing shards of 3: 2"]).stdout, "");
    folder.write("odd", &nqueens("-n 4 --shard 1/3", "").quietly());
    folder.nqueens("merge odd 1 2").warns(2, &["1: shard 2/3 is from other boards", "starting with odd"]);
    folder.nqueens("merge 0 1 b.in").warns(2, &["b.in", "not a shard result"]);
}

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/fixtures/shards/{name}")).unwrap()
}

#[test]
fn every_stored_result_merges() {
    for (folder, of) in [("v1", 3), ("v1-shapes", 5), ("v2", 3), ("v3", 3), ("v3-uva", 2)] {
        let results: String =
            (1..=of).rev().map(|index| stored(&format!("{folder}/{index}.jsonl"))).collect();
        assert_eq!(
            nqueens("merge -", &results).quietly(),
            stored(&format!("{folder}/boards.out")),
            "{folder}"
        );
    }
}

#[test]
fn a_shard_of_small_boards_is_written_as_it_was_stored() {
    let again = nqueens("--format uva --shard 2/2 --shard-format 3", &stored("v3-uva/boards.txt"));
    assert_eq!(again.quietly(), stored("v3-uva/2.jsonl"));
}

/// The stored boards are counted by column sets, by the sieve, in parts and whole.
#[test]
#[ignore = "slow"]
fn a_shard_of_large_boards_is_written_as_it_was_stored() {
    let again = nqueens("--shard 2/3", &stored("v3/boards.txt"));
    assert_eq!(again.quietly(), stored("v3/2.jsonl"));
}

fn assert_shards_add_up(boards: &str, of: usize) {
    let shard = |index: usize| {
        let flags = ["--threads 1", "--engine constrained", "--simd baseline"][index % 3];
        nqueens(&format!("--shard {index}/{of} {flags}"), boards).quietly()
    };
    let results: String = (1..=of).map(shard).collect();
    assert!(nqueens("merge -", &results).quietly() == nqueens("", boards).quietly(), "{of} shards");
}

#[test]
fn shards_add_up_across_runs_of_boards() {
    let small = nqueens("gen --format luogu --size 4..7 --boards 4100", "").quietly();
    let large = nqueens("gen --format luogu --size 24 --density 0.65 --boards 2", "").quietly();
    assert_shards_add_up(&format!("{small}{large}"), 3);
    assert_shards_add_up(&large, 1);
    assert_shards_add_up(&large, 7);
}

#[test]
#[ignore = "slow"]
fn shards_of_column_sets_add_up() {
    assert_shards_add_up("17\n0\n", 4);
}

#[test]
fn only_format_3_is_written_and_formats_do_not_mix() {
    let shard = |flags: &str| nqueens(&format!("-n 8 --shard 1/2 {flags}"), "");
    assert_eq!(shard("").prints(0, &["{\"nqueens_shard\":3,"]), &shard("--shard-format 3"));
    for old in ["--shard-format 1", "--shard-format 2"] {
        assert_eq!(shard(old).warns(2, &["release cfa477d"]).stdout, "");
    }
    let mixed = nqueens("merge -", &(stored("v2/1.jsonl") + &stored("v3/2.jsonl")));
    assert_eq!(mixed.warns(2, &["shard 2/3 is in format 3", "before it are in format 2"]).stdout, "");
}

#[test]
fn a_shard_of_bad_input_has_no_trailer() {
    let result = nqueens("--shard 1/1", "4\n5\n6\n65\n");
    nqueens("merge -", &result.warns(2, &["board 4"]).stdout).warns(2, &["cut short"]);
}

#[test]
fn a_shard_takes_one_input_and_no_time_limit() {
    for flags in [
        "--shard 0/3",
        "--shard 4/3",
        "--shard 1",
        "--shard 1/2 a b",
        "--shard 1/2 --give-up-after 1",
        "--shard-format 3",
        "--shard 1/2 --shard-format 4",
    ] {
        assert_eq!(nqueens(flags, "4\n").warns(2, &["--shard"]).stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn merging_needs_few_open_files() {
    let script = "for i in $(seq 40); do nqueens -n 9 --shard $i/40 > $i.jsonl; done; ulimit -n 16; nqueens merge *.jsonl";
    assert_eq!(Folder::with(&[]).shell(script).quietly(), "352\n");
}
