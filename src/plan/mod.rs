//! Decides which engine counts which boards.

mod choice;

pub(crate) use self::choice::*;
