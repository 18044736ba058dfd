//! Ctrl-C and Ctrl-Break in a console.

use std::sync::atomic::Ordering;

use crate::cli::interrupt::Signals;

/// The exit code of a program that Ctrl-C ends. Shells know it, and stop a script or a loop.
const CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;

pub(super) const CONTROL_C: usize = 1;

pub(super) fn register(signals: &Signals) {
    let Signals { act_at_once, pending } = signals.clone();
    // Where no handler can be set, the keys keep their usual effect.
    let _ = ctrlc::set_handler(move || {
        pending.store(CONTROL_C, Ordering::SeqCst);
        if act_at_once.load(Ordering::SeqCst) {
            die_of(1);
        }
    });
}

pub(super) fn die_of(_: i32) -> ! {
    std::process::exit(CONTROL_C_EXIT)
}
