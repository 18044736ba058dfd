use super::*;
use crate::board::symmetry::Transform;
use crate::board::{Board, Square, Window};
use crate::engine::tests::{listed_by, random, workspaces};
use crate::engine::{Control, Counts, Job, Resumable, Time, Work, Workspace, classic};

/// Runs jobs on this thread, after splitting them a few times. It writes down those that a checkpoint can save.
struct Splitting<'a> {
    workspace: &'a mut Workspace,
    written: Work,
    counts: Vec<u128>,
}

fn split<J: Job>(jobs: Vec<J>, times: usize) -> Vec<J> {
    let once =
        |jobs: Vec<J>, _| jobs.into_iter().flat_map(|job| job.split().unwrap_or_else(|| vec![job])).collect();
    (0..times).fold(jobs, once)
}

impl Executor for Splitting<'_> {
    fn run<J: Job>(
        &mut self,
        jobs: Vec<J>,
        _: Time,
        mut take: impl FnMut(J::Output) -> Option<Counts>,
    ) -> Result<(), Stopped> {
        for job in split(jobs, 2) {
            let Some((first, counts)) = take(job.run(self.workspace, Control::default())?) else { continue };
            assert_eq!(first, self.counts.len());
            self.counts.extend(counts.into_iter().map(u128::from));
        }
        Ok(())
    }

    fn add_up<J: Resumable>(
        &mut self,
        jobs: Vec<J>,
        _: u64,
        add: impl Fn(&mut [u128], J::Output),
    ) -> Result<(), Stopped> {
        for job in split(jobs, 6) {
            job.add_to(&mut self.written);
            add(&mut self.counts, job.run(self.workspace, Control::default())?);
        }
        Ok(())
    }
}

/// A number of boards, and their counts.
fn boards(size: usize, number: usize) -> (Window, Vec<u128>) {
    let mut window = Window::default();
    (0..number as u64).for_each(|seed| window.push(&random(size, (seed % 5) as f64 / 20.0, true, seed)));
    let counts =
        (0..number).map(|board| listed_by(&classic::SEARCH, window.rows(board)).len() as u128).collect();
    (window, counts)
}

#[test]
fn the_sieve_counts_as_classic_does() {
    for size in 1..=11 {
        let (window, expected) = boards(size, if size == 7 { 3 * GROUP + 2 } else { 5 });
        // The first group has a gap.
        let boards: Vec<usize> = (0..window.len()).filter(|&board| size % 2 == 0 || board != 2).collect();
        let expected: Vec<u128> = boards.iter().map(|&board| expected[board]).collect();
        for (simd, workspace) in &mut workspaces() {
            let assignment = Assignment { window: &window, boards: &boards, work: None, simd: *simd };
            let mut executor = Splitting { workspace, written: Work::default(), counts: Vec::new() };
            count(assignment, &mut KeptSieves::default(), &mut executor).unwrap();
            assert_eq!(executor.counts, expected, "{simd:?} {size}");
        }
    }
}

#[test]
fn a_stream_that_was_split_and_written_down_counts_the_same() {
    let (window, expected) = boards(8, 5);
    let (simd, workspace) = &mut workspaces()[0];
    let whole = Work::of_parts(open_parts(8));
    let assignment =
        Assignment { window: &window, boards: &[0, 1, 2, 3, 4], work: Some(&whole), simd: *simd };
    let mut executor = Splitting { workspace, written: Work::default(), counts: vec![0; 5] };
    count(assignment, &mut KeptSieves::default(), &mut executor).unwrap();
    let expected: Vec<u128> = expected.iter().map(|count| count * u128::from(IMAGES)).collect();
    assert_eq!(executor.counts, expected);
    assert!(executor.written.parts.len() > whole.parts.len());

    let boards: Vec<&[u64]> = (0..5).map(|board| window.rows(board)).collect();
    let sums = Stream::jobs(executor.written.parts, &boards)[0].run(workspace, Control::default()).unwrap();
    assert!(sums.into_iter().map(u128::from).eq(expected));
}

/// A whole enumeration would take minutes, so each part has most of its queens placed.
#[test]
fn a_stream_finds_what_classic_does_on_every_image() {
    for (size, seed) in (17..=20).flat_map(|size| (0..3).map(move |seed| (size, seed))) {
        let queens = random(size, 1.0, true, seed).masks();
        let is_open = |row: usize| if seed == 0 { row < 10 } else { (row * 7 + seed as usize) % size < 11 };
        let rows = (0..size).map(|row| if is_open(row) { full_row(size) } else { queens[row] }).collect();
        let part = Part::settle(rows, 1 << seed).unwrap();
        let boards: Vec<Board> = (0..GROUP as u64 + 2).map(|seed| random(size, 0.06, false, seed)).collect();
        let placements = listed_by(&classic::SEARCH, &part.rows);
        let fitting = |board: &Board| {
            let fits = |(placement, transform): (&Vec<u8>, Transform)| {
                let mut squares = placement
                    .iter()
                    .enumerate()
                    .map(|(row, &column)| transform.apply((row, column.into()), size));
                squares.all(|(row, column)| board.square(row, column) == Square::Free)
            };
            let images = placements
                .iter()
                .flat_map(|placement| Transform::ALL.map(|transform| (placement, transform)));
            part.weight * images.filter(|&image| fits(image)).count() as u64
        };
        let expected: Vec<u64> = boards.iter().map(fitting).collect();
        assert!(expected.iter().sum::<u64>() > 0);
        let boards: Vec<&[u64]> = boards.iter().map(Board::rows).collect();
        for (simd, workspace) in &mut workspaces() {
            let stream = Stream::jobs(vec![part.clone()], &boards).remove(0);
            assert_eq!(stream.run(workspace, Control::default()).as_ref(), Ok(&expected), "{simd:?} {size}");
        }
    }
}
