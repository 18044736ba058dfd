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

/// "1 board", "2 boards".
pub fn several<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

pub fn square((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

pub fn attack([one, other]: [(usize, usize); 2]) -> String {
    format!("the queens at {} and at {} attack each other (counting from 1)", square(one), square(other))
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
