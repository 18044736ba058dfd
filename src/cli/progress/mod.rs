//! The progress bar: on standard error, only on a terminal, and only after a second of work.

#[cfg(windows)]
mod narrow;

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::support::host::Advance;
use crate::support::words;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: f64 = 1000.0;

/// There is one terminal, and whatever prints to it must be able to step around the bar.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with the bar off the screen.
pub fn hidden<T>(print: impl FnOnce() -> T) -> T {
    if let Some(bar) = bar().clone() { bar.suspend(print) } else { print() }
}

pub fn clear() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}

pub struct ProgressMeter {
    unit: &'static str,
    is_shown: bool,
    /// When the rate is measured from, and when to draw next.
    times: Mutex<(Instant, Instant)>,
}

impl ProgressMeter {
    pub fn new(quiet: bool, unit: &'static str) -> Self {
        let now = Instant::now();
        Self { unit, is_shown: !quiet && io::stderr().is_terminal(), times: Mutex::new((now, now + DELAY)) }
    }

    /// Measures the rate from now on, for another input.
    pub fn restart_rate(&self) {
        self.times.lock().expect("drawing does not panic").0 = Instant::now();
    }

    pub fn show(&self, advance: Advance) {
        let (now, (start, next_draw)) =
            (Instant::now(), &mut *self.times.lock().expect("drawing does not panic"));
        if advance.after_wait {
            clear();
            (*start, *next_draw) = (now, now + DELAY);
        }
        if !self.is_shown || now < *next_draw {
            return;
        }
        *next_draw = now + REFRESH;
        let mut bar = bar();
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:20}] {wide_msg}").expect("the template is valid");
            ProgressBar::with_draw_target(Some(STEPS as u64), screen())
                .with_style(style.progress_chars("=> "))
        });
        bar.update(|state| state.set_pos((advance.share * STEPS) as u64));
        bar.set_message(describe(advance, (now - *start).as_secs_f64(), self.unit));
    }
}

#[cfg(unix)]
fn screen() -> ProgressDrawTarget {
    ProgressDrawTarget::stderr()
}

#[cfg(windows)]
fn screen() -> ProgressDrawTarget {
    let screen = narrow::Narrow(console::Term::buffered_stderr());
    ProgressDrawTarget::term_like_with_hz(Box::new(screen), 20)
}

fn describe(advance: Advance, seconds: f64, unit: &str) -> String {
    let Advance { share, start, of_all, done, activity, .. } = advance;
    if let Some(activity) = activity {
        return format!("{activity} ({seconds:.0} s so far)");
    }
    let gained = share - start;
    let rate = match done {
        ..10 => format!("{}%/s", words::rounded(100.0 * gained / seconds)),
        _ => format!("{} {unit}/s", words::rounded(done as f64 / seconds)),
    };
    let left = match gained > 0.0 {
        true => format!("{} left", words::duration(seconds * (1.0 - share) / gained)),
        false => "time left unknown".to_owned(),
    };
    format!("{:.1}%{}, {rate}, {left}", 100.0 * share, if of_all { "" } else { " of the input so far" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_has_the_share_the_rate_and_the_time_left() {
        let batch = Advance { share: 0.25, of_all: true, done: 500, ..Advance::default() };
        assert_eq!(describe(batch, 2.0, "boards"), "25.0%, 250 boards/s, 6 s left");
        let board = Advance { share: 1e-4, done: 0, ..batch };
        assert_eq!(describe(board, 2.0, "boards"), "0.0%, 0.005%/s, 5.6 hours left");
        let resumed = Advance { share: 0.6, start: 0.5, ..board };
        assert_eq!(describe(resumed, 2.0, "boards"), "60.0%, 5%/s, 8 s left");
    }
}
