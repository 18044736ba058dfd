use std::error::Error;
use std::io::{self, Read};

use nqueens::internal::{Bounds, LineEnds, Problem, Writer, validate};
use nqueens::{Board, Cause, Format, ReadOptions, Reader, Square, SymbolError};
use proptest::prelude::*;

use crate::{config, invariants, random_in};

fn read(
    bytes: &[u8],
    format: Format,
    free: Option<&str>,
    blocked: Option<&str>,
) -> Result<Vec<Board>, String> {
    let mut options = ReadOptions::default();
    (options.format, options.free, options.blocked) =
        (format, free.map(String::from), blocked.map(String::from));
    let reader = Reader::with_options(bytes, &options).map_err(|error| error.to_string())?;
    reader.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

/// Boards that `format` can hold.
fn boards_for(format: Format, seed: u64) -> Vec<Board> {
    let sizes = 1..=[6, 17, 64][seed as usize % 3];
    let sizes = if Writer::new(format).check_sizes(&sizes).is_ok() {
        sizes
    } else {
        Problem::of_format(format).sizes()
    };
    random_in(format, sizes, 0.3, 1 + seed as usize % 4, seed)
}

fn formats() -> impl Strategy<Value = Format> {
    prop::sample::select(Vec::from_iter(Format::explicit()))
}

/// The ways in which people save a file.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let full_width = |next: char| match next {
        '0'..='9' | '*' | '.' => char::from_u32(next as u32 + 0xFEE0).unwrap(),
        ' ' => '\u{3000}',
        _ => next,
    };
    let texts = [
        text.replace('\n', "\r"),
        text.replace('\n', " \u{A0}\n\n").trim_end().to_owned(),
        text.replace('\n', ",,,\r\n").replace(' ', "\t").replace('*', "\"*\";"),
        text.replace("...", "…").replace('.', "。"),
        text.chars().map(full_width).collect(),
        format!("Sample Input 1\n**输入 #1**\n```\n{text}```\n\u{1A}"),
        marked.clone(),
    ];
    let utf16 =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    let copied = utf16.clone().map(|bytes: Vec<u8>| [bytes, vec![0x1A]].concat());
    texts.map(String::into_bytes).into_iter().chain(utf16).chain(copied).collect()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_format_reads_back_however_it_is_saved(format in formats(), seed: u64) {
        let boards = boards_for(format, seed);
        let text = Writer::new(format).file(&boards).unwrap();
        let limits = Bounds { sizes: 1..=64, boards: None, closing_zero: None, has_full_boards: true };
        prop_assert_eq!(validate(text.as_bytes(), format, &limits, LineEnds::Lf, 1, drop).unwrap(), []);
        let detectable = matches!(format, Format::Luogu | Format::Counted | Format::Csplib);
        for bytes in [text.clone().into_bytes()].into_iter().chain(saved(&text)) {
            prop_assert_eq!(&read(&bytes, format, None, None), &Ok(boards.clone()));
            if detectable {
                prop_assert_eq!(&read(&bytes, Format::Auto, None, None), &Ok(boards.clone()));
            }
        }
    }

    /// From its third board of a size on, a file is read by a template. Reads of one byte never get that far.
    #[test]
    fn a_long_file_reads_the_same_by_the_fast_path(
        format in formats(), seed: u64, form: prop::sample::Index, place: prop::sample::Index, byte in prop::sample::select(&b"*.Q019 \r\n\x1a,x"[..])
    ) {
        let sizes = [1..=2, 7..=9, 16..=17, 32..=33][seed as usize % 4].clone();
        let sizes = if Writer::new(format).check_sizes(&sizes).is_ok() { sizes } else { Problem::of_format(format).sizes() };
        let boards = random_in(format, sizes, 0.2, 12, seed);
        let text = Writer::new(format).file(&boards).unwrap();
        let spaced = text.replace('*', "* ").replace('.', ". ");
        let mut forms = saved(&text);
        forms.extend([text.replace('\n', "\n\n"), text.replace('\n', "\n\r"), spaced, text].map(String::into_bytes));
        let mut bytes = form.get(&forms).clone();
        prop_assert_eq!(read(&bytes, format, None, None), Ok(boards));
        invariants::boards(&bytes, format);
        let place = place.index(bytes.len());
        bytes[place] = byte;
        invariants::boards(&bytes, format);
        let digits: Vec<u8> = bytes.iter().map(|&byte| match byte { b'*' => b'0', b'.' => b'1', other => other }).collect();
        invariants::boards(&digits, Format::Auto);
    }

    #[test]
    fn placed_queens_read_back(format in prop::sample::select(&[Format::Luogu, Format::Counted, Format::Uva, Format::Cses][..]), seed: u64) {
        let mut boards = boards_for(format, seed);
        boards[0].set(0, 0, Square::Queen).unwrap();
        let text = Writer::new(format).file(&boards).unwrap();
        prop_assert_eq!(read(text.as_bytes(), format, None, None), Ok(boards));
    }

    /// `gen` and `convert` write through this writer, with or without the closing 0 that a format leaves open.
    #[test]
    fn whatever_is_written_within_the_limits_is_valid(
        format in formats(), seed: u64, count in 0..12_usize, density in prop::sample::select(&[0.0, 0.1, 0.6, 1.0][..]), crlf: bool
    ) {
        let (limits, mut writer) = (Problem::of_format(format).bounds(), Writer::new(format));
        writer.line_ends = if crlf { LineEnds::Crlf } else { LineEnds::Lf };
        let boards = random_in(format, limits.sizes.clone(), density, count % (limits.boards.unwrap_or(12) + 1), seed);
        for text in [writer, writer.with_closing_zero(false)].map(|writer| writer.file(&boards)) {
            prop_assert!(text.is_ok() || boards.is_empty());
            let (Ok(text), mut read) = (text, Vec::new()) else { continue };
            prop_assert_eq!(validate(text.as_bytes(), format, &limits, writer.line_ends, 1, |board| read.push(board)).unwrap(), []);
            prop_assert_eq!(&read, &boards);
        }
    }

    #[test]
    fn a_displayed_board_parses_back(seed: u64, queen: bool) {
        let mut board = boards_for(Format::USUAL, seed).remove(0);
        if queen {
            board.set(0, 0, Square::Queen).unwrap();
        }
        prop_assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    }

    #[test]
    fn a_damaged_file_keeps_the_invariants(format in formats(), seed: u64, place: prop::sample::Index, byte in prop::sample::select(&b"*.Q019 \r\n\0\x1a\xff,x[]"[..])) {
        let mut bytes = Writer::new(format).file(&boards_for(format, seed)).unwrap().into_bytes();
        let place = place.index(bytes.len());
        bytes.splice(place..place + seed as usize / 7 % 2, [byte]);
        invariants::boards(&bytes, format);
        invariants::boards(&bytes, Format::Auto);
    }
}

