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
            Action::Race(_) => "race".to_owned(),
            Action::Together { engine, .. } => engine.to_string(),
            Action::GiveUp(engine) => format!("give up {engine}"),
        };
        format!("{action} {}+{}", stage.boards[0], stage.boards.len())
    };
    plan.stages.iter().map(outline).collect()
}

/// Takes out the first stage, as if it had been run for some time and ended in `feedback`.
fn feed(planner: &mut Planner, plan: &mut Plan, window: &Window, feedback: Feedback) {
    let stage = plan.pop().unwrap();
    planner.replan(plan, window, Stage { spent: stage.spent + 50 * MILLISECOND, ..stage }, feedback);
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
    let plan = planner(Engine::Auto, None).plan(&open(&[4, 5, 22, 6, 7]), Vec::new());
    assert_eq!(outline(&plan), ["side by side 0+2", "join 2+1", "side by side 3+2"]);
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
        let mut planner =
            Planner::new(Engine::Auto, simd, Machine::new(None, |threads, _| threads).with_cores(2), None);
        let plan = planner.plan(&window([random(16, 0.05, true, seed)]), Vec::new());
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
fn a_stalled_board_is_raced_and_then_counted_by_the_winner_until_its_time_is_up() {
    let boards = window([Board::open(4).unwrap(), random(14, 0.5, true, 1), Board::open(5).unwrap()]);
    let mut planner = planner(Engine::Auto, None);
    let mut plan = planner.plan(&boards, Vec::new());
    assert_eq!(outline(&plan), ["side by side 0+3"]);

    let unstarted = planner.choose_each(&boards, &[2]);
    feed(&mut planner, &mut plan, &boards, Feedback::Stalled { overdue: vec![(1, MILLISECOND)], unstarted });
    assert_eq!(outline(&plan), ["race 1+1", "side by side 2+1"]);
    assert!(plan.limits.patience.with(Time::ZERO) > Patience::default().with(Time::ZERO));

    let winner = Choice { search: Engine::Constrained.search().unwrap(), time: Time::millis(9.0) };
    for (feedback, expected) in [
        (Feedback::Winner(winner), "constrained 1+1"),
        (Feedback::Overdue, "race 1+1"),
        (Feedback::Winner(winner), "constrained 1+1"),
        (Feedback::OutOfTime(None), "give up constrained 1+1"),
    ] {
        feed(&mut planner, &mut plan, &boards, feedback);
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
        feed(&mut planner, &mut plan, &boards, Feedback::OutOfTime(None));
        assert_eq!(outline(&plan), [expected]);
        assert_eq!(outline(&planner.plan(&boards, Vec::new())), [expected]);
    }
}

#[test]
fn the_join_gets_only_the_threads_that_have_memory_for_it() {
    let first_stage = |threads_with_room| {
        let mut planner = planner(Engine::Auto, None);
        planner.machine = Machine::new(None, threads_with_room).with_cores(4);
        let plan = planner.plan(&open(&[24]), Vec::new());
        (outline(&plan).remove(0), plan.stages[0].threads)
    };
    assert_eq!(first_stage(|_, _| 2), ("join 0+1".to_owned(), 2));
    assert_eq!(first_stage(|_, _| 0), ("frontier 0+1".to_owned(), 4));
}

#[test]
fn measured_times_overrule_the_planned_ones_and_decide_a_race() {
    let entrant = |engine: Engine, millis| {
        Entrant::new(Choice { search: engine.search().unwrap(), time: Time::millis(millis) })
    };
    let entrants = vec![entrant(Engine::Frontier, 1e3), entrant(Engine::Constrained, 1e9)];
    let mut race = Race { entrants, threads: 1, shortest: Time::ZERO };
    while let Some(next) = race.next_to_sample(Time::ZERO) {
        let entrant = &mut race.entrants[next];
        entrant.mean = Some(Time::millis([5e3, 1e2][next]));
        entrant.samples += 1;
        entrant.spent += entrant.sample_time();
    }
    assert_eq!((race.winner().search.engine, race.winner().time), (Engine::Constrained, Time::millis(1e2)));
    assert!(race.entrants.iter().all(|entrant| entrant.samples == 1));
}

#[test]
fn a_trial_can_turn_a_batch_from_the_sieve_to_a_search() {
    let corner: Vec<u64> = (0..18).map(|row| (1 << 18) - if row < 6 { 1 << 6 } else { 1 }).collect();
    let mut window = Window::default();
    (0..100).for_each(|_| window.push_rows(&corner));
    let mut planner = planner(Engine::Auto, None);
    let is_sieved = |planner: &mut Planner| {
        let first = planner.plan(&window, Vec::new()).pop().unwrap();
        matches!(first.action, Action::Together { engine: Engine::Sieve, .. })
    };
    let trial = planner.trials(&window).pop().unwrap();
    assert!(is_sieved(&mut planner));
    let planned = trial.searches[0].1[0];
    assert!(trial.is_as_planned(planned * 2.0) && !trial.is_as_planned(planned / 3.0));

    planner.calibrations.push(trial.calibration(1, Time::millis(1.0)));
    assert_eq!(planner.choose(&corner).search.engine, trial.searches[1].0.engine);
    assert!(!is_sieved(&mut planner));
}

#[test]
fn boards_with_no_room_wait_for_no_long_sieve() {
    for (size, boards) in [(16, 40), (16, 100), (18, 100)] {
        // Only three columns can reach the last four rows.
        let rows: Vec<u64> =
            (0..size).map(|row| if row + 4 < size { (1 << size) - 1 } else { 0b1001001 }).collect();
        let mut window = Window::default();
        (0..boards).for_each(|_| window.push_rows(&rows));
        let mut plan = planner(Engine::Auto, None).plan(&window, Vec::new());
        while let Some(stage) = plan.pop() {
            assert!(
                !matches!(stage.action, Action::Together { engine: Engine::Sieve, .. }),
                "{size}, {boards}"
            );
        }
    }
}

/// The slices of the largest boards are too long to be sampled in a race, so the formula alone must pick the join.
#[test]
fn the_largest_nearly_open_boards_go_to_the_join_with_no_rival() {
    for (size, density) in (24..=28).flat_map(|size| [(size, 0.0), (size, 0.05)]) {
        let rows = random(size, density, true, 1).masks();
        for simd in [Simd::Avx2, Simd::Avx512] {
            let costs = choice::costs(Engine::Auto, simd, &Work::of_board(&rows).parts);
            let engines: Vec<Engine> =
                choice::plausible(costs, &rows).iter().map(|choice| choice.search.engine).collect();
            assert_eq!(engines, [Engine::Join], "{size}, {density}, {simd:?}");
        }
    }
}
