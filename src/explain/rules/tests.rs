use std::collections::HashSet;

use super::counter::SearchRules;
use super::*;
use crate::problem::Problem;

fn boards() -> Vec<Board> {
    let blocked = [0.05, 0.15, 0.3, 0.5, 0.9]
        .into_iter()
        .flat_map(|density| random_boards(Problem::usual(), [5, 6], density).take(8));
    (1..=7).map(|size| with_blocked(size, [])).chain(blocked).collect()
}

/// The key that is concluded for a `program`, which gets a board and its count.
fn key_for(program: impl Fn(&Board, i128) -> Option<i128>) -> Option<&'static str> {
    let answer = |board: Board| {
        let right = crate::count(&board) as i128;
        let got = Some(program(&board, right)?);
        Some(Observation { got, right, board, is_plain: true, verdict: Verdict::Accepted })
    };
    let answers: Vec<Observation> = boards().into_iter().filter_map(answer).collect();
    let causes = causes(Problem::usual());
    let mut hypotheses = hypotheses(&causes, false);
    hypotheses.retain(|hypothesis| answers.iter().all(|answer| hypothesis.allows(answer)));
    conclusion(&hypotheses, &answers, false).map(|finding| finding.key)
}

#[test]
fn the_right_rules_give_the_right_count_from_every_side() {
    for (board, turn) in boards().iter().zip(Transform::ALL.into_iter().cycle()) {
        let (count, _) = SearchRules::RIGHT.search(&Grid::new(board, turn), i128::MAX).unwrap();
        assert_eq!(count, crate::count(board) as i128);
    }
}

#[test]
fn no_bug_of_the_table_is_taken_for_another_cause() {
    let causes = causes(Problem::usual());
    let mut named = HashSet::new();
    for hypothesis in
        hypotheses(&causes, false).into_iter().filter(|hypothesis| hypothesis.turn == hypothesis.bug.turns[0])
    {
        let key =
            key_for(|board, right| hypothesis.predict(board, right, 20_000).filter(|&count| count <= 20_000));
        assert!(
            key.is_none_or(|key| key == hypothesis.cause.key
                || (key, hypothesis.cause.key) == ("stops-early", "no-undo")),
            "{} as {key:?}",
            hypothesis.cause.key
        );
        named.extend(key);
    }
    // These boards have too few placements to overflow a counter.
    assert_eq!(named, causes.iter().map(|cause| cause.key).filter(|&key| key != "overflow").collect());
}

#[test]
fn a_constant_or_a_right_program_gets_no_cause() {
    assert_eq!([0, 1, 2, 7].map(|constant| key_for(|_, _| Some(constant))), [None; 4]);
    assert_eq!(key_for(|_, right| Some(right)), None);
}
