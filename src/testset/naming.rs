//! How the judges name inputs and answers. Letter case never matters.

/// The ways to name an input, each with the names of its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Scheme {
    /// `NAME.in`, or `NAME.inp` (Themis), with `NAME.ans` or `NAME.out`.
    Extension,
    /// `01`, with `01.a` (Polygon).
    Number,
    /// `input0.txt` or `in0.txt`, with `output0.txt` or `out0.txt` (CMS, Hydro).
    Prefix,
    /// `I.1`, with `O.1` (USACO).
    Letter,
    /// `1.in.txt` with `1.out.txt`, or `q.in1` with `q.out1` or `q.ou1` (Hydro).
    Infix,
    /// Any other name, for a file that is in `in/` or is named outright.
    Other,
}

/// Each folder of inputs goes with any folder of answers beside it.
pub(super) const INPUT_FOLDERS: [&str; 4] = ["in", "input", "inputs", "ins"];
pub(super) const ANSWER_FOLDERS: [&str; 4] = ["out", "output", "outputs", "outs"];
const INPUT_PREFIXES: [&str; 2] = ["input", "in"];
const ANSWER_PREFIXES: [&str; 4] = ["output", "out", "answer", "ans"];
/// `.ans` goes before `.out`, which beside it is usually some program's output.
pub(super) const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];
pub(super) const POLYGON_EXTENSION: &str = "a";
const INPUT_EXTENSIONS: [&str; 2] = ["in", "inp"];
const ANSWER_INFIXES: [&str; 3] = ["out", "ou", "ans"];

impl Scheme {
    /// For a name that is not [an answer's](is_answer).
    pub fn of(name: &str) -> Self {
        if has_extension(name, &INPUT_EXTENSIONS) {
            Self::Extension
        } else if is_number(name) {
            Self::Number
        } else if after_prefix(name, &INPUT_PREFIXES).is_some() {
            Self::Prefix
        } else if after_letter(name, "i.").is_some() {
            Self::Letter
        } else if around_infix(name, &["in"]).is_some() {
            Self::Infix
        } else {
            Self::Other
        }
    }

    /// The names that the answer to `input` may have, the preferred first, and the index of the one to write.
    pub fn answers(self, input: &str) -> (Vec<String>, usize) {
        let stem = input.rsplit_once('.').map_or(input, |(stem, _)| stem);
        let by_extension = ANSWER_EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        let by_prefix = |name: &str| {
            after_prefix(name, &INPUT_PREFIXES)
                .map(|rest| ANSWER_PREFIXES.map(|prefix| format!("{prefix}{rest}")))
        };
        match self {
            Self::Extension => {
                // As in `input1.in` with `output1.out`.
                let renamed = by_extension.iter().filter_map(|name| by_prefix(name)).flatten();
                let polygons = is_number(stem).then(|| format!("{stem}.{POLYGON_EXTENSION}"));
                (by_extension.iter().cloned().chain(renamed).chain(polygons).collect(), 1)
            }
            Self::Number => {
                ([format!("{input}.{POLYGON_EXTENSION}")].into_iter().chain(by_extension).collect(), 0)
            }
            Self::Prefix => {
                let is_short = strip(input, INPUT_PREFIXES[0]).is_none();
                // `input.1` and `input.2` would share `input.out`.
                let by_extension = by_extension.into_iter().filter(|_| has_extension(input, &["txt"]));
                (by_prefix(input).into_iter().flatten().chain(by_extension).collect(), usize::from(is_short))
            }
            Self::Letter => {
                (vec![format!("{}{}", if input.starts_with('I') { 'O' } else { 'o' }, &input[1..])], 0)
            }
            Self::Infix => {
                let (start, end) = around_infix(input, &["in"]).expect("the name is of this scheme");
                (ANSWER_INFIXES.map(|infix| format!("{start}.{infix}{end}")).into(), 0)
            }
            Self::Other => (by_extension.into(), 1),
        }
    }
}

