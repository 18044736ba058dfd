use crate::board::Board;
use crate::format::{Format, ReadOptions, Reader};
use crate::input::Answering;
use crate::question::Batch;
use crate::run::Counter;
use crate::verdict::Mismatch;
use crate::verdict::compare::Checker;

/// The boards of an `input`, and our own answers to them.
fn answered(format: Format, input: &str) -> (Vec<Board>, String) {
    let options = ReadOptions::default().format(format);
    let boards: Vec<Board> =
        Reader::with_options(input.as_bytes(), &options).unwrap().map(Result::unwrap).collect();
    let mut ours = Vec::new();
    let output = &mut |text: &[u8], _| Ok(std::io::Write::write_all(&mut ours, text)?);
    Answering::new(output).batch_as_judge(&Batch::of(&boards, 0), &mut Counter::default(), format).unwrap();
    (boards, String::from_utf8(ours).unwrap())
}

/// Grades our own answers to `input`, after a `change`.
fn grade(format: Format, input: &str, strict: bool, change: impl Fn(&str) -> String) -> Option<Mismatch> {
    let (boards, ours) = answered(format, input);
    let got = change(&ours);
    Checker::new(format, strict).compare_on(boards.into_iter(), ours.as_bytes(), got.as_bytes()).unwrap()
}

#[track_caller]
fn assert_reason(format: Format, input: &str, got: &str, part: &str) {
    let reason = grade(format, input, false, |_| got.to_owned()).and_then(|mismatch| mismatch.reason);
    assert!(reason.as_ref().is_some_and(|reason| reason.en.contains(part)), "{reason:?}");
}

const SEVERAL: [(Format, &str); 5] = [
    (Format::P1219, "6\n1\n2\n4\n4\n"),
    (Format::Acwing843, "4\n2\n4\n1\n5\n"),
    (Format::Uva750, "3\n1 1\n1 1\n5 8\n"),
    (Format::Aizu, "1\n0 0\n2\n0 0\n1 1\n0\n"),
    (Format::Partial, "4 0 0 0 0\n4 1 0 0 0\n1 0\n"),
];

#[test]
fn our_own_answers_pass_and_only_strict_minds_the_ends_of_lines() {
    for (format, input) in SEVERAL {
        assert_eq!(grade(format, input, true, str::to_owned), None, "{format}");
        for change in [
            |text: &str| text.replace('\n', " \r\n"),
            |text: &str| text.trim_end().to_owned(),
            |text: &str| format!("{text}\n"),
        ] {
            assert_eq!(grade(format, input, false, change), None, "{format}");
            assert!(grade(format, input, true, change).is_some(), "{format}");
        }
    }
}

#[test]
fn no_line_can_be_left_out_or_doubled() {
    for (format, input) in SEVERAL {
        let (_, ours) = answered(format, input);
        let lines: Vec<&str> = ours.split_inclusive('\n').collect();
        for index in (0..lines.len()).filter(|&index| lines[index] != "\n") {
            for copies in [0, 2] {
                let (before, after) = (lines[..index].concat(), lines[index + 1..].concat());
                let change = |_: &str| format!("{before}{}{after}", lines[index].repeat(copies));
                assert!(grade(format, input, false, change).is_some(), "{format} {index} {copies}");
            }
        }
    }
}

#[test]
fn a_wrong_list_says_which_placement_is_at_fault() {
    let reason = |got: &str, part| assert_reason(Format::P1219, "6", &got.replace('/', "\n"), part);
    reason("2 4 6 1 3 5/4 1 5 2 6 3/5 3 1 6 4 2/4", "`3 6 2 5 1 4` is missing; it is number 2");
    reason("2 4 6 1 3 5/2 4 6 1 3 5/4 1 5 2 6 3/4", "at line 2 is repeated: it is also at line 1");
    reason(
        "3 6 2 5 1 4/2 4 6 1 3 5/4 1 5 2 6 3/4",
        "at line 1 is out of order: `2 4 6 1 3 5` must come before",
    );
    reason(
        "2 4 6 1 5 3/4",
        "at line 1 is illegal: the queens at row 3, column 6 and at row 6, column 3 attack",
    );
    reason("1 3 5 0 2 4/4", "the number 0, and the numbers go from 1 to 6");
    reason("2 4 6 1 3 5/3 6 2 5 1 4/4 1 5 2 6 3/5 3 1 6 4 2/4", "at line 4 is legal, but");
    reason("2 4 6 1 3 5/3 6 2 5 1 4/4 1 5 2 6 3/8", "the total is 4, not 8");
    reason("2 4 6 1 3 5/3 6 2 5 1 4/4 1 5 2 6 3", "their total, 4, is missing");
    reason("2 4 6 1 3 5/3 6 2  5 1 4/4 1 5 2 6 3/4", "line 2 should be `3 6 2 5 1 4`");
    reason("246135/4", "line 1 should be a placement, as 6 numbers");
    reason("4", "only a count");
    reason("", "no answer");
}

