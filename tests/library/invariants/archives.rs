//! An archive holds the same tests as a folder would, and damage never changes them in silence.

use std::cell::Cell;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use nqueens::internal::{TestFile, find};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::halves;

/// The name and the content of a file.
type File = (PathBuf, Vec<u8>);

/// The bytes are a zip file. Or, to get past its checksums, they are files to pack, each as a name, LF and the
/// content, with a bar between two. A NUL may follow, and then the place (in two bytes) and the bits of one
/// byte to damage.
pub fn archives(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let (packed, unpacked) = (folder.path().join("t.zip"), folder.path().join("t"));
    if bytes.starts_with(b"PK") {
        fs::write(&packed, bytes).unwrap();
        let (tests, _) = tests_in(&packed).unwrap_or_default();
        for (name, content) in tests.iter().flatten() {
            assert!(name.components().all(|part| matches!(part, Component::Normal(_))), "{name:?}");
            assert!(bytes.windows(4).any(|stated| stated == crc32(content).to_le_bytes()), "{name:?}");
        }
        let mut inputs: Vec<_> = tests.iter().map(|files| &files[0].0).collect();
        inputs.sort();
        return assert!(inputs.is_sorted_by(|one, next| one < next));
    }

    let (files, damage) = halves(bytes);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    fs::create_dir(&unpacked).unwrap();
    for file in String::from_utf8_lossy(files).split('|').take(12) {
        let (name, content) = file.split_once('\n').unwrap_or((file, ""));
        // Only such a name means the same in an archive and on any disk, and stays inside the folder.
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.ends_with('.')
                && part.chars().all(|next| matches!(next, 'a'..='z' | '0'..='9' | '.' | '_' | '-' | '后'))
        };
        if !name.split('/').all(is_plain) {
            continue;
        }
        let path = unpacked.join(name);
        let created = fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::File::create_new(path));
        let Ok(mut on_disk) = created else { return };
        on_disk.write_all(content.as_bytes()).unwrap();
        let method = [CompressionMethod::Stored, CompressionMethod::Deflated][content.len() % 2];
        let options =
            SimpleFileOptions::DEFAULT.compression_method(method).large_file(content.len() % 3 == 2);
        zip.start_file(name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let mut zip = zip.finish().unwrap().into_inner();
    fs::write(&packed, &zip).unwrap();
    let found = tests_in(&packed);
    assert_eq!(found, tests_in(&unpacked));

    let (&[low, high, bits, ..], Some((tests, false))) = (damage, found) else { return };
    let place = usize::from(u16::from_le_bytes([low, high])) % zip.len();
    zip[place] ^= bits;
    fs::write(&packed, &zip).unwrap();
    if let Some((damaged, false)) = tests_in(&packed) {
        assert_eq!(damaged, tests, "byte {place} of {}", zip.len());
    }
}

/// The files of each test, and whether there was a warning. `None` if they are refused.
fn tests_in(root: &Path) -> Option<(Vec<Vec<File>>, bool)> {
    thread_local!(static WARNED: Cell<bool> = const { Cell::new(false) });
    WARNED.set(false);
    let read = |file: TestFile| {
        let mut content = Vec::new();
        file.open().expect("an archive is checked when it is opened").read_to_end(&mut content).unwrap();
        (file.path().strip_prefix(root).unwrap().to_owned(), content)
    };
    let tests = find(&[root.to_owned()], false, |_| WARNED.set(true)).ok()?.tests.into_iter();
    let files = tests.map(|test| [test.input].into_iter().chain(test.answer).map(read).collect());
    Some((files.collect(), WARNED.get()))
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
