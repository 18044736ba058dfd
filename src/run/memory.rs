//! How many threads a limit on the process's memory leaves room for.
//!
//! It is not enough to start threads until one fails: by then their stacks have used up the limit, and
//! the next allocation aborts the process. So we ask for all the memory first, and give it back.

use std::hint::black_box;

use super::free_memory;

const MEGABYTE: usize = 1 << 20;
/// A thread's stack of 2 MB, and what its searches allocate.
const STACK_AND_WORKSPACE: usize = 8 * MEGABYTE;
/// glibc gives a thread a heap of 64 MB, and maps twice that for a moment to align it. Little of it
/// is ever touched, but `ulimit -v` counts it all.
const THREAD_HEAP: usize =
    if cfg!(all(target_os = "linux", target_env = "gnu")) { 128 * MEGABYTE } else { 0 };
/// What the calling thread may still need, mostly for the sieve's enumerations.
const KEPT_FOR_CALLER: usize = 48 * MEGABYTE;

/// How many of `wanted` more threads fit.
pub(super) fn room_for_threads(wanted: usize) -> usize {
    threads_that_fit(wanted, 0, reserve).saturating_sub(1)
}

/// How many of `wanted` threads fit, the caller's included, if each really fills this many more `bytes`.
pub(super) fn room_for_searches(wanted: usize, bytes: usize) -> usize {
    // Linux grants memory that it does not have, and kills the process that touches it.
    let backed =
        free_memory::bytes().map_or(wanted, |free| (free / bytes as u64).min(wanted as u64) as usize);
    backed.checked_sub(1).map_or(0, |others| threads_that_fit(others, bytes, reserve))
}

fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    // The block is never touched, and without `black_box` the compiler may assume that it is granted.
    block.try_reserve_exact(bytes).ok().map(|()| black_box(block))
}

/// Counts the caller's thread, and as many of the `others` as fit, if each needs this many `extra` bytes.
///
/// Holds one block for each thread, since a system may refuse a single huge one that it has room for.
fn threads_that_fit<Block>(
    others: usize,
    extra: usize,
    mut reserve: impl FnMut(usize) -> Option<Block>,
) -> usize {
    let mut blocks = Vec::new();
    while blocks.len() <= others
        && blocks.try_reserve(1).is_ok()
        && let Some(block) = reserve(
            extra + if blocks.is_empty() { KEPT_FOR_CALLER } else { STACK_AND_WORKSPACE + THREAD_HEAP },
        )
    {
        blocks.push(block);
    }
    blocks.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_get_only_what_the_caller_leaves() {
        let fit = |others, mut free: usize| {
            threads_that_fit(others, 10, |bytes| free.checked_sub(bytes).map(|left| free = left))
        };
        let for_three = KEPT_FOR_CALLER + 3 * (STACK_AND_WORKSPACE + THREAD_HEAP) + 4 * 10;
        assert_eq!(
            [fit(200, for_three), fit(200, for_three - 1), fit(1, for_three), fit(200, 0)],
            [4, 3, 2, 0]
        );
        assert_eq!(room_for_threads(1), 1);
        assert_eq!([1, usize::MAX / 4].map(|bytes| room_for_searches(2, bytes)), [2, 0]);
    }
}
