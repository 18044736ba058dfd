//! Java, whose compiler wants a file named after its public class, and whose runtime wants the main class.

mod names;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use self::names::{ClassNames, with_imports};
use super::build::{Build, CompileError, DRIVER_NAME};
use super::drafts::{Commands, Drafts};
use super::language::{Built, ByHand, Language};
use super::tokens::Syntax;
use super::tool::{Tool, owned};
use crate::execute::languages::drafts;
use crate::execute::process::Environment;
use crate::support::text::text;
use crate::support::words;

pub(super) const JAVA: Language = Language {
    driver: Some(DRIVER),
    drafts: Some(Drafts { syntax: Syntax::C, at_once: 16, build: in_packages }),
    trace: Some(|stderr| {
        let mut lines = stderr.rsplit_once("Exception in thread \"")?.1.split_once("\" ")?.1.lines();
        Some((
            lines.next()?.trim_start_matches("java.lang.").trim_start_matches("java.util."),
            lines.collect(),
        ))
    }),
    // The heap may take the whole memory limit.
    runtime_bytes: 160 << 20,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    needs_main: true,
    import: Some(r"\bnew\s+NAME\b|\bNAME\.\w+\s*\("),
    ..Language::new(&["java"], &[&JAVAC, &RUNTIME], build)
};

const JDK: &str = "a Java Development Kit (such as default-jdk)";
const JAVAC: Tool = Tool { variable: "JAVAC", commands: &["javac"], to_install: JDK };
const RUNTIME: Tool = Tool { variable: "JAVA", commands: &["java"], to_install: JDK };

/// The virtual machine does not start with less.
const SMALLEST_HEAP: u64 = 8 << 20;

const DRIVER_IMPORTS: &str = "import javafx.util.*; import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
/// The JDK no longer has this class, but LeetCode does.
const PAIR: &str = "package javafx.util;
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) { super(key, value); }
}
";
const DRIVER: &str = r#"class nqueens_driver {
    static final java.io.PrintWriter out = new java.io.PrintWriter(System.out);
    static void print(int n, long count) { out.println(count); }
    static void print(int n, java.util.List<? extends java.util.List<String>> placements) {
        if (placements == null) out.println("null");
        else for (java.util.List<String> rows : placements) {
            if (rows == null) rows = java.util.Collections.emptyList();
            if (rows.size() != n) out.println("a placement of " + rows.size() + " rows");
            for (String row : rows) out.println(row != null && row.length() == n && row.matches("[.Q]*") ? row : '"' + row + '"');
            out.println();
        }
    }
    public static void main(String[] args) throws Exception {
        java.io.StreamTokenizer in = new java.io.StreamTokenizer(new java.io.InputStreamReader(System.in));
        out.flush();
        System.setOut(System.err);
        for (; in.nextToken() == in.TT_NUMBER && in.nval > 0; out.flush()) print((int) in.nval, new Solution().METHOD((int) in.nval));
    }
}
"#;

