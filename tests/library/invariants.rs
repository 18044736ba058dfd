//! What must hold for any bytes at all. The property tests and the fuzz targets both call these.

use std::io::{self, Read};

use nqueens::internal::compare::Checker;
use nqueens::internal::{Limits, LineEnds, Merger, Writer, validate};
use nqueens::{Board, Format, Note, ReadOptions, Reader};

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
    let limits = Limits { sizes: 1..=64, boards: None };
    if validate(bytes, format, &limits, LineEnds::Lf, 20, |board| strict.push(board)).unwrap().is_empty() {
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
    let middle = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    let (expected, got) = (&bytes[..middle], bytes.get(middle + 1..).unwrap_or_default());
    let compare = |expected, got, strict| Checker::new(Format::USUAL, strict).compare_texts(expected, got);
    let lines = |mut text: &[u8], strict| {
        Checker::new(Format::USUAL, strict).cases(&mut text).map(Result::unwrap).collect()
    };
    assert_eq!(compare(expected, got, true).is_none(), expected == got);

    let plainly = |text: &[u8]| {
        let mut lines: Vec<Vec<u8>> =
            text.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end().to_vec()).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    };
    assert_eq!(compare(expected, got, false).is_none(), plainly(expected) == plainly(got));
    for strict in [false, true] {
        let Some(mismatch) = compare(expected, got, strict) else { continue };
        let (expected, got): (Vec<_>, Vec<_>) = (lines(expected, strict), lines(got, strict));
        assert_eq!(expected[..mismatch.index], got[..mismatch.index]);
        assert_ne!(mismatch.expected, mismatch.got);
        assert_eq!(expected.len() + mismatch.extra, got.len() + mismatch.missing);
    }
}

/// Beside the stored shards of version 1, no bytes at all can merge into a wrong count.
pub fn shards(bytes: &[u8]) {
    const STORED: [&[u8]; 3] = [
        include_bytes!("../../fixtures/shards/v1/1.jsonl"),
        include_bytes!("../../fixtures/shards/v1/2.jsonl"),
        include_bytes!("../../fixtures/shards/v1/3.jsonl"),
    ];
    let merge = |last: Cut| {
        let merger = Merger::default().with(STORED[0])?.with(STORED[1])?.with(last)?;
        merger.finish().map(|merged| merged.entries().collect::<Vec<_>>())
    };
    let whole = merge(cut(bytes, WHOLE));
    for lengths in CUTS {
        assert_eq!(format!("{:?}", merge(cut(bytes, lengths))), format!("{whole:?}"));
    }
    if let Ok(entries) = whole {
        assert_eq!(entries, merge(cut(STORED[2], WHOLE)).unwrap());
    }
}
