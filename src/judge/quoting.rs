//! Users' text as one word of a command, so that no shell takes any of it for code.

use crate::support::words::printable;

pub fn for_posix(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| printable(word), String::from)
}

/// The word is read twice: by cmd, which expands `%NAME%` even inside quotes, and then by the program, for which
/// a backslash escapes a quote. So each `%` and `"` stands outside the quotes, behind cmd's escape `^`.
pub fn for_cmd(word: &str) -> String {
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

/// PowerShell also takes the curly quotes of Chinese text for quotes.
pub fn for_powershell(word: &str) -> String {
    let doubled = |next: char| next.to_string().repeat(if "'‘’‚‛".contains(next) { 2 } else { 1 });
    format!("'{}'", word.chars().map(doubled).collect::<String>())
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
        assert_eq!(for_powershell("$a's ‘b’"), "'$a''s ‘‘b’’'");
    }
}