fn build(build: &mut Build) -> Result<Built> {
    let environment = build.environment;
    let javac = command(&JAVAC, environment)?;
    let java = command(&RUNTIME, environment)?;
    // Left to itself, javac would go by the locale, and take a byte order mark for code.
    let mut source = words::decoded(&build.read_source()?).into_owned();
    let mut names = ClassNames::of(&source);
    let mut files = Vec::new();
    if let Some(driver) = &build.driver {
        source = with_imports(&source, DRIVER_IMPORTS);
        names.main = Some(DRIVER_NAME.to_owned());
        let name = format!("{DRIVER_NAME}.java");
        files = vec![build.write(&name, driver)?, build.write("javafx/util/Pair.java", PAIR)?];
    }
    for part in &build.parts {
        let part = build.folder.join(part);
        fs::write(&part, words::decoded(&fs::read(&part)?).as_bytes())?;
    }
    files.insert(0, build.copy_source(&names.file(), source)?);
    fs::create_dir(build.inside("classes"))?;
    let compiler_flags = [environment.words(&["JAVACFLAGS"])?, owned(&["-d", "classes"])].concat();
    let quick = owned(&["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1"]);
    let unicode = owned(&["-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8"]);
    let compiler = [javac, quick, unicode, compiler_flags.clone()].concat();
    build.compile(&[&compiler, &files, &build.parts])?;

    let main = names.main.clone().ok_or(CompileError::new(text!(
        "no class has the method `public static void main(String[] args)`",
        "没有哪个类有 `public static void main(String[] args)` 方法"
    )))?;
    let flags = [
        // One collector thread keeps to one core, and a small young generation leaves room for a large array.
        owned(&["-XX:+UseSerialGC", "-XX:NewRatio=7", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]),
        owned(&[&format!("-Xss{}m", build.stack_bytes >> 20)]),
        owned(&[&format!("-Xmx{}m", build.memory_bytes.max(SMALLEST_HEAP) >> 20)]),
        environment.words(&["JAVAFLAGS"])?,
    ]
    .concat();
    let run =
        |java, classes| [java, flags.clone(), vec!["-cp".into(), classes, main.clone().into()]].concat();

    let is_misnamed = names.public.is_some() && build.path.file_name() != Some(names.file().as_ref());
    let file = if is_misnamed { Path::new("classes").join(names.file()) } else { build.path.to_owned() };
    let by_hand = ByHand {
        copy: is_misnamed.then(|| (build.path.to_owned(), file.clone())),
        compile: Some([JAVAC.as_typed(environment)?, compiler_flags, vec![file.into()]].concat()),
        ..ByHand::running(run(RUNTIME.as_typed(environment)?, "classes".into()))
    };
    let site = build.site.name;
    let refusal = (build.site.needs_java_main && main != "Main").then(|| {
        text!(
            "{site} runs only a class that is named `Main` and is in no package. Yours is `{main}`",
            "{site} 只运行名为 `Main` 且不在任何包里的类，而你的是 `{main}`"
        )
    });
    // Then less of the virtual machine's own start-up is compiled, which saves a fifth of a short run's CPU time.
    let java = [java, owned(&["-XX:Tier0InvokeNotifyFreqLog=11"])].concat();
    Ok(Built { compiler, refusal, ..Built::new(run(java, build.inside("classes")), by_hand) })
}

/// The compiler is slow to start, so it gets all the `sources` at once, each in a package of its own.
fn in_packages(build: &Build, built: &Built, sources: &[Vec<u8>]) -> Result<Commands> {
    let [java @ .., _, main] = &built.command[..] else {
        unreachable!("the command ends with the classes and the main one")
    };
    let mut files: Vec<Vec<OsString>> = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let package = drafts::name(index);
        let write = |file: &str, text: &str| {
            let path = format!("{package}/{file}");
            build.write(&path, format!("package {package}; {text}")).map(|_| OsString::from(path))
        };
        let source = &*words::decoded(source);
        let file = ClassNames::of(source).file();
        files.push(match &build.driver {
            Some(driver) => vec![
                write(&file, &with_imports(source, DRIVER_IMPORTS))?,
                write(&format!("{DRIVER_NAME}.java"), driver)?,
            ],
            None => vec![write(&file, source)?],
        });
    }
    fs::create_dir(build.inside("classes"))?;
    let compile = |indices: &[usize]| {
        let files: Vec<OsString> = indices.iter().flat_map(|&index| files[index].clone()).collect();
        let pair = build.write("javafx/util/Pair.java", PAIR)?;
        build.compile(&[&built.compiler, &owned(&["-Xmaxerrs", "1000"]), &[pair], &files])
    };
    let command = |index| {
        [java, &[build.inside("classes"), format!("{}.{}", drafts::name(index), main.display()).into()]]
            .concat()
    };
    drafts::together(sources.len(), compile, command)
}

/// The `tool` of the kit in `JAVA_HOME`, unless its own variable names another.
fn command(tool: &Tool, environment: &Environment) -> Result<Vec<OsString>> {
    let in_home = environment.get("JAVA_HOME").map(|home| Path::new(home).join("bin").join(tool.commands[0]));
    match in_home.and_then(|path| environment.find(path.as_os_str())) {
        Some(path) if environment.get(tool.variable).is_none() => Ok(vec![path.into()]),
        _ => tool.command(environment),
    }
}
