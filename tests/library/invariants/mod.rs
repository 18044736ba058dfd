//! What must hold for any bytes at all. The property tests and the fuzz targets both call these.

mod archives;
mod checkpoints;
mod listings;
mod shards;

use std::io::{self, Read};

use nqueens::internal::{Bounds, Checker, LineEnds, Writer, validate};
use nqueens::{Board, Format, Note, ReadOptions, Reader, Square};
use sha2::{Digest, Sha256};

pub use self::archives::archives;
pub use self::checkpoints::checkpoints;
pub use self::listings::listings;
pub use self::shards::{shards, shards2};

/// Hands out the bytes in reads of the given lengths, over and over.
struct Cut<'a> {
    bytes: &'a [u8],
    lengths: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(*self.lengths.next().unwrap());
        self.bytes.read(&mut buffer[..length])
    }
}

const WHOLE: &[usize] = &[usize::MAX];
const CUTS: [&[usize]; 3] = [&[1], &[7, 2, 61, 3, 29], &[2, 6, 4]];

fn cut<'a>(bytes: &'a [u8], lengths: &'a [usize]) -> Cut<'a> {
    Cut { bytes, lengths: lengths.iter().cycle() }
}

/// What is before the first NUL, and what is after it.
fn halves(bytes: &[u8]) -> (&[u8], &[u8]) {
    let middle = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    (&bytes[..middle], bytes.get(middle + 1..).unwrap_or_default())
}

/// The lines of an output as a judge compares them.
fn plainly(text: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each placement on the squares that are `free`, as the column of each row, in order. It uses no engine.
fn placements(size: usize, free: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut found = vec![Vec::new()];
    for row in 0..size {
        let mut longer = Vec::new();
        for (above, column) in found.iter().flat_map(|above| (0..size).map(move |column| (above, column))) {
            let spares =
                |(at, &other): (usize, &usize)| other != column && other.abs_diff(column) != row - at;
            if free(row, column) && above.iter().enumerate().all(spares) {
                longer.push([&above[..], &[column]].concat());
            }
        }
        found = longer;
    }
    found
}

fn placements_on(board: &Board) -> Vec<Vec<usize>> {
    let queens: Vec<_> = board.squares().filter(|square| square.2 == Square::Queen).collect();
    placements(board.size(), |row, column| {
        board.get(row, column) != Some(Square::Blocked)
            && queens.iter().all(|queen| queen.0 != row || queen.1 == column)
    })
}

type Reading = (Vec<(u64, Board)>, Option<String>, Vec<Note>);

fn read(source: impl Read, options: &ReadOptions) -> Reading {
    let mut reader = Reader::with_options(source, options).unwrap();
    let (mut boards, mut error) = (Vec::new(), None);
    while let Some(next) = reader.next() {
        match next {
            Ok(board) => boards.push((reader.line(), board)),
            Err(found) => error = Some(format!("{found:?}")),
        }
    }
    (boards, error, reader.notes().to_vec())
}

pub fn boards(bytes: &[u8], format: Format) {
    let mut options = ReadOptions::default();
    options.format = format;
    let whole = read(cut(bytes, WHOLE), &options);
    for lengths in CUTS {
        assert_eq!(read(cut(bytes, lengths), &options), whole, "reads of {lengths:?}");
    }
    let boards: Vec<Board> = whole.0.iter().map(|(_, board)| board.clone()).collect();

    if format == Format::Auto {
        (options.free, options.blocked) = (Some("0".into()), Some("1".into()));
        assert_eq!(read(cut(bytes, CUTS[0]), &options), read(bytes, &options), "digits as squares");
        return;
    }
    let mut strict = Vec::new();
    let bounds = Bounds { sizes: 1..=64, boards: None, closing_zero: None, has_full_boards: true };
    if validate(bytes, format, &bounds, LineEnds::Lf, 20, |board| strict.push(board)).unwrap().is_empty() {
        assert_eq!((&strict, &whole.1, &whole.2[..]), (&boards, &None, &[][..]), "a valid file");
    }
    if let (true, Ok(text)) = (boards.len() < 8, Writer::new(format).file(&boards)) {
        let (again, error, _) = read(text.as_bytes(), &options);
        assert_eq!(
            (again.into_iter().map(|(_, board)| board).collect(), error),
            (boards, None),
            "written back"
        );
    }
}

/// The bytes before the first NUL are the expected output, and the rest is the program's.
pub fn comparison(bytes: &[u8]) {
    let (expected, got) = halves(bytes);
    let compare = |expected: &[u8], got: &[u8], strict| {
        Checker::new(Format::USUAL, strict).compare(expected, got).unwrap()
    };
    let lines = |mut text: &[u8], strict| {
        Checker::new(Format::USUAL, strict).cases(&mut text).map(Result::unwrap).collect()
    };
    assert_eq!(compare(expected, got, true).is_none(), expected == got);
    assert_eq!(compare(expected, got, false).is_none(), plainly(expected) == plainly(got));
    for strict in [false, true] {
        let Some(mismatch) = compare(expected, got, strict) else { continue };
        let (expected, got): (Vec<_>, Vec<_>) = (lines(expected, strict), lines(got, strict));
        assert_eq!(expected[..mismatch.index], got[..mismatch.index]);
        assert_ne!(mismatch.expected, mismatch.got);
        assert_eq!(expected.len() + mismatch.extra, got.len() + mismatch.missing);
    }
}
