//! Compares an output with the expected one. Line k is the answer for board k.

use bstr::ByteSlice;

/// How an output differs from the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// How many lines are in both and differ, are only expected, and are only in the output.
    pub wrong: usize,
    pub missing: usize,
    pub extra: usize,
    /// The index of the first line that differs, and what each side has there.
    pub index: usize,
    pub expected: Option<Vec<u8>>,
    pub got: Option<Vec<u8>>,
}

/// The lines that count. Unless `strict`, spaces at their ends and blank lines at the very end do not.
pub fn lines(text: &[u8], strict: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if strict { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).lines_with_terminator().map(trim)
}

/// `None` if `got` is accepted.
pub fn compare(expected: &[u8], got: &[u8], strict: bool) -> Option<Mismatch> {
    let (mut expected, mut got) = (lines(expected, strict), lines(got, strict));
    let pairs =
        std::iter::from_fn(|| Some((expected.next(), got.next())).filter(|pair| *pair != (None, None)));
    let mut mismatch = None;
    for (index, (expected, got)) in pairs.enumerate().filter(|(_, (expected, got))| expected != got) {
        let mismatch = mismatch.get_or_insert_with(|| {
            let (expected, got) = (expected.map(<[u8]>::to_vec), got.map(<[u8]>::to_vec));
            Mismatch { wrong: 0, missing: 0, extra: 0, index, expected, got }
        });
        match (expected, got) {
            (None, _) => mismatch.extra += 1,
            (_, None) => mismatch.missing += 1,
            _ => mismatch.wrong += 1,
        }
    }
    mismatch
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(expected: &str, got: &str, strict: bool) -> Option<[usize; 4]> {
        compare(expected.as_bytes(), got.as_bytes(), strict).map(|m| [m.index, m.wrong, m.missing, m.extra])
    }

    #[test]
    fn only_strict_minds_the_ends_of_lines() {
        for got in ["1\n2", "1\r\n2\r\n", "1 \t\n2\n\n \n", "1\n2\n\n"] {
            assert_eq!(tally("1\n2\n", got, false), None, "{got:?}");
            assert_eq!(tally(got, "1\n2\n", false), None, "{got:?}");
            assert!(tally("1\n2\n", got, true).is_some(), "{got:?}");
        }
        assert_eq!(tally("1\n2\n", "1\n2\n", true), None);
        assert_eq!(tally("", "\n", false), None);
    }

    #[test]
    fn leading_spaces_and_blank_lines_inside_count() {
        assert_eq!(tally("1\n2\n", " 1\n2\n", false), Some([0, 1, 0, 0]));
        assert_eq!(tally("1\n2\n", "1\n\n2\n", false), Some([1, 1, 0, 1]));
        assert_eq!(tally("1\n2\n", "1 2\n", false), Some([0, 1, 1, 0]));
    }

    #[test]
    fn wrong_missing_and_extra_lines_are_told_apart() {
        assert_eq!(tally("1\n2\n3\n4\n", "1\n0\n3\n0\n", false), Some([1, 2, 0, 0]));
        assert_eq!(tally("1\n2\n3\n", "1\n", false), Some([1, 0, 2, 0]));
        assert_eq!(tally("1\n", "1\n2\n3\n", false), Some([1, 0, 0, 2]));
        let first = compare(b"1\n2\n3\n", b"1\n5\n6\n", false).unwrap();
        assert_eq!((first.expected.unwrap(), first.got.unwrap()), (b"2".to_vec(), b"5".to_vec()));
    }
}
