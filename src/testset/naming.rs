//! How the judges name inputs and answers. Letter case never matters.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Each folder of inputs goes with any folder of answers beside it.
pub(super) const INPUT_FOLDERS: [&str; 4] = ["in", "input", "inputs", "ins"];
pub(super) const ANSWER_FOLDERS: [&str; 4] = ["out", "output", "outputs", "outs"];

/// The name of an input, and those that its answer may have, the preferred first. `NUMBER` is what follows a prefix.
/// `.ans` goes before `.out`, which beside it is usually some program's output.
const PATTERNS: [(&str, &str); 9] = [
    (r"in(?:put)?(\d+)\.in", "input$1.ans input$1.out in$1.ans in$1.out output$1.out out$1.out"),
    (r"(\d+)\.in", "$1.ans $1.out $1.a"),
    (r"(.+)\.inp?", "$1.ans $1.out"),
    (r"(\d+)", "$1.a $1.ans $1.out"),
    (r"input(NUMBER)", "output$1 out$1 answer$1 ans$1"),
    (r"in(NUMBER)", "out$1 output$1 answer$1 ans$1"),
    (r"i(\.\d+)", "O$1"),
    (r"(.+)\.in(\d+|\.txt)", "$1.out$2 $1.ou$2 $1.ans$2"),
    // The last is for a file that something else shows to be an input.
    (r"(.+?)(?:\.[^.]*)?", "$1.ans $1.out"),
];
const NUMBER: &str = r"[-_.]*\d[^.]*(?:\.txt)?|\.txt";
const ANSWER: &str =
    r".*\.(?:ans|out)|\d+\.a|(?:output|out|answer|ans)(?:NUMBER)|o\.\d+|.+\.(?:out|ou|ans)(?:\d+|\.txt)";
/// Names that fit no pattern, and may still be meant as tests.
const SUGGESTIVE: &str = r".*\d.*\.txt|.*\.(?:inp?|input|dat|out|output|ans|sol|zip)(?:\..*)?";
/// What else judges keep among their tests, and the sources of programs.
const COMPANION: &str = r".*\.(?:ya?ml|toml|xml|conf|desc|hint|interaction|png|jpg|svg|pdf)";
const SOURCE: &str = r".*\.(?:c|cc|cpp|cxx|c\+\+|rs|java|py|[cm]?js|go|pas|pp)";

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?is)^(?:{})$", pattern.replace("NUMBER", NUMBER))).expect("the pattern is valid")
}

static INPUTS: LazyLock<[Regex; 9]> = LazyLock::new(|| PATTERNS.map(|(input, _)| regex(input)));
static KINDS: LazyLock<[Regex; 4]> = LazyLock::new(|| [ANSWER, SUGGESTIVE, COMPANION, SOURCE].map(regex));

/// The names that the answer to `input` may have, and whether `input` is named as a judge names its inputs.
pub(super) fn answers_to(input: &str) -> (Vec<String>, bool) {
    let Some(row) = INPUTS.iter().position(|pattern| pattern.is_match(input)) else {
        return (Vec::new(), false);
    };
    let names = |row: usize| {
        let found = INPUTS[row].captures(input).expect("it matches");
        PATTERNS[row].1.split(' ').map(move |name| {
            (1..found.len())
                .fold(name.to_owned(), |name, group| name.replacen(&format!("${group}"), &found[group], 1))
        })
    };
    let last = PATTERNS.len() - 1;
    let as_text = (row < last && has_extension(input, &["txt"])).then(|| names(last));
    (names(row).chain(as_text.into_iter().flatten()).collect(), row < last)
}

pub(super) fn is_answer(name: &str) -> bool {
    !is_dot_in(name) && KINDS[0].is_match(name)
}

pub(super) fn is_suggestive(name: &str) -> bool {
    KINDS[1].is_match(name)
}

pub(super) fn is_companion(name: &str) -> bool {
    KINDS[2].is_match(name)
}

pub(super) fn is_source(name: &str) -> bool {
    KINDS[3].is_match(name)
}

/// Such a file is an input wherever it lies.
pub(super) fn is_dot_in(name: &str) -> bool {
    has_extension(name, &["in", "inp"])
}

pub(super) fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| is_one_of(extension, extensions))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_finds_its_answer_and_no_answer_is_an_input() {
        let inputs = "a.b.IN out1.in 01 input0.txt IN_1a.TXT input.003 input.txt I.12 Q.INP 1.in.txt q.in12";
        let answers =
            "a.b.out out1.out 01.a output0.txt out_1a.TXT output.003 output.txt O.12 Q.out 1.out.txt q.out12";
        for (input, answer) in inputs.split(' ').zip(answers.split(' ')) {
            let (names, is_input) = answers_to(input);
            assert!(is_input && !is_answer(input) && names.iter().all(|name| is_answer(name)), "{input}");
            assert_eq!(names.iter().find(|name| !name.ends_with(".ans")).unwrap(), answer);
        }
        for other in ["index.txt", "input1.cpp", "outline.txt", "libm.a", "i.py", "o.c", "输入.txt", "in"] {
            assert!(!answers_to(other).1 && !is_answer(other), "{other}");
        }
    }
}
