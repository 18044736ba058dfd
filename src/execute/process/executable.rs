//! Which files the system can start.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use bstr::ByteSlice;

pub fn has_folder(path: &Path) -> bool {
    path.components().nth(1).is_some()
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.mode() & 0o111 != 0)
}

#[cfg(windows)]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|own| {
        ["exe", "com", "bat", "cmd"].iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }) && fs::metadata(path).is_ok_and(|metadata| metadata.is_file())
}

/// Whether the file is a compiled program, or a script whose `#!` line works. Its mode alone says little:
/// on Linux, every file of a Windows drive looks executable.
pub fn starts_by_itself(path: &Path) -> bool {
    const MACH_O: [&[u8]; 2] = [b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE\0\0\0\x02"];
    if cfg!(windows) {
        return is_executable(path);
    }
    let mut start = Vec::new();
    if is_executable(path) {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    match start.split_str("\n").next().and_then(|line| line.strip_prefix(b"#!")) {
        Some(line) => {
            let interpreter = line.split(u8::is_ascii_whitespace).find(|name| !name.is_empty());
            !line.ends_with(b"\r") && interpreter.is_some_and(|name| name.to_path().is_ok_and(is_executable))
        }
        None => start.starts_with(b"\x7FELF") || MACH_O.iter().any(|magic| start.starts_with(magic)),
    }
}
