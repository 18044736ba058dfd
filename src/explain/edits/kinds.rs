//! The small edits that are tried. Each has a rank, and the lower that is, the more natural is the slip that it mends.

use super::Slip;
use super::expressions::{TYPES, level};
use crate::execute::{Syntax, Tokens};

/// The tokens from `first` to `last` give way to a `text`.
pub(super) struct Change {
    pub first: usize,
    pub last: usize,
    pub text: String,
    pub rank: u8,
    pub slip: Option<(Slip, String)>,
}

/// The rank of a longer array, which is tried even where only the judge's build fails.
pub(super) const LONGER_ARRAY: u8 = 4;

/// Two tokens of which either may be written for the other, and the rank.
const MIXED_UP: [(&str, &str, u8); 15] = [
    ("<", "<=", 1),
    (">", ">=", 1),
    ("'*'", "'.'", 1),
    ("\"*\"", "\".\"", 1),
    ("==", ">", 2),
    ("==", "!=", 2),
    ("===", "!==", 2),
    ("&&", "||", 2),
    ("and", "or", 2),
    ("<<", ">>", 2),
    ("true", "false", 2),
    ("True", "False", 2),
    ("+", "-", 3),
    ("|", "&", 5),
    ("++", "--", 5),
];
/// A token, the one that may have been meant, and the rank.
const MISTAKEN: [(&str, &str, u8); 12] = [
    ("break", "continue", 1),
    ("==", "=", 4),
    ("static", "", 5),
    ("return", "continue", 3),
    ("===", "==", 2),
    ("short", "int", 2),
    ("byte", "int", 2),
    ("/", "//", 3),
    ("^", "|", 5),
    ("+=", "-=", 5),
    ("|=", "^=", 5),
    ("<", ">", 5),
];

/// Tokens as they were written, what may have been meant, and the rank. `$1` and `$2` stand for any variable.
const PHRASES: [(&str, &str, u8); 16] = [
    ("void main", "int main", 1),
    ("for ( $1 =", "for (int $1 =", 2),
    ("append ( $1 )", "append($1[:])", 1),
    ("append ( $1 )", "append([row[:] for row in $1])", 2),
    ("add ( $1 )", "add(new ArrayList<>($1))", 1),
    ("add ( $1 )", "add($1.clone())", 2),
    ("push ( $1 )", "push($1.slice())", 2),
    ("] $1 = $2 ;", "] $1 = $2.clone();", 2),
    ("fill ( new", "fill().map(() => new", 1),
    ("fill ( Array", "fill().map(() => Array", 1),
    ("pop ( 0 )", "pop()", 1),
    ("shift ( )", "pop()", 2),
    ("$1 ++ )", "$1 + 1)", 4),
    ("$1 ++ ,", "$1 + 1,", 4),
    ("( ++ $1", "($1 + 1", 2),
    ("$1 - $2", "$2 - $1", 3),
];

pub(super) struct Changes<'a> {
    tokens: &'a Tokens,
    syntax: Syntax,
    /// The token that is being looked at.
    index: usize,
    all: Vec<Change>,
}

impl<'a> Changes<'a> {
    pub fn of(tokens: &'a Tokens, syntax: Syntax) -> Vec<Change> {
        let kinds: [fn(&mut Self) -> Option<()>; 12] = [
            Self::swap,
            Self::phrase,
            Self::precedence,
            Self::assignment,
            Self::number,
            Self::one_off,
            Self::index,
            Self::other_variable,
            Self::declaration,
            Self::hiding_declaration,
            Self::statement,
            Self::shared_list,
        ];
        let mut changes = Self { tokens, syntax, index: 0, all: Vec::new() };
        for index in 0..tokens.len() {
            changes.index = index;
            kinds.iter().for_each(|kind| _ = kind(&mut changes));
        }
        changes.all
    }

    fn add(&mut self, first: usize, last: usize, text: impl Into<String>, rank: u8) {
        self.all.push(Change { first, last, text: text.into(), rank, slip: None });
    }

    fn replace(&mut self, text: impl Into<String>, rank: u8) {
        self.add(self.index, self.index, text, rank);
    }

    /// For a `slip` that a compiler warns of, about the variable or function `subject`.
    fn mend(&mut self, (first, last): (usize, usize), text: String, slip: Slip, subject: &str) {
        self.all.push(Change { first, last, text, rank: 0, slip: Some((slip, subject.to_owned())) });
    }