#[test]
fn the_fixtures_keep_the_invariants() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap();
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.unwrap().path())).flatten();
    let inputs: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    assert!(inputs.len() > 50);
    for path in inputs {
        let bytes = std::fs::read(path).unwrap();
        Format::ALL.iter().for_each(|&format| invariants::boards(&bytes, format));
    }
}

#[test]
fn utf16_reads_the_same_where_ascii_and_other_characters_take_turns() {
    let text = format!("\u{FEFF}{}2\n*😀\n", "2\n**\n*.\n2\n＊*\n**\n".repeat(40));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(read(&bytes, Format::Luogu, None, None), read(text.as_bytes(), Format::Luogu, None, None));
        invariants::boards(&bytes, Format::Luogu);
    }
}

#[test]
fn named_characters_replace_the_usual_ones() {
    let expected = Ok(vec![Board::from_rows(&[0b01, 0b11]).unwrap()]);
    let cases = [
        ("2\n.*\n..\n", Some("."), None),
        (".*\n..\n", Some("."), None),
        ("2\n.*\n..\n", None, Some("*")),
        ("2\n.#\n..\n", Some("."), Some("#")),
        ("2\n*#\n**\n", None, Some(".#")),
        ("2\n01\n00\n", Some("0"), Some("1")),
        ("1\n2\n1 0\n1 1\n", Some("1"), Some("0")),
        ("01\n00\n", Some("0"), Some("1")),
        ("2\n,Q\n,,\n", Some(","), Some("Q")),
        ("2\n□■\n□□\n", Some("□"), Some("■")),
    ];
    for (text, free, blocked) in cases {
        assert_eq!(read(text.as_bytes(), Format::Auto, free, blocked), expected, "{text:?}");
    }
    assert_eq!(read(b"", Format::Auto, Some("o"), None), Err(SymbolError::OtherSetNeeded.to_string()));
    assert_eq!(read(b"", Format::Auto, Some("ox"), Some("x")), Err(SymbolError::Both('x').to_string()));
}

#[test]
fn grids_that_end_as_uvas_do_are_not_misread_in_silence() {
    let text = b"4\n..*.\n....\n....\n....\n0\n";
    let error = Reader::new(&text[..]).find_map(Result::err).unwrap();
    assert!(matches!(error.cause(), Cause::MisreadSquares) && error.line() == 6);
    assert!(
        read(text, Format::Auto, Some("*"), None).is_ok() && read(text, Format::Luogu, None, None).is_ok()
    );
    assert!(read(b"1\n*\n0\n", Format::Auto, None, None).is_ok());
}

#[test]
fn endless_junk_is_refused() {
    let cause = |byte: u8| Reader::new(io::repeat(byte)).next().unwrap().unwrap_err();
    assert!(matches!(cause(0).cause(), Cause::Binary));
    assert!(matches!(cause(b'*').cause(), Cause::LongLine));
    let error = Reader::new(b"1\n*\n".chain(io::repeat(0))).nth(1).unwrap().unwrap_err();
    assert_eq!((error.line(), error.column(), error.board()), (3, 1, 2));
}

#[test]
fn parsing_takes_exactly_one_board() {
    let error = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert!(error("").contains("no board") && error("0").contains("no board"));
    assert_eq!(error("**\n*\n"), "line 2, column 2, board 1: row 2 is too short: it has 1 of 2 squares");
    for text in ["**\n**\n..\n..\n", "1\n*\n1\n*\n", "4\n0\n5\n"] {
        assert_eq!(error(text), "line 3, column 1, board 2: expected the end of the text, after one board");
    }
}

#[test]
fn a_failed_read_is_the_source_of_its_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let mut reader = Reader::new(Broken);
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(error.source().unwrap().downcast_ref::<io::Error>().unwrap().kind(), io::ErrorKind::TimedOut);
    assert!(format!("{reader:?}").starts_with("Reader { format: Auto, boards: 0"));
    assert!("x".parse::<Board>().unwrap_err().source().is_none());
}
