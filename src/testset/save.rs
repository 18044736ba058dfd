//! Writes new files: whole or not at all, and never over an existing one.
//!
//! The caller holds signals back meanwhile, so that no temporary file stays.

use std::collections::HashMap;
use std::collections::HashSet;
use std::fs;
use std::io;
use std::io::Read;
use std::path::Path;
use std::path::PathBuf;

use anyhow::Context;
use anyhow::Result;
use sha2::Digest as _;
use sha2::Sha256;

/// Writes each file under a temporary name, and gives them their names once all are complete.
pub fn new_files(files: &mut [(&Path, &mut dyn Read)]) -> Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, content) in files {
        drafts.push((draft(path, content).with_context(|| failed(path))?, *path));
    }
    drafts.into_iter().try_for_each(|(draft, path)| give_name(draft, path).with_context(|| failed(path)))
}

/// An empty file claims the name first. A hard link would do both in one step, but shared folders have none.
fn give_name(draft: tempfile::NamedTempFile, path: &Path) -> io::Result<()> {
    fs::File::create_new(path)?;
    draft.persist(path).map(drop).map_err(|error| error.error).inspect_err(|_| _ = fs::remove_file(path))
}

/// Gives the file at `path` a new `content` in one step. The caller sees to it that nothing in it is lost.
pub(super) fn replace(path: &Path, content: &mut dyn Read) -> Result<()> {
    let replaced = fs::canonicalize(path).and_then(|real| {
        let draft = draft(&real, content)?;
        draft.as_file().set_permissions(fs::metadata(&real)?.permissions())?;
        draft.persist(real).map(drop).map_err(|error| error.error)
    });
    replaced.with_context(|| format!("cannot write {}", path.display()))
}

fn draft(path: &Path, content: &mut dyn Read) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, and this one is to stay.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.tempfile_in(folder)?;
    io::copy(content, &mut draft)?;
    Ok(draft)
}

/// Adds tests to a folder. It lists the folder once, however many are saved.
pub struct Saver {
    folder: PathBuf,
    taken: HashSet<String>,
    stems: HashMap<String, Stem>,
}

/// The tests named `STEM`, `STEM-2` and so on that have been seen.
#[derive(Default)]
struct Stem {
    count: usize,
    /// The path of each input, by a hash of the test.
    inputs: HashMap<Digest, PathBuf>,
}

type Digest = [[u8; 32]; 2];

impl Saver {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), taken: tests_in(folder), stems: HashMap::new() }
    }

    /// Saves a test as `STEM.in` and `STEM.out`, or as `STEM-2` and so on if another test has that name.
    /// A test that is already there is not written again.
    pub fn save(&mut self, stem: &str, input: &[u8], answer: &[u8]) -> Result<PathBuf> {
        let digest = |input: &[u8], answer: &[u8]| [input, answer].map(|text| Sha256::digest(text).into());
        let wanted = digest(input, answer);
        let seen = self.stems.entry(stem.to_owned()).or_default();
        while !seen.inputs.contains_key(&wanted) {
            let name = if seen.count == 0 { stem.to_owned() } else { format!("{stem}-{}", seen.count + 1) };
            let [input_path, answer_path] =
                ["in", "out"].map(|extension| self.folder.join(format!("{name}.{extension}")));
            if !self.taken.contains(&name.to_lowercase()) {
                new_files(&mut [(&input_path, &mut &*input), (&answer_path, &mut &*answer)])?;
                self.taken.insert(name.to_lowercase());
                seen.inputs.insert(wanted, input_path);
            } else if let [Some(input), Some(answer)] =
                [&input_path, &answer_path].map(|path| path.is_file().then(|| fs::read(path).ok())?)
            {
                seen.inputs.entry(digest(&input, &answer)).or_insert(input_path);
            }
            seen.count += 1;
        }
        Ok(seen.inputs[&wanted].clone())
    }
}

/// The name of each test in `folder`, in lower case. `check` would pair a new file with any of them.
fn tests_in(folder: &Path) -> HashSet<String> {
    let test = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        matches!(extension, "in" | "out" | "ans" | "a").then(|| stem.to_owned())
    };
    fs::read_dir(folder.join(".")).into_iter().flatten().flatten().filter_map(test).collect()
}
