//! Holds the grading of placements to a second grader, which is plain and shares no code with it.

use std::io::BufReader;

use nqueens::internal::Checker;
use nqueens::{Board, Format, ReadOptions, Reader};

use super::{CUTS, cut, halves, placements_on, plainly};

/// The first line names the format. Then come an input, a NUL, and a program's output.
pub fn listings(bytes: &[u8]) {
    let (input, got) = halves(bytes);
    let named = |&format: &Format| Some((format, input.strip_prefix(format.name().as_bytes())?));
    let mut formats = Format::ALL.iter().filter(|format| format.answers_with_placements());
    let Some((format, input)) = formats.find_map(named) else { return };
    let reader = Reader::with_options(input, &ReadOptions::default().format(format)).unwrap();
    let boards: Vec<Board> = reader.map_while(Result::ok).filter(|board| board.size() <= 8).take(5).collect();
    let answers: Vec<Answer> = boards.iter().map(|board| Answer::new(format, board)).collect();
    let texts: Vec<String> = answers.iter().map(|answer| answer.pieces[..answer.wanted].concat()).collect();
    let expected = texts.join(if format == Format::Uva750 { "\n" } else { "" });

    for strict in [false, true] {
        let grade = |got: &mut dyn std::io::BufRead| {
            Checker::new(format, strict).compare_on(boards.iter().cloned(), expected.as_bytes(), got).unwrap()
        };
        assert_eq!(grade(&mut expected.as_bytes()), None, "the answer itself");
        let mismatch = grade(&mut &got[..]);
        assert_eq!(grade(&mut BufReader::new(cut(got, CUTS[1]))), mismatch, "short reads");
        let is_right = match format {
            Format::P1219 | Format::Uva750 if strict => got == expected.as_bytes(),
            Format::P1219 | Format::Uva750 => plainly(got) == plainly(expected.as_bytes()),
            _ if strict => is_made_of(&answers, got, <[u8]>::to_vec),
            _ => is_made_of(&answers, got, words),
        };
        assert_eq!(mismatch.is_none(), is_right, "strict: {strict}, {mismatch:?}");
        let Some(mismatch) = mismatch else { continue };
        let faulty = mismatch.wrong + mismatch.missing + mismatch.extra;
        assert!(faulty >= 1 && mismatch.index + faulty <= boards.len().max(1), "{mismatch:?}");
        assert!(!mismatch.reason.unwrap().en.contains(char::is_control));
    }
}

/// A right answer for one board is this many of these pieces, all different.
struct Answer {
    pieces: Vec<String>,
    wanted: usize,
}

impl Answer {
    fn new(format: Format, board: &Board) -> Self {
        let (all, size) = (placements_on(board), board.size());
        let line = |queens: &Vec<usize>| {
            Vec::from_iter(queens.iter().map(|queen| (queen + 1).to_string())).join(" ") + "\n"
        };
        let grid = |queens: &Vec<usize>| -> String {
            queens
                .iter()
                .map(|&queen| ".".repeat(queen) + "Q" + &".".repeat(size - 1 - queen) + "\n")
                .collect()
        };
        let pieces: Vec<String> = match format {
            Format::P1219 => {
                vec![all.iter().take(3).map(line).collect::<String>() + &format!("{}\n", all.len())]
            }
            Format::Uva750 => {
                let turned = |queens: &Vec<usize>| {
                    (0..size)
                        .map(|column| queens.iter().position(|&queen| queen == column).unwrap())
                        .collect()
                };
                let mut turned: Vec<Vec<usize>> = all.iter().map(turned).collect();
                turned.sort();
                let lines =
                    turned.iter().zip(1..).map(|(rows, number)| format!("{number:2}      {}", line(rows)));
                vec!["SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n".to_owned() + &lines.collect::<String>()]
            }
            Format::Acwing843 => all.iter().map(|queens| grid(queens) + "\n").collect(),
            Format::Aizu | Format::Partial if all.is_empty() => vec!["-1\n".to_owned()],
            Format::Aizu => all.iter().map(grid).collect(),
            Format::Partial => all.iter().map(line).collect(),
            _ => unimplemented!("the layout of {format}"),
        };
        Self { wanted: if format == Format::Acwing843 { pieces.len() } else { 1 }, pieces }
    }
}

/// Whether `got` is a right answer for each board in turn, and no more, once both are put into this `form`.
fn is_made_of(answers: &[Answer], got: &[u8], form: fn(&[u8]) -> Vec<u8>) -> bool {
    let mut rest = form(got);
    for answer in answers {
        let mut unused: Vec<Vec<u8>> = answer.pieces.iter().map(|piece| form(piece.as_bytes())).collect();
        for _ in 0..answer.wanted {
            let Some(next) = unused.iter().position(|piece| rest.starts_with(piece)) else { return false };
            rest.drain(..unused.swap_remove(next).len());
        }
    }
    rest.is_empty()
}

/// The lines that are not blank, with one space between words.
fn words(text: &[u8]) -> Vec<u8> {
    let lines = plainly(text).into_iter().filter(|line| !line.is_empty());
    let spaced = |line: &[u8]| {
        Vec::from_iter(line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())).join(&b' ')
    };
    lines.flat_map(|line| spaced(line).into_iter().chain([b'\n'])).collect()
}
