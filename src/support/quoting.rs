//! Users' text as one word of a command, so that no shell takes any of it for code.

use std::ffi::OsStr;

use crate::support::words::printable;

/// For a POSIX shell, or on Windows for cmd.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    if cfg!(windows) { for_cmd(&word.as_ref().to_string_lossy()) } else { for_sh(word.as_ref()) }
}

/// What a terminal would act on, or could not show, is left for `printf` to make.
fn for_sh(word: &OsStr) -> String {
    let shown = word.to_str().filter(|&word| printable(word) == word);
    if let Some(quoted) = shown.and_then(|word| shlex::try_quote(word).ok()) {
        return quoted.into();
    }
    let escaped = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"./_ ".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", word.as_encoded_bytes().iter().map(escaped).collect::<String>())
}

/// The word is read twice: by cmd, which expands `%NAME%` even inside quotes, and then by the program, for which
/// a backslash escapes a quote. So each `%` and `"` stands outside the quotes, behind cmd's escape `^`.
fn for_cmd(word: &str) -> String {
    let word = printable(word);
    // Commas and equals signs would end the name of a command or of a redirected file, which no flag is.
    let marks = if word.starts_with('-') { "-_.\\/:+~,=" } else { "-_.\\/:+~" };
    if !word.is_empty() && word.chars().all(|next| next.is_alphanumeric() || marks.contains(next)) {
        return word;
    }
    let quoted = |text: &str| format!("\"{text}{}\"", &text[text.trim_end_matches('\\').len()..]);
    let piece = |piece: &str| {
        let (text, escaped) = match (piece.strip_suffix('%'), piece.strip_suffix('"')) {
            (Some(text), _) => (text, "^%"),
            (_, Some(text)) => (text, "\\^\""),
            _ => (piece, ""),
        };
        (if text.is_empty() { String::new() } else { quoted(text) }) + escaped
    };
    if word.is_empty() { quoted("") } else { word.split_inclusive(['%', '"']).map(piece).collect() }
}

/// Makes a `line` for cmd work in PowerShell too, which has no `<`, and before version 7 no `&&`.
pub fn for_cmd_and_powershell(line: String) -> String {
    let has_only = |marks: &str| line.chars().all(|next| next.is_alphanumeric() || marks.contains(next));
    if has_only(" -_.\\/:+\"") && !line.starts_with('"') && !line.contains("\"\"") {
        return line;
    }
    if has_only(" -_.\\/:+~,=&<>()") {
        return format!("cmd /c \"{line}\"");
    }
    // After `--%`, PowerShell passes the rest on as it is. The outer quotes turn the inner ones inside out for
    // a cmd that reads this line, so its operators must be escaped between those.
    let escaped = |(index, text): (usize, &str)| match index % 2 {
        0 => text.to_owned(),
        _ => ["^", "&", "|", "<", ">"]
            .iter()
            .fold(text.to_owned(), |text, mark| text.replace(mark, &format!("^{mark}"))),
    };
    format!("cmd --% /c \"{}\"", line.split('"').enumerate().map(escaped).collect::<Vec<_>>().join("\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_windows_shell_would_act_on_is_quoted() {
        let cases = [
            (r".\皇后.exe", r".\皇后.exe"),
            ("-Wl,--stack=8", "-Wl,--stack=8"),
            ("a,b", r#""a,b""#),
            ("", r#""""#),
            (r"a & b\", r#""a & b\\""#),
            ("%PATH%", r#"^%"PATH"^%"#),
            (r#"a"&b"#, r#""a"\^""&b""#),
        ];
        for (word, expected) in cases {
            assert_eq!(for_cmd(word), expected);
        }
    }

    #[test]
    fn a_line_goes_to_cmd_unless_powershell_reads_it_alike() {
        let cases = [
            (r#".\nqueens 1..8 "我的 a.cpp""#, r#".\nqueens 1..8 "我的 a.cpp""#),
            ("g++ -Wl,a=8 && a < b", r#"cmd /c "g++ -Wl,a=8 && a < b""#),
            (r#""$a & b" c && d"#, r#"cmd --% /c ""$a ^& b" c && d""#),
        ];
        for (line, expected) in cases {
            assert_eq!(for_cmd_and_powershell(line.to_owned()), expected);
        }
    }
}
