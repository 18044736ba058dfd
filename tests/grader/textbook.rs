//! Programs that print their boards in a layout of their own.

use super::simulation::{Behaviour, Console, Stop, stress, stress_source};
use crate::grade::StressReport;
use crate::problem::{Expect, Problem, ProblemFlags};
use crate::verdict::{Printout, Verdict};

type Columns = Vec<usize>;
/// Prints the board of this number.
type Layout = fn(usize, &[usize]) -> String;

/// In the order of a plain search, in which a queen attacks if `attacks` says so of the rows and columns between them.
fn arrangements(size: usize, attacks: fn(usize, isize) -> bool) -> Vec<Columns> {
    (0..size).fold(vec![Vec::new()], |starts, row| {
        let longer =
            starts.iter().flat_map(|start| (0..size).map(move |column| [&start[..], &[column]].concat()));
        let is_safe = |own: &Columns| {
            (0..row).all(|above| !attacks(row - above, own[row] as isize - own[above] as isize))
        };
        longer.filter(is_safe).collect()
    })
}

fn legal(size: usize) -> Vec<Columns> {
    arrangements(size, |down, across| across == 0 || across.unsigned_abs() == down)
}

fn grid(columns: &[usize], [empty, queen]: [&str; 2], line: impl Fn(usize, String) -> String) -> String {
    let cells =
        |at: usize| (0..columns.len()).map(|column| if column == at { queen } else { empty }).collect();
    columns.iter().enumerate().map(|(row, &at)| line(row + 1, cells(at)) + "\n").collect()
}

fn plain(columns: &[usize], symbols: [&str; 2]) -> String {
    grid(columns, symbols, |_, cells| cells)
}

fn each(columns: &[usize], queen: fn(usize, usize) -> String) -> String {
    columns.iter().enumerate().map(|(row, &column)| queen(row, column)).collect()
}

const LAYOUTS: [Layout; 19] = [
    |_, board| {
        let square = |row: usize, column: usize| {
            if board[row] == column { 'Q' } else { ['.', ' '][(row + column) % 2] }
        };
        (0..board.len())
            .map(|row| String::from_iter((0..board.len()).map(|column| square(row, column))) + "\n")
            .collect::<String>()
            + "\n"
    },
    |_, board| plain(board, [".", "Q"]) + "\n",
    |_, board| plain(board, ["0 ", "1 "]),
    |_, board| plain(board, ["x ", "0 "]) + "\n",
    |number, board| format!("Solution #{number}:\n{}", plain(board, ["0 ", "x "])),
    |number, board| format!("第{number}种解法\n{}", plain(board, ["□", "★"])),
    |_, board| plain(board, ["[ ]", "[Q]"]) + "\n",
    |_, board| plain(board, ["*", "\x1B[31m#\x1B[0m"]) + &"*".repeat(20) + "\n",
    |_, board| {
        grid(board, ["|   ", "| R "], |_, cells| format!("{cells}|\n{}+", "+---".repeat(board.len()))) + "\n"
    },
    |_, board| {
        format!("  {}\n", each(board, |row, _| format!(" {}", row + 1)))
            + &grid(board, [" -", " Q"], |row, cells| format!("{row} {cells}"))
    },
    |_, board| grid(board, ["0, ", "1, "], |_, cells| format!("[{}]", cells.trim_end_matches(", "))) + "\n",
    |_, board| format!("{:?}\n", Vec::from_iter(plain(board, [".", "Q"]).lines())),
    |_, board| format!("{board:?}\n"),
    |number, board| format!("No. {number}: {}\n", each(board, |_, column| format!("{:3}", column + 1))),
    |_, board| each(board, |_, column| (column + 1).to_string()) + "\n",
    |_, board| each(board, |row, column| format!("({row},{column}) ")) + "\n",
    |_, board| each(board, |row, column| format!("Queen in row {}, column {}\n", row + 1, column + 1)) + "\n",
    |_, board| each(board, |row, column| format!("{}{} ", char::from(b'a' + row as u8), column + 1)) + "\n",
    |_, board| {
        grid(board, [" .", " Q"], |row, cells| format!("{} |{cells}", board.len() + 1 - row))
            + "    a b c d e f g h\n"
    },
];

