//! What is not about queens, and serves several folders.

#[cfg(feature = "cli")]
pub(crate) mod cores;
#[cfg(feature = "cli")]
pub(crate) mod host;
pub(crate) mod name;
#[cfg(feature = "cli")]
pub(crate) mod quoting;
pub(crate) mod random;
#[cfg(feature = "cli")]
pub(crate) mod spool;
#[cfg(feature = "cli")]
pub(crate) mod text;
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
