//! What a stream is connected to, on Unix and on Windows.

use std::fs::File;
use std::io;
#[cfg(unix)]
pub use std::os::fd::AsFd as Handle;
#[cfg(windows)]
pub use std::os::windows::io::AsHandle as Handle;

/// A standard stream as a file of its own, without the standard library's buffer.
pub fn file_of(stream: &impl Handle) -> io::Result<File> {
    #[cfg(unix)]
    let borrowed = stream.as_fd();
    #[cfg(windows)]
    let borrowed = stream.as_handle();
    borrowed.try_clone_to_owned().map(File::from)
}

/// Whether it is a file on a disk, and no pipe, terminal or device.
pub fn is_regular(file: &File) -> bool {
    // On Windows the metadata of a pipe looks like that of a file.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
        return false;
    }
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}
