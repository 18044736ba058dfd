use crate::{Folder, ROOT, nqueens};

fn generated(flags: &str) -> String {
    nqueens(&format!("gen --format luogu {flags}"), "").quietly()
}

/// Counts with ever longer time limits, and with each of `flags` in turn, until no board is given up on.
fn in_several_runs(folder: &Folder, first_limit: f64, flags: &[&str]) -> String {
    let mut left_work = false;
    for (flags, run) in flags.iter().cycle().zip(0..) {
        let limit = first_limit * 1.3_f64.powi(run);
        let ran = folder.nqueens(&format!("b.in --checkpoint saved --give-up-after {limit} {flags}"));
        if ran.code == 0 {
            assert!(left_work && ran.stderr.contains("saved: going on with"), "{ran:?}");
            return ran.stdout;
        }
        ran.prints(124, &["timeout"]);
        left_work |= folder.read("saved").unwrap().contains("\"rows\"");
    }
    unreachable!("the runs never end")
}

#[test]
#[ignore = "slow"]
fn one_board_goes_on_with_any_threads_and_engine() {
    for (board, expected, flags) in [
        ("17\n0\n", "95815104\n", &["--threads 1", "--threads 3 --simd baseline", "--engine lowbit"][..]),
        (
            "16\n0\n",
            "14772512\n",
            &["--engine constrained", "--engine lowbit --threads 1", "--engine frontier"],
        ),
    ] {
        assert_eq!(in_several_runs(&Folder::with(&[("b.in", board)]), 0.02, flags), expected);
    }
}

#[test]
fn a_count_that_was_given_up_on_goes_on() {
    let folder = Folder::with(&[("b.in", "15\n0\n")]);
    assert_eq!(
        in_several_runs(&folder, 0.02, &["--engine lowbit --threads 1", "--engine constrained"]),
        "2279184\n"
    );
}

#[test]
fn the_parts_of_one_engine_stay_few_when_another_takes_them_over() {
    let folder = Folder::with(&[]);
    let lengths = ["frontier", "join", "auto"].map(|engine| {
        folder.nqueens(&format!("-n 22 --checkpoint saved --give-up-after 0.2 --engine {engine}")).exits(124);
        folder.read("saved").unwrap().len()
    });
    assert!(lengths[2] < 2 * lengths[0], "{lengths:?}");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let script =
        "mkdir a; ln -s target a/link; nqueens -n 8 --checkpoint a/link; test -L a/link && test -s a/target";
    assert_eq!(Folder::with(&[]).shell(script).quietly(), "92\n");
}

#[test]
#[ignore = "slow"]
fn a_batch_goes_on_in_its_sieve_and_keeps_its_order() {
    let small = generated("--size 5..9 --boards 20");
    let folder = Folder::with(&[(
        "b.in",
        &format!("{small}{}{small}", generated("--size 17 --density 0.3 --boards 3")),
    )]);
    let counts = in_several_runs(&folder, 0.1, &["--engine sieve", "--engine sieve --threads 1"]);
    assert_eq!(counts, folder.nqueens("b.in").quietly());
}

#[test]
fn a_finished_checkpoint_gives_its_counts_in_any_output_and_from_a_pipe() {
    let boards = generated("--size 4..9 --boards 7000");
    let folder = Folder::with(&[("b.in", &boards), ("crlf.in", &boards.replace('\n', "\r\n"))]);
    let piped = crate::Ran::of(&mut crate::command(&folder.0, "--checkpoint saved"), &boards);
    assert!(piped.quietly() == folder.nqueens("b.in").quietly());
    let again = folder.nqueens("crlf.in --checkpoint saved --output csv --stats");
    assert!(
        again.warns(0, &["100.0% of the count done", "engine: none"]).stdout
            == folder.nqueens("crlf.in --output csv").stdout
    );
}

