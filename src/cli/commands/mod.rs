//! One module for each subcommand: its flags, and a `run` that returns how the process ends.

pub mod check;
pub mod completions;
pub mod convert;
pub mod count;
pub mod generate;
pub mod heatmap;
pub mod list;
pub mod merge;
pub mod problems;
pub mod stress;
pub mod validate;

use std::time::Instant;

use anyhow::Result;

use super::exit::Exit;
use super::flags::Origin;
use super::interrupt;
use super::print::out::{Out, WriteFailed};
use super::print::say;
use super::progress::ProgressMeter;
use crate::input::{Answering, Input};
use crate::support::host::{Advance, Host, Interrupted};

/// Does `work` on each input. A bad one is reported, and the rest still get their turn.
fn for_each_input(origins: &[Origin], mut work: impl FnMut(&Origin) -> Result<Exit>) -> Result<Exit> {
    origins.iter().try_fold(Exit::Success, |worst, origin| Ok(worst.max(work(origin).or_else(carry_on)?)))
}

/// Does `work` that writes the answers for an `input` to `out`, and then says the last notes about that input.
fn answer(
    input: &mut Input,
    out: &Out,
    progress: &ProgressMeter,
    work: impl FnOnce(&mut Answering, &mut Input) -> Result<()>,
) -> Result<Exit> {
    progress.restart_rate();
    let output = &mut |lines: &[u8], advance: Advance| {
        progress.show(advance);
        out.write(lines)
    };
    let mut answering = Answering::new(output);
    let outcome = work(&mut answering, input);
    input.finish(outcome).map(|()| Exit::of_answers(&answering))
}

/// Reports an error that concerns one input, and passes on one that ends the run.
fn carry_on(error: anyhow::Error) -> Result<Exit> {
    if error.is::<WriteFailed>() || error.is::<Interrupted>() { Err(error) } else { Ok(say::error(&error)) }
}

/// Does `work` with a progress bar that counts in `unit`s.
fn with_host<T>(quiet: bool, unit: &'static str, work: impl FnOnce(Host) -> T) -> T {
    let progress = ProgressMeter::new(quiet, unit);
    let host = Host {
        say: say::remark,
        complain: |error| _ = say::error(error),
        is_interrupted: interrupt::poll,
        show: &|advance| progress.show(advance),
        now: Instant::now,
        advance: Advance::default(),
        step: 0.0,
        deadline: None,
        budget: None,
    };
    work(host.busy("compiling", 0.0))
}
