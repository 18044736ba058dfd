//! Decides whether a file is an input or an answer, and finds the answers of an input.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use super::folders::{Entry, Folders, Kind, Listing};
use super::naming::{ANSWER_EXTENSIONS, ANSWER_FOLDERS, INPUT_FOLDERS, Scheme};
use crate::execute::languages;
use crate::testset::naming;

/// The folders of a Kattis package that hold no tests.
const KATTIS_NON_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];
/// Those of a Polygon package. They have the tests of its checker and validator, which are wrong on purpose.
const POLYGON_NON_TESTS: [&str; 4] = ["files", "statements", "statement-sections", "stresses"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
    Unknown,
}

/// How an answer is named after its input: by which scheme and which of its names, and whether in another folder.
pub(super) type Convention = (Scheme, usize, bool);

/// A name that the answer to an input may have.
pub(super) struct Candidate {
    pub convention: Convention,
    pub path: PathBuf,
    /// The file, if there is one.
    pub found: Option<Entry>,
}

impl Folders {
    pub fn role(&mut self, entry: &Entry) -> Result<Role> {
        let answer_folder = self.answer_folder(entry.folder())?;
        if naming::is_answer(&entry.name) {
            // As in `in/ans_1.txt` with `out/ans_1.txt`.
            let is_answered =
                match answer_folder.filter(|_| !naming::has_extension(&entry.name, &ANSWER_EXTENSIONS)) {
                    Some(folder) => self.list(&folder)?.has_file(&entry.name),
                    None => false,
                };
            return Ok(if is_answered { Role::Input } else { Role::Answer });
        }
        let listing = self.list(entry.folder())?;
        let scheme = Scheme::of(&entry.name);
        let is_paired = has_answer_beside(&listing, &entry.name);
        let is_data = languages::of(&entry.file.path).is_none()
            && !naming::is_companion(&entry.name)
            && !naming::has_extension(&entry.name, &["md", "zip"]);
        if let Some(inputs) = self
            .counterpart(entry.folder(), &ANSWER_FOLDERS, &INPUT_FOLDERS)?
            .filter(|_| !is_paired && is_data)
        {
            // `out/1.in` answers `in/1.in`. But `out` may also be a test set of its own.
            let inputs = self.list(&inputs)?;
            let is_twin =
                |other: &Entry| inputs.has_file(&other.name) && !has_answer_beside(&listing, &other.name);
            if scheme != Scheme::Extension
                || listing.entries.iter().filter(|other| Scheme::of(&other.name) == scheme).any(is_twin)
            {
                return Ok(Role::Answer);
            }
        }
        let has_answer_folder = answer_folder.is_some();
        let is_in_inputs = has_answer_folder || naming::is_one_of(&name_of(entry.folder()), &INPUT_FOLDERS);
        let is_input = match scheme {
            Scheme::Extension => true,
            // Beside `NAME.in` files, a lone `1` or `input.txt` is more likely a program or its scratch file.
            _ if listing.has_dot_in => {
                (is_paired && entry.name.contains(char::is_numeric) && scheme != Scheme::Other)
                    || (has_answer_folder && is_data)
            }
            Scheme::Number | Scheme::Prefix | Scheme::Letter | Scheme::Infix => true,
            // Hydro also has `1.txt` with `1.out`.
            Scheme::Other => {
                (is_in_inputs && is_data) || (is_paired && naming::has_extension(&entry.name, &["txt"]))
            }
        };
        Ok(if is_input && (scheme == Scheme::Extension || !entry.is_program()) {
            Role::Input
        } else {
            Role::Unknown
        })
    }

