//! The tolerant reader of CSPLib's instances. Commas are separators, so all their layouts read alike.

use crate::board::{Board, Square};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, put};
use crate::format::neighbours;
use crate::format::text::cursor::{Cursor, Fault};

#[derive(Default)]
pub(super) struct Csplib {
    next: Token,
    list: List,
    /// Whether the size had a `letting`. Without one, only diagonals can follow.
    has_letting: bool,
    /// The value of `numdiags`, and the number of pairs so far.
    promised: Option<u64>,
    found: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum List {
    #[default]
    Blocks,
    Queens,
    Diagonals,
}

/// What must come next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Token {
    /// As `Instance`, but the file has had no board yet.
    #[default]
    Start,
    Instance,
    SizeName,
    SizeEquals,
    Size,
    ListName,
    PromiseEquals,
    Promise,
    ListEquals,
    ListStart,
    PairOrEnd,
    First,
    Second(u64),
    PairEnd,
}

impl Csplib {
    fn expected(&self) -> Cause {
        use Token::*;
        Cause::Expected(match self.next {
            Start | Instance | SizeName | SizeEquals | Size => "`letting n = SIZE`",
            ListName if self.promised.is_some() => "`diags = [`",
            ListName if !self.has_letting => return Cause::OtherKind(neighbours::ASSIGNMENTS),
            PromiseEquals | Promise => "`numdiags = NUMBER`",
            ListName => "`letting blocks = [` or `letting init = [`",
            ListEquals | ListStart => "`= [`",
            PairOrEnd => "a pair such as `[1,2]`, or the `]` that ends the list",
            First | Second(_) => "a number",
            PairEnd => "the `]` that ends the pair",
        })
    }

    /// Takes the name that follows the size, if it is one.
    fn list_name(&mut self, cursor: &mut Cursor) -> Option<Token> {
        self.list = match self.promised {
            _ if cursor.eat("letting") => return Some(Token::ListName),
            None if cursor.eat("numdiags") => return Some(Token::PromiseEquals),
            _ if cursor.eat("diags") => List::Diagonals,
            None if self.has_letting && cursor.eat("blocks") => List::Blocks,
            None if self.has_letting && cursor.eat("init") => List::Queens,
            _ => return None,
        };
        Some(Token::ListEquals)
    }

    fn take_pair(&mut self, board: &mut Board, pair: [u64; 2]) -> Result<(), Cause> {
        self.found += 1;
        match self.list {
            List::Blocks => put(board, pair, 1, Square::Blocked),
            List::Queens => put(board, pair, 0, Square::Queen),
            List::Diagonals => super::exclude(board, pair),
        }
    }
}

impl Grammar for Csplib {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        use Token::*;
        let start = *cursor;
        let is_between_boards = matches!(self.next, Start | Instance);
        if cursor.eat("$") || (is_between_boards && cursor.eat("language ESSENCE")) {
            cursor.offset += cursor.rest().len();
            return Ok(Event::More);
        }
        let equals = |cursor: &mut Cursor| cursor.eat("=") || cursor.eat("be");
        self.next = match self.next {
            Start | Instance => {
                *self = Self { has_letting: cursor.eat("letting"), ..Self::default() };
                SizeName
            }
            SizeName if ["blocks", "init", "numdiags", "diags"].into_iter().any(|list| cursor.eat(list)) => {
                return Err(start.fault(Cause::Expected(
                    "`letting n = SIZE` before this list; a board can have only one list",
                )));
            }
            SizeName if cursor.eat("n") => SizeEquals,
            SizeEquals if equals(cursor) => Size,
            Size => {
                board.reopen(cursor.size()?.ok_or(start.fault(Cause::Size(0)))?);
                ListName
            }
            ListName => self.list_name(cursor).ok_or_else(|| start.fault(self.expected()))?,
            PromiseEquals if equals(cursor) => Promise,
            Promise => {
                self.promised = Some(cursor.number()?);
                ListName
            }
            ListEquals if equals(cursor) => ListStart,
            ListStart if cursor.eat("[") => PairOrEnd,
            PairOrEnd if cursor.eat("[") => First,
            PairOrEnd if cursor.eat("]") => match self.promised.filter(|&promised| promised != self.found) {
                Some(promised) => {
                    return Err(start.fault(Cause::DiagonalCount { promised, found: self.found }));
                }
                None => Instance,
            },
            First => Second(cursor.number()?),
            Second(first) => {
                self.take_pair(board, [first, cursor.number()?]).map_err(|cause| start.fault(cause))?;
                PairEnd
            }
            PairEnd if cursor.eat("]") => PairOrEnd,
            _ => return Err(start.fault(self.expected())),
        };
        Ok(match self.next {
            SizeName => Event::Begun,
            Instance => Event::Board,
            _ => Event::More,
        })
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        match self.next {
            Token::Start => Err(Cause::Empty),
            Token::Instance => Ok(false),
            _ => Err(self.expected()),
        }
    }
}
