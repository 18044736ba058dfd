//! How many placements a board has.

use anyhow::Result;

use super::{Batch, Question, Reply, until_error};
use crate::run::Counter;

pub struct Count;

impl Question for Count {
    type Answer = u128;

    fn ask(&mut self, counter: &mut Counter, batch: &Batch, reply: &mut dyn Reply<u128>) -> Result<()> {
        until_error(|check| {
            counter.count_window(&batch.window, Vec::new(), &mut |update| {
                check(reply.send(update.first, update.counts, update.share))
            })
        })
        .map(drop)
    }
}