    fn swap(&mut self) -> Option<()> {
        let token = self.tokens.at(self.index);
        (level(token).is_none() || self.tokens.is_operator(self.index)).then_some(())?;
        let both_ways = MIXED_UP.into_iter().flat_map(|swap @ (one, other, rank)| [swap, (other, one, rank)]);
        for (_, other, rank) in both_ways.chain(MISTAKEN).filter(|swap| swap.0 == token) {
            let returns_value = token == "return"
                && self.tokens.at(self.index + 1) != ";"
                && self.tokens.are_on_one_line(self.index, self.index + 1);
            if !returns_value && (other != "//" || self.syntax == Syntax::Python) {
                self.replace(other, rank);
            }
        }
        Some(())
    }

    fn phrase(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        for (written, meant, rank) in PHRASES {
            let words = || written.split(' ').zip(index..);
            let fits = |word: &str, at: usize| word.starts_with('$') && tokens.is_variable(at);
            if words().all(|(word, at)| tokens.at(at) == word || fits(word, at)) {
                let variables = words().filter(|(word, _)| word.starts_with('$'));
                let text =
                    variables.fold(meant.to_owned(), |text, (word, at)| text.replace(word, tokens.at(at)));
                self.add(index, words().last()?.1, text, rank);
            }
        }
        Some(())
    }

    /// `1 << n - 1`, `a | b << 1` and `a & b == 0`.
    fn precedence(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let last = tokens.is_operator(index).then(|| tokens.operand_end(index + 1))?;
        let is_doubtful = matches!(
            (tokens.at(index), tokens.at(last + 1)),
            ("<<" | ">>", "+" | "-")
                | ("|" | "^", "<<" | ">>")
                | ("&" | "|" | "^", "==" | "!=" | "===" | "!==")
                | ("|", "&")
                | ("||", "&&")
        );
        let first = tokens.left_side(index);
        let end = is_doubtful.then(|| tokens.operand_end(last + 2))?;
        let text =
            format!("({}){}", tokens.text(first, last), &tokens.masked[tokens.end(last)..tokens.end(end)]);
        self.mend((first, end), text, Slip::Precedence, "");
        Some(())
    }

    fn assignment(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        (tokens.at(index) == "=" && index > 0 && !tokens.is_declared(tokens.operand_start(index - 1)))
            .then_some(())?;
        let mut brackets = std::iter::successors(tokens.opening(index), |&inner| tokens.opening(inner))
            .take_while(|&open| tokens.at(open) == "(");
        if brackets.any(|open| ["if", "while"].contains(&tokens.before(open))) {
            self.mend((index, index), "==".to_owned(), Slip::AssignmentAsTest, "");
        } else if tokens.at(index + 2) == "<<" {
            self.replace("|=", 2);
        } else if tokens.is_variable(index + 1) && tokens.at(index + 2) == "(" {
            self.replace("+=", 2);
        } else if tokens.at(index + 1) == "1" && tokens.is_name(index - 1) {
            self.replace("+=", 5);
        }
        Some(())
    }

    fn number(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let number = tokens.number(index)?;
        let is_whole_index = tokens.before(index) == "[" && tokens.at(index + 1) == "]";
        if (is_whole_index && tokens.is_declared(tokens.operand_start(index + 1))) || number >= 10 {
            self.replace((2 * number + 2).to_string(), LONGER_ARRAY);
        }
        if number == 1 && ["+", "-"].contains(&tokens.before(index)) && tokens.is_operator(index - 1) {
            let first = tokens.operand_start(index - 2);
            self.add(first, index, tokens.text(first, index - 2), 2);
        }
        // The last value of a loop that counts down.
        if number <= 1
            && tokens.before(tokens.opening(index).unwrap_or(0)) == "range"
            && tokens.at(index + 1) == ","
        {
            let is_negative = tokens.before(index) == "-" && !tokens.is_operator(index - 1);
            self.add(index - usize::from(is_negative), index, if is_negative { "0" } else { "-1" }, 2);
        }
        // A test for a size of 0 would only switch its line off, and nobody writes `+ 0`.
        let lower = number
            .checked_sub(1)
            .filter(|&lower| lower > 0 || !["==", "+", "-"].contains(&tokens.before(index)));
        if number < 10
            && !(is_whole_index && number > 2)
            && !(tokens.before(index) == "return" && number == 0 && tokens.at(index + 2) == "}")
        {
            for other in lower.into_iter().chain([number + 1]) {
                self.replace(other.to_string(), if number > 1 { 3 } else { 2 });
            }
        }
        (number == 8).then_some(())?;
        self.replace(tokens.name_of_size()?, 2);
        Some(())
    }

