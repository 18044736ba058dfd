//! A program written against release 186e175, with every documented item of its library. Never edit it:
//! if it stops compiling or passing, a promise has been broken.
#![allow(deprecated, clippy::all)]

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::time::Duration;

use nqueens::{
    Board, BoardError, Cause, CountError, CountOptions, Counter, Engine, Format, Note, Placement, Placements,
    ReadError, ReadOptions, Reader, Simd, Square, SymbolError, count, placements,
};

fn is_plain<T: Clone + Debug + Eq + Send + Sync + Unpin + 'static>() {}
fn is_key<T: Copy + Hash>() {}
fn is_error<T: Error + Display + Send + Sync + 'static>() {}
fn is_copy<T: Copy>() {}
fn is_shared<T: Send + Sync>() {}
fn is_fused<T: FusedIterator>() {}

#[test]
fn traits() {
    let _ = [is_plain::<Board>, is_plain::<Placement>, is_plain::<Note>, is_plain::<Square>];
    let _ = [is_plain::<CountOptions>, is_plain::<ReadOptions>, is_plain::<Engine>, is_plain::<Format>];
    let _ = [is_plain::<Simd>, is_plain::<BoardError>, is_plain::<CountError>, is_plain::<SymbolError>];
    let _ = [is_key::<Square>, is_key::<Engine>, is_key::<Format>, is_key::<Simd>];
    let _ = [is_copy::<BoardError>, is_copy::<CountError>, is_copy::<SymbolError>];
    let _ = [is_error::<BoardError>, is_error::<CountError>, is_error::<SymbolError>];
    let _ = [is_error::<ReadError>, is_error::<Cause>];
    let _ = [is_shared::<Counter>, is_shared::<Placements>, is_shared::<Reader<&[u8]>>];
    let _ = [is_fused::<Placements>, is_fused::<Reader<&[u8]>>];
    assert_eq!(
        (Engine::default(), Format::default(), Simd::default()),
        (Engine::Auto, Format::Auto, Simd::Auto)
    );
}

#[test]
fn boards() -> Result<(), BoardError> {
    let mut board: Board = Board::open(2)?;
    board.set(0, 1, Square::Blocked)?;
    assert_eq!(board, Board::from_rows(&[0b01_u64, 0b11])?);
    board.set(1, 0, Square::Queen)?;
    assert_eq!((board.size(), Board::MAX_SIZE), (2_usize, 64_usize));
    assert_eq!((board.get(0, 0), board.get(2, 0)), (Some(Square::Free), None));
    let squares: Vec<(usize, usize, Square)> = board.squares().collect();
    assert_eq!(squares[1..3], [(0, 1, Square::Blocked), (1, 0, Square::Queen)]);
    assert_eq!([Square::Free, Square::Blocked, Square::Queen].map(Square::symbol), ['*', '.', 'Q']);
    assert_eq!(board.to_string(), "*.\nQ*\n");
    assert_eq!(board.set(0, 2, Square::Free), Err(BoardError::Outside { row: 0_usize, column: 2_usize }));
    assert_eq!(Board::open(65), Err(BoardError::Size(65_usize)));
    assert_eq!(HashSet::from([board.clone(), board]).len(), 1);
    Ok(())
}

