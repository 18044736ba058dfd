//! `--help`

use crate::nqueens;

#[test]
fn the_flags_of_engines_come_last_under_their_own_heading() {
    for command in ["", "count", "list", "heatmap", "check", "stress"] {
        let help = nqueens(&format!("{command} -h"), "").quietly();
        let (usual, rest) = help.split_once("\nEngines, vectors and threads:\n").unwrap();
        let (own, after) = rest.split_once("\n\n").unwrap();
        assert!(
            own.contains("--engine") && !usual.contains("--engine") && !usual.contains("--simd"),
            "{help}"
        );
        assert!(!own.contains("--quiet") && after.starts_with("Examples:"), "{help}");
    }
}
