//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::cli::exit::Exit;
use crate::cli::progress;
use crate::format::{Cause, Place};
use crate::input::BadInput;
use crate::support::host::Remark;
use crate::support::words::printable;

static SAID_ERROR: AtomicBool = AtomicBool::new(false);

pub fn error(error: &anyhow::Error) -> Exit {
    SAID_ERROR.store(true, Ordering::Relaxed);
    line(format_args!("error: {error:#}"));
    if let Some(bad) = error.downcast_ref::<BadInput>() {
        if !matches!(bad.error.cause(), Cause::Io(_) | Cause::Empty) {
            line(snippet(bad.error.place()));
        }
        if let Some(help) = bad.help() {
            line(format_args!("help: {help}"));
        }
    }
    Exit::Trouble
}

pub fn said_error() -> bool {
    SAID_ERROR.load(Ordering::Relaxed)
}

pub fn warning(message: impl Display) {
    line(format_args!("warning: {message}"));
}

pub fn note(message: impl Display) {
    line(format_args!("note: {message}"));
}

pub fn remark(remark: Remark) {
    static ATTACK: Once = Once::new();
    match remark {
        Remark::Attack(message) => ATTACK.call_once(|| note(message)),
        Remark::Note(message) => note(message),
        Remark::Warning(message) => warning(message),
    }
}

pub fn line(text: impl Display) {
    // If standard error is gone there is nobody left to tell.
    let _ = progress::hidden(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
}

/// The line, with a mark under the place.
fn snippet(place: &Place) -> String {
    let [before, after] = [&place.before, &place.after].map(|text| printable(&text.replace('\t', " ")));
    let mark = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(before + &after).line_start(place.line as usize);
    let group =
        Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(mark)));
    Renderer::plain().render(&[group])
}
