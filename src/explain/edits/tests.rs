use proptest::prelude::*;

use super::*;

fn shown(source: &str, syntax: Syntax) -> Vec<String> {
    of(source.as_bytes(), syntax, &[])
        .iter()
        .map(|edit| format!("{} -> {}", edit.before, edit.after))
        .collect()
}

#[test]
fn the_usual_slips_have_their_edits() {
    for (source, edit) in [
        ("for (j = 1; j < n; j++)", "j < n -> j <= n"),
        ("full = 1 << n - 1;", "1 << n - 1 -> (1 << n) - 1"),
        ("if (m >> j & 1 == 0) go();", "m >> j & 1 == 0 -> (m >> j & 1) == 0"),
        ("if (a[i] = a[r]) return;", "a[i] = a[r] -> a[i] == a[r]"),
        ("void f() { int i, total; }", "total -> total = 0"),
        ("m[i] = 1 << j;", "m[i] = 1 -> m[i] |= 1"),
        ("dfs(1, 0);", "dfs(1, 0) -> dfs(0, 0)"),
        ("d[r - c] = n;", "d[r - c] -> d[r - c + n]"),
        ("for (; a >= 0, b >= 0; a--, b--) f();", "a >= 0, -> a >= 0 &&"),
        ("int n; int main() { int n = read(); }", "int n = read() -> n = read()"),
        ("void f(int y) { for (int x : all) f(x + 1); }", "x + 1 -> y + 1"),
        ("if (up[r + c] || up[r - c]) down[c] = 1;", "|| up -> || down"),
        ("int f(int row, int col) { return col - k; }", "col - k -> row - k"),
        ("for (i = row; i >= 0; i--) f();", "i = row -> i = row - 1"),
        ("for (i = 0; i < a.size(); i++) f();", "i < a.size() -> i < a.size() - 1"),
        ("for i in range(n, 0, -1): pass", "range(n, 0, -1) -> range(n, -1, -1)"),
        ("all.add(path);", "add(path) -> add(new ArrayList<>(path))"),
        ("void f(vector<int> a, int r) { if (r > n) { g(); } }", "a -> &a"),
        ("last = size(a) - 1;", "last = size(a) - 1 -> last = size(a)"),
        ("go(row++);", "row++) -> row + 1)"),
        ("d[j - i + n] = 0;", "j - i + n -> i - j + n"),
        ("bool d[14];", "d[14] -> d[30]"),
    ] {
        assert!(
            shown(source, Syntax::C).contains(&edit.to_owned()),
            "{edit}: {:?}",
            shown(source, Syntax::C)
        );
    }
    assert_eq!(
        shown("b = [[0] * n] * n", Syntax::Python)[0],
        "b = [[0] * n] * n -> b = [[0] * n for _ in range(n)]"
    );
}

#[test]
fn the_line_that_the_evidence_names_goes_first() {
    let first_line = |suspects: &[usize]| of(b"a = i < n;\nb = d[r - c];", Syntax::C, suspects)[0].line;
    assert_eq!([first_line(&[]), first_line(&[2])], [1, 2]);
}

#[test]
fn comments_strings_types_and_streams_are_left_alone() {
    let source = "#include <a>\n// i < n\n/* 1 + 2 */ vector<int> v; cout << \"a < b\" << endl; cin >> v;";
    assert_eq!(shown(source, Syntax::C), [""; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    #[ignore = "slow"]
    fn whatever_the_source_an_edit_is_what_it_shows(
        source in r"(for|if|int|main|void|abs|append|not|n|i|1|8|皇|[-+<=|&*!.,;#'\n \[\](){}]|<<|==){0,24}",
        is_python: bool,
    ) {
        for edit in of(source.as_bytes(), if is_python { Syntax::Python } else { Syntax::C }, &[]) {
            let edited = String::from_utf8(edit.applied_to(source.as_bytes())).unwrap();
            let line = |text: &str| text.split('\n').nth(edit.line - 1).unwrap().to_owned();
            prop_assert_eq!(line(&source).replacen(&edit.before, &edit.after, 1), line(&edited));
        }
    }
}
