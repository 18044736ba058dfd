//! A program written against release 2ef60ee, with every documented item that it added to the library. Never edit
//! it: if it stops compiling or passing, a promise has been broken.
#![allow(deprecated, clippy::all)]

use std::error::Error;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use nqueens::{
    Board, Cause, CountError, CountOptions, Counter, Engine, Format, Heatmap, ParseNameError, Placement,
    Progress, ReadError, ReadOptions, Reader, Simd, Square, WriteError, count_unique, heatmap, placements,
    unique_placements,
};

fn is_plain<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static>() {}
fn is_error<T: Error + Eq + Send + Sync + 'static>() {}
fn is_copy<T: Copy>() {}
fn is_shown<T: Debug + UnwindSafe + RefUnwindSafe>() {}

#[test]
fn traits() {
    let _ = [is_plain::<Heatmap>, is_plain::<Progress>, is_plain::<ParseNameError>, is_plain::<WriteError>];
    let _ = [is_error::<ParseNameError>, is_error::<WriteError>, is_copy::<Progress>, is_copy::<WriteError>];
    let _ = is_shown::<Counter>;
    assert!(format!("{:?}", Reader::new(std::io::empty())).starts_with("Reader"));
}

#[test]
fn names() {
    assert_eq!(("join".parse(), Engine::Join.to_string()), (Ok(Engine::Join), "join".to_owned()));
    assert_eq!(("sse4.2".parse(), Simd::Avx2.to_string()), (Ok(Simd::Sse42), "avx2".to_owned()));
    let formats = [Format::P1219, Format::Acwing843, Format::Uva750, Format::Aizu, Format::Partial];
    assert_eq!(formats.map(|format| format.to_string()), ["p1219", "acwing843", "uva750", "aizu", "partial"]);
    assert_eq!(Format::ALL[8..13], formats);
    let error: ParseNameError = "x".parse::<Format>().unwrap_err();
    assert!(error.to_string().contains("luogu"));
}

#[test]
fn boards_to_and_from_text() -> Result<(), Box<dyn Error>> {
    let mut board: Board = "*.\n**".parse::<Board>()?;
    let rows: &[u64] = board.rows();
    assert_eq!(rows, [0b01, 0b11]);
    let _: ReadError = "2\n*".parse::<Board>().unwrap_err();
    let text: String = Format::Uva.write([&board])?;
    assert_eq!(text, "2\n.*\n..\n0\n");
    assert_eq!(Format::Sizes.write([&board]), Err(WriteError::Blocked(Format::Sizes)));
    assert!(matches!(
        Format::Cses.write([&board]),
        Err(WriteError::Size { format: Format::Cses, only: 8, size: 2, .. })
    ));
    assert_eq!(Format::Cses.write([]), Err(WriteError::NoBoards(Format::Cses)));
    assert_eq!(Format::Uva750.write([&Board::open(8)?]), Err(WriteError::NotOneQueen(Format::Uva750)));
    board.set(0, 0, Square::Queen)?;
    board.set(0, 1, Square::Queen)?;
    assert_eq!(Format::Holes.write([&board]), Err(WriteError::Queen(Format::Holes)));
    assert_eq!(Format::Partial.write([&board]), Err(WriteError::QueensInOneRow(Format::Partial)));
    Ok(())
}

#[test]
fn causes() {
    let error = |format: Format, text: &str| {
        let mut boards =
            Reader::with_options(text.as_bytes(), &ReadOptions::default().format(format)).unwrap();
        boards.find_map(Result::err).unwrap()
    };
    assert!(matches!(error(Format::Auto, "{\"n\": 4}\n").cause(), Cause::OtherKind(_)));
    assert!(matches!(
        error(Format::Aizu, "2\n0 0\n").cause(),
        Cause::TooFewQueens { promised: 2_u64, found: 1_u64 }
    ));
    assert!(matches!(
        error(Format::Partial, "4\n0 0\n").cause(),
        Cause::ColumnCount { found: 2_usize, size: 4_usize }
    ));
    let _ = |cause: Cause| match cause {
        Cause::NoSuchDiagonal { diagonal, direction, size } => diagonal + direction + size as u64,
        Cause::DiagonalCount { promised, found } => promised + found,
        Cause::PlacedQueens(Format::Aizu) => 1_u64,
        _ => 0,
    };
}

#[test]
fn unique_counts_and_heat_maps() -> Result<(), Box<dyn Error>> {
    let board = Board::open(5)?;
    let mut counter = Counter::default();
    assert_eq!((count_unique(&board), counter.count_unique(&board)), (2_u128, Ok(2_u128)));
    let firsts: Vec<Placement> = unique_placements(&board).clone().collect();
    assert_eq!(firsts.iter().map(Placement::to_string).collect::<Vec<_>>(), ["1 3 5 2 4", "2 5 3 1 4"]);
    assert_eq!(placements(&board).next().as_ref(), firsts.first());

    let map: Heatmap = heatmap(&board);
    assert_eq!(
        (map.size(), map.count(), map.get(0, 0), map.get(5, 0)),
        (5_usize, 10_u128, Some(2_u128), None)
    );
    assert_eq!((map.rows().len(), map.rows().next()), (5, Some(&[2_u128; 5][..])));
    assert_eq!(counter.heatmap(&board), Ok(map));
    let cancelled = counter.heatmap_with(&Board::open(30)?, |_: Progress| ControlFlow::Break(()));
    assert_eq!(cancelled, Err(CountError::Cancelled));
    Ok(())
}

#[test]
fn options_and_progress() -> Result<(), Box<dyn Error>> {
    let options = CountOptions::default().engine(Engine::Join).simd(Simd::Baseline).threads(1_usize);
    let options = options.give_up_after(Duration::from_secs(1)).give_up_after(None);
    let mut last = None;
    let counts = Counter::new(&options)?.count_all_with(&[Board::open(8)?], |progress: Progress| {
        let Progress { finished, boards, share, .. } = progress;
        last = Some((finished, boards, (0.0..=1.0_f64).contains(&share)));
        ControlFlow::Continue(())
    });
    assert_eq!((counts, last), (vec![Ok(92_u128)], Some((1_usize, 1_usize, true))));
    let reading = ReadOptions::default().free("0").blocked(String::from("1"));
    assert_eq!((reading.free.as_deref(), reading.blocked.as_deref()), (Some("0"), Some("1")));
    Ok(())
}
