//! CSPLib 080: `letting n = 8`, then `letting blocks = [[1,2],[3,4]]`, with squares counted from 1.

use crate::board::Board;
use crate::format::answer::{Answer, LineByLine};
use crate::format::description::{Description, Limits};
use crate::format::error::Cause;
use crate::format::grammar::{Event, Grammar, block};
use crate::format::strict::{Halt, Strict};
use crate::format::text::cursor::{Cursor, Fault};
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "csplib",
    squares: None,
    limits: Limits { sizes: 1..=Board::MAX_SIZE, boards: Some(1) },
    generated_sizes: Some(1..=14),
    signature: Some(|mut line| line.eat("letting") || line.eat("language ESSENCE")),
    grammar: |_| Box::new(Csplib::default()),
    validate: |strict| strict.cases_until_end(validate_case),
    layout: Layout {
        opens_with_count: false,
        case: CaseLayout { write, holds_blocked: true, holds_queens: false, only_size: None },
        closing: Closing::Never,
    },
    answer: Answer::Count,
    comparison: &LineByLine,
};

fn write(board: &Board, _: [char; 2], text: &mut String) {
    let pairs: Vec<String> =
        board.blocked().map(|(row, column)| format!("[{}, {}]", row + 1, column + 1)).collect();
    *text += &format!("letting n = {}\nletting blocks =  [{}]\n", board.size(), pairs.join(", "));
}

/// Accepts three layouts:
///
/// - CSPLib's generated instances have two spaces after each `=`, and the list on one line: `[[1, 2], [3, 4]]`.
/// - Ours is the same, but with one space before the size.
/// - The competition's have one space after each `=`, a line for each `[1,2],` and a last one for the `]`.
///
/// CSPLib's own files need no final newline.
fn validate_case(strict: &mut Strict, line: &str) -> Result<Board, Halt> {
    let is_generated = line.starts_with("letting n =  ");
    let opening = if is_generated { "letting n =  " } else { "letting n = " };
    strict.text.may_end_bare = if is_generated { |line| line.ends_with(']') } else { |line| line == "]" };
    let [size] = strict.numbers(line, [opening, ""], "`letting n = SIZE`")?;
    let mut board = strict.open(size)?;
    let mut line = strict.text.expect("`letting blocks`")?;
    if let Some(list) = line.strip_prefix("letting blocks =  [").and_then(|list| list.strip_suffix(']')) {
        let (mut rest, mut opening) = (list, "[");
        while !rest.is_empty() {
            let offset = line.len() - 1 - rest.len();
            let (pair, after) = rest.split_at(rest.find(']').map_or(rest.len(), |end| end + 1));
            let pair = strict.numbers_at(offset, pair, [opening, ", ", "]"], "`[ROW, COLUMN]`")?;
            strict.block(&mut board, pair, 1, offset)?;
            (rest, opening) = (after, ", [");
        }
        return Ok(board);
    }
    if is_generated {
        return strict
            .text
            .give_up(0, "expected `letting blocks =  [` and the whole list, as two spaces precede the size");
    }
    let Some(mut offset) = line.strip_prefix("letting blocks = [").map(|rest| line.len() - rest.len()) else {
        return strict.text.give_up(0, "expected `letting blocks = [`");
    };
    while &line[offset..] != "]" {
        let pair = strict.numbers_at(offset, &line[offset..], ["[", ",", "],"], "`[ROW,COLUMN],`")?;
        strict.block(&mut board, pair, 1, offset)?;
        (line, offset) = (strict.text.expect("a pair or `]`")?, 0);
    }
    Ok(board)
}

/// The token that must come next. Commas are separators, so both layouts read alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Csplib {
    /// As `LettingSize`, but the file has had no board yet.
    #[default]
    Start,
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

impl Csplib {
    fn expected(self) -> Cause {
        Cause::Expected(match self {
            Self::Start | Self::LettingSize | Self::SizeName | Self::SizeEquals | Self::Size => {
                "`letting n = SIZE`"
            }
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
        if cursor.eat("$")
            || (matches!(self, Self::Start | Self::LettingSize) && cursor.eat("language ESSENCE"))
        {
            cursor.offset += cursor.rest().len();
            return Ok(Event::More);
        }
        *self = match *self {
            Self::Start | Self::LettingSize if cursor.eat("letting") => Self::SizeName,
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
        match self {
            Self::Start => Err(Cause::Empty),
            Self::LettingSize => Ok(false),
            _ => Err(self.expected()),
        }
    }
}
