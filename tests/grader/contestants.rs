//! Simulated programs for the judges' problems, which read their input as C++ does. Each takes the name of a bug.

use super::simulation::{Behaviour, Console, Stop};
use crate::board::Board;
use crate::format::{Format, ReadOptions, Reader};
use crate::problem::Problem;
use crate::run::Counter;
use crate::verdict::Tester;

type Grid = Vec<Vec<bool>>;

fn search(grid: &Grid, queens: &mut Vec<usize>, bug: &str) -> u64 {
    let (size, row) = (grid.len(), queens.len());
    if row + usize::from(bug == "last-row") == size {
        return 1;
    }
    let mut found = 0;
    for column in (0..size).filter(|&column| grid[row][column]) {
        let attacks = |(above, &at): (usize, &usize)| match bug {
            "no-rising" => at == column || at + row == column + above,
            "no-column" => at.abs_diff(column) == row - above,
            "row-above" => at == column || (above + 1 == row && at.abs_diff(column) == 1),
            _ => at == column || at.abs_diff(column) == row - above,
        };
        if !queens.iter().enumerate().any(attacks) {
            let doubled = u64::from(2 * column < size) + u64::from(2 * column + 1 < size);
            queens.push(column);
            found += search(grid, queens, bug) * if bug == "mirror" && row == 0 { doubled } else { 1 };
            queens.pop();
        }
    }
    found
}

pub fn count(mut grid: Grid, bug: &str) -> u64 {
    for row in &mut grid {
        let last = row.len() - 1;
        for (column, free) in row.iter_mut().enumerate() {
            *free =
                (*free != (bug == "swapped")) || bug == "open" || (bug == "last-column" && column == last);
        }
    }
    let rows = Vec::from_iter(
        grid.iter().map(|row| row.iter().rev().fold(0, |mask, &free| mask << 1 | u64::from(free))),
    );
    let right = || Board::from_rows(&rows).map_or(1, |board| crate::count(&board) as u64);
    match bug {
        "last-row" | "no-rising" | "no-column" | "row-above" | "mirror" => {
            search(&grid, &mut Vec::new(), bug)
        }
        "first-only" => right().min(1),
        "twice" => 2 * right(),
        "byte" => right() % 256,
        "small" if grid.len() < 4 => 0,
        "zero" => 0,
        _ => right(),
    }
}

pub fn open(size: usize) -> Grid {
    vec![vec![true; size]; size]
}

pub fn read_grid(console: &mut Console, size: usize, free: u8, bug: &str) -> Result<Grid, Stop> {
    let row = |_| {
        // With `keeps-cr`, the line end after the size is taken for the first row.
        let word = console.word(bug == "keeps-cr")?.unwrap_or_default();
        Ok((0..size).map(|column| word.as_bytes().get(column) == Some(&free)).collect())
    };
    (0..size).map(row).collect()
}

/// It reads `problem`'s input and prints its output, but for the `bug`.
pub fn solution(problem: &'static str, bug: &'static str) -> impl Behaviour {
    move |console: &mut Console| {
        let has_count = ["swea2806", "counted"].contains(&problem);
        let is_single = ["p1562", "cses1624", "boj9663"].contains(&problem) || bug == "once";
        let cases = if has_count {
            console.number()?.unwrap_or(0)
        } else if is_single {
            1
        } else {
            usize::MAX
        };
        let mut total = 0;
        for case in 1..=cases {
            let size = match bug {
                _ if problem == "cses1624" => Some(8),
                "keeps-cr" => console.word(true)?.and_then(|word| word.parse().ok()),
                _ => console.number()?,
            };
            let Some(size) = size.filter(|&size| size > 0 || bug == "answers-0") else { break };
            let mut grid = match problem {
                "p1562" | "counted" => read_grid(console, size, b'*', bug)?,
                "uva11195" | "cses1624" => read_grid(console, size, b'.', bug)?,
                _ => open(size),
            };
            for _ in 0..if problem == "holeynqueensbatman" { console.number()?.unwrap_or(0) } else { 0 } {
                let [row, column] =
                    [console.number()?, console.number()?].map(|line| line.unwrap_or(0) % size);
                grid[row][column] = false;
            }
            total = count(grid, bug) + if bug == "no-reset" { total } else { 0 };
            console.seconds += if bug == "slow" { 0.03 * 6_f64.powi(size as i32 - 7) } else { 0.0 };
            match (problem, bug) {
                (_, "silent") => {}
                (_, "prompt") => console.print(format!("Enter n: {total}")),
                ("uva11195", _) => {
                    console.print(format!("Case {}: {total}", case - usize::from(bug == "from-0")))
                }
                ("swea2806", _) => console.print(format!("#{case} {total}")),
                _ => console.print(total),
            }
        }
        if bug == "exit-3" { Err(Stop::Exit(3)) } else { Ok(()) }
    }
}

/// It gives our own answers in `format`, after a `change` of each line, and crashes on any other input.
pub fn lister(format: Format, change: fn(&str) -> String) -> impl Behaviour {
    move |console: &mut Console| {
        let problem = Problem::of_format(format);
        let input = if problem.has_only_sizes() {
            console.word(false)?.unwrap_or_default()
        } else {
            console.all()?
        };
        let reader = Reader::with_options(input.as_bytes(), &ReadOptions::default().format(format)).unwrap();
        let boards: Vec<Board> = reader.collect::<Result<_, _>>().map_err(|_| Stop::Exit(1))?;
        let answers = Tester::new(Counter::default(), super::simulation::host())
            .expected(problem, &boards)
            .unwrap()
            .unwrap();
        str::from_utf8(&answers).unwrap().lines().for_each(|line| console.print(change(line)));
        Ok(())
    }
}
