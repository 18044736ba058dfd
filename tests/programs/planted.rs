//! A contestant's program with the bug that its first argument names. It reads `luogu` or `counted`,
//! or `uva` if that is its second argument. With `print` it only prints its other arguments.

use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};

fn search(grid: &[Vec<bool>], queens: &mut Vec<usize>, bug: &str) -> u64 {
    let (size, row) = (grid.len(), queens.len());
    if row == size {
        return 1;
    }
    let mut found = 0;
    for column in 0..size {
        let attacks = |(from_row, &from): (usize, &usize)| {
            let in_line = from == column || from.abs_diff(column) == row - from_row;
            let between = |on: usize| (from * (row - on) + column * (on - from_row)) / (row - from_row);
            in_line && (bug != "walls" || (from_row + 1..row).all(|on| grid[on][between(on)]))
        };
        let free = grid[row][column] || (bug == "last-column" && column + 1 == size) || bug == "open";
        let weight = match bug == "mirror" && row == 0 {
            true => u64::from(2 * column < size) + u64::from(2 * column + 1 < size),
            false => 1,
        };
        if free && weight > 0 && !queens.iter().enumerate().any(attacks) {
            queens.push(column);
            found += weight * search(grid, queens, bug);
            queens.pop();
        }
    }
    found
}

/// The bit mask search, which is quick enough for the largest boards.
fn quick_search(rows: &[u32], columns: u32, left: u32, right: u32) -> u64 {
    let Some((free, below)) = rows.split_first() else { return 1 };
    let (mut open, mut found) = (free & !(columns | left | right), 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        found += quick_search(below, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    found
}

fn count(grid: &[Vec<bool>], bug: &str, largest: usize) -> u64 {
    if ["walls", "last-column", "open", "mirror"].contains(&bug) {
        return search(grid, &mut Vec::new(), bug);
    }
    let mut rows: Vec<u32> =
        grid.iter().map(|row| row.iter().fold(0, |mask, &free| mask << 1 | u32::from(free))).collect();
    // One diagonal past the end of its array, which then reads as taken.
    if bug == "short-diagonals" && rows.len() == largest {
        rows[largest - 1] &= !1;
    }
    // It takes the squares of the last row for free ones.
    if bug == "last-row-unread" && rows.len() == largest {
        rows[largest - 1] = (1 << largest) - 1;
    }
    quick_search(&rows, 0, 0, 0)
}

fn misbehave(bug: &str) {
    match bug {
        "hang" => std::thread::sleep(std::time::Duration::MAX),
        "flood" => while std::io::stdout().write_all(&[b'1'; 4096]).is_ok() {},
        "flood-stderr" => while std::io::stderr().write_all(&[b'1'; 4096]).is_ok() {},
        "hog" => drop(std::hint::black_box(vec![1_u8; 150 << 20])),
        "small-hog" => drop(std::hint::black_box(vec![1_u8; 40 << 20])),
        "spin" => loop {
            std::hint::spin_loop();
        },
        "nap" => std::thread::sleep(std::time::Duration::from_millis(2200)),
        "exit-3" => std::process::exit(3),
        "print" => {
            std::env::args().skip(2).for_each(|line| println!("{line}"));
            std::process::exit(0);
        }
        "long-message" => {
            eprint!("{}{}", "数组越界".repeat(1000), std::env::args().nth(2).unwrap_or_default());
            std::process::exit(1);
        }
        "abort" => {
            eprintln!("\u{1b}[31mgiving up");
            std::process::abort();
        }
        _ => {}
    }
}

fn main() {
    let bug = std::env::args().nth(1).unwrap_or_default();
    let is_uva = bug == "uva" || std::env::args().nth(2).is_some_and(|format| format == "uva");
    misbehave(&bug);
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut output: Box<dyn Write> = Box::new(std::io::stdout());
    if bug == "files" {
        output = Box::new(std::fs::File::create("queens.out").unwrap());
        text = std::fs::read_to_string("queens.in").unwrap_or_default();
    }
    let is_space = |next: char| next == '\n' || (next == '\r' && bug != "lf-only");
    let mut words = text.split(is_space).filter(|word| !word.is_empty()).peekable();
    let (mut total, mut case) = (0, 0);
    while let Some(number) = words.next() {
        if !words.peek().is_some_and(|next| next.starts_with(['*', '.'])) {
            continue;
        }
        let size: usize = number.parse().unwrap();
        assert!(bug != "largest" || size < 9, "the array is too small");
        let free = if (bug == "swapped") != is_uva { '.' } else { '*' };
        let grid: Vec<Vec<bool>> =
            words.by_ref().take(size).map(|row| row.chars().map(|square| square == free).collect()).collect();
        if bug == "hang-on-open-7" && size == 7 && !text.contains(['.', '\r']) {
            misbehave("hang");
        }
        total = if bug == "no-reset" { total } else { 0 } + count(&grid, &bug, if is_uva { 15 } else { 14 });
        case += 1;
        let line = match bug.as_str() {
            "short" => (total as u16).to_string(),
            "byte" => (total as u8).to_string(),
            "random" => (total + u64::from(RandomState::new().hash_one(()).is_multiple_of(3))).to_string(),
            _ => total.to_string(),
        };
        let has_label = if is_uva { bug != "no-labels" } else { bug == "labels" };
        writeln!(output, "{}{line}", if has_label { format!("Case {case}: ") } else { String::new() })
            .unwrap();
        if bug == "once" {
            break;
        }
    }
}