fn printed(layout: Layout, boards: &[Columns]) -> String {
    boards.iter().zip(1..).map(|(board, number)| layout(number, board)).collect()
}

/// What was understood, or else the verdict and the kind of its witness.
fn judged(output: impl AsRef<[u8]>, size: usize, expect: Expect) -> String {
    match Printout::read(output.as_ref(), size).judge(expect) {
        Ok(understood) => understood.en,
        Err(verdict) => {
            format!("{} {}", verdict.abbreviation(), verdict.witness().map_or("-", |witness| witness.key()))
        }
    }
}

#[test]
fn every_layout_is_read_and_no_fault_in_it_passes() {
    for (layout, size) in LAYOUTS.into_iter().flat_map(|layout| [(layout, 6), (layout, 8)]) {
        let all = legal(size);
        let (count, shown) = (all.len(), layout(1, &all[0]));
        let of = |boards: &[Columns], end: &str| {
            judged(format!("Enter N: {}{end}", printed(layout, boards)), size, Expect::Anything)
        };
        let mut illegal = all.clone();
        illegal[2].swap(0, 1);
        let every = format!("all {count} placements of size {size}");
        assert_eq!(of(&all, ""), every, "{shown}");
        assert_eq!(
            of(&all, &format!("Total: {count}\nTime: 3 ms")),
            format!("{every} and the total {count}"),
            "{shown}"
        );
        assert_eq!(of(&all[1..2], ""), format!("one placement of size {size}"), "{shown}");
        assert_eq!(of(&all, &format!("Total: {}", count + 1)), "WA -", "{shown}");
        assert_eq!(of(&all[1..], ""), "WA missed", "{shown}");
        assert_eq!(of(&[&all[..], &all[..1]].concat(), ""), "WA counted-twice", "{shown}");
        assert_eq!(of(&illegal, ""), "WA attack", "{shown}");
        // One long number may as well be a wrong total.
        let alone = if shown.trim().parse::<u32>().is_ok() { "WA -" } else { "WA attack" };
        assert_eq!(of(&illegal[2..3], ""), alone, "{shown}");
    }
}

#[test]
fn boards_may_stand_side_by_side() {
    for (size, across) in (4..=8).flat_map(|size| [(size, 2), (size, 4), (size, 5)]) {
        let band = |boards: &[Columns]| {
            let rows = |row| {
                boards
                    .iter()
                    .map(move |board| plain(board, [". ", "Q "]).lines().nth(row).unwrap().to_owned())
            };
            (0..size).map(|row| Vec::from_iter(rows(row)).join("    ") + "\n").collect::<String>() + "\n"
        };
        let of = |boards: &[Columns]| {
            judged(String::from_iter(boards.chunks(across).map(band)), size, Expect::All)
        };
        let mut all = legal(size);
        assert_eq!(of(&all), format!("all {} placements of size {size}", all.len()), "{across}");
        all[1].swap(0, 1);
        assert_eq!(of(&all), "WA attack", "{size} {across}");
    }
}

#[test]
fn the_witness_is_the_board_that_was_printed() {
    let crowded = arrangements(8, |_, across| across == 0);
    for (layout, board) in LAYOUTS
        .into_iter()
        .flat_map(|layout| crowded.iter().skip(999).step_by(7919).map(move |board| (layout, board)))
    {
        let shown = layout(1, board);
        let read = Printout::read(shown.as_bytes(), 8)
            .first_board()
            .map(|queens| queens.iter().map(|queen| queen.1).collect());
        assert!(read.as_ref() == Some(board) || shown.trim().parse::<u32>().is_ok(), "{shown}{read:?}");
    }
}

#[test]
fn the_size_is_found_although_no_board_is_legal() {
    let symbols = [["x ", "Q "], ["  0", "  1"], ["-   ", "#   "]];
    for size in [5, 6, 8] {
        let mut illegal = arrangements(size, |down, across| across == 0 || across == down as isize);
        illegal.retain(|board| board.windows(2).any(|pair| pair[0] == pair[1] + 1));
        illegal.truncate(40);
        let padded = symbols
            .map(|symbols| String::from_iter(illegal.iter().map(|board| plain(board, symbols) + "\n")));
        for output in LAYOUTS.map(|layout| printed(layout, &illegal)).into_iter().chain(padded) {
            assert_eq!(Printout::read(output.as_bytes(), 8).own_size(), Some(size), "{output}");
        }
    }
}

