//! The checkpoint file: one line of JSON, and one with its checksum. Version 1 is read as version 2, which
//! only adds slices, and tiles above size 24.
//!
//! It names the work that is left by rows of masks and by [`crate::board::column_sets`], and never by a place in
//! some search. So any number of threads, any engine and any later release can go on from it.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::column_sets::{Condition, Lines, Tile, diagonals_through};
use crate::board::full_row;
use crate::engine::{Part, Work, join, sieve};
use crate::plan::Task;
use crate::store::shard::Checksum;

const VERSION: u64 = 2;
/// How every checkpoint starts.
const OPENING: &[u8] = b"{\"nqueens_checkpoint\":";
/// No count comes near these, and below them the sums and the products of weights cannot overflow.
const LARGEST_SUM: u128 = u128::MAX / 2;
const LARGEST_WEIGHT: u64 = 1 << 20;

const NO_CHECKPOINT: &str =
    "this is not a checkpoint, and is left as it is; name a file that does not exist yet";
const DAMAGED: &str = "the checkpoint is damaged; delete it to start from the beginning";

/// All that a checkpoint holds.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Saved {
    nqueens_checkpoint: u64,
    boards: u64,
    digest: String,
    /// The counts of the first boards, with gaps for those that have none yet.
    pub counts: Vec<Option<u128>>,
    tasks: Vec<SavedTask>,
}

/// A [`Task`], with the boards numbered from 1 as `case` is everywhere.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SavedTask {
    sums: Vec<(u64, u128)>,
    sieve: bool,
    share: f64,
    parts: Vec<SavedPart>,
}

/// Without tiles, the whole part is left to do. A tile is its west halves and its east halves.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct SavedPart {
    rows: Vec<u64>,
    weight: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<(Vec<Lines>, Vec<Lines>)>,
    /// The conditions on its only tile, each as the diagonal, the half, and whether that takes it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    slice: Vec<(usize, usize, bool)>,
}

#[derive(Serialize, Deserialize)]
struct Trailer {
    checksum: String,
}

impl Saved {
    pub fn new((boards, digest): (u64, String)) -> Self {
        Self { nqueens_checkpoint: VERSION, boards, digest, counts: Vec::new(), tasks: Vec::new() }
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            // Saving would replace a device or a pipe.
            Ok(metadata) if !metadata.is_file() => bail!(NO_CHECKPOINT),
            _ => Self::parse(&fs::read(path)?).map(Some),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(!bytes.is_empty(), "the checkpoint is empty; delete it to start from the beginning");
        ensure!(bytes.starts_with(OPENING) || OPENING.starts_with(bytes), NO_CHECKPOINT);
        let (line, trailer) =
            str::from_utf8(bytes).ok().and_then(|text| text.split_once('\n')).context(DAMAGED)?;
        // Other versions may have other fields.
        let fields = serde_json::from_str::<serde_json::Value>(line).ok();
        let version = fields.and_then(|fields| fields["nqueens_checkpoint"].as_u64()).context(DAMAGED)?;
        ensure!(
            (1..=VERSION).contains(&version),
            "checkpoint version {version} is unknown; this release reads versions 1 and {VERSION}"
        );
        let saved: Self = serde_json::from_str(line).ok().context(DAMAGED)?;
        let Trailer { checksum } = serde_json::from_str(trailer).ok().context(DAMAGED)?;
        ensure!(checksum == saved.checksum(line.trim_end()), DAMAGED);
        Ok(Self { nqueens_checkpoint: VERSION, ..saved })
    }

