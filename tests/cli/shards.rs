use crate::{Folder, nqueens};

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
    assert_eq!(folder.nqueens("merge 0 2").says(2, &["missing shards of 3: 2"]).stdout, "");
    folder.write("odd", &nqueens("-n 4 --shard 1/3", "").quietly());
    folder.nqueens("merge odd 1 2").says(2, &["1: shard 2/3 is from other boards", "starting with odd"]);
    folder.nqueens("merge 0 1 b.in").says(2, &["b.in", "not a shard result"]);
}

#[test]
fn a_shard_of_bad_input_has_no_trailer() {
    let result = nqueens("--shard 1/1", "4\n5\n6\n65\n");
    nqueens("merge -", &result.says(2, &["board 4"]).stdout).says(2, &["cut short"]);
}

#[test]
fn a_shard_takes_one_input_and_no_time_limit() {
    for flags in
        ["--shard 0/3", "--shard 4/3", "--shard 1", "--shard 1/2 a b", "--shard 1/2 --give-up-after 1"]
    {
        assert_eq!(nqueens(flags, "4\n").says(2, &["--shard"]).stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn merging_needs_few_open_files() {
    let script = "for i in $(seq 40); do nqueens -n 9 --shard $i/40 > $i.jsonl; done; ulimit -n 16; nqueens merge *.jsonl";
    assert_eq!(Folder::with(&[]).shell(script).quietly(), "352\n");
}