/// Whether a file of this name is an answer, wherever it is.
pub(super) fn is_answer(name: &str) -> bool {
    let is_polygons = name.rsplit_once('.').is_some_and(|(stem, extension)| {
        is_number(stem) && extension.eq_ignore_ascii_case(POLYGON_EXTENSION)
    });
    let has_prefix = after_prefix(name, &ANSWER_PREFIXES).is_some() || after_letter(name, "o.").is_some();
    has_extension(name, &ANSWER_EXTENSIONS)
        || is_polygons
        || around_infix(name, &ANSWER_INFIXES).is_some()
        || (has_prefix && !has_extension(name, &INPUT_EXTENSIONS))
}

/// Whether a file of this name is something else that judges keep among their tests.
pub(super) fn is_companion(name: &str) -> bool {
    has_extension(
        name,
        &["yaml", "yml", "toml", "xml", "conf", "desc", "hint", "interaction", "png", "jpg", "svg", "pdf"],
    )
}

/// Whether a name that fits no scheme may still be meant as a test.
pub(super) fn is_suggestive(name: &str) -> bool {
    const PARTS: [&str; 9] = ["in", "inp", "input", "dat", "out", "output", "ans", "sol", "zip"];
    let is_numbered_text = has_extension(name, &["txt"]) && name.contains(|next: char| next.is_ascii_digit());
    is_numbered_text || name.split('.').skip(1).any(|part| is_one_of(part, &PARTS))
}

pub(super) fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

pub(super) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| is_one_of(extension, extensions))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn strip<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    name.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// What follows one of `prefixes`, if that is the number of a test or nothing, with no extension but a text file's.
fn after_prefix<'a>(name: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().filter_map(|prefix| strip(name, prefix)).find(|rest| {
        let is_text = has_extension(rest, &["txt", "ans", "out"]);
        let number = if is_text { &rest[..rest.len() - ".txt".len()] } else { rest };
        let digits = number.trim_start_matches(['_', '-', '.']);
        (is_text && number.is_empty())
            || (digits.starts_with(|next: char| next.is_ascii_digit()) && !digits.contains('.'))
    })
}

/// What stands before a dot and one of `infixes`, and the number or `.txt` that follows.
fn around_infix<'a>(name: &'a str, infixes: &[&str]) -> Option<(&'a str, &'a str)> {
    let length = match has_extension(name, &["txt"]) {
        true => name.len() - ".txt".len(),
        false => name.trim_end_matches(|next: char| next.is_ascii_digit()).len(),
    };
    let (start, infix) = name[..length].rsplit_once('.')?;
    (length < name.len() && is_one_of(infix, infixes)).then_some((start, &name[length..]))
}

fn after_letter<'a>(name: &'a str, letter: &str) -> Option<&'a str> {
    strip(name, letter).filter(|rest| is_number(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_finds_its_answer_and_no_answer_is_an_input() {
        let pairs = [
            ("a.b.IN", "a.b.out"),
            ("out1.in", "out1.out"),
            ("01", "01.a"),
            ("input0.txt", "output0.txt"),
            ("IN_1a.TXT", "out_1a.TXT"),
            ("input.003", "output.003"),
            ("input.txt", "output.txt"),
            ("I.12", "O.12"),
            ("QUEENS.INP", "QUEENS.out"),
            ("1.in.txt", "1.out.txt"),
            ("q.in12", "q.out12"),
        ];
        for (input, answer) in pairs {
            let (names, written) = Scheme::of(input).answers(input);
            assert!(Scheme::of(input) != Scheme::Other && !is_answer(input), "{input}");
            assert!(
                names[written] == answer && names.iter().all(|name| is_answer(name)),
                "{input}: {names:?}"
            );
        }
        for other in ["index.txt", "input1.cpp", "outline.txt", "libm.a", "i.py", "o.c", "输入.txt", "in"] {
            assert!(Scheme::of(other) == Scheme::Other && !is_answer(other), "{other}");
        }
    }
}