#[test]
fn counting() -> Result<(), Box<dyn Error>> {
    let boards = [Board::open(6)?, Board::open(8)?];
    assert_eq!(count(&boards[1]), 92_u128);
    assert_eq!(Counter::default().count_all(&boards), vec![Ok(4_u128), Ok(92)]);
    let engines = [
        (Engine::Auto, "auto", 64),
        (Engine::Classic, "classic", 64),
        (Engine::Lowbit, "lowbit", 64),
        (Engine::Frontier, "frontier", 32),
        (Engine::Sieve, "sieve", 16_usize),
        (Engine::Constrained, "constrained", 64),
    ];
    for (index, (engine, name, largest)) in engines.into_iter().enumerate() {
        assert!(Engine::ALL[index] == engine && engine.name() == name && engine.max_size() >= largest);
        let mut options = CountOptions::default();
        options.engine = engine;
        options.simd = Simd::Baseline;
        options.threads = NonZeroUsize::new(2);
        assert_eq!(Counter::new(&options)?.count(&boards[1]), Ok(92));
    }

    let mut options = CountOptions::default();
    options.give_up_after = Some(Duration::from_millis(10));
    assert_eq!(Counter::new(&options)?.count(&Board::open(40)?), Err(CountError::GaveUp));
    options.engine = Engine::Frontier;
    let out_of_range = CountError::OutOfRange { engine: Engine::Frontier, size: 64_usize };
    assert_eq!(Counter::new(&options)?.count_all([&Board::open(64)?]), [Err(out_of_range)]);

    let levels = [Simd::Auto, Simd::Avx512, Simd::Avx2, Simd::Sse42, Simd::Neon, Simd::Baseline];
    assert_eq!(levels.map(Simd::name), ["auto", "avx512", "avx2", "sse4.2", "neon", "baseline"]);
    for simd in levels {
        options.simd = simd;
        let lacking = (!simd.is_available()).then_some(CountError::SimdUnavailable(simd));
        assert!(Simd::ALL.contains(&simd) && Counter::new(&options).err() == lacking);
    }
    Ok(())
}

#[test]
fn listing() -> Result<(), BoardError> {
    // The iterator does not borrow the board.
    let all: Placements = placements(&Board::open(4)?);
    let found: Vec<Placement> = all.clone().collect();
    assert!(format!("{all:?}").contains("Placements"));
    assert_eq!(found[0].columns().collect::<Vec<usize>>(), [1, 3, 0, 2]);
    assert!(found[0] < found[1] && found[1].columns().len() == 4);
    assert_eq!((BTreeSet::from_iter(&found).len(), HashSet::<&Placement>::from_iter(&found).len()), (2, 2));
    Ok(())
}

fn reader(format: Format, text: &[u8]) -> Reader<&[u8]> {
    let mut options = ReadOptions::default();
    options.format = format;
    Reader::with_options(text, &options).unwrap()
}

#[test]
fn reading() -> Result<(), ReadError> {
    let cses = "........\n".repeat(8);
    let formats = [
        (Format::Auto, "auto", "2\n*.\n**\n", 2),
        (Format::Luogu, "luogu", "2\n*.\n**\n", 2),
        (Format::Counted, "counted", "1\n2\n*.\n**\n", 2),
        (Format::Uva, "uva", "2\n.*\n..\n0\n", 2),
        (Format::Cses, "cses", &cses, 8),
        (Format::Holes, "holes", "2 1\n0 1\n0 0\n", 2),
        (Format::Sizes, "sizes", "8\n0\n", 8),
        (Format::Csplib, "csplib", "letting n = 2\nletting blocks = [[1,2]]\n", 2),
    ];
    for (index, (format, name, text, size)) in formats.into_iter().enumerate() {
        let expected = if size == 8 { Board::open(8) } else { Board::from_rows(&[0b01, 0b11]) };
        assert_eq!(reader(format, text.as_bytes()).collect::<Result<Vec<Board>, _>>()?, [expected.unwrap()]);
        assert_eq!((Format::ALL[index], format.name()), (format, name));
    }

    let mut boards = Reader::new("Sample\n1\n*\n0\nmore\n".as_bytes());
    assert_eq!((boards.by_ref().count(), boards.line()), (1, 2_u64));
    let notes: &[Note] = boards.notes();
    assert_eq!(notes, [Note::SkippedTitle(1_u64, vec!["Sample".to_owned()]), Note::IgnoredAfterClose(5_u64)]);
    for (text, note) in [("8\n", Note::LoneSize), ("2\n4\n5\n", Note::LooksCounted)] {
        let mut boards = Reader::new(text.as_bytes());
        assert!(boards.by_ref().all(|board| board.is_ok()) && !note.to_string().is_empty());
        assert_eq!(boards.notes(), [note]);
    }

    let refusal = |free: Option<&str>, blocked: Option<&str>| {
        let mut options = ReadOptions::default();
        (options.free, options.blocked) = (free.map(String::from), blocked.map(String::from));
        Reader::with_options(io::empty(), &options).err()
    };
    assert_eq!(refusal(Some("o"), Some("x")), None);
    assert_eq!(refusal(Some("x"), Some("x")), Some(SymbolError::Both('x')));
    assert_eq!(refusal(Some("o"), None), Some(SymbolError::OtherSetNeeded));
    assert_eq!(refusal(Some("o"), Some("\n")), Some(SymbolError::LineEnd));
    Ok(())
}

