//! What users store: shards and checkpoints. Each is a question that is asked in place of a plain count.

pub mod checkpoint;
pub mod shard;

use anyhow::{Result, ensure};

use crate::board::Window;
use crate::engine::join;
use crate::plan::Task;
use crate::question::until_error;
use crate::run::{Counter, Update};

/// Counts some `boards`, given by their rows, of which some have `tasks`. An error from `report` ends the count.
fn count_with_tasks<'a>(
    counter: &mut Counter,
    boards: impl Iterator<Item = &'a [u64]>,
    tasks: Vec<Task>,
    report: &mut dyn FnMut(Update) -> Result<()>,
) -> Result<()> {
    let mut window = Window::default();
    boards.for_each(|rows| window.push_rows(rows));
    // Only the join counts tiles, so there is no other engine to turn to if a thread lacks its memory.
    for task in tasks.iter().filter(|task| !task.work.tiles.is_empty()) {
        let bytes = (join::SEARCH.memory)(window.rows(task.sums[0].0));
        let fits = counter.planner.machine.make_room(bytes);
        ensure!(fits, "this work needs about {} MB more memory, and less is free", bytes >> 20);
    }
    until_error(|check| counter.count_window(&window, tasks, &mut |update| check(report(update)))).map(drop)
}
