//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use nqueens::Cause;
use nqueens::internal::Place;

use super::bad_input::BadInput;
use super::{Exit, progress};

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

pub fn hint(message: impl Display) {
    line(format_args!("hint: {message}"));
}

pub fn line(text: impl Display) {
    // If standard error is gone there is nobody left to tell.
    let _ = progress::hidden(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
}

/// The line, with a mark under the place.
fn snippet(place: &Place) -> String {
    let (before, after) =
        (printable(&place.before.replace('\t', " ")), printable(&place.after.replace('\t', " ")));
    let mark = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(before + &after).line_start(place.line as usize);
    let group =
        Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(mark)));
    Renderer::plain().render(&[group])
}

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    // Marks of no width, and those that turn the direction of the text.
    let marks =
        ['\u{200B}'..='\u{200F}', '\u{202A}'..='\u{202E}', '\u{2066}'..='\u{2069}', '\u{FEFF}'..='\u{FEFF}'];
    let invisible = |next: char| next.is_control() || marks.iter().any(|marks| marks.contains(&next));
    text.chars()
        .map(|next| if invisible(next) { next.escape_debug().to_string() } else { next.to_string() })
        .collect()
}

pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// "1 board", "2 boards".
pub fn several<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A time to two significant digits, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (length, unit) = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    format!("{} {unit}", rounded(seconds / length))
}

/// A number to two significant digits.
pub fn rounded(value: f64) -> String {
    let short = format!("{value:.1e}");
    match short.parse::<f64>() {
        Ok(value) if value == 0.0 || (1e-6..1e9).contains(&value) => value.to_string(),
        _ => short,
    }
}
