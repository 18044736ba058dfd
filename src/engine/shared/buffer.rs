//! Buffers that are used again and again.

/// Makes `buffer` at least this long. It never shrinks, so that it need not be cleared again.
#[inline(always)]
pub(crate) fn grow<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
}

/// The `LENGTH` numbers from the first whole cache line of `buffer` on.
#[inline(always)]
pub(crate) fn aligned<T: Clone + Default, const LENGTH: usize>(buffer: &mut Vec<T>) -> &mut [T; LENGTH] {
    const CACHE_LINE: usize = 64;
    if buffer.is_empty() {
        // The system zeroes these as they are touched, and most never are.
        *buffer = vec![T::default(); LENGTH + CACHE_LINE / size_of::<T>()];
    }
    let skipped = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
    buffer[skipped..].first_chunk_mut().expect("a buffer is always asked for the same length")
}
