//! Finds the names in a Java source that its compiler and its runtime want to be told.

use crate::execute::languages::tokens::{Syntax, Tokens};

const USUAL_CLASS: &str = "Main";

#[derive(Debug, Default, PartialEq)]
pub(super) struct ClassNames {
    /// The public type at the top level.
    pub public: Option<String>,
    /// The full name of the class to start. Of several, it is the public one, or `Main`, or the first.
    pub main: Option<String>,
}

impl ClassNames {
    pub fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let package =
            tokens.strip_prefix(&["package"]).and_then(|rest| rest.split(|&token| token == ";").next());
        let package = package.map(|parts| parts.concat() + ".").unwrap_or_default();
        // For each brace that is open, the type that it belongs to, if any.
        let (mut open, mut declared, mut is_public): (Vec<Option<&str>>, _, _) = (Vec::new(), None, false);
        let mut public = None;
        let mut mains = Vec::new();
        for index in 0..tokens.len() {
            match tokens[index..] {
                ["{", ..] => {
                    open.push(declared.take());
                    is_public = false;
                }
                ["}", ..] => _ = open.pop(),
                [";", ..] => declared = None,
                ["public", ..] => is_public = open.is_empty(),
                ["class" | "interface" | "enum" | "record", name, ..]
                    if name.starts_with(|first: char| first.is_alphabetic() || first == '_') =>
                {
                    declared = Some(name);
                    public = public.or(declared.filter(|_| is_public));
                }
                // Outside any class, the file's name stands for one.
                ["void", "main", "(", ..] if open.is_empty() => mains.push(USUAL_CLASS.to_owned()),
                ["void", "main", "(", ..] => {
                    mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
                }
                _ => {}
            }
        }
        let main = mains.into_iter().min_by_key(|name| (Some(name.as_str()) != public, name != USUAL_CLASS));
        Self { public: public.map(str::to_owned), main: main.map(|name| package + &name) }
    }

    pub fn file(&self) -> String {
        format!("{}.java", self.public.as_deref().unwrap_or(USUAL_CLASS))
    }
}

/// `source` with `imports` in place of its package, or else in front. Every line keeps its number.
pub(super) fn with_imports(source: &str, imports: &str) -> String {
    let place = |token: &str| token.as_ptr().addr() - source.as_ptr().addr();
    let package = tokens(source).into_iter().next().filter(|&first| first == "package");
    let end = tokens(source).into_iter().find(|&token| token == ";");
    let (start, end) = package.zip(end).map_or((0, 0), |(package, end)| (place(package), place(end) + 1));
    [&source[..start], imports, &source[end..]].concat()
}

/// Its tokens, as they stand in the source.
fn tokens(source: &str) -> Vec<&str> {
    let tokens = Tokens::of(source.as_bytes(), Syntax::C);
    (0..tokens.len()).filter_map(|index| source.get(tokens.start(index)..tokens.end(index))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_is_found_among_comments_strings_and_nested_classes() {
        let cases = [
            ("public class Queens {}", Some("Queens")),
            ("// public class A\n/* public class B */ public final class /* c */ 皇后 {}", Some("皇后")),
            (
                "class A { char c = '{'; String s = \"\\\"{\"; public class B {} } public class C {}",
                Some("C"),
            ),
            ("class Main { public static class Reader {} }", None),
            ("public class \"../x\"", None),
            ("/* public class", None),
        ];
        cases.into_iter().for_each(|(source, class)| {
            assert_eq!(ClassNames::of(source).public.as_deref(), class, "{source}")
        });
    }

    #[test]
    fn the_main_class_is_the_one_with_the_method() {
        let main = "public static void main(String[] a) { if (A.class != null) {} }";
        let cases = [
            (
                format!(
                    "class Board {{ boolean[] main; Board(String[] rows) {{}} }} class Queens {{ {main} }}"
                ),
                Some("Queens"),
            ),
            (format!("package a.b; class A {{ static class B {{ {main} }} }}"), Some("a.b.A$B")),
            (format!("class A {{ {main} }} class Main {{ {main} }}"), Some("Main")),
            (format!("class Main {{ {main} }} public class B {{ {main} }}"), Some("B")),
            (format!("class A {{ /* {main} */ }}"), None),
        ];
        cases.into_iter().for_each(|(source, class)| {
            assert_eq!(ClassNames::of(&source).main.as_deref(), class, "{source}")
        });
    }
}