#[test]
fn the_encoding_makes_no_difference() {
    let text = printed(LAYOUTS[5], &legal(6)) + "共有4种解法\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for output in [encoding_rs::GBK.encode(&text).0.into_owned(), utf16, text.replace('\n', "\r\n").into()] {
        assert_eq!(judged(output, 6, Expect::Anything), "all 4 placements of size 6 and the total 4");
    }
}

#[test]
fn totals_and_classes_are_judged_and_each_kind_can_be_demanded() {
    let firsts = crate::unique_placements(&crate::Board::open(8).unwrap()).map(|own| own.columns().collect());
    let (classes, all) = (printed(LAYOUTS[1], &Vec::from_iter(firsts)), printed(LAYOUTS[1], &legal(8)));
    let one = LAYOUTS[1](1, &legal(8)[0]);
    for (output, expect, result) in [
        (
            "8 queens can be placed in 92 ways, found in 15720 steps",
            Expect::Anything,
            "the total 92 for size 8",
        ),
        ("8 queens can be placed in 96 ways", Expect::Anything, "WA -"),
        ("Found 88 solutions (expected 92)", Expect::Anything, "WA -"),
        ("Expected: 92\nFound: 88", Expect::Anything, "WA -"),
        ("Expected 92 solutions, found 92", Expect::Anything, "the total 92 for size 8"),
        ("共有 88 种解，应为 92 种", Expect::Anything, "WA -"),
        ("No solution.", Expect::Anything, "WA -"),
        ("No existe solución para 8 reinas", Expect::Anything, "WA -"),
        ("n count\n4 2\n5 10\n6 4\n7 40\n8 92", Expect::Anything, "the totals for sizes 4 to 8"),
        ("4 2\n5 10\n6 4\n7 41\n8 92", Expect::Anything, "WA -"),
        (&classes, Expect::Anything, "one placement of each of the 12 symmetric classes of size 8"),
        (&classes, Expect::All, "WA missed"),
        (&one, Expect::All, "WA missed"),
        (&all, Expect::One, "WA -"),
        (&all, Expect::Count, "WA -"),
        ("92", Expect::One, "WA missed"),
        (&LAYOUTS[1](1, &legal(6)[0]), Expect::Anything, "WA -"),
        (&one.replacen('Q', ".", 1), Expect::Anything, "WA incomplete"),
    ] {
        assert_eq!(judged(output, 8, expect), result, "{expect:?} {output}");
    }
}

#[test]
fn a_limit_in_a_prompt_is_no_total() {
    let all = printed(LAYOUTS[1], &legal(5));
    for prompt in [
        "What size (at least 4)? ",
        "Enter N (4-12): ",
        "Enter a size to count its solutions (up to 12): ",
        "请输入皇后个数(n<=20) n=",
        "Program 7: N-queens solution\n",
    ] {
        let after = |heading: &str| judged(format!("{prompt}{heading}\n{all}"), 5, Expect::All);
        assert_eq!(after("The solutions are:"), "all 10 placements of size 5");
        assert_eq!(after("5皇后问题求解如下:"), "all 10 placements of size 5");
        for wrong in ["It has 11 solutions:", "Found 11 boards.", "The number of solutions is 11", "共11个解"]
        {
            assert_eq!(after(wrong), "WA -", "{wrong}");
        }
    }
}

#[test]
fn a_prompt_or_a_refusal_is_no_answer_at_a_size_without_placements() {
    for output in [
        "NUMBER OF QUEENS (MAX 12) : NO SOLUTION POSSIBLE",
        "Zahl der Damen (bis 12): Keine Lösung",
        "This program solves the classic problem\nfor a board of any size.\nWhat size board do you want (at least 4)? ",
    ] {
        assert!(
            [2, 3].iter().all(|&size| Printout::read(output.as_bytes(), size).judge(Expect::All).is_ok()),
            "{output}"
        );
    }
    assert_eq!(judged("Q..\n..Q\n.Q.\n", 3, Expect::All), "WA attack");
}

