//! How Moodle and Canvas name what the students have uploaded.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Moodle has a folder for each student and kind of submission, or puts that folder's name before the file's.
const MOODLE: &str = r"^(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<stem>.*)$";
/// Canvas has the file's id before its name, and marks a second upload with `-1`. An online text has neither.
const CANVAS: &str = r"^(?<name>[^_]+)_(?:LATE_|late_)?(?<id>\d+)_(?:\d+_(?<stem>.+?)(?:-(?<version>\d+))?|text|link)(?<extension>\.[^.]+)$";

/// A student, as a course site knows them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub name: String,
    pub id: String,
}

pub(super) struct Upload {
    pub identity: Identity,
    /// What the student called the file. It is empty for a folder.
    pub file: String,
    /// How often the student had uploaded a file of that name before.
    pub version: u32,
}

impl Upload {
    pub fn named(entry: &str) -> Option<Self> {
        static SITES: LazyLock<[Regex; 2]> =
            LazyLock::new(|| [MOODLE, CANVAS].map(|pattern| Regex::new(pattern).expect("it is valid")));
        let parts = SITES.iter().find_map(|site| site.captures(entry))?;
        let part = |name| parts.name(name).map_or("", |part| part.as_str()).to_owned();
        Some(Self {
            identity: Identity { name: part("name"), id: part("id") },
            file: part("stem") + &part("extension"),
            version: part("version").parse().unwrap_or(0),
        })
    }
}