    /// `n` to `n + 1` or `n - 1`, as a bound, a loop's first value, a shift or an argument.
    fn one_off(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let is_length = tokens.at(index) == ")"
            && ["len", "size", "length"].contains(&tokens.before(tokens.opening(index)?));
        let ends = [")", ";", ",", ":", "&&", "||", "and", "or"].contains(&tokens.at(index + 1));
        let first =
            (ends && (tokens.is_variable(index) || is_length)).then(|| tokens.operand_start(index))?;
        let (before, open) = (tokens.before(first), tokens.opening(first));
        let call = open.filter(|_| ["(", ","].contains(&before) && !tokens.is_declared(first));
        let rank = match before {
            "<" | "<=" | ">" | ">=" | "==" | "===" | "<<" if tokens.is_operator(first - 1) => 2,
            "=" if open.is_some_and(|open| tokens.before(open) == "for") => 2,
            _ if call.is_some_and(|open| tokens.before(open) == "range") => 1,
            _ if call.is_some_and(|open| tokens.opens_call(open)) => 5,
            _ => return None,
        };
        for sign in ['+', '-'] {
            let sum = format!("{} {sign} 1", tokens.text(first, index));
            self.add(first, index, if before == "<<" { format!("({sum})") } else { sum }, rank);
        }
        Some(())
    }

    fn index(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let last = tokens.closing(index).filter(|_| tokens.at(index) == "[")? - 1;
        let is_subscript = tokens.is_variable(index.wrapping_sub(1)) || tokens.before(index) == "]";
        (is_subscript && last > index && tokens.number(last).is_none()).then_some(())?;
        (!tokens.is_declared(tokens.operand_start(last + 1))).then_some(())?;
        let inside = tokens.text(index + 1, last);
        for sign in ['+', '-'] {
            self.add(index + 1, last, format!("{inside} {sign} 1"), 3);
        }
        Some(())
    }

    /// `i` for `j`, or one array for another. The other must be used nearby, and the nearer the likelier it is.
    fn other_variable(&mut self) -> Option<()> {
        const NEAR: usize = 16;
        let Self { tokens, index, .. } = *self;
        // What follows a name tells a number from an array or a set.
        let kind = |index: usize| {
            let is_member =
                tokens.before(index) == "." && !["self", "this"].contains(&tokens.before(index - 1));
            let is_of_type = |at: usize| ["<", ">"].contains(&tokens.at(at)) && !tokens.is_operator(at);
            let is_used =
                tokens.at(index + 1) != "(" && !is_of_type(index + 1) && !is_of_type(index.wrapping_sub(1));
            let is_own = || tokens.find(tokens.at(index)).any(|at| tokens.gets_value(at));
            (tokens.is_variable(index) && is_used && !is_member && is_own())
                .then(|| ["[", "."].contains(&tokens.at(index + 1)))
        };
        let is_array = kind(index).filter(|_| !tokens.is_declared(index) && tokens.before(index) != "for")?;
        let reach = if is_array { 10 * NEAR } else { 3 * NEAR };
        let near = index.saturating_sub(reach)..tokens.len().min(index + reach);
        let near =
            near.filter(|&other| kind(other) == Some(is_array) && tokens.at(other) != tokens.at(index));
        let open = tokens.opening(index).filter(|&open| tokens.at(open) != "{");
        let is_index = open.is_some_and(|open| tokens.at(open) == "[" || tokens.before(open) == "for");
        let rank = if is_array { 4 } else { 6 + u8::from(!is_index) + u8::from(open.is_none()) };
        for other in near {
            // That would give the likes of `n < n`.
            let is_beside = other.abs_diff(index) == 2 && tokens.is_operator((index + other) / 2);
            (!is_beside).then(|| {
                self.replace(tokens.at(other), rank + 2 * u8::from(other.abs_diff(index) > reach / 3))
            });
        }
        Some(())
    }