#[test]
fn reading_errors() {
    let error: ReadError = Reader::new("1\n*\n2\n*x\n".as_bytes()).nth(1).unwrap().unwrap_err();
    assert_eq!((error.line(), error.column(), error.board()), (4_u64, 2_usize, 2_u64));
    assert_eq!(error.to_string(), "line 4, column 2, board 2: unknown character 'x'");

    let cases: [(Format, &[u8], Cause); 23] = [
        (Format::Auto, b"", Cause::Empty),
        (Format::Auto, b"\0", Cause::Binary),
        (Format::Auto, b"1\n\xE9\n", Cause::Encoding),
        (Format::Auto, b"1\n*\n\x1A1\n", Cause::AfterControlZ),
        (Format::Auto, b"1\nx\n", Cause::UnknownCharacter('x')),
        (Format::Auto, b"2\n*\n", Cause::ShortRow { row: 1_usize, found: 1_usize, size: 2_usize }),
        (Format::Auto, b"2\n***\n", Cause::LongRow { row: 1_usize, found: 3_usize, size: 2_usize }),
        (Format::Auto, b"2\n**\n", Cause::TooFewRows { found: 1_usize, size: 2_usize }),
        (Format::Auto, b"1\n*\n*\n", Cause::TooManyRows { size: 1_usize }),
        (Format::Sizes, b"-1\n", Cause::Negative),
        (Format::Sizes, b"08\n", Cause::LeadingZero),
        (Format::Sizes, b"99999999999999999999999\n", Cause::LongNumber),
        (Format::Sizes, b"65\n", Cause::Size(65_u64)),
        (Format::Counted, b"2\n1\n*\n", Cause::TooFewBoards { promised: 2_u64, found: 1_u64 }),
        (Format::Counted, b"1\n1\n*\n1\n*\n", Cause::TooManyBoards { promised: 1_u64 }),
        (Format::Luogu, b"**\n**\n", Cause::MissingSize),
        (Format::Luogu, b"4\n0010\n", Cause::DigitGrid),
        (Format::Sizes, b"4\n****\n", Cause::GridAmongSizes),
        (Format::Auto, b"4 1\n0 2\n0 0\n", Cause::Pair),
        (Format::Auto, b"4 5 6\n", Cause::SeveralSizes),
        (
            Format::Holes,
            b"4 1\n0 4\n",
            Cause::Outside { row: 0_u64, column: 4_u64, size: 4_usize, first: 0_u64 },
        ),
        (Format::Holes, b"4 2\n0 1\n", Cause::TooFewHoles { promised: 2_u64, found: 1_u64 }),
        (Format::Holes, b"4 1\n1\n", Cause::Expected("the second number of a pair")),
    ];
    for (format, text, cause) in cases {
        let error = reader(format, text).find_map(Result::err).unwrap();
        assert_eq!(format!("{:?}", error.cause()), format!("{cause:?}"));
    }

    let mut options = ReadOptions::default();
    options.free = Some(".".to_owned());
    let lone = Reader::with_options("..\n..\n.\n".as_bytes(), &options).unwrap().find_map(Result::err);
    assert!(matches!(lone.unwrap().cause(), Cause::LoneSquare));
    assert!(matches!(Reader::new(io::repeat(b'*')).find_map(Result::err).unwrap().cause(), Cause::LongLine));

    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    let error = Reader::new(Broken).find_map(Result::err).unwrap();
    assert!(matches!(error.cause(), Cause::Io(error) if error.kind() == io::ErrorKind::PermissionDenied));
}
