//! The exit codes.

use std::process::ExitCode;

use crate::input::Answering;

/// How a run ends. Of several outcomes, the greatest decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    GaveUp,
    Failure,
    Trouble,
    KattisValid,
    KattisInvalid,
    /// The verdicts could not be delivered, so they must not pass for good ones.
    OutputClosed,
}

impl Exit {
    pub fn of_answers(answering: &Answering) -> Self {
        if answering.gave_up { Self::GaveUp } else { Self::Success }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Failure => 1,
            Exit::Trouble => 2,
            Exit::KattisValid => 42,
            Exit::KattisInvalid => 43,
            Exit::GaveUp => 124,
            Exit::OutputClosed => 141,
        })
    }
}
