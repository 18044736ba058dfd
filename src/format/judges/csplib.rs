//! The `csplib` format: `letting n = 8`, then `letting blocks = [[1,2],[3,4]]`.

use crate::board::Board;
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, block};
use crate::format::text::cursor::{Cursor, Fault};

/// The token that must come next. Commas are separators, so both layouts read alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Csplib {
    #[default]
    LettingSize,
    SizeName,
    SizeEquals,
    Size,
    LettingBlocks,
    BlocksName,
    BlocksEquals,
    List,
    PairOrEnd,
    Row,
    Column(u64),
    PairEnd,
}

/// Whether the line is one that only this format starts with.
pub(crate) fn at_start(mut cursor: Cursor) -> bool {
    cursor.eat("letting") || cursor.eat("language ESSENCE")
}

impl Csplib {
    fn expected(self) -> Cause {
        Cause::Expected(match self {
            Self::LettingSize | Self::SizeName | Self::SizeEquals | Self::Size => "`letting n = SIZE`",
            Self::LettingBlocks | Self::BlocksName | Self::BlocksEquals | Self::List => {
                "`letting blocks = [`"
            }
            Self::PairOrEnd => "a pair such as `[1,2]`, or the `]` that ends the list",
            Self::Row | Self::Column(_) => "a number",
            Self::PairEnd => "the `]` that ends the pair",
        })
    }
}

impl Grammar for Csplib {
    fn advance(&mut self, cursor: &mut Cursor, board: &mut Board) -> Result<Event, Fault> {
        let start = *cursor;
        if cursor.eat("$") || (*self == Self::LettingSize && cursor.eat("language ESSENCE")) {
            cursor.offset += cursor.rest().len();
            return Ok(Event::More);
        }
        *self = match *self {
            Self::LettingSize if cursor.eat("letting") => Self::SizeName,
            Self::SizeName if cursor.eat("n") => Self::SizeEquals,
            Self::SizeEquals if cursor.eat("=") || cursor.eat("be") => Self::Size,
            Self::Size => {
                board.reopen(cursor.size()?.ok_or(start.fault(Cause::Size(0)))?);
                Self::LettingBlocks
            }
            Self::LettingBlocks if cursor.eat("letting") => Self::BlocksName,
            Self::BlocksName if cursor.eat("blocks") => Self::BlocksEquals,
            Self::BlocksEquals if cursor.eat("=") || cursor.eat("be") => Self::List,
            Self::List if cursor.eat("[") => Self::PairOrEnd,
            Self::PairOrEnd if cursor.eat("[") => Self::Row,
            Self::PairOrEnd if cursor.eat("]") => Self::LettingSize,
            Self::Row => Self::Column(cursor.number()?),
            Self::Column(row) => {
                block(board, [row, cursor.number()?], 1).map_err(|cause| start.fault(cause))?;
                Self::PairEnd
            }
            Self::PairEnd if cursor.eat("]") => Self::PairOrEnd,
            _ => return Err(start.fault(self.expected())),
        };
        Ok(match self {
            Self::SizeName => Event::Begun,
            Self::LettingSize => Event::Board,
            _ => Event::More,
        })
    }

    fn finish(&mut self, _: &Board) -> Result<bool, Cause> {
        if *self == Self::LettingSize { Ok(false) } else { Err(self.expected()) }
    }
}
