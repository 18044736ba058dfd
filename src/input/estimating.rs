//! Streams an input through a forecast instead of a count.

use std::time::Instant;

use anyhow::Result;

use super::Input;
use super::load::{Load, Stop};
use crate::engine::Time;
use crate::run::{Counter, Estimate, Forecast, Total};

/// Takes the estimates of an input, in order.
pub trait EstimateSink {
    fn estimate(&mut self, case: u64, size: usize, estimate: Estimate);

    /// Comes before anything that may take long.
    fn flush(&mut self) -> Result<()>;
}

/// Estimates each board of `input`, and returns the time of them all. Those before an error are all estimated.
pub fn estimate(input: &mut Input, counter: &mut Counter, sink: &mut impl EstimateSink) -> Result<Total> {
    let (mut forecast, mut load, mut reading) = (Forecast::default(), Load::default(), Time::ZERO);
    input.meaning.probe();
    loop {
        let (start, from) = (Instant::now(), load.position);
        let stop = load.fill(input, counter.engine());
        let length = input.source().length;
        match length {
            Some(_) => reading += start.elapsed().into(),
            None => forecast.waited(start.elapsed().into()),
        }
        let share = match (&stop, length) {
            (Ok(Stop::End) | Err(_), _) => 1.0,
            (_, Some(length)) => (load.position - from) as f64 / length.saturating_sub(from).max(1) as f64,
            // Nobody knows how much more a pipe will bring.
            (_, None) => 0.5,
        };
        input.say_opening_notes();
        forecast.add(counter, &load.window, share.min(1.0), |index, estimate, is_timed| {
            sink.estimate(load.cases[index], load.window.rows(index).len(), estimate);
            if is_timed { sink.flush() } else { Ok(()) }
        })?;
        sink.flush()?;
        if stop? == Stop::End {
            return Ok(forecast.total(counter, reading));
        }
    }
}
