//! What every confined program may read: the system, the languages' tools, and the folders in their flags.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::languages;
use super::process::{Environment, Sandbox};

const SYSTEM: &str =
    "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix /snap /proc /sys /dev/zero /dev/random /dev/urandom";
/// Where tools keep parts of themselves in the home folder.
const IN_HOME: &str = ".rustup .local/lib .fpc.cfg .tool-versions .config/go .config/mise";
/// The variables whose values may name folders.
const VARIABLES: &str = "CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS RUSTFLAGS JAVACFLAGS JAVAFLAGS CPATH C_INCLUDE_PATH \
                         CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH CLASSPATH PYTHONPATH NODE_PATH JAVA_HOME \
                         RUSTUP_HOME PYENV_ROOT GOROOT";

/// The sandbox that keeps programs from these `secrets`, if the system has one.
pub fn sandbox(environment: &Environment, secrets: impl IntoIterator<Item = PathBuf>) -> Option<Sandbox> {
    let sandbox = Sandbox::new(secrets)?;
    let home = Path::new(environment.get("HOME").unwrap_or("/".as_ref()));
    let home = &fs::canonicalize(home).unwrap_or(home.to_owned());
    let tools = languages::ALL.iter().flat_map(|language| language.tools);
    // A variable may name a wrapper with its arguments, as in `ccache g++`, and a wrapper may call the usual command.
    let commands = tools.flat_map(|tool| {
        let named = environment.words(&[tool.variable]).unwrap_or_default();
        named.into_iter().chain(tool.commands.iter().map(OsString::from))
    });
    let files = commands.filter_map(|command| environment.find(&command));
    let files = files.flat_map(|file| fs::canonicalize(&file).into_iter().chain([file]));
    let words = VARIABLES.split(' ').flat_map(|name| environment.words(&[name]).unwrap_or_default());
    let paths = (SYSTEM.split(' ').map(PathBuf::from))
        .chain(IN_HOME.split(' ').map(|name| home.join(name)))
        .chain(files.flat_map(|file| installation(&file, home)))
        .chain(words.flat_map(|word| paths_in(&word.to_string_lossy())));
    Some(sandbox.reading(paths))
}

/// The files and folders that belong to the tool in this `file`.
fn installation(file: &Path, home: &Path) -> Vec<PathBuf> {
    let mut folders = file.ancestors().skip(1);
    let Some(prefix) =
        folders.find(|folder| folder.ends_with("bin") || folder.ends_with("shims")).and_then(Path::parent)
    else {
        return vec![file.to_owned()];
    };
    // These hold the user's own files too, such as Cargo's credentials.
    if home.starts_with(prefix) || prefix.ends_with(".local") || prefix.ends_with(".cargo") {
        return ["bin", "include", "lib", "libexec"].map(|part| prefix.join(part)).into();
    }
    // A manager such as pyenv has its shims and its versions in one hidden folder.
    let is_manager = |folder: &&Path| {
        folder.parent() == Some(home)
            && !folder.ends_with(".local")
            && folder.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.')
    };
    vec![prefix.ancestors().find(is_manager).unwrap_or(prefix).to_owned()]
}

/// The full paths in a flag or a list, such as `-I/a`, `-Wl,-rpath,/a` or `/a:/b`.
fn paths_in(word: &str) -> Vec<PathBuf> {
    const FLAGS: [&str; 5] = ["-I", "-L", "-B", "-isystem", "-iquote"];
    let parts = word.split([':', ',', '=']);
    let parts = parts.map(|part| FLAGS.iter().find_map(|flag| part.strip_prefix(flag)).unwrap_or(part));
    parts.filter(|part| part.starts_with('/')).map(PathBuf::from).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_tool_opens_its_installation_and_never_the_home_folder() {
        for (file, first) in [
            ("/h/u/.pyenv/plugins/virtualenv/shims/python3", "/h/u/.pyenv"),
            ("/h/u/.nvm/versions/node/v22/bin/node", "/h/u/.nvm"),
            ("/h/u/miniconda3/bin/python", "/h/u/miniconda3"),
            ("/h/u/.local/share/uv/python/3/bin/python3", "/h/u/.local/share/uv/python/3"),
            ("/h/u/.cargo/bin/rustc", "/h/u/.cargo/bin"),
            ("/h/u/bin/node", "/h/u/bin"),
            ("/bin/gcc", "/bin"),
            ("/h/u/course/cc.sh", "/h/u/course/cc.sh"),
        ] {
            assert_eq!(installation(file.as_ref(), "/h/u".as_ref())[0], Path::new(first));
        }
    }

    #[test]
    fn only_full_paths_are_taken_from_flags() {
        let found =
            ["-I/a", "-Wl,-rpath,/b", "/c:lib/x:/d", "-Iinclude/x/..", "--sysroot=/e"].map(paths_in).concat();
        assert_eq!(found, ["/a", "/b", "/c", "/d", "/e"].map(PathBuf::from));
    }
}
