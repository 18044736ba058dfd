//! The time that work is expected to take.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};
use std::time::Duration;

/// A time on one thread. Unlike a [`Duration`], it can be negative, or longer than the age of the universe.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Time {
    nanos: f64,
}

impl Time {
    pub const ZERO: Self = Self::nanos(0.0);

    pub const fn nanos(nanos: f64) -> Self {
        Self { nanos }
    }

    pub const fn micros(micros: f64) -> Self {
        Self::nanos(micros * 1e3)
    }

    pub const fn millis(millis: f64) -> Self {
        Self::nanos(millis * 1e6)
    }

    /// The CPU time that this thread has used, to which other work on the machine adds nothing.
    #[cfg(unix)]
    pub fn of_thread() -> Self {
        let now = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        Self::nanos(now.tv_sec as f64 * 1e9 + now.tv_nsec as f64)
    }

    /// Windows counts CPU time in steps of 16 ms, so there the real time must do.
    #[cfg(not(unix))]
    pub fn of_thread() -> Self {
        static START: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        START.elapsed().into()
    }

    pub fn as_seconds(self) -> f64 {
        self.nanos / 1e9
    }

    /// The nearest duration.
    pub fn to_duration(self) -> Duration {
        Duration::from_nanos(self.nanos as u64)
    }

    pub fn total_cmp(self, other: Self) -> Ordering {
        self.nanos.total_cmp(&other.nanos)
    }

    pub fn min(self, other: Self) -> Self {
        Self::nanos(self.nanos.min(other.nanos))
    }

    pub fn max(self, other: Self) -> Self {
        Self::nanos(self.nanos.max(other.nanos))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self::nanos(duration.as_nanos() as f64)
    }
}

/// Each line gives an operator, the type of its right side and of its result, and how that result comes about.
macro_rules! operators {
    ($($trait:ident<$right:ty>::$method:ident -> $output:ty = $result:expr;)*) => {$(
        impl $trait<$right> for Time {
            type Output = $output;

            fn $method(self, right: $right) -> $output {
                ($result as fn(f64, $right) -> $output)(self.nanos, right)
            }
        }
    )*};
}

operators! {
    Add<Time>::add -> Time = |nanos, other| Time::nanos(nanos + other.nanos);
    Sub<Time>::sub -> Time = |nanos, other| Time::nanos(nanos - other.nanos);
    Mul<f64>::mul -> Time = |nanos, factor| Time::nanos(nanos * factor);
    Div<f64>::div -> Time = |nanos, divisor| Time::nanos(nanos / divisor);
    Div<Time>::div -> f64 = |nanos, other| nanos / other.nanos;
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_units_agree() {
        let time =
            [Time::millis(2.0), Time::micros(500.0) * 3.0].into_iter().sum::<Time>() - Time::nanos(1e6);
        assert_eq!(time.to_duration(), Duration::from_micros(2500));
        assert_eq!((time / 5.0).as_seconds(), 0.0005);
        assert_eq!(time / Time::from(Duration::from_millis(5)), 0.5);
    }
}
