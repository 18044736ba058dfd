//! Systems on which programs cannot be run.

use std::io;
use std::process::Command;

use super::Capture;
use crate::judge::verdict::{Allowance, Run};

pub fn run(_: Command, _: Allowance, _: Capture, _: &dyn Fn() -> bool) -> io::Result<Run> {
    Err(io::Error::other("this system is not supported; save the output and grade it with --answers"))
}
