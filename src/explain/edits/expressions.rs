//! As much of the grammar as edits need: operands, precedence, declarations and streams.

use crate::execute::Tokens;

pub(super) const TYPES: [&str; 14] = [
    "int", "long", "short", "char", "bool", "boolean", "byte", "unsigned", "signed", "ll", "LL", "size_t",
    "string", "String",
];
const KEYWORDS: [&str; 22] = [
    "if", "else", "elif", "for", "while", "return", "in", "not", "and", "or", "is", "true", "false", "True",
    "False", "const", "static", "void", "auto", "new", "let", "var",
];
/// The binary operators, from those that bind most loosely.
const LEVELS: [&[&str]; 10] = [
    &["||", "or"],
    &["&&", "and"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!=", "===", "!=="],
    &["<", "<=", ">", ">="],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "//", "%"],
];

pub(super) fn level(operator: &str) -> Option<usize> {
    LEVELS.iter().position(|operators| operators.contains(&operator))
}

impl Tokens {
    pub(super) fn is_variable(&self, index: usize) -> bool {
        self.is_name(index) && !KEYWORDS.contains(&self.at(index)) && !TYPES.contains(&self.at(index))
    }

    pub(super) fn opens_call(&self, index: usize) -> bool {
        self.at(index) == "(" && self.is_variable(index.wrapping_sub(1))
    }

    pub(super) fn name_of_size(&self) -> Option<&'static str> {
        ["n", "N"].into_iter().find(|name| self.has(name))
    }

    pub(super) fn number(&self, index: usize) -> Option<u64> {
        self.at(index).parse::<u32>().ok().map(u64::from)
    }

    fn ends_operand(&self, index: usize) -> bool {
        let is_literal =
            self.at(index).starts_with(|first: char| first.is_ascii_digit() || "\"'".contains(first));
        self.is_variable(index) || is_literal || [")", "]"].contains(&self.at(index))
    }

    /// Whether the token is a binary operator of a calculation: not a sign, the `<` of a type or the `<<` of a stream.
    pub(super) fn is_operator(&self, index: usize) -> bool {
        let is_typed = |index: usize| {
            TYPES.contains(&self.at(index)) || ["vector", "List", "Integer", "pair"].contains(&self.at(index))
        };
        let is_of_type = self.at(index).starts_with(['<', '>'])
            && (is_typed(index.wrapping_sub(1)) || is_typed(index + 1));
        let is_of_stream = ["<<", ">>"].contains(&self.at(index))
            && self.statement_before(index).any(|token| ["cin", "cout", "cerr"].contains(&self.at(token)));
        level(self.at(index)).is_some()
            && self.ends_operand(index.wrapping_sub(1))
            && !is_of_type
            && !is_of_stream
    }

    /// The tokens of this statement before `index`, from the last, without those in brackets.
    pub(super) fn statement_before(&self, index: usize) -> impl Iterator<Item = usize> {
        let earlier = |&index: &usize| {
            if [")", "]"].contains(&self.at(index)) {
                self.opening(index)?.checked_sub(1)
            } else {
                index.checked_sub(1)
            }
        };
        std::iter::successors(index.checked_sub(1), earlier)
            .take_while(|&token| ![";", "{", "}", "(", "["].contains(&self.at(token)))
    }

    /// Whether the name at `index` is being declared.
    pub(super) fn is_declared(&self, index: usize) -> bool {
        let is_type = |index: usize| TYPES.contains(&self.at(index));
        is_type(index.wrapping_sub(1))
            || (self.before(index) == "," && self.statement_before(index).any(is_type))
    }

    /// Whether the name at `index` is declared, assigned or a parameter, as no keyword or name of a library is.
    pub(super) fn gets_value(&self, index: usize) -> bool {
        let is_listed = ["(", ","].contains(&self.before(index)) || self.at(index + 1) == ",";
        self.is_declared(index)
            || ["=", "in", "["].contains(&self.at(index + 1))
            || (is_listed && self.at(index) != "self")
    }

    /// The first token of the operand that ends at `last`, such as `a[i].b(c)`.
    pub(super) fn operand_start(&self, last: usize) -> usize {
        let is_bracket = [")", "]"].contains(&self.at(last));
        let first = if is_bracket { self.opening(last).unwrap_or(last) } else { last };
        match first {
            1.. if is_bracket && (self.is_variable(first - 1) || self.at(first - 1) == "]") => {
                self.operand_start(first - 1)
            }
            2.. if self.before(first) == "." => self.operand_start(first - 2),
            _ => first,
        }
    }

    /// The last token of the operand that starts at `first`.
    pub(super) fn operand_end(&self, first: usize) -> usize {
        let last = match self.at(first) {
            "(" | "[" => self.closing(first).unwrap_or(first),
            "!" | "~" | "-" | "not" | "." => return self.operand_end(first + 1),
            _ => first.min(self.len() - 1),
        };
        if ["(", "[", "."].contains(&self.at(last + 1)) && self.are_on_one_line(last, last + 1) {
            self.operand_end(last + 1)
        } else {
            last
        }
    }

    /// The first token of all that stands to the left of the operator at `index`.
    pub(super) fn left_side(&self, index: usize) -> usize {
        let mut first = self.operand_start(index - 1);
        while first > 1 && self.is_operator(first - 1) && level(self.before(first)) >= level(self.at(index)) {
            first = self.operand_start(first - 2);
        }
        first
    }
}
