//! From bytes to lines and tokens: what every format shares.
//!
//! Bytes pass through `decode`, `lines`, `margin` and `cursor`, in that order. Every stage works on
//! whole lines, so the result never depends on how the input was cut into reads. `template` and `plain`
//! are short cuts past the last three, for text that has no surprise.

pub(crate) mod cursor;
pub(crate) mod decode;
pub(crate) mod lines;
pub(crate) mod margin;
pub(crate) mod plain;
pub(crate) mod symbols;
pub(crate) mod template;
