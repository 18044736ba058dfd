//! Plans are looked at here, and never run.

use super::*;
use crate::board::{Board, Window};
use crate::engine::Simd;
use crate::engine::tests::random;

const MILLISECOND: Duration = Duration::from_millis(1);

fn planner(engine: Engine, give_up_after: Option<Duration>) -> Planner {
    Planner::new(engine, Simd::Avx2, Machine::new(None, |threads, _| threads).with_cores(4), give_up_after)
}

fn window(boards: impl IntoIterator<Item = Board>) -> Window {
    let mut window = Window::default();
    boards.into_iter().for_each(|board| window.push(&board));
    window
}

fn open(sizes: &[usize]) -> Window {
    window(sizes.iter().map(|&size| Board::open(size).unwrap()))
}

/// Each stage as its action, its first board and its number of boards.
fn outline(plan: &Plan) -> Vec<String> {
    let outline = |stage: &Stage| {
        let action = match stage.action {
            Action::SideBySide(_) => "side by side".to_owned(),
            Action::Measure(..) => "measure".to_owned(),
            Action::Together { engine, .. } => engine.to_string(),
            Action::GiveUp(engine) => format!("give up {engine}"),
        };
        format!("{action} {}+{}", stage.boards[0], stage.boards.len())
    };
    plan.stages.iter().map(outline).collect()
}

/// Takes out the first stage, as if it had been run for some time and ended in `feedback`.
fn feed(planner: &mut Planner, plan: &mut Plan, feedback: Feedback) {
    let stage = plan.pop().unwrap();
    planner.replan(plan, Stage { spent: stage.spent + 50 * MILLISECOND, ..stage }, feedback);
}

/// Takes the samples that a `measurement` asks for, each of which shows the `real` time of its entrant.
fn sampled(mut measurement: Measurement, real: fn(&Entrant) -> Time) -> Measurement {
    while let Some((next, length)) = measurement.next_to_sample() {
        let entrant = &mut measurement.entrants[next];
        let Samples { effective, spent, .. } = entrant.samples;
        let (mean, effective, spent) = (Some(real(entrant)), effective + 1, spent + length);
        entrant.samples = Samples { mean, effective, spent, are_conclusive: true };
    }
    measurement
}

fn as_planned(entrant: &Entrant) -> Time {
    entrant.planned
}

/// The plan, after its first stage if that is a measurement.
fn measured_plan<'a>(planner: &mut Planner, window: &'a Window, real: fn(&Entrant) -> Time) -> Plan<'a> {
    let mut plan = planner.plan(window, Vec::new());
    if let Action::Measure(measurement, _) = &plan.stages[0].action {
        let feedback = Feedback::Measured(sampled(measurement.clone(), real));
        let stage = plan.pop().unwrap();
        planner.replan(&mut plan, stage, feedback);
    }
    plan
}

#[test]
fn each_search_gets_the_boards_it_is_made_for() {
    for simd in [Simd::Avx512, Simd::Avx2, Simd::Sse42] {
        for (size, density, engine) in [
            (4, 0.1, Engine::Lowbit),
            (14, 0.1, Engine::Frontier),
            (20, 0.4, Engine::Frontier),
            (19, 0.05, Engine::Join),
            (24, 0.0, Engine::Join),
            (29, 0.0, Engine::Frontier),
            (26, 0.68, Engine::Constrained),
            (33, 0.0, Engine::Constrained),
        ] {
            let choice = choice::choose(Engine::Auto, simd, &random(size, density, true, 1).masks());
            assert_eq!(choice.search.engine, engine, "{size} at {density} with {simd}");
        }
    }
}

#[test]
fn every_cost_is_positive_and_finite() {
    for (size, density) in (1..=64).flat_map(|size| [0.0, 0.5, 1.0].map(|density| (size, density))) {
        let rows = random(size, density, size > 3, 1).masks();
        let seconds = choice::choose(Engine::Auto, Simd::Avx2, &rows).time.as_seconds();
        assert!(seconds.is_finite() && seconds > 0.0, "{size} at {density}: {seconds}");
    }
}

#[test]
fn small_boards_go_side_by_side_and_a_large_one_gets_all_threads() {
    let boards = open(&[4, 5, 22, 6, 7]);
    let plan = planner(Engine::Auto, None).plan(&boards, Vec::new());
    assert_eq!(outline(&plan), ["side by side 0+2", "measure 2+1", "side by side 3+2"]);
    assert!(plan.stages.iter().map(|stage| stage.threads).eq([1, 4, 1]));
}