    /// Replaces the file in one step, and only once the new one is on the disk.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let line = serde_json::to_string(self)?;
        let trailer = serde_json::to_string(&Trailer { checksum: self.checksum(&line) })?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let mut file =
            tempfile::Builder::new().prefix(".nqueens").make_in(folder, |path| fs::File::create_new(path))?;
        file.as_file_mut().write_all(format!("{line}\n{trailer}\n").as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        // This makes the new name last. Not every system can do it, and the old checkpoint is a good one too.
        let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn checksum(&self, line: &str) -> String {
        let mut checksum = Checksum::default();
        checksum.add(line);
        checksum.finish(self.boards, &self.digest)
    }

    /// Checks that it is for the boards with this `digest` and these `sizes`, and that its work fits them.
    pub fn check(&self, digest: &(u64, String), sizes: &[u8]) -> Result<()> {
        let is_ours = (self.boards, &self.digest) == (digest.0, &digest.1);
        ensure!(is_ours, "the checkpoint belongs to other boards; name another file for these");
        let mut cases: Vec<u64> =
            self.tasks.iter().flat_map(|task| &task.sums).map(|&(case, _)| case).collect();
        cases.sort_unstable();
        let is_open = |&case: &u64| {
            (1..=self.boards).contains(&case)
                && self.counts.get(case as usize - 1).is_none_or(Option::is_none)
        };
        let is_sound = self.counts.len() <= sizes.len()
            && cases.is_sorted_by(|a, b| a < b)
            && cases.iter().all(is_open)
            && self.tasks.iter().all(|task| task.fits(sizes));
        is_sound.then_some(()).context(DAMAGED)
    }

    /// `None` is a board that was given up on.
    pub fn record(&mut self, board: usize, count: Option<u128>) {
        self.counts.resize(self.counts.len().max(board + 1), None);
        self.counts[board] = count;
    }

    /// How many boards have no count yet.
    pub fn uncounted(&self) -> usize {
        self.boards as usize - self.counts.iter().flatten().count()
    }

    /// About how much is done, from 0 to 1, as if all the boards took equally long.
    pub fn done(&self) -> f64 {
        let begun: f64 = self.tasks.iter().map(|task| (1.0 - task.share) * task.sums.len() as f64).sum();
        1.0 - (self.uncounted() as f64 - begun) / self.boards.max(1) as f64
    }

    /// The tasks, with the boards numbered from 0.
    pub fn tasks(&self) -> Vec<Task> {
        self.tasks.iter().map(SavedTask::to_task).collect()
    }

    pub fn set_tasks<'a>(&mut self, tasks: impl Iterator<Item = &'a Task>) {
        self.tasks = tasks.map(SavedTask::of).collect();
    }
}

impl SavedTask {
    fn of(Task { sums, is_shared, work, share }: &Task) -> Self {
        let whole =
            |part: &Part| SavedPart { rows: part.rows.clone(), weight: part.weight, ..SavedPart::default() };
        let saved = |&Condition { diagonal, half, is_taken }: &Condition| (diagonal, half, is_taken);
        let same_part = |a: &Tile, b: &Tile| {
            (&a.rows, a.weight) == (&b.rows, b.weight) && a.slice.is_empty() && b.slice.is_empty()
        };
        let tiled = work.tiles.chunk_by(same_part).map(|tiles| SavedPart {
            rows: tiles[0].rows.clone(),
            weight: tiles[0].weight,
            tiles: tiles.iter().map(|tile| (tile.west.clone(), tile.east.clone())).collect(),
            slice: tiles[0].slice.iter().map(saved).collect(),
        });
        Self {
            sums: sums.iter().map(|&(board, sum)| (board as u64 + 1, sum)).collect(),
            sieve: *is_shared,
            share: *share,
            parts: work.parts.iter().map(whole).chain(tiled).collect(),
        }
    }

    fn to_task(&self) -> Task {
        let mut work = Work::default();
        for SavedPart { rows, weight, tiles, slice } in &self.parts {
            if tiles.is_empty() {
                work.parts.extend(Part::settle(rows.clone(), *weight));
            }
            let condition = |&(diagonal, half, is_taken)| Condition { diagonal, half, is_taken };
            let slice = || slice.iter().map(condition).collect();
            let tile =
                |(west, east)| Tile { rows: rows.clone(), weight: *weight, west, east, slice: slice() };
            work.tiles.extend(tiles.iter().cloned().map(tile));
        }
        let sums = self.sums.iter().map(|&(case, sum)| (case as usize - 1, sum)).collect();
        Task { sums, is_shared: self.sieve, work, share: self.share }
    }

