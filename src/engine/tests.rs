//! Holds every search, and every way to split a board, to `classic`.

use std::ops::ControlFlow;
use std::time::Duration;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::shared::symmetry;
use super::*;
use crate::board::symmetry::{Transform, symmetries, transposed};
use crate::board::{Board, Square, full_row};
use crate::cases::{Generator, Recipe};
use crate::question::list;

/// Each pair of transforms generates one of the ten subgroups, of the order beside it.
pub(crate) const SUBGROUPS: [([usize; 2], usize); 10] = [
    ([0, 0], 1),
    ([1, 0], 2),
    ([2, 0], 2),
    ([3, 0], 2),
    ([4, 0], 2),
    ([7, 0], 2),
    ([1, 2], 4),
    ([4, 7], 4),
    ([5, 0], 4),
    ([1, 4], 8),
];

/// The engines that take a board of this `size` by itself.
fn searches(size: usize) -> impl Iterator<Item = Engine> {
    Search::all().filter(move |search| size <= search.max_size).map(|search| search.engine)
}

fn run(workspace: &mut Workspace, engine: Engine, rows: &[u64], control: Control) -> Result<u64, Stopped> {
    (engine.search().unwrap().count)(workspace, rows, control)
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn workspaces() -> Vec<(Simd, Workspace)> {
    let levels = Simd::available().filter_map(Simd::resolve);
    levels.map(|(simd, level)| (simd, Workspace::new(level))).collect()
}

fn count(engine: Engine, rows: &[u64]) -> u64 {
    run(&mut Workspace::new(Level::new()), engine, rows, Control::default()).unwrap()
}

fn listed(board: &Board, engine: Engine) -> Vec<Vec<u8>> {
    listed_by(engine.search().unwrap(), &board.masks())
}

pub(crate) fn listed_by(search: &Search, rows: &[u64]) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let _ = (search.list)(Level::new(), rows, &mut |step| {
        if let Step::Found(columns) = step {
            found.push(columns.to_vec());
        }
        ControlFlow::Continue(())
    });
    found
}

pub(crate) fn random(size: usize, density: f64, solvable: bool, seed: u64) -> Board {
    let solvable = solvable && size > 3;
    Generator::new(Recipe { sizes: size..=size, density, solvable }, seed).board()
}

/// Any density, and up to two placed queens.
fn boards(largest: usize) -> impl Strategy<Value = Board> {
    let queens = prop::collection::vec((0..64_usize, 0..64_usize), 0..=2);
    (1..=largest, 0.0..0.8_f64, any::<bool>(), any::<u64>(), queens).prop_map(
        |(size, root, solvable, seed, queens)| {
            let mut board = random(size, root * root, solvable, seed);
            let queens = queens.into_iter().filter(|_| seed % 2 == 0);
            queens.for_each(|(row, column)| board.put(row % size, column % size, Square::Queen));
            board
        },
    )
}

fn assert_all_agree(rows: &[u64], expected: u64) {
    for (simd, workspace) in &mut workspaces() {
        for engine in searches(rows.len()).filter(|&engine| engine != Engine::Classic) {
            assert_eq!(
                run(workspace, engine, rows, Control::default()),
                Ok(expected),
                "{engine:?} {simd:?} {rows:x?}"
            );
        }
    }
}

/// The engine's jobs for a board, cut down to the `largest` share.
fn pieces(engine: Engine, rows: Vec<u64>, largest: f64) -> Vec<Piece<CountJob>> {
    let mut pieces = Pieces::new(Part::settle(rows, 1).map_or_else(Vec::new, engine.search().unwrap().jobs));
    std::iter::from_fn(|| pieces.next(largest)).collect()
}

fn sum(pieces: &[Piece<CountJob>]) -> u128 {
    let mut workspace = Workspace::new(Level::new());
    pieces.iter().map(|piece| piece.job.run(&mut workspace, Control::default()).unwrap()).sum()
}

/// `board` with the images of its blocked squares blocked too, until the given transforms keep it.
pub(crate) fn symmetric(mut board: Board, transforms: [usize; 2]) -> Board {
    for transform in transforms.repeat(3) {
        let blocked: Vec<_> = board.squares().filter(|square| square.2 == Square::Blocked).collect();
        for (row, column, _) in blocked {
            let (row, column) = Transform::ALL[transform].apply((row, column), board.size());
            board.put(row, column, Square::Blocked);
        }
    }
    board
}

#[test]
fn the_names_and_ranges_are_as_documented() {
    let engines: Vec<_> =
        Engine::ALL.iter().map(|engine| format!("{} {}", engine.name(), engine.max_size())).collect();
    assert_eq!(
        engines.join(", "),
        "auto 64, classic 64, lowbit 64, frontier 32, sieve 20, constrained 64, join 28"
    );
    assert!(Engine::ALL.iter().all(|&engine| engine.search().is_none_or(|search| search.engine == engine)));
    let levels: Vec<_> = Simd::ALL.iter().map(|simd| simd.name()).collect();
    assert_eq!(levels.join(" "), "auto avx512 avx2 sse4.2 neon baseline");
}