#[test]
fn a_batch_shares_a_sieve_unless_another_engine_is_asked_for() {
    let boards = window((0..100).map(|seed| random(13, 0.1, true, seed)).chain([Board::open(4).unwrap()]));
    let plan = planner(Engine::Auto, None).plan(&boards, Vec::new());
    assert_eq!(outline(&plan), ["sieve 0+100", "side by side 100+1"]);
    assert!(
        outline(&planner(Engine::Frontier, None).plan(&boards, Vec::new()))[0].starts_with("side by side")
    );
}

#[test]
fn one_blocked_board_of_16_is_not_worth_a_sieve() {
    for (simd, seed) in
        [Simd::Avx512, Simd::Avx2].into_iter().flat_map(|simd| (0..20).map(move |seed| (simd, seed)))
    {
        let machine = Machine::new(None, |threads, _| threads).with_cores(2);
        let board = window([random(16, 0.05, true, seed)]);
        let plan = measured_plan(&mut Planner::new(Engine::Auto, simd, machine, None), &board, as_planned);
        assert_ne!(outline(&plan), ["sieve 0+1"], "{simd}, {seed}");
        if simd == Simd::Avx512 {
            assert_eq!(outline(&plan), ["frontier 0+1"], "{seed}");
        }
    }
}

#[test]
fn boards_that_trickle_in_get_a_sieve_in_the_end() {
    let mut planner = planner(Engine::Auto, None);
    let mut is_sieved = || outline(&planner.plan(&open(&[10]), Vec::new())) == ["sieve 0+1"];
    assert!(!is_sieved());
    assert!((0..1000).any(|_| is_sieved()));
    assert!(is_sieved());
}

#[test]
fn a_stalled_board_is_measured_and_then_counted_by_the_winner_until_its_time_is_up() {
    let boards = window([Board::open(4).unwrap(), random(14, 0.5, true, 1), Board::open(5).unwrap()]);
    let mut planner = planner(Engine::Auto, None);
    let mut plan = planner.plan(&boards, Vec::new());
    assert_eq!(outline(&plan), ["side by side 0+3"]);

    let unstarted = planner.choose_each(&boards, &[2]);
    feed(&mut planner, &mut plan, Feedback::Stalled { overdue: vec![(1, MILLISECOND)], unstarted });
    assert_eq!(outline(&plan), ["measure 1+1", "side by side 2+1"]);
    assert!(plan.limits.patience.with(Time::ZERO) > Patience::default().with(Time::ZERO));

    let constrained = Entrant::new(Engine::Constrained, Time::millis(9.0), None);
    let winner = || Feedback::Measured(Measurement::new(vec![constrained], 1.0));
    for (feedback, expected) in [
        (winner(), "constrained 1+1"),
        (Feedback::Overdue, "measure 1+1"),
        (winner(), "constrained 1+1"),
        (Feedback::OutOfTime(None), "give up constrained 1+1"),
    ] {
        feed(&mut planner, &mut plan, feedback);
        assert_eq!(outline(&plan), [expected, "side by side 2+1"]);
    }
    assert_eq!(plan.stages[0].spent, 201 * MILLISECOND);
}

#[test]
fn the_boards_of_a_sieve_that_ran_out_of_time_are_tried_alone_unless_it_was_asked_for() {
    let boards = open(&[10; 200]);
    for (engine, expected) in [(Engine::Auto, "side by side 0+200"), (Engine::Sieve, "give up sieve 0+200")] {
        let mut planner = planner(engine, Some(MILLISECOND));
        let mut plan = planner.plan(&boards, Vec::new());
        assert_eq!(outline(&plan), ["sieve 0+200"]);
        feed(&mut planner, &mut plan, Feedback::OutOfTime(None));
        assert_eq!(outline(&plan), [expected]);
        assert_eq!(outline(&planner.plan(&boards, Vec::new())), [expected]);
    }
}

#[test]
fn the_join_gets_only_the_threads_that_have_memory_for_it() {
    let first_stage = |threads_with_room| {
        let (mut planner, board) = (planner(Engine::Auto, None), open(&[24]));
        planner.machine = Machine::new(None, threads_with_room).with_cores(4);
        let plan = measured_plan(&mut planner, &board, as_planned);
        (outline(&plan).remove(0), plan.stages[0].threads)
    };
    assert_eq!(first_stage(|_, _| 2), ("join 0+1".to_owned(), 2));
    assert_eq!(first_stage(|_, _| 0), ("frontier 0+1".to_owned(), 4));
}

