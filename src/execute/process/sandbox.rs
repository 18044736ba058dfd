//! What a confined process may reach. It may write only in the folder that it starts in.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How the runtimes say that the system has refused something, in lower case.
const REFUSALS: [&str; 6] = [
    "permission denied",
    "operation not permitted",
    "accessdeniedexception",
    "eacces",
    "kill eperm",
    "权限不够",
];

#[derive(Clone, Debug)]
pub struct Sandbox {
    /// Files, and folders with all that is in them.
    pub(super) readable: Vec<PathBuf>,
    secrets: Arc<HashSet<PathBuf>>,
    /// The folders above the secrets.
    holders: Arc<HashSet<PathBuf>>,
}

impl Sandbox {
    /// Nothing is readable yet, and the `secrets` stay unreadable even if a folder above them becomes readable.
    /// `None` if the system has no sandbox.
    pub fn new(secrets: impl IntoIterator<Item = PathBuf>) -> Option<Self> {
        super::landlock::is_available().then(|| {
            let paths: HashSet<PathBuf> = secrets.into_iter().flat_map(fs::canonicalize).collect();
            let holders =
                paths.iter().flat_map(|path| path.ancestors().skip(1)).map(Path::to_owned).collect();
            Self { readable: Vec::new(), secrets: Arc::new(paths), holders: Arc::new(holders) }
        })
    }

    /// The same, with these `paths` readable too.
    pub fn reading(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut wider = self.clone();
        for path in paths.into_iter().flat_map(fs::canonicalize) {
            if !wider.allows(&path) {
                wider.allow(path);
            }
        }
        wider
    }

    pub fn allows(&self, real_path: &Path) -> bool {
        self.readable.iter().any(|readable| real_path.starts_with(readable))
    }

    /// Landlock has no rule that forbids, so a folder with a secret in it is replaced by its other entries.
    fn allow(&mut self, path: PathBuf) {
        if !self.holders.contains(&path) {
            return self.readable.push(path);
        }
        for entry in fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if !self.secrets.contains(&entry) && !entry.is_symlink() {
                self.allow(entry);
            }
        }
    }

    /// The line in which a confined process has `printed` that it was refused something.
    pub fn refusal_in(printed: &str) -> Option<&str> {
        printed.lines().rfind(|line| REFUSALS.iter().any(|refusal| line.to_lowercase().contains(refusal)))
    }
}
