//! `check --feedback`: one text file for each student, with nothing about the others.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use sha2::{Digest, Sha256};

use super::table::short_names;
use crate::cli::print::{diagnosis, report, say, score};
use crate::execute::languages;
use crate::grade::{ClassReport, Student, StudentResult};
use crate::support::text::text;
use crate::support::words;
use crate::verdict::Verdict;

/// File systems allow 255 bytes, and a character takes up to 4.
const LONGEST_NAME: usize = 60;
const SEAL: &str = "\nnqueens checksum: ";

pub struct FeedbackFiles {
    folder: PathBuf,
    files: Vec<PathBuf>,
}

impl FeedbackFiles {
    /// Names the files, and fails if one cannot be written, so that nobody waits for the grading in vain.
    pub fn plan(folder: &Path, students: &[Student]) -> Result<Self> {
        ensure!(!folder.exists() || folder.is_dir(), "{} is not a folder", words::path(folder));
        let mut taken = HashSet::new();
        let mut files = Vec::new();
        for student in students {
            let mut names = words::numbered(file_stem(&student.name));
            let name = names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not end");
            let path = folder.join(name + ".txt");
            holds_old_letter(&path).context("nothing was graded")?;
            files.push(path);
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    pub fn write(&self, class: &ClassReport) -> Result<()> {
        let tests = short_names(&class.tests);
        for (path, row) in self.files.iter().zip(&class.rows) {
            let letter = sealed(letter(row, &tests).as_bytes());
            match holds_old_letter(path)? {
                true => crate::testset::replace(path, &mut &letter[..])?,
                false => crate::testset::new_files(&mut [(path, &mut &letter[..])])?,
            }
        }
        let files = words::several(self.files.len(), "file");
        say::note(format_args!("wrote {files} to {}", words::path(&self.folder)));
        Ok(())
    }
}

/// The `letter` with a last line that shows whether anyone has changed it.
fn sealed(letter: &[u8]) -> Vec<u8> {
    let checksum: String = Sha256::digest(letter)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    [letter, SEAL.as_bytes(), checksum.as_bytes(), b"\n"].concat()
}

/// Fails if there is any other file at `path`.
fn holds_old_letter(path: &Path) -> Result<bool> {
    let text = fs::read(path).unwrap_or_default();
    let is_ours = text.rsplit_once_str(SEAL).is_some_and(|(letter, _)| sealed(letter) == text);
    ensure!(
        is_ours || path.symlink_metadata().is_err(),
        "{} already exists, and is not as nqueens wrote it; move it away, or give --feedback a new folder",
        words::path(path)
    );
    Ok(is_ours)
}

/// A student's name as a plain name that every system allows.
fn file_stem(name: &str) -> String {
    let is_source = languages::of(name.as_ref()).is_some();
    let name = name.rsplit_once('.').filter(|_| is_source).map_or(name, |(stem, _)| stem);
    let is_plain = |next: char| next.is_alphanumeric() || " .-_()+,=@（）·".contains(next);
    let name: String = name.chars().map(|next| if is_plain(next) { next } else { '_' }).collect();
    // Of a long path, it is the end that tells the students apart.
    let name: String = name.chars().skip(name.chars().count().saturating_sub(LONGEST_NAME)).collect();
    let start = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&start.trim_end_matches(|next: char| next.is_ascii_digit()));
    if is_device || start.is_empty() { format!("_{name}") } else { name }
}

fn letter(row @ StudentResult { student, score, .. }: &StudentResult, tests: &[String]) -> String {
    let mut text = format!("{}\n{}\n", words::printable(&student.name), score::lines(score));
    for (index, test) in tests.iter().enumerate() {
        let report = row.report(index);
        let seconds = report.seconds.map(|seconds| format!("  {seconds:.3} s")).unwrap_or_default();
        text += &format!("{:3} {}{seconds}\n", report.label(), words::printable(test));
    }
    let mut rest = diagnosis::cause(&row.diagnosis) + &diagnosis::witness(row.diagnosis.witness.as_ref());
    if let Some(index) = (0..tests.len())
        .find(|&index| row.report(index).verdict().is_some_and(|verdict| *verdict != Verdict::Accepted))
    {
        let test = words::printable(&tests[index]);
        rest += &match row.reports {
            Ok(_) => text!("the first test that failed is {test}:\n", "第一个未通过的测试点是 {test}：\n"),
            Err(_) => text!("it does not compile:\n", "编译失败：\n"),
        }
        .local();
        rest += &report::indented(&report::details(row.report(index), true));
    }
    rest.extend(diagnosis::warnings(&row.diagnosis, &student.name).map(|warning| warning + "\n"));
    if rest.is_empty() { text } else { text + "\n" + &rest }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_elsewhere() {
        let cases = [
            ("张三", "张三"),
            ("bob.cpp", "bob"),
            ("../../x/a.py", "_.._.._x_a"),
            ("C:\\a", "C__a"),
            ("NUL", "_NUL"),
            ("a\u{1b}[2J", "a__2J"),
        ];
        cases.into_iter().for_each(|(name, stem)| assert_eq!(file_stem(name), stem));
    }
}