    /// Whether an engine can take it. Its cases must be among the `sizes`.
    fn fits(&self, sizes: &[u8]) -> bool {
        let mut sizes = self.sums.iter().map(|&(case, _)| usize::from(sizes[case as usize - 1]));
        let Some(size) = sizes.next() else { return false };
        let suits_the_sieve =
            |part: &SavedPart| part.tiles.is_empty() && matches!(part.weight, 1 | 2 | 4 | 8);
        let suits_its_engine = match self.sieve {
            true => size <= sieve::MAX_SIZE && self.parts.iter().all(suits_the_sieve),
            false => self.sums.len() == 1,
        };
        suits_its_engine
            && sizes.all(|other| other == size)
            && self.sums.iter().all(|&(_, sum)| sum <= LARGEST_SUM)
            && (0.0..=1.0).contains(&self.share)
            && self.parts.iter().all(|part| part.fits(size))
    }
}

impl SavedPart {
    fn fits(&self, size: usize) -> bool {
        let all_are = |halves: &[Lines], columns: u32, width: usize| {
            !halves.is_empty() && halves.iter().all(|half| half.count_ones() == columns && half >> width == 0)
        };
        let is_tile = |(west, east): &(Vec<Lines>, Vec<Lines>)| {
            let in_west = west.first().map_or(0, |west| west.count_ones());
            (2..=join::MAX_SIZE).contains(&size)
                && all_are(west, in_west, size / 2)
                && all_are(east, size as u32 / 2 - in_west, size.div_ceil(2))
        };
        let is_one_set = matches!(&self.tiles[..], [(west, east)] if west.len() == 1 && east.len() == 1);
        // A slice names only diagonals that run through both halves, of which there are fewer than twice the size.
        let runs_through_both = |diagonal: usize| {
            [size / 2 - 1, size / 2]
                .iter()
                .all(|&row| (0..size).any(|column| diagonals_through(size, row, column).contains(&diagonal)))
        };
        let is_slice = || {
            is_one_set
                && self.slice.iter().all(|&(diagonal, half, _)| half < 2 && runs_through_both(diagonal))
        };
        self.rows.len() == size
            && (1..=LARGEST_WEIGHT).contains(&self.weight)
            && self.rows.iter().all(|free| free & !full_row(size) == 0)
            && self.tiles.iter().all(is_tile)
            && (self.slice.is_empty() || is_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &[u8] = include_bytes!("../../../fixtures/checkpoints/v1/tiles.checkpoint");

    #[test]
    fn no_changed_or_lost_byte_goes_unnoticed() {
        let bytes = include_bytes!("../../../fixtures/checkpoints/v1/parts.checkpoint").trim_ascii_end();
        assert!(Saved::parse(bytes).is_ok());
        for place in 0..bytes.len() {
            let mut changed = bytes.to_vec();
            changed[place] ^= 1;
            assert!(
                Saved::parse(&changed).is_err() && Saved::parse(&bytes[..place]).is_err(),
                "byte {place}"
            );
        }
    }

    /// The checksum is no secret, so a file that was edited by hand can have the right one.
    #[test]
    fn work_that_no_engine_could_take_is_refused() {
        let edits: [fn(&mut Saved); 13] = [
            |saved| saved.tasks[0].parts[0].slice = vec![(1000, 0, true)],
            |saved| saved.counts = vec![None; 2],
            |saved| saved.counts = vec![Some(1)],
            |saved| saved.tasks[0].sums[0].0 = 0,
            |saved| saved.tasks[0].sums.clear(),
            |saved| saved.tasks[0].sums[0].1 = u128::MAX,
            |saved| saved.tasks[0].sieve = true,
            |saved| saved.tasks[0].parts[0].weight = 0,
            |saved| saved.tasks[0].parts[0].weight = u64::MAX,
            |saved| saved.tasks[0].parts[0].rows[0] = 1 << 17,
            |saved| saved.tasks[0].parts[0].rows.push(1),
            |saved| saved.tasks[0].parts[0].tiles[0].0.push(0xFFFF),
            |saved| saved.tasks[0].parts[0].tiles[0].1.clear(),
        ];
        let check = |edit: fn(&mut Saved)| {
            let mut saved = Saved::parse(STORED).unwrap();
            edit(&mut saved);
            saved.check(&(1, saved.digest.clone()), &[17])
        };
        assert!(check(|_| ()).is_ok());
        for (number, edit) in edits.into_iter().enumerate() {
            assert!(check(edit).is_err_and(|error| error.to_string() == DAMAGED), "edit {number}");
        }
    }
}
