//! One window of boards on its way from the input to the counter.

use anyhow::Result;

use super::{Event, Input};
use crate::board::Board;
use crate::engine::Engine;
use crate::run::{Task, Window};
use crate::store::shard::{Assignment, BOARDS_IN_A_RUN, Dealer};

#[derive(Default)]
pub struct Load {
    pub window: Window,
    /// The number of each board in the window.
    pub cases: Vec<u64>,
    /// For the boards of which only some work is to be counted.
    pub tasks: Vec<Task>,
    /// How many bytes of the input had been read by the last board.
    pub position: u64,
}

/// Why a load takes no more boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Full,
    Pause,
    /// The input's latest board is not in the load, because it is to be counted in parts.
    Parts,
    End,
}

impl Load {
    /// Reads the next boards. After an error, it has those before it.
    pub fn fill(&mut self, input: &mut Input, engine: Engine) -> Result<Stop> {
        self.fill_with(input, engine, |load, input| {
            let first = input.boards;
            load.window.push(input.board());
            input.read_run(&mut load.window);
            load.cases.extend(first..input.boards + 1);
            None
        })
    }

    /// The same, but it keeps only the boards whose `assignment` is whole.
    pub fn fill_assigned(
        &mut self,
        input: &mut Input,
        engine: Engine,
        mut assignment: impl FnMut(u64, &Board) -> Assignment,
    ) -> Result<Stop> {
        self.fill_with(input, engine, |load, input| {
            let assignment = assignment(input.boards, input.board());
            if assignment == Assignment::Whole {
                load.window.push(input.board());
                load.cases.push(input.boards);
            }
            (assignment == Assignment::Parts).then_some(Stop::Parts)
        })
    }

    /// Calls `take` after each board that is read, until that gives a reason to stop.
    fn fill_with(
        &mut self,
        input: &mut Input,
        engine: Engine,
        mut take: impl FnMut(&mut Self, &mut Input) -> Option<Stop>,
    ) -> Result<Stop> {
        self.window.clear();
        self.cases.clear();
        while !self.window.is_full() {
            match input.next_event()? {
                Event::End => return Ok(Stop::End),
                Event::Pause => return Ok(Stop::Pause),
                Event::Board => input.admit(engine)?,
            }
            if let Some(stop) = take(self, input) {
                return Ok(stop);
            }
            self.position = input.source().position;
        }
        Ok(Stop::Full)
    }

    /// Reads a whole run of boards, however the input pauses, and keeps what `dealer` gives its shard.
    pub fn fill_dealt(
        &mut self,
        input: &mut Input,
        engine: Engine,
        dealer: &mut Dealer,
        mut see: impl FnMut(&Board),
    ) -> Result<Stop> {
        let before = input.boards;
        while input.boards - before < BOARDS_IN_A_RUN as u64 && input.next_board()?.is_some() {
            input.admit(engine)?;
            see(input.board());
            dealer.push(input.board());
        }
        self.window.clear();
        let places;
        (places, self.tasks) = dealer.deal(&mut self.window);
        self.cases = places.into_iter().map(|place| before + 1 + place as u64).collect();
        self.position = input.source().position;
        Ok(if input.boards - before < BOARDS_IN_A_RUN as u64 { Stop::End } else { Stop::Full })
    }
}