/// Each holds another kind of work, and must open in every later release.
#[test]
fn every_version_keeps_opening() {
    for name in ["v1/finished", "v1/tiles", "v1/parts", "v1/sieve", "v2/slices"] {
        let stored =
            |end: &str| std::fs::read_to_string(format!("{ROOT}/fixtures/checkpoints/{name}.{end}")).unwrap();
        let folder = Folder::with(&[("b.in", &stored("txt")), ("saved", &stored("checkpoint"))]);
        let ran = folder.nqueens("b.in --checkpoint saved");
        assert_eq!(ran.warns(0, &["going on"]).stdout, stored("out"), "{name}");
        let is_saved_again = name != "v1/finished";
        assert_eq!(
            folder.read("saved").unwrap().starts_with("{\"nqueens_checkpoint\":2,"),
            is_saved_again,
            "{name}"
        );
    }
}

#[test]
fn what_is_not_this_counts_checkpoint_is_refused_and_left_alone() {
    let folder =
        Folder::with(&[("b.in", "8\n6\n0\n"), ("other.in", "8\n7\n0\n"), ("more.in", "8\n6\n5\n0\n")]);
    assert_eq!(folder.nqueens("b.in --checkpoint good").quietly(), "92\n4\n");
    let good = folder.read("good").unwrap();
    for (input, content, cause) in [
        ("other.in", good.clone(), "belongs to other boards"),
        ("more.in", good.clone(), "belongs to other boards"),
        ("b.in", good.replace("[92,", "[93,"), "damaged"),
        ("b.in", good[..good.len() - 9].to_owned(), "damaged"),
        ("b.in", good[..9].to_owned(), "damaged"),
        ("b.in", good.replace("checkpoint\":2", "checkpoint\":3"), "version 3 is unknown"),
        ("b.in", String::new(), "empty"),
        ("b.in", "8\n".to_owned(), "not a checkpoint"),
    ] {
        folder.write("saved", &content);
        assert_eq!(
            folder.nqueens(&format!("{input} --checkpoint saved")).warns(2, &["saved: ", cause]).stdout,
            ""
        );
        assert_eq!(folder.read("saved").unwrap(), content);
    }
}

#[test]
fn what_would_spoil_a_long_count_is_said_before_it_starts() {
    let folder = Folder::with(&[("b.in", "30\n0\n"), ("bad.in", "30\n65\n")]);
    for (arguments, cause) in [
        ("bad.in --checkpoint saved", "board 2"),
        ("b.in --checkpoint no/folder", "cannot save the checkpoint"),
        ("b.in --checkpoint .", "not a checkpoint"),
        ("b.in --checkpoint -", "needs a file"),
        ("b.in b.in --checkpoint saved", "takes one input"),
        ("b.in --checkpoint saved --shard 1/2", "cannot be used with"),
    ] {
        assert_eq!(folder.nqueens(arguments).warns(2, &[cause]).stdout, "");
    }
    assert_eq!(folder.read("saved"), None);
}

#[cfg(unix)]
#[test]
fn a_second_run_is_refused_and_a_killed_one_leaves_no_lock() {
    let folder = Folder::with(&[]);
    let script = "ln -s saved link; nqueens -n 26 --checkpoint saved --threads 1 & \
        until [ -e saved ]; do sleep 0.05; done; \
        for name in saved link; do nqueens -n 26 --checkpoint $name; echo $?; done; kill -KILL $!; wait";
    let ran = folder.shell(script);
    assert_eq!(ran.warns(0, &["saved: another run is using", "link: another run is using"]).stdout, "2\n2\n");
    folder.nqueens("-n 26 --checkpoint saved --give-up-after 0.1").warns(124, &["going on"]);
    assert_eq!(folder.read("saved.in-use"), None);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_signal_loses_little() {
    // The first waits for a save in the middle of the count. The second can only be saved by the signal.
    let wait_for_work = "until grep -qs rows saved; do sleep 0.05; done; kill -KILL $!";
    let wait_for_start = "until [ -e saved ]; do sleep 0.05; done; sleep 1; kill -TERM $!";
    for (stop, status) in [(wait_for_work, "137"), (wait_for_start, "143")] {
        let folder = Folder::with(&[("b.in", "8\n26\n0\n")]);
        let script =
            format!("nqueens b.in --checkpoint saved --threads 1 > /dev/null & {stop}; wait $!; echo $?");
        let ran = folder.shell(&script);
        assert_eq!((ran.stdout.trim(), ran.stderr.contains("saved: saved with ")), (status, status == "143"));
        assert!(folder.read("saved").unwrap().contains("\"counts\":[92],\"tasks\":[{\"sums\":[[2,"));
    }
}