#[test]
fn an_empty_board_is_no_answer_at_a_size_without_placements() {
    let in_lists = ["[0, 0, 0]\n", "['-', '-', '-']\n", "[False, False, False]\n"].map(|row| row.repeat(3));
    // The layouts in numbers would show the column off the board.
    let grids = LAYOUTS.map(|layout| layout(0, &[9; 3])).into_iter().filter(|board| !board.contains('9'));
    for board in grids.filter(|board| !board.contains("10")).chain(in_lists) {
        let output = format!("Enter the number of queens\n{board}");
        let verdict = Printout::read(output.as_bytes(), 3).judge(Expect::One).err();
        assert!(!matches!(verdict, Some(Verdict::WrongAnswer(_))), "{output}");
    }
    let report = unnamed(|console: &mut Console| {
        let size = console.number()?.unwrap_or(0);
        for at in legal(size).first().cloned().unwrap_or(vec![size; size]) {
            console.print(format!("{:?}", Vec::from_iter((0..size).map(|column| u8::from(column == at)))));
        }
        Ok(())
    });
    assert_eq!(report.verdict(), "AC");
}

#[test]
fn the_times_in_a_table_of_totals_are_no_boards() {
    let table = " N  Solutions   Time(s)\n 1 1 0.0000\n 2 0 0.0000\n 3 0 0.0000\n 4 2 0.0001\n 5 10 0.0002\n";
    let report = unnamed(move |console: &mut Console| {
        console.print(format!("{table} 6 4 0.0008\n 7 40 0.0032\n 8 92 0.0144"));
        Ok(())
    });
    assert_eq!(report.tested().outcome.understood.as_ref().unwrap().en, "the totals for sizes 1 to 8");
    assert_eq!(report.verdict(), "AC");
}

#[test]
fn a_flood_of_boards_is_wrong_if_one_of_the_first_is_illegal() {
    let flood = |board: &'static [usize]| {
        let behaviour = move |console: &mut Console| {
            console.print(LAYOUTS[1](1, board).repeat(150_000));
            Ok(())
        };
        stress(ProblemFlags { expect: Some(Expect::All), ..ProblemFlags::default() }, behaviour).verdict()
    };
    assert_eq!([flood(&[1, 3, 5, 0, 2, 4]), flood(&[1, 3, 5, 0, 4, 2])], ["OLE", "WA"]);
}

#[test]
fn a_forgotten_middle_column_is_named_from_the_two_odd_sizes() {
    let report = unnamed(|console: &mut Console| {
        let size = console.number()?.unwrap_or(0);
        let half = legal(size).iter().filter(|board| board.first() < Some(&(size / 2))).count();
        console.print(format!("Number of solutions: {}", 2 * half));
        Ok(())
    });
    assert_eq!(report.cause(), "middle-column");
}

#[test]
fn what_cannot_be_read_is_neither_right_nor_wrong() {
    let in_words = printed(|number, _| format!("{number}: the queens stand as they should\n"), &legal(8));
    let steps: String = (1..=8)
        .map(|rows| plain(&[&legal(8)[0][..rows], &[9; 8][rows..]].concat(), [".", "Q"]) + "\n")
        .collect();
    for output in ["", "Done.", &(in_words + "Total: 92"), &steps] {
        assert_eq!(judged(output, 8, Expect::Anything), "ERROR -", "{output}");
    }
}

/// It prints the `boards` of the size that it is `given`, or else of one that it asks for.
fn program(given: Option<usize>, boards: fn(usize) -> Vec<Columns>) -> impl Behaviour {
    move |console: &mut Console| {
        console.output += if given.is_none() { "How many queens? " } else { "" };
        let size = given.map_or_else(|| console.number(), |size| Ok(Some(size)))?.unwrap_or(0);
        let boards = boards(size);
        console.output += &printed(LAYOUTS[4], &boards);
        console.print(if boards.is_empty() { "No solution." } else { "" });
        Ok(())
    }
}

