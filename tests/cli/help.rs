//! `--help`

use crate::nqueens;

#[test]
fn the_flags_of_engines_come_last_under_their_own_heading() {
    for command in ["-h", "count -h", "list -h", "heatmap -h", "check --help", "stress --help"] {
        let help = nqueens(command, "").quietly();
        let (usual, rest) = help.split_once("\nEngines, vectors and threads:\n").unwrap();
        let (own, _) = rest.split_once("Examples:").unwrap();
        assert!(
            own.contains("--engine") && !usual.contains("--engine") && !usual.contains("--simd"),
            "{help}"
        );
        assert!(own.contains("--threads") && own.contains("--simd") && !own.contains("--quiet"), "{help}");
    }
}

#[test]
fn the_short_help_for_grading_leaves_out_the_flags_of_engines() {
    for command in ["check -h", "stress -h"] {
        let help = nqueens(command, "").quietly();
        assert!(["--engine", "--simd", "--threads"].iter().all(|flag| !help.contains(flag)), "{help}");
    }
}
