//! What can be asked of a board, one file or folder each.

pub(crate) mod heatmap;
pub(crate) mod list;
pub(crate) mod unique;