fn unnamed(behaviour: impl Behaviour) -> StressReport {
    let report = stress(ProblemFlags::default(), behaviour);
    assert_eq!(report.problem.name, "textbook");
    report
}

#[test]
fn its_sizes_are_found_out_with_no_flag() {
    let sizes_of = |report: StressReport| (report.verdict(), report.problem.sizes());
    let then = |after: fn(&mut Console) -> Result<(), Stop>| {
        move |console: &mut Console| program(Some(6), legal)(console).and_then(|()| after(console))
    };
    assert_eq!(sizes_of(unnamed(program(None, legal))), ("AC", 1..=10));
    assert_eq!(sizes_of(unnamed(program(Some(5), legal))), ("AC", 5..=5));
    assert_eq!(sizes_of(unnamed(then(|_| Err(Stop::Exit(33))))), ("AC", 6..=6));
    assert_eq!(sizes_of(unnamed(then(|console| console.word(false).map(drop)))), ("AC", 6..=6));
    let behind_menu = |console: &mut Console| {
        console.print("1. Solve\n2. Quit");
        if console.number()? == Some(1) { program(Some(8), legal)(console) } else { Ok(()) }
    };
    assert_eq!(sizes_of(unnamed(behind_menu)), ("AC", 8..=8));
    let slow = |console: &mut Console| {
        program(None, legal)(console).map(|()| console.seconds = console.output.len() as f64 / 2e4)
    };
    assert_eq!(sizes_of(unnamed(slow)), ("AC", 1..=8));
}

#[test]
fn a_program_must_print_the_same_kind_of_thing_at_every_size() {
    let report = unnamed(program(None, |size| legal(size).split_off(usize::from(size == 4))));
    assert_eq!((report.verdict(), report.tested().report.as_ref().unwrap().size), ("WA", Some(4)));
}

#[test]
fn a_doubled_total_is_wrong_although_at_size_4_it_looks_like_the_size() {
    let report = unnamed(|console: &mut Console| {
        let size = console.number()?.unwrap_or(0);
        console.print(format!("Solutions for N = {size}: {}", 2 * legal(size).len()));
        Ok(())
    });
    assert_eq!((report.verdict(), report.tested().report.as_ref().unwrap().size), ("WA", Some(5)));
}

#[test]
fn a_size_and_a_kind_of_output_can_be_demanded() {
    let verdict = |size: usize, expect| {
        stress(
            ProblemFlags { sizes: Some(size..=size), expect: Some(expect), ..ProblemFlags::default() },
            program(Some(8), legal),
        )
        .verdict()
    };
    assert_eq!(
        [verdict(8, Expect::All), verdict(6, Expect::All), verdict(8, Expect::One)],
        ["AC", "WA", "WA"]
    );
}

#[test]
fn the_cause_is_found_from_one_size_and_even_from_one_board() {
    fn one_diagonal(size: usize) -> Vec<Columns> {
        arrangements(size, |down, across| across == 0 || across == down as isize)
    }
    let first: fn(usize) -> Vec<Columns> = |size| one_diagonal(size).into_iter().take(1).collect();
    for (given, boards) in [(Some(7), one_diagonal as fn(usize) -> _), (Some(8), first), (None, first)] {
        let report = unnamed(program(given, boards));
        assert_eq!((report.verdict(), report.cause()), ("WA", "missing-diagonal"), "{given:?}");
        assert_eq!(report.tested().diagnosis.witness.as_ref().unwrap().key(), "attack");
    }
}

#[test]
fn a_program_that_prints_nothing_gets_no_verdict_but_a_fix() {
    let behaviour = |console: &mut Console| {
        if console.source.contains("row == n:") { program(Some(8), legal)(console) } else { Ok(()) }
    };
    let flags = ProblemFlags { problem: Some(Problem::textbook()), ..ProblemFlags::default() };
    let report = stress_source(flags, Some("if row == n + 1: show()"), behaviour);
    assert!(matches!(report.tested().outcome.failing_run().unwrap().verdict, Verdict::Unreadable(_)));
    let understood = report.tested().fix.found.as_ref().unwrap().retest.understood.as_ref();
    assert_eq!(understood.unwrap().en, "all 92 placements of size 8");
}
