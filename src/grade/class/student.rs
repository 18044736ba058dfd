//! Picks the program from one student's files, or says why there is none.

use std::path::{Path, PathBuf};

use crate::execute::{languages, starts_by_itself};
use crate::explain::Finding;
use crate::support::text::{Text, text};
use crate::support::words;
use crate::testset::is_archive;

const FILES_NAMED: usize = 5;

pub(super) fn is_source(path: &Path) -> bool {
    languages::of(path).is_some() && !path.is_dir()
}

pub(super) fn is_program(path: &Path) -> bool {
    is_source(path) || starts_by_itself(path)
}

/// The programs among the `files` of a student's `folder`. With a `source_name` there is only one.
pub(super) fn programs<'f>(
    folder: &Path,
    files: &'f [PathBuf],
    source_name: Option<&str>,
) -> Result<Vec<&'f Path>, Finding> {
    let relative = |file: &'f Path| file.strip_prefix(folder).unwrap_or(file);
    let files = || files.iter().map(PathBuf::as_path).filter(|file| !file.is_dir());
    let wanted = || files().filter(|&file| source_name.is_none_or(|name| is_named(relative(file), name)));
    // What a contestant compiled while working is not a second program.
    let mut programs: Vec<&Path> = wanted().filter(|file| is_source(file)).collect();
    if programs.is_empty() {
        programs = wanted().filter(|file| starts_by_itself(file)).collect();
    }
    match (&programs[..], source_name) {
        ([], None) => Err(why_none(&files().map(relative).collect::<Vec<_>>())),
        ([], Some(name)) => Err(why_not_named(&files().map(relative).collect::<Vec<_>>(), name)),
        ([_, _, ..], Some(_)) => {
            let files = listed(programs.into_iter().map(relative));
            Err(Finding::new(
                "several-files",
                text!([files] "several files could be the program: {files}", "有多个文件都可能是要评测的程序：{files}"),
            ))
        }
        _ => Ok(programs),
    }
}

/// Whether `file` is `NAME.EXTENSION`, by itself or in a folder of that name. The name may have its extension.
fn is_named(file: &Path, name: &str) -> bool {
    let is_in_place = file
        .parent()
        .is_some_and(|parent| parent.as_os_str().is_empty() || Some(parent.as_os_str()) == file.file_stem());
    is_in_place && [file.file_stem(), file.file_name()].contains(&Some(name.as_ref()))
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
    match files {
        [] => Finding::new(
            "no-file",
            text!(
                "this folder has no source file and no executable",
                "这个文件夹里没有源文件，也没有可执行文件"
            ),
        ),
        _ if files.iter().any(|file| is_archive(file)) => Finding::new(
            "packed",
            text!([names] "its files are still packed: {names}", "文件还没有解压：{names}"),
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
    let is_data = |file: &&Path| {
        file.extension().is_some_and(|own| {
            ["in", "out", "ans", "o", "class"].iter().any(|data| own.eq_ignore_ascii_case(data))
        })
    };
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

pub(super) fn listed<'p>(files: impl Iterator<Item = &'p Path>) -> Text {
    let name = |(index, file)| {
        Text::verbatim(if index < FILES_NAMED {
            format!("`{}`", words::path(file))
        } else {
            "...".to_owned()
        })
    };
    Text::list(files.take(FILES_NAMED + 1).enumerate().map(name))
}