#[test]
fn the_levels_under_test_are_named() {
    let (present, skipped): (Vec<Simd>, Vec<Simd>) = Simd::explicit().partition(|simd| simd.is_available());
    // Past the test harness's capture, so that a run on a narrower CPU says what it left out.
    let line = format!("vector levels tested: {present:?}; not on this CPU: {skipped:?}\n");
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    assert_eq!(Simd::Auto.resolve().unwrap().0, present[0]);
    assert!(present.contains(&Simd::Baseline));
    // A level that went missing would drop out of every other test unnoticed.
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        [Simd::Avx512, Simd::Avx2, Simd::Sse42, Simd::Neon].map(Simd::is_available),
        [
            matches!(Level::new(), Level::Avx512(_)),
            std::arch::is_x86_feature_detected!("avx2"),
            std::arch::is_x86_feature_detected!("sse4.2"),
            false
        ]
    );
    #[cfg(target_arch = "aarch64")]
    assert_eq!(present, [Simd::Neon, Simd::Baseline]);
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn every_search_counts_as_classic_does(board in boards(10)) {
        assert_all_agree(&board.masks(), count(Engine::Classic, &board.masks()));
    }

    #[test]
    fn every_search_lists_what_classic_does(board in boards(9)) {
        let expected = listed(&board, Engine::Classic);
        prop_assert!(expected.is_sorted());
        prop_assert_eq!(&listed(&board, Engine::Lowbit), &expected);
        let iterated = list::placements(&board).map(|found| found.columns().map(|column| column as u8).collect::<Vec<_>>());
        prop_assert_eq!(&iterated.collect::<Vec<_>>(), &expected);
        let mut any_order = listed(&board, Engine::Constrained);
        any_order.sort();
        prop_assert_eq!(any_order, expected);
    }

    #[test]
    fn pieces_add_up(board in boards(9), largest in 0.0..0.3_f64) {
        let expected = u128::from(count(Engine::Classic, &board.masks()));
        for engine in searches(12) {
            let pieces = pieces(engine, board.masks(), largest);
            let share: f64 = pieces.iter().map(|piece| piece.share).sum();
            prop_assert!(pieces.is_empty() || (share - 1.0).abs() < 1e-9, "{:?}: {}", engine, share);
            prop_assert_eq!(sum(&pieces), expected, "{:?}", engine);
        }
    }
}

#[test]
fn pieces_are_as_small_as_asked_and_only_classic_ignores_symmetry() {
    for engine in searches(12) {
        let pieces = pieces(engine, vec![full_row(12); 12], 0.02);
        assert!(pieces.len() < 1000 && pieces.iter().all(|piece| piece.share <= 0.02), "{engine:?}");
        // The jobs share out the weight of their board.
        let search = engine.search().unwrap();
        let tripled = (search.jobs)(Part::settle(vec![full_row(8); 8], 3).unwrap());
        assert_eq!(tripled.len() > 1, search.uses_symmetry, "{engine:?}");
        assert_eq!(search.uses_symmetry, engine != Engine::Classic);
        assert_eq!(sum(&Piece::divide(1.0, tripled)), 3 * 92, "{engine:?}");
    }
}

#[test]
fn every_kind_of_symmetry_is_found_and_adds_up() {
    for (transforms, order) in SUBGROUPS {
        let mut exactly_so = 0;
        for (size, seed) in (4..=9).flat_map(|size| (0..4).map(move |seed| (size, seed))) {
            let mut board = symmetric(random(size, 0.16 / order as f64, false, seed), transforms);
            if seed == 3 && size % 2 == 1 {
                board.put(size / 2, size / 2, Square::Queen);
            }
            let rows = board.masks();
            let found = symmetries(&rows).len();
            assert!(found >= order, "{transforms:?}\n{board}");
            let parts = Part::settle(rows.clone(), 1).map_or_else(Vec::new, symmetry::split);
            exactly_so += usize::from(found == order && parts.iter().any(|part| part.weight == order as u64));
            assert_eq!(
                parts.iter().map(|part| part.weight * count(Engine::Lowbit, &part.rows)).sum::<u64>(),
                count(Engine::Classic, &rows),
                "{transforms:?}\n{board}"
            );
        }
        assert!(exactly_so > 0, "{transforms:?} saved nothing");
    }
}

#[test]
fn symmetry_leaves_few_placements_to_find() {
    let left_to_find = |board: &Board| {
        let parts = symmetry::split(Part::settle(board.masks(), 1).unwrap());
        parts.iter().map(|part| count(Engine::Frontier, &part.rows)).sum::<u64>()
    };
    // There are 341 classes; a few that are symmetric in the border alone are found twice.
    assert!((341..=350).contains(&left_to_find(&Board::open(11).unwrap())));
    let mirrored = symmetric(random(11, 0.03, false, 1), [2, 0]);
    assert_eq!(2 * left_to_find(&mirrored), count(Engine::Frontier, &mirrored.masks()));
}