#[test]
fn grids_may_come_in_any_order_but_each_once() {
    let [first, second] = [".Q..\n...Q\nQ...\n..Q.\n\n", "..Q.\nQ...\n...Q\n.Q..\n\n"];
    assert_eq!(grade(Format::Acwing843, "4", true, |_| [second, first].concat()), None);
    let reason = |got: &str, part| assert_reason(Format::Acwing843, "4", got, part);
    reason(first, "columns 3 1 4 2 (from the top, counting from 1) is missing");
    reason(&[first, second, first].concat(), "at line 11 is repeated");
    reason(&first.replace("...Q", "...."), "only 3 of 4 queens");
    reason(&first.replace("...Q", "Q..Q"), "attack each other");
    reason(&first.replace('.', "*"), "line 1 should be a row of 4");
    assert_reason(Format::Acwing843, "3", "0\n", "line 1 should be a row of 3");
}

#[test]
fn any_completion_is_right_and_minus_one_only_if_there_is_none() {
    assert_eq!(grade(Format::Partial, "5 0 0 3 0 0", true, |_| "4 1 3 5 2\n".to_owned()), None);
    let reason = |input, got, part| assert_reason(Format::Partial, input, got, part);
    reason("5 0 0 3 0 0", "1 3 5 2 4", "lacks the given queen at row 3, column 3");
    reason("5 0 0 3 0 0", "-1", "there is the placement `2 5 3 1 4`");
    reason("4 1 0 0 0", "2 4 1 3", "lacks the given queen");
    reason("4 0 0 0 0", "2 4 1 3\n3 1 4 2", "a second placement starts at line 2");
}

#[test]
fn a_table_is_cut_at_its_headings() {
    let faults = |change: fn(&str) -> String| {
        let mismatch = grade(Format::Uva750, "3\n1 1\n1 2\n1 3\n", false, change).unwrap();
        (mismatch.index, mismatch.wrong, mismatch.missing)
    };
    assert_eq!(faults(|text| text.replacen(" 2      1 6 8 3 7 4 2 5\n", "", 1)), (0, 1, 0));
    assert_eq!(faults(|text| text.split("\n\nSOLN").next().unwrap().to_owned()), (1, 0, 2));
    let run_together =
        grade(Format::Uva750, "2\n1 1\n1 2\n", false, |text| text.replace("\n\nSOLN", "\nSOLN")).unwrap();
    assert!(run_together.reason.unwrap().en.contains("line 8 should be an empty line"));
}

#[test]
fn a_number_past_the_edge_or_a_missing_row_is_no_placement() {
    // No two of these queens attack each other.
    assert_reason(Format::Partial, "4 0 0 0 0", "3 5 2 4", "the number 5, and the numbers go from 1 to 4");
    assert_reason(Format::Acwing843, "4", ".Q..\n...Q\nQ...\n", "at line 1 has only 3 of 4 rows");
}

#[test]
fn no_output_is_right_only_for_no_board_or_for_a_list_of_none() {
    for (format, input, is_right) in [
        (Format::Partial, "0", true),
        (Format::Acwing843, "3", true),
        (Format::Acwing843, "4", false),
        (Format::Partial, "3 0 0 0", false),
        (Format::P1219, "3", false),
    ] {
        assert_eq!(grade(format, input, false, |_| "\n".to_owned()).is_none(), is_right, "{format} {input}");
        assert_eq!(grade(format, input, true, |_| String::new()).is_none(), is_right, "{format} {input}");
    }
    let mismatch = grade(Format::Partial, "0", false, |_| "1\n".to_owned()).unwrap();
    assert_eq!((mismatch.extra, mismatch.expected, mismatch.got), (1, None, Some(b"1".to_vec())));
}

#[test]
fn spaces_and_blank_lines_are_blamed_on_their_own_answer() {
    let fault = |got: &str| {
        let mismatch = grade(Format::P1219, "1\n1\n", true, |_| got.to_owned()).unwrap();
        (mismatch.index, mismatch.wrong, mismatch.reason.unwrap().en)
    };
    let (index, wrong, reason) = fault("1\n1\n 1\n1\n");
    assert!((index, wrong) == (1, 1) && reason.ends_with("line 3 should be `1`, and is ` 1`"), "{reason}");
    let (index, wrong, reason) = fault("1\n1\n\n1\n1\n");
    assert!((index, wrong) == (0, 1) && reason.ends_with("line 3 is extra: an empty line"), "{reason}");
    // The spaces have no line end, and so are on no line of the next answer.
    assert_eq!(fault("1\n1\n1\n1\n  ").0, 1);
}