#[test]
fn a_formula_that_holds_costs_two_percent_and_one_that_does_not_is_overruled() {
    for millis in [25.0, 100.0, 1e3, 1e5] {
        let entrant = |engine: Engine, factor: f64| {
            let sample_time = engine.search().map(|search| search.sample_time);
            Entrant::new(engine, Time::millis(millis * factor), sample_time)
        };
        let measurement =
            Measurement::new(vec![entrant(Engine::Join, 1.0), entrant(Engine::Constrained, 3.0)], 1.0);
        let held = sampled(measurement.clone(), as_planned);
        assert!(
            held.entrants.iter().map(|entrant| entrant.samples.spent).sum::<Time>()
                <= Time::millis((0.02 * millis).max(2.0))
        );
        assert_eq!(held.winner().engine, Engine::Join);
        let shaped =
            |entrant: &Entrant| entrant.planned / if entrant.engine == Engine::Join { 1.0 } else { 9.0 };
        assert_eq!(sampled(measurement, shaped).winner().engine, Engine::Constrained, "{millis}");
    }
}

/// Seeded rectangles, since an exemption for any one kind of board would be a cliff.
#[test]
fn every_long_batch_is_measured_and_follows_the_result() {
    let mut random = crate::support::random::Random::new(1);
    let mut draw = |below: usize| (random.fraction() * below as f64) as usize;
    for _ in 0..60 {
        let (size, boards) = (17 + draw(4), [2, 7, 40, 200][draw(4)]);
        let [height, width] = [1 + draw(size / 3), 1 + draw(size / 3)];
        let (top, hole) = (draw(size - height), ((1 << width) - 1) << draw(size - width));
        let rows: Vec<u64> = (0..size)
            .map(|row| (1 << size) - 1 - if (top..top + height).contains(&row) { hole } else { 0 })
            .collect();
        let mut window = Window::default();
        (0..boards).for_each(|_| window.push_rows(&rows));
        let mut planner = planner(Engine::Auto, None);
        let real = |entrant: &Entrant| {
            if entrant.engine == Engine::Constrained { Time::millis(1.0) } else { entrant.planned }
        };
        let plan = measured_plan(&mut planner, &window, real);
        assert_eq!(planner.choose(&rows).search.engine, Engine::Constrained, "{size}, {boards}");
        assert!(!outline(&plan).concat().contains("sieve"), "{size}, {boards}");
    }
}

#[test]
fn a_batch_that_was_planned_to_be_short_is_measured_once_a_board_stalls() {
    let boards = window((0..5).map(|seed| random(24, 0.8, true, seed)));
    let mut planner = planner(Engine::Auto, None);
    let mut plan = planner.plan(&boards, Vec::new());
    let unstarted = planner.choose_each(&boards, &[1, 2, 3, 4]);
    feed(&mut planner, &mut plan, Feedback::Stalled { overdue: vec![(0, MILLISECOND)], unstarted });
    assert_eq!(outline(&plan), ["measure 0+1", "measure 1+4"]);
}

#[test]
fn boards_with_no_room_wait_for_no_long_sieve() {
    for (size, boards) in [(16, 40), (16, 100), (18, 100)] {
        // Only three columns can reach the last four rows.
        let rows: Vec<u64> =
            (0..size).map(|row| if row + 4 < size { (1 << size) - 1 } else { 0b1001001 }).collect();
        let mut window = Window::default();
        (0..boards).for_each(|_| window.push_rows(&rows));
        let mut plan = measured_plan(&mut planner(Engine::Auto, None), &window, as_planned);
        while let Some(stage) = plan.pop() {
            assert!(
                !matches!(stage.action, Action::Together { engine: Engine::Sieve, .. }),
                "{size}, {boards}"
            );
        }
    }
}

/// The slices of the largest boards are too long to be sampled, so the formula must have the join far ahead.
#[test]
fn the_largest_nearly_open_boards_go_to_the_join_with_no_close_rival() {
    for (size, density) in (24..=28).flat_map(|size| [(size, 0.0), (size, 0.05)]) {
        let rows = random(size, density, true, 1).masks();
        for simd in [Simd::Avx2, Simd::Avx512] {
            let costs = choice::costs(Engine::Auto, simd, &Work::of_board(&rows).parts);
            assert_eq!(costs[0].search.engine, Engine::Join);
            assert!(costs[1].time > costs[0].time * 2.0, "{size}, {density}, {simd:?}");
        }
    }
}