    fn declaration(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let name = tokens.at(index);
        (self.syntax == Syntax::C && tokens.is_variable(index)).then_some(())?;
        let has_body = |name: usize| tokens.is_variable(name) && tokens.end_of_function(name).is_some();
        let is_parameter = tokens.opening(index).is_some_and(|open| open > 0 && has_body(open - 1));
        if is_parameter && ["int", ">", ">>"].contains(&tokens.before(index)) {
            self.replace(format!("&{name}"), if tokens.before(index) == "int" { 4 } else { 2 });
        } else if let Some(end) =
            tokens.end_of_function(index).filter(|_| name != "main" && TYPES.contains(&tokens.before(index)))
        {
            let ends_with_return = tokens.before(end) == ";"
                && tokens.statement_before(end - 1).last().is_some_and(|first| tokens.at(first) == "return");
            (!ends_with_return)
                .then(|| self.mend((end, end), "return 0; }".to_owned(), Slip::MissingReturn, name));
        } else if tokens.is_declared(index)
            && tokens.opening(index).is_some_and(|open| tokens.at(open) == "{")
        {
            let last = tokens.operand_end(index);
            let value = if last == index { "0" } else { "{0}" };
            let is_unset = [";", ","].contains(&tokens.at(last + 1)) && tokens.at(last) != ")";
            let text = is_unset.then(|| format!("{} = {value}", tokens.text(index, last)))?;
            self.mend((index, last), text, Slip::UnsetVariable, name);
        }
        Some(())
    }

    /// `int n = 8;` in a function, where the outer `n` was meant.
    fn hiding_declaration(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        let block = tokens
            .opening(index)
            .filter(|&open| tokens.at(open) == "{" && TYPES.contains(&tokens.before(index)))?;
        let is_outer = |other: usize| {
            other < block
                && tokens.is_declared(other)
                && tokens.opening(other).is_none_or(|open| tokens.closing(open) > Some(index))
        };
        let name = tokens.at(index);
        (tokens.is_variable(index) && tokens.find(name).any(is_outer))
            .then(|| self.add(index - 1, index, name, 1))
    }

    fn statement(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        match tokens.at(index) {
            "if" | "for" | "while" if tokens.at(index + 1) == "(" && tokens.before(index) != "}" => {
                let last = tokens.closing(index + 1).filter(|&last| tokens.at(last + 1) == ";")?;
                self.mend((last, last + 1), ")".to_owned(), Slip::StraySemicolon, "");
            }
            // Of two tests with a comma between them, only the second counts.
            "," if self.syntax == Syntax::C => {
                let first = tokens.statement_before(index).last()?;
                let is_test = ["if", "while"].contains(&tokens.before(tokens.opening(index)?))
                    || tokens.before(first) == ";";
                let compares = (first..index).any(|token| {
                    ["<", "<=", ">", ">=", "==", "!="].contains(&tokens.at(token))
                        && tokens.is_operator(token)
                });
                (is_test && compares)
                    .then(|| self.add(first, index, format!("{} &&", tokens.text(first, index - 1)), 1));
            }
            "!" | "not" if index + 1 < tokens.len() => self.add(index, index + 1, tokens.at(index + 1), 3),
            // A difference that is compared may lack its `abs`, and one that is an index its offset.
            "-" if tokens.is_operator(index) && tokens.number(index + 1).is_none() => {
                let first = tokens.left_side(index);
                let last = tokens.operand_end(index + 1);
                let difference = tokens.text(first, last);
                if ["==", "!="].iter().any(|test| [tokens.before(first), tokens.at(last + 1)].contains(test))
                {
                    self.add(first, last, format!("abs({difference})"), 2);
                } else if !tokens.is_operator(last + 1) {
                    let size = tokens.name_of_size().unwrap_or("7");
                    let is_in_abs = tokens.before(first) == "("
                        && tokens.before(first - 1) == "abs"
                        && tokens.at(last + 1) == ")";
                    let (first, last) = if is_in_abs { (first - 2, last + 1) } else { (first, last) };
                    self.add(first, last, format!("{difference} + {size}"), 3);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Lists that are shared where they should be copies.
    fn shared_list(&mut self) -> Option<()> {
        let Self { tokens, index, .. } = *self;
        if self.syntax == Syntax::Python && tokens.at(index) == "[" && tokens.at(index + 1) == "[" {
            let close = tokens.closing(index).filter(|&close| tokens.at(close + 1) == "*")?;
            let last = tokens.operand_end(close + 2);
            let (row, count) = (tokens.text(index, close - 1), tokens.text(close + 2, last));
            self.add(index, last, format!("{row} for _ in range({count})]"), 1);
        }
        Some(())
    }
}