    /// Where the answer to `input` may be, the preferred first, and the index of the usual place to write one.
    pub fn candidates(&mut self, input: &Entry) -> Result<(Vec<Candidate>, usize)> {
        let scheme = Scheme::of(&input.name);
        let own = self.list(input.folder())?;
        let (names, mut usual) = scheme.answers(&input.name);
        let mut places = vec![(input.folder().to_owned(), names.clone())];
        // CMS and AtCoder look for answers only in the other folder, so a first one must go there.
        let future = || {
            let index = INPUT_FOLDERS.iter().position(|name| input.folder().ends_with(name))?;
            (scheme != Scheme::Extension).then(|| input.folder().with_file_name(ANSWER_FOLDERS[index]))
        };
        let answer_folder = self.answer_folder(input.folder())?;
        let is_there = answer_folder.is_some();
        if let Some(folder) = answer_folder.or_else(future) {
            usual = names.len() + if scheme == Scheme::Other { names.len() } else { usual };
            places.push((folder, names.into_iter().chain([input.name.clone()]).collect()));
        }
        // `a.out` does not answer `A.in` where there is an `a.in` as well.
        let has_twin = own.named(&input.name, Kind::File).nth(1).is_some();
        let mut candidates = Vec::new();
        for ((folder, names), is_apart) in places.into_iter().zip([false, true]) {
            let listing = if is_apart && !is_there { Default::default() } else { self.list(&folder)? };
            for (index, name) in names.iter().enumerate() {
                let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
                let found = listing
                    .named(name, Kind::File)
                    .filter(|entry| !has_twin || stem(&entry.name) == stem(name));
                let mut found =
                    found.min_by_key(|entry| (stem(&entry.name) != stem(name), &entry.name)).cloned();
                // In a folder of answers, a file with an input of its own beside it answers that one.
                if let (true, Some(entry)) = (is_apart, &found) {
                    let has_own_input =
                        *name != input.name && listing.named(&input.name, Kind::File).next().is_some();
                    found = found
                        .clone()
                        .filter(|_| !has_own_input)
                        .filter(|_| self.role(entry).is_ok_and(|role| role != Role::Input));
                }
                candidates.push(Candidate {
                    convention: (scheme, index, is_apart),
                    path: folder.join(name),
                    found,
                });
            }
        }
        Ok((candidates, usual))
    }

    /// The folder that has the answers to the inputs in `folder`, if that is another.
    pub fn answer_folder(&mut self, folder: &Path) -> Result<Option<PathBuf>> {
        self.counterpart(folder, &INPUT_FOLDERS, &ANSWER_FOLDERS)
    }

    /// For a `folder` in or under one with one of `names`, the same place under one of the `others` beside that,
    /// if it exists.
    fn counterpart(&mut self, folder: &Path, names: &[&str], others: &[&str]) -> Result<Option<PathBuf>> {
        let Some(top) = folder.ancestors().find(|above| {
            (*above == folder || above.file_name().is_some()) && naming::is_one_of(&name_of(above), names)
        }) else {
            return Ok(None);
        };
        let parent =
            if top.file_name().is_some() { top.parent().unwrap_or(top).to_owned() } else { top.join("..") };
        let listing = self.list(&parent)?;
        let other = others.iter().find_map(|name| listing.named(name, Kind::Folder).next());
        let mut place = other.map(|other| other.file.path.clone());
        for name in folder.strip_prefix(top).unwrap_or(folder) {
            let Some(above) = place else { break };
            place = self
                .list(&above)?
                .named(&name.to_string_lossy(), Kind::Folder)
                .next()
                .map(|inner| inner.file.path.clone());
        }
        Ok(place)
    }
}

fn has_answer_beside(listing: &Listing, input: &str) -> bool {
    Scheme::of(input).answers(input).0.iter().any(|name| listing.has_file(name))
}

/// Whether `entry` is one of the folders of a Kattis or Polygon package that hold no tests.
pub(super) fn holds_no_tests(beside: &Listing, entry: &Entry) -> bool {
    let has = |name: &str| beside.named(name, Kind::Folder).next().is_some();
    let is_kattis = || has("secret") || has("sample") || name_of(entry.folder()) == "data";
    (naming::is_one_of(&entry.name, &KATTIS_NON_TESTS) && is_kattis())
        || (naming::is_one_of(&entry.name, &POLYGON_NON_TESTS) && beside.has_file("problem.xml"))
}

/// Whether `path` is, or is in, such a folder of a Kattis package on disk.
pub(super) fn is_among_non_tests(path: &Path) -> bool {
    let path = fs::canonicalize(path.join(".")).or_else(|_| std::path::absolute(path)).unwrap_or_default();
    path.ancestors().filter(|folder| naming::is_one_of(&name_of(folder), &KATTIS_NON_TESTS)).any(|folder| {
        folder.parent().is_some_and(|data| {
            data.ends_with("data") || data.join("secret").is_dir() || data.join("sample").is_dir()
        })
    })
}

/// Whether `folder` holds the tests of a Kattis package, whose answers must end in `.ans`.
pub(super) fn is_kattis_group(folder: &Path) -> bool {
    let folder = std::path::absolute(folder.join(".")).unwrap_or_default();
    folder.ancestors().any(|above| above.ends_with("data/secret") || above.ends_with("data/sample"))
}

/// The name of a folder, also if it is given as `.` or `..`.
fn name_of(folder: &Path) -> String {
    let real = match folder.components().next_back() {
        Some(Component::Normal(_)) => folder.to_owned(),
        _ => fs::canonicalize(folder.join(".")).unwrap_or_default(),
    };
    real.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
