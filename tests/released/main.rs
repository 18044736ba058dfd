//! Programs written against the library of each release.

mod api_186e175;
mod api_2ef60ee;
