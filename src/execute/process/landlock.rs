//! Confines a process with Landlock, which Linux has since 5.13 and which needs no privileges.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::sandbox::Sandbox;

/// An older kernel enforces the part that it knows.
const NEWEST: ABI = ABI::V10;

pub(super) fn is_available() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

pub struct Rules(RulesetCreated);

impl Rules {
    pub(super) fn new(sandbox: &Sandbox, folder: Option<&Path>, stdin: Option<&File>) -> io::Result<Self> {
        let create = || -> Result<RulesetCreated, RulesetError> {
            // A device file of its own making would let root read the whole disk.
            let writing = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
            // `/dev/stdin` opens the input anew. A pipe needs no rule, and can have none.
            let stdin = stdin.filter(|stdin| crate::input::is_regular(stdin));
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(&sandbox.readable, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(folder.into_iter().chain([Path::new("/dev/null")]), writing))?
                .add_rules(stdin.map(|stdin| Ok(PathBeneath::new(stdin, AccessFs::ReadFile))))
        };
        create().map(Self).map_err(io::Error::other)
    }

    /// The rules bind a thread for good, and its children inherit them. So a new thread starts the process.
    pub(super) fn spawn(self, command: &mut Command) -> io::Result<Child> {
        let confined = || self.0.restrict_self().map_err(io::Error::other).and_then(|_| command.spawn());
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, confined)?.join().expect("it does not panic")
        })
    }
}
