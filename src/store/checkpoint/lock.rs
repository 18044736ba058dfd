//! Keeps a second run away from a checkpoint that is in use.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// The system's lock on an empty file beside the checkpoint, which is itself replaced at every save. The lock ends
/// with the process, so the file that a killed run leaves stops nobody.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// `None` where there can be no lock: a finished checkpoint may be in a read-only folder, and the file systems of
    /// some clusters have no locks.
    pub fn take(checkpoint: &Path) -> Result<Option<Self>> {
        let mut path = checkpoint.to_owned();
        path.as_mut_os_string().push(".in-use");
        let Ok(file) = File::options().write(true).create(true).truncate(false).open(&path) else {
            return Ok(None);
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another run is using this checkpoint; wait until it ends, or stop it")
            }
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, _file: file })),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
