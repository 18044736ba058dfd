//! Picks the program from one student's files, or says why there is none.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::execute::{OwnFiles, Submission, Syntax, Tokens, languages, starts_by_itself};
use crate::explain::Finding;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::testset::{has_extension, is_archive};

const FILES_NAMED: usize = 5;

pub(super) fn is_source(path: &Path) -> bool {
    languages::of(path).is_some() && !path.is_dir()
}

pub(super) fn is_program(path: &Path) -> bool {
    is_source(path) || starts_by_itself(path)
}

#[derive(Clone)]
pub(super) struct StudentFile {
    /// Its path within the student's work.
    pub name: PathBuf,
    pub real: PathBuf,
    /// Its path as the user would name it.
    pub shown: PathBuf,
}

impl StudentFile {
    pub fn folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }

    pub fn with_others<'f>(&self, others: impl IntoIterator<Item = &'f Self>) -> Submission {
        let others = others.into_iter().map(|file| (file.name.clone(), file.real.clone())).collect();
        let own = OwnFiles { shown_path: self.shown.clone(), folder: self.folder().to_owned(), others };
        Submission::of_student(&self.real, own)
    }
}

/// The programs among a student's `files`, each with its name. With a `source_name` there is only one.
pub(super) fn programs<'f>(
    files: &'f [StudentFile],
    source_name: Option<&str>,
) -> Result<Vec<(&'f Path, Submission)>, Finding> {
    let sources: Vec<&StudentFile> = files.iter().filter(|file| is_source(&file.real)).collect();
    let mains = mains(&sources);
    let wanted = |file: &&StudentFile| source_name.is_none_or(|name| is_named(&file.name, name));
    // What a contestant compiled while working is not a second program.
    let executables = files.iter().filter(|file| starts_by_itself(&file.real)).collect();
    let programs = [mains.clone(), sources, executables]
        .into_iter()
        .map(|kind| Vec::from_iter(kind.into_iter().filter(wanted)))
        .find(|programs| !programs.is_empty())
        .unwrap_or_default();
    let submission = |program: &&'f StudentFile| {
        // Several programs may be those of several students.
        let is_near = |file: &&StudentFile| programs.len() == 1 || file.name.starts_with(program.folder());
        let is_part = |file: &&StudentFile| mains.iter().chain(&programs).all(|main| main.real != file.real);
        (&*program.name, program.with_others(files.iter().filter(is_near).filter(is_part)))
    };
    let names: Vec<&Path> = files.iter().map(|file| &*file.name).collect();
    match (&programs[..], source_name) {
        ([], None) => Err(why_none(&names)),
        ([], Some(name)) => Err(why_not_named(&names, name)),
        ([_, _, ..], Some(_)) => {
            let files = listed(programs.iter().map(|program| &*program.name));
            Err(Finding::new(
                "several-files",
                text!([files] "several files could be the program: {files}", "有多个文件都可能是要评测的程序：{files}"),
            ))
        }
        _ => Ok(programs.iter().map(submission).collect()),
    }
}

/// The `sources` that are programs, and not parts of another.
fn mains<'f>(sources: &[&'f StudentFile]) -> Vec<&'f StudentFile> {
    let texts: Vec<Vec<u8>> = sources.iter().map(|file| fs::read(&file.real).unwrap_or_default()).collect();
    let stem = |file: &StudentFile| file.name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_main = |&(&file, text): &(&&StudentFile, &Vec<u8>)| {
        let language = languages::of(&file.real).expect("it is a source");
        let tokens = Tokens::of(text, Syntax::C);
        let has_main = tokens.find("main").any(|index| tokens.at(index + 1) == "(");
        let import = language.import.map(|pattern| pattern.replace("NAME", &regex_lite::escape(&stem(file))));
        let is_imported = import.and_then(|pattern| Regex::new(&pattern).ok()).is_some_and(|import| {
            sources.iter().zip(&texts).any(|(other, text)| {
                // A student's unit tests import the program.
                other.real != file.real
                    && !stem(other).starts_with("test_")
                    && file.name.starts_with(other.folder())
                    && import.is_match(&String::from_utf8_lossy(text))
            })
        });
        (has_main || !language.needs_main) && !is_imported && stem(file) != "__init__"
    };
    sources.iter().zip(&texts).filter(is_main).map(|(file, _)| *file).collect()
}

