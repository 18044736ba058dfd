//! A checkpoint is refused and left alone, or it ends in the counts that its work stands for.

use std::fs;
use std::path::Path;

use nqueens::internal::checkpoint::Checkpoint;
use nqueens::internal::shard::{Recorder, Shard};
use nqueens::internal::{Advance, Answering, Answers, Input, Output, Source};
use nqueens::{Board, CountOptions, Counter, Engine, ReadOptions, Reader};
use serde::Deserialize;

use super::{halves, placements, placements_on, sha256};

/// Beside larger boards, a checkpoint is only opened.
const LARGEST_COUNTED: usize = 8;

#[derive(Deserialize)]
struct Saved {
    counts: Vec<Option<u128>>,
    tasks: Vec<Task>,
}

#[derive(Deserialize)]
struct Task {
    sums: Vec<(usize, u128)>,
    sieve: bool,
    parts: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    rows: Vec<u64>,
    weight: u128,
    #[serde(default)]
    tiles: Vec<(Vec<u64>, Vec<u64>)>,
}

/// The bytes are boards, a NUL, and a checkpoint's first line from `"counts"` on. The digest and the checksum
/// are filled in, or nothing would get past them.
pub fn checkpoints(bytes: &[u8]) {
    let (input, rest) = halves(bytes);
    let (Ok(input), Ok(rest)) = (str::from_utf8(input), str::from_utf8(rest)) else { return };
    let Ok(boards) = Reader::new(input.as_bytes()).collect::<Result<Vec<Board>, _>>() else { return };
    let (count, digest) = (boards.len(), digest(&boards));
    let line =
        format!(r#"{{"nqueens_checkpoint":1,"boards":{count},"digest":"{digest}",{}"#, rest.trim_end());
    let file = format!("{line}\n{{\"checksum\":\"{}\"}}\n", sha256(format!("{line}\n{count} {digest}\n")));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");

    fs::write(&path, &file).unwrap();
    if open(&path, input, Engine::Auto).is_none() {
        return assert_eq!(fs::read_to_string(&path).unwrap(), file);
    }
    let saved: Saved = serde_json::from_str(&line).unwrap();
    if boards.len() > 16 || boards.iter().any(|board| board.size() > LARGEST_COUNTED) {
        return;
    }
    let counts = finish(&path, input, Engine::Auto);
    assert_eq!(counts.len(), boards.len());
    for ((board, case), &count) in boards.iter().zip(1..).zip(&counts) {
        assert_eq!(count, saved.count(case, board).unwrap_or(count), "board {case}");
    }
    assert_eq!(finish(&path, input, Engine::Auto), counts, "from the finished checkpoint");
    let engine = Engine::ALL[bytes.len() % Engine::ALL.len()];
    fs::write(&path, &file).unwrap();
    assert_eq!(finish(&path, input, engine), counts, "{engine}");
}

fn digest(boards: &[Board]) -> String {
    let (mut recorder, _) = Recorder::new(Shard::new(1, 1).unwrap(), "", "");
    boards.iter().for_each(|board| recorder.see(board));
    let trailer: serde_json::Value = serde_json::from_str(&recorder.trailer()).unwrap();
    trailer["digest"].as_str().unwrap().to_owned()
}

fn open(path: &Path, input: &str, engine: Engine) -> Option<(Checkpoint, Input)> {
    let source = Source::of_text(input.to_owned());
    let mut input = Input::new(String::new(), source, &ReadOptions::default(), drop).unwrap();
    Checkpoint::open(path.to_owned(), &mut input, engine, drop).ok()
}

fn finish(path: &Path, input: &str, engine: Engine) -> Vec<u128> {
    let mut counter = Counter::new(&CountOptions::default().engine(engine).threads(1)).unwrap();
    let (mut checkpoint, mut boards) = open(path, input, engine).unwrap();
    let mut counts = Vec::new();
    let output = &mut |lines: &[u8], advance: Advance| {
        assert!(advance.share.is_finite());
        counts.extend(str::from_utf8(lines)?.lines().map(|line| line.parse::<u128>().unwrap()));
        Ok(())
    };
    let answers = &mut Answers::new(Output::Plain, "");
    let outcome = Answering::new(output).ask(&mut boards, &mut counter, &mut checkpoint, answers);
    checkpoint.finish(outcome).unwrap();
    counts
}

impl Saved {
    /// What the file says the count of a board is. `None` where only an engine can tell.
    fn count(&self, case: usize, board: &Board) -> Option<u128> {
        if let Some(&Some(count)) = self.counts.get(case - 1) {
            return Some(count);
        }
        let own = placements_on(board);
        let mut sums = self.tasks.iter().flat_map(|task| task.sums.iter().map(move |&sum| (task, sum)));
        let Some((task, (_, mut sum))) = sums.find(|(_, sum)| sum.0 == case) else {
            return Some(own.len() as u128);
        };
        for part in &task.parts {
            let size = board.size();
            let free = |(row, column): (usize, usize)| part.rows[row] >> column & 1 == 1;
            let found = placements(size, |row, column| free((row, column)));
            let times = if task.sieve {
                let fits = |queens: &Vec<usize>, image| {
                    let squares = || queens.iter().enumerate().map(|(row, &at)| turn((row, at), image, size));
                    own.iter().any(|own| squares().all(|(row, column)| own[row] == column))
                };
                found.iter().map(|queens| (0..8).filter(|&image| fits(queens, image)).count()).sum()
            } else if part.tiles.is_empty() {
                found.len()
            } else {
                // Symmetry gives the column sets weights of their own, and a board with no placement drops its tiles.
                let squares = || (0..size * size).map(|square| (square / size, square % size));
                let keeps = |image| squares().all(|square| free(square) == free(turn(square, image, size)));
                if (1..8).any(keeps) || own.is_empty() {
                    return None;
                }
                found.iter().map(|queens| part.tiles_with(queens)).sum::<usize>()
            };
            sum += part.weight * times as u128;
        }
        Some(if task.sieve { sum / 8 } else { sum })
    }
}

impl Part {
    /// How often the tiles name the column set of a placement.
    fn tiles_with(&self, queens: &[usize]) -> usize {
        let (size, mut west, mut east) = (queens.len(), 0, 0);
        for &column in &queens[..size / 2] {
            if column < size / 2 { west |= 1 << column } else { east |= 1 << (size - 1 - column) }
        }
        let times = |halves: &[u64], half| halves.iter().filter(|&&other| other == half).count();
        self.tiles.iter().map(|tile| times(&tile.0, west) * times(&tile.1, east)).sum()
    }
}

/// A square in one of the eight images of its board.
fn turn((row, column): (usize, usize), image: u8, size: usize) -> (usize, usize) {
    let [row, column] =
        [(row, 1), (column, 2)].map(|(line, bit)| if image & bit == 0 { line } else { size - 1 - line });
    if image & 4 == 0 { (row, column) } else { (column, row) }
}
