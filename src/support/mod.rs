//! What is not about queens, and serves several folders.

pub(crate) mod name;
pub(crate) mod random;
#[cfg(all(feature = "cli", windows))]
pub(crate) mod win32;
pub mod words;

/// An assertion in a hot loop, which only the unit tests check. `debug_assert!` is off; `Cargo.toml` says why.
macro_rules! test_assert {
    ($($assertion:tt)*) => {
        if cfg!(test) {
            assert!($($assertion)*);
        }
    };
}

pub(crate) use test_assert;