/// Whether `file` is `NAME.EXTENSION`, by itself or in a folder of that name. The name may have its extension.
fn is_named(file: &Path, name: &str) -> bool {
    // A Java file is named after its class, which has capitals.
    let is_java = file.extension() == Some("java".as_ref());
    let is_same = |own: &OsStr, other: &OsStr| own == other || (is_java && own.eq_ignore_ascii_case(other));
    let [stem, whole, folder] = [file.file_stem(), file.file_name(), file.parent().map(Path::as_os_str)]
        .map(Option::unwrap_or_default);
    (folder.is_empty() || is_same(folder, stem))
        && (is_same(stem, name.as_ref()) || is_same(whole, name.as_ref()))
}

/// For `files` of which none can be run.
pub(super) fn why_none(files: &[&Path]) -> Finding {
    if let Some(file) =
        files.iter().find(|file| languages::of(&file.with_extension("")).is_some() && !is_archive(file))
    {
        let [own, meant] = [words::path(file), words::path(&file.with_extension(""))];
        return Finding::new(
            "extra-extension",
            text!(
                "`{own}` has one extension too many, which Windows may hide. It should be `{meant}`",
                "`{own}` 多了一个扩展名（Windows 可能把它隐藏了），应该是 `{meant}`"
            ),
        );
    }
    let names = listed(files.iter().copied());
    let is_packed = |file: &&Path| has_extension(&words::file_name(file), &["zip", "rar", "7z", "tar", "gz"]);
    match files {
        [] => Finding::new(
            "no-file",
            text!(
                "this folder has no source file and no executable",
                "这个文件夹里没有源文件，也没有可执行文件"
            ),
        ),
        _ if files.iter().any(is_packed) => Finding::new(
            "packed",
            text!([names] "its files are in an archive that nqueens cannot unpack: {names}", "文件在 nqueens 无法解压的压缩包里：{names}"),
        ),
        _ => Finding::new(
            "unknown-language",
            text!([names]
                "no file is an executable, or a source in a language that nqueens builds: {names}",
                "没有可执行文件，也没有 nqueens 能编译的源文件：{names}"
            ),
        ),
    }
}

/// For `files` of which none is a program called `name`.
fn why_not_named(files: &[&Path], name: &str) -> Finding {
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
    let wanted = stem(name);
    let is_slip = |file: &&Path| {
        let own = stem(&file.file_name().unwrap_or_default().to_string_lossy());
        strsim::damerau_levenshtein(&own, &wanted) <= (wanted.chars().count() / 3).min(2)
            || (wanted.len() > 2 && own.contains(&wanted))
    };
    // Its tests and the like have the task's name too.
    let is_data = |file: &&Path| has_extension(&words::file_name(file), &["in", "out", "ans", "o", "class"]);
    let alike: Vec<&Path> = files.iter().copied().filter(is_slip).filter(|file| !is_data(file)).collect();
    let name = words::printable(name);
    let sources =
        |files: &[&Path]| listed(files.iter().copied().filter(|file| languages::of(file).is_some()));
    let [misnamed, others] = [sources(&alike), sources(files)];
    if !misnamed.en.is_empty() {
        return Finding::new(
            "misnamed",
            text!([misnamed]
                "it has no source `{name}` in its place, but it has {misnamed}",
                "在规定的位置没有名为 `{name}` 的源文件，但是有 {misnamed}"
            ),
        );
    }
    match (alike.is_empty(), others.en.is_empty()) {
        (false, _) => why_none(&alike),
        (true, true) => {
            Finding::new("no-file", text!("it has no source `{name}`", "没有名为 `{name}` 的源文件"))
        }
        (true, false) => Finding::new(
            "no-file",
            text!([others] "it has no source `{name}`, only {others}", "没有名为 `{name}` 的源文件，只有 {others}"),
        ),
    }
}

pub(super) fn listed<'p>(mut files: impl Iterator<Item = &'p Path>) -> Text {
    let named: Vec<String> =
        files.by_ref().take(FILES_NAMED).map(|file| format!("`{}`", words::path(file))).collect();
    Text::list(named.into_iter().chain(files.next().map(|_| "...".to_owned())).map(Text::verbatim))
}
