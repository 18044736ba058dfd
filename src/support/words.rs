//! Names, numbers and times as they appear in messages.

use std::fmt::Display;
use std::path::Path;

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    // Marks of no width, and those that turn the direction of the text.
    let marks =
        ['\u{200B}'..='\u{200F}', '\u{202A}'..='\u{202E}', '\u{2066}'..='\u{2069}', '\u{FEFF}'..='\u{FEFF}'];
    let invisible = |next: char| next.is_control() || marks.iter().any(|marks| marks.contains(&next));
    text.chars()
        .map(|next| if invisible(next) { next.escape_debug().to_string() } else { next.to_string() })
        .collect()
}

/// The start of a long line, with `...` for the rest.
pub fn excerpt(line: &[u8]) -> String {
    const LONGEST: usize = 200;
    let more = if line.len() > LONGEST { "..." } else { "" };
    String::from_utf8_lossy(&line[..line.len().min(LONGEST)]).into_owned() + more
}

/// The same, fit to print.
pub fn one_line(line: impl AsRef<[u8]>) -> String {
    printable(&excerpt(line.as_ref()).replace('\t', " "))
}

/// At `most` so many lines of a `text`, fit to print, and `...` if it has more.
pub fn first_lines(text: &[u8], most: usize) -> impl Iterator<Item = String> {
    let lines = || bstr::ByteSlice::lines(text);
    lines().take(most).map(one_line).chain(lines().nth(most).map(|_| "...".to_owned()))
}

/// The text of a source file or of a file's name, which a Chinese Windows saves in GBK. It has no byte order mark.
#[cfg(feature = "cli")]
pub fn decoded(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), chardetng::Utf8Detection::Allow).decode(bytes).0
}

/// A path as text. Unpacking an archive from Windows can leave some of its parts in GBK.
#[cfg(feature = "cli")]
pub fn file_name(path: &Path) -> String {
    let parts =
        || path.as_os_str().as_encoded_bytes().split_inclusive(|&byte| byte == b'/').map(decoded).collect();
    path.to_str().map_or_else(parts, str::to_owned)
}

/// The same in a message.
#[cfg(feature = "cli")]
pub fn path(path: &Path) -> String {
    printable(&file_name(path))
}

/// `NAME`, `NAME-2`, `NAME-3` and so on.
pub fn numbered(name: String) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { name.clone() } else { format!("{name}-{number}") })
}

/// "1 board", "2 boards".
pub fn several<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A time to two significant digits, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (length, unit) = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    format!("{} {unit}", rounded(seconds / length))
}

/// A number to two significant digits.
pub fn rounded(value: f64) -> String {
    let short = format!("{value:.1e}");
    match short.parse::<f64>() {
        Ok(value) if value == 0.0 || (1e-6..1e9).contains(&value) => value.to_string(),
        _ => short,
    }
}
