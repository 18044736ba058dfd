//! Java, whose compiler wants a file named after its public class, and whose runtime wants the main class.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;
use bstr::ByteSlice;
use walkdir::WalkDir;

use super::build::{Build, CompileError};
use super::language::{Tool, owned};
use crate::words;

const JDK: &str = "a Java Development Kit (such as default-jdk)";
const JAVAC: Tool = Tool { variable: "JAVAC", commands: &["javac"], to_install: JDK };
pub(super) const JAVA: Tool = Tool { variable: "JAVA", commands: &["java"], to_install: JDK };

/// The heap may take the whole memory limit, and the virtual machine gets this much beside it.
pub(super) const RUNTIME_BYTES: u64 = 160 << 20;
/// The virtual machine does not start with less.
const SMALLEST_HEAP: u64 = 8 << 20;
pub(super) const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";

pub(super) fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let environment = build.environment;
    let tool = |tool: &Tool| {
        let in_home =
            environment.get("JAVA_HOME").map(|home| Path::new(home).join("bin").join(tool.commands[0]));
        match in_home.and_then(|path| environment.find(path.as_os_str())) {
            Some(path) if environment.get(tool.variable).is_none() => Ok(vec![path.into()]),
            _ => tool.command(environment),
        }
    };
    let (javac, java) = (tool(&JAVAC)?, tool(&JAVA)?);
    // Left to itself, javac would go by the locale, and take a byte order mark for code.
    let source = words::decoded(&fs::read(&build.source)?);
    let source = source.trim_start_matches('\u{FEFF}');
    let class = public_class(source).unwrap_or("Main");
    let (copy, classes) =
        (build.copy_source(&format!("{class}.java"), source.as_bytes())?, build.path("classes"));
    fs::create_dir(&classes)?;
    build.compile(&[
        javac,
        owned(&[
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-J-Dfile.encoding=UTF-8",
            "-encoding",
            "UTF-8",
        ]),
        environment.words(&["JAVACFLAGS"])?,
        vec!["-d".into(), classes.clone().into(), copy.into()],
    ])?;
    let no_main =
        || CompileError::new("no class has the method `public static void main(String[] args)`".to_owned());
    let main = main_class(&classes, class).ok_or_else(no_main)?;
    Ok([
        java,
        // One collector thread keeps to one core, and a small young generation leaves room for a large array.
        owned(&["-XX:+UseSerialGC", "-XX:NewRatio=7", "-XX:-UsePerfData", "-Xss64m", "-DONLINE_JUDGE=true"]),
        vec![format!("-Xmx{}", build.memory_bytes.max(SMALLEST_HEAP)).into()],
        environment.words(&["JAVAFLAGS"])?,
        vec!["-cp".into(), classes.into(), main.into()],
    ]
    .concat())
}

/// The name of the public type at the top level, if there is one.
fn public_class(source: &str) -> Option<&str> {
    let (mut depth, mut is_public, mut name_follows) = (0, false, false);
    for token in tokens(source) {
        match token {
            _ if name_follows => return token.starts_with(is_in_word).then_some(token),
            "{" => (depth, is_public) = (depth + 1, false),
            "}" => depth -= 1,
            "public" => is_public = depth == 0,
            "class" | "interface" | "enum" | "record" => name_follows = is_public,
            _ => {}
        }
    }
    None
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Words, comments, literals and single other characters, without the whitespace between.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    const ENCLOSED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = match ENCLOSED.iter().find(|(opening, _)| rest.starts_with(opening)) {
            Some((opening, closing)) => {
                let (bytes, mut end) = (rest.as_bytes(), opening.len());
                while end < bytes.len() && !bytes[end..].starts_with(closing.as_bytes()) {
                    end += if first != '/' && bytes[end] == b'\\' { 2 } else { 1 };
                }
                rest.len().min(end + closing.len())
            }
            None if is_in_word(first) => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    });
    all.filter(|token| !token.starts_with('/'))
}

/// The full name of a compiled class that mentions a `main` method. The `preferred` class goes first.
fn main_class(classes: &Path, preferred: &str) -> Option<String> {
    // A class file stores each name behind its length.
    let has_main = |path: &Path| fs::read(path).is_ok_and(|class| class.contains_str("\x01\0\x04main"));
    let files =
        WalkDir::new(classes).sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
    let file = files
        .filter(|path| has_main(path))
        .min_by_key(|path| path.file_stem() != Some(preferred.as_ref()))?;
    let name = file.strip_prefix(classes).ok()?.with_extension("");
    Some(name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_is_found_among_comments_strings_and_nested_classes() {
        let cases = [
            ("public class Queens {}", Some("Queens")),
            ("// public class A\n/* public class B */ public final class /* c */ 皇后 {}", Some("皇后")),
            (
                "class A { char c = '{'; String s = \"\\\"{\"; public class B {} } public class C {}",
                Some("C"),
            ),
            ("class Main { public static class Reader {} }", None),
            ("public class \"../x\"", None),
            ("/* public class", None),
        ];
        cases.into_iter().for_each(|(source, class)| assert_eq!(public_class(source), class, "{source}"));
    }
}
