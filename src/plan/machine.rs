//! The threads and the memory that a plan may use.

use std::num::NonZeroUsize;
use std::thread;

use crate::engine::Time;

/// Each thread must be expected to get this much work, or it is not started.
pub(super) const WORTH_A_THREAD: Time = Time::micros(400.0);
/// Every thread has this many bytes for its search.
const ASSURED_BYTES: usize = 4 << 20;

/// It asks the system only when a plan depends on the answer, because asking takes longer than a small count.
pub(crate) struct Machine {
    /// The most threads to run, if not one for each core.
    most_threads: Option<NonZeroUsize>,
    cores: Option<NonZeroUsize>,
    /// The bytes that each thread is known to have room for.
    room: usize,
    threads_with_room: fn(threads: usize, bytes_each: usize) -> usize,
}

impl Machine {
    pub fn new(most_threads: Option<NonZeroUsize>, threads_with_room: fn(usize, usize) -> usize) -> Self {
        Self { most_threads, cores: None, room: ASSURED_BYTES, threads_with_room }
    }

    #[cfg(test)]
    pub fn with_cores(self, cores: usize) -> Self {
        Self { cores: NonZeroUsize::new(cores), ..self }
    }

    pub fn most_threads(&mut self) -> usize {
        self.most_threads.map_or_else(|| self.cores(), NonZeroUsize::get)
    }

    fn cores(&mut self) -> usize {
        self.cores.get_or_insert_with(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)).get()
    }

    /// How many threads share work that takes one thread this `time`.
    pub fn threads_for(&mut self, time: Time) -> usize {
        match (time / WORTH_A_THREAD) as usize {
            0 | 1 => 1,
            useful => self.most_threads().min(useful),
        }
    }

    /// How many of those threads really run at once.
    pub fn threads_at_work(&mut self, time: Time) -> usize {
        match self.threads_for(time) {
            1 => 1,
            threads => threads.min(self.cores()),
        }
    }

    /// From now on, allows only as many threads as have room for `bytes` each. If not even one has, it changes
    /// nothing and returns false.
    pub fn make_room(&mut self, bytes: usize) -> bool {
        if bytes > self.room
            && let fitting @ 1.. = (self.threads_with_room)(self.most_threads(), bytes)
        {
            self.most_threads = NonZeroUsize::new(fitting);
            self.room = bytes;
        }
        bytes <= self.room
    }
}