/// A board whose free squares are those of a few placements.
pub(crate) fn overlay(size: usize, placements: u64, seed: u64) -> Vec<u64> {
    let placements = (0..placements).map(|index| random(size, 1.0, true, 100 * seed + index).masks());
    placements.reduce(|all, one| all.iter().zip(one).map(|(all, one)| all | one).collect()).unwrap()
}

#[test]
fn sparse_boards_at_the_lane_boundaries_agree() {
    for (size, placements) in
        [(15, 7), (16, 7), (17, 6), (18, 6), (19, 5), (31, 3), (32, 3), (33, 3), (63, 2), (64, 2)]
    {
        for seed in 0..2 {
            let rows = overlay(size, placements, seed);
            let expected = count(Engine::Classic, &rows);
            assert!(expected >= 2);
            assert_all_agree(&rows, expected);
            for engine in searches(size).filter(|&engine| engine != Engine::Classic) {
                let pieces = pieces(engine, rows.clone(), 1.0);
                assert_eq!(sum(&pieces), expected.into(), "{engine:?} {size}");
            }
        }
    }
}

/// Placed queens leave open rows far apart, and open columns far from the edge.
#[test]
fn completions_of_large_boards_agree() {
    for (size, seed) in
        [16, 17, 18, 20, 24, 32, 64].into_iter().flat_map(|size| (0..40).map(move |seed| (size, seed)))
    {
        let queens = random(size, 1.0, true, seed as u64).masks();
        let stays_open = |row: usize| match seed % 4 {
            0 => row < 9,
            1 => row < 1 + seed / 4 % 3 || row + 7 > size,
            2 => (queens[row].trailing_zeros() as usize + size - seed % size) % size < 10,
            _ => (row * 7 + seed) % size < 10,
        };
        let mut board = Board::open(size).unwrap();
        for row in (0..size).filter(|&row| !stays_open(row)) {
            board.put(row, queens[row].trailing_zeros() as usize, Square::Queen);
        }
        assert_all_agree(&board.masks(), count(Engine::Classic, &board.masks()));
    }
}

/// One line as long as each lane width allows, and one square longer.
#[test]
fn the_constrained_search_takes_lines_of_any_length() {
    for (size, length) in [(16, 15), (16, 16), (32, 31), (32, 32), (64, 63), (64, 64)] {
        let mut rows = overlay(size, 2, 7);
        rows[size - 1] = full_row(length);
        assert_all_agree(&rows, count(Engine::Classic, &rows));
        assert_eq!(count(Engine::Constrained, &transposed(&rows)), count(Engine::Classic, &rows));
    }
}

#[test]
fn queues_that_fill_up_lose_nothing() {
    assert_all_agree(&[full_row(12); 12], 14_200);
    let wide = random(19, 0.58, true, 3).masks();
    let expected = count(Engine::Constrained, &wide);
    for (simd, workspace) in &mut workspaces() {
        assert_eq!(run(workspace, Engine::Frontier, &wide, Control::default()), Ok(expected), "{simd:?}");
    }
    let open = Part::settle(vec![full_row(12); 12], 1).unwrap();
    let mut trails = frontier::Trails::default();
    frontier::trace(&mut Workspace::new(Level::new()), open, &mut trails, Control::default()).unwrap();
    let mut traced: Vec<_> =
        (0..trails[0].len()).map(|slot| trails.each_ref().map(|trail| trail[slot])).collect();
    traced.sort_unstable();
    traced.dedup();
    assert_eq!(traced.len(), 14_200);
}

#[test]
fn the_first_placement_in_any_order_takes_few_steps() {
    for size in 4..=64 {
        let mut first = None;
        let _ = (constrained::SEARCH.list)(Level::new(), &vec![full_row(size); size], &mut |step| {
            first = if let Step::Found(columns) = step { Some(columns.to_vec()) } else { None };
            ControlFlow::Break(())
        });
        let rows: Vec<u64> = first
            .expect("it came before the first `Step::Working`")
            .iter()
            .map(|column| 1 << column)
            .collect();
        assert_eq!(count(Engine::Classic, &rows), 1, "{size}");
    }
}

#[test]
fn every_search_stops_at_a_deadline_or_when_cancelled() {
    for engine in searches(12) {
        for control in [
            Control::default().with_deadline(super::Deadline::after(Some(Duration::from_millis(2)))),
            Control::cancelled_by(&|| true),
        ] {
            assert_eq!(
                run(&mut Workspace::new(Level::new()), engine, &[full_row(24); 24], control),
                Err(Stopped)
            );
        }
    }
}
