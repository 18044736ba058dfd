//! Java, whose compiler wants a file named after its public class, and whose runtime wants the main class.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use anyhow::Result;

use super::build::{Build, CompileError};
use super::language::{ByHand, Language};
use super::tool::{Tool, owned};
use crate::judge::process::Environment;
use crate::support::words;

pub(super) const JAVA: Language = Language {
    extensions: &["java"],
    build,
    by_hand,
    has_sanitizers: false,
    // The heap may take the whole memory limit.
    runtime_bytes: 160 << 20,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    has_text_mode: false,
};

const USUAL_CLASS: &str = "Main";
const JDK: &str = "a Java Development Kit (such as default-jdk)";
const JAVAC: Tool = Tool { variable: "JAVAC", commands: &["javac"], to_install: JDK };
const RUNTIME: Tool = Tool { variable: "JAVA", commands: &["java"], to_install: JDK };

/// The virtual machine does not start with less.
const SMALLEST_HEAP: u64 = 8 << 20;

fn build(build: &mut Build) -> Result<Vec<OsString>> {
    let environment = build.environment;
    let tool = |tool: &Tool| {
        let in_home =
            environment.get("JAVA_HOME").map(|home| Path::new(home).join("bin").join(tool.commands[0]));
        match in_home.and_then(|path| environment.find(path.as_os_str())) {
            Some(path) if environment.get(tool.variable).is_none() => Ok(vec![path.into()]),
            _ => tool.command(environment),
        }
    };
    let javac = tool(&JAVAC)?;
    let java = tool(&RUNTIME)?;
    // Left to itself, javac would go by the locale, and take a byte order mark for code.
    let source = read(&build.source)?;
    let names = Names::of(&source);
    let copy = build.copy_source(&names.file(), source.as_bytes())?;
    let classes = build.path("classes");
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
    let main = names.main.ok_or_else(no_main)?;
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

fn by_hand(source: &Path, environment: &Environment) -> Result<ByHand> {
    let names = Names::of(&read(source)?);
    let is_misnamed = names.public.is_some() && source.file_name() != Some(names.file().as_ref());
    let file = if is_misnamed { Path::new("classes").join(names.file()) } else { source.to_owned() };
    Ok(ByHand {
        copy: is_misnamed.then(|| (source.to_owned(), file.clone())),
        compile: Some([JAVAC.as_typed(environment)?, owned(&["-d", "classes"]), vec![file.into()]].concat()),
        run: [RUNTIME.as_typed(environment)?, owned(&["-cp", "classes", &names.main.unwrap_or_default()])]
            .concat(),
    })
}

fn read(source: &Path) -> io::Result<String> {
    Ok(words::utf8_or_gbk(&fs::read(source)?).trim_start_matches('\u{FEFF}').to_owned())
}

#[derive(Debug, Default, PartialEq)]
struct Names {
    /// The public type at the top level.
    public: Option<String>,
    /// The full name of the class to start. Of several, it is the public one, or `Main`, or the first.
    main: Option<String>,
}

impl Names {
    fn of(source: &str) -> Self {
        let tokens: Vec<&str> = tokens(source).collect();
        let package =
            tokens.strip_prefix(&["package"]).and_then(|rest| rest.split(|&token| token == ";").next());
        let package = package.map(|parts| parts.concat() + ".").unwrap_or_default();
        // For each brace that is open, the type that it belongs to, if any.
        let (mut open, mut declared, mut is_public): (Vec<Option<&str>>, _, _) = (Vec::new(), None, false);
        let mut public = None;
        let mut mains = Vec::new();
        for index in 0..tokens.len() {
            match tokens[index..] {
                ["{", ..] => {
                    open.push(declared.take());
                    is_public = false;
                }
                ["}", ..] => _ = open.pop(),
                [";", ..] => declared = None,
                ["public", ..] => is_public = open.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..] if name.starts_with(is_in_word) => {
                    declared = Some(name);
                    public = public.or(declared.filter(|_| is_public));
                }
                // Outside any class, the file's name stands for one.
                ["void", "main", "(", ..] if open.is_empty() => mains.push(USUAL_CLASS.to_owned()),
                ["void", "main", "(", ..] => {
                    mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
                }
                _ => {}
            }
        }
        let main = mains.into_iter().min_by_key(|name| (Some(name.as_str()) != public, name != USUAL_CLASS));
        Self { public: public.map(str::to_owned), main: main.map(|name| package + &name) }
    }

    fn file(&self) -> String {
        format!("{}.java", self.public.as_deref().unwrap_or(USUAL_CLASS))
    }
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
                let bytes = rest.as_bytes();
                let mut end = opening.len();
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
        cases
            .into_iter()
            .for_each(|(source, class)| assert_eq!(Names::of(source).public.as_deref(), class, "{source}"));
    }

    #[test]
    fn the_main_class_is_the_one_with_the_method() {
        let main = "public static void main(String[] a) { if (A.class != null) {} }";
        let cases = [
            (
                format!(
                    "class Board {{ boolean[] main; Board(String[] rows) {{}} }} class Queens {{ {main} }}"
                ),
                Some("Queens"),
            ),
            (format!("package a.b; class A {{ static class B {{ {main} }} }}"), Some("a.b.A$B")),
            (format!("class A {{ {main} }} class Main {{ {main} }}"), Some("Main")),
            (format!("class Main {{ {main} }} public class B {{ {main} }}"), Some("B")),
            (format!("class A {{ /* {main} */ }}"), None),
        ];
        cases
            .into_iter()
            .for_each(|(source, class)| assert_eq!(Names::of(&source).main.as_deref(), class, "{source}"));
    }
}
