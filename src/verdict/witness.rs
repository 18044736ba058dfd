//! One arrangement of queens that a program gets wrong. That explains a failure with no theory of the bug.

use std::collections::HashSet;

use crate::board::symmetry::Position;
use crate::board::{Board, attack};
use crate::support::text::{Text, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub kind: WitnessKind,
    /// The program's answer for this board is wrong.
    pub board: Board,
    pub queens: Vec<Position>,
    /// The queens that make it illegal.
    pub marked: Vec<Position>,
    /// The characters of a free and of a blocked square.
    pub squares: [char; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WitnessKind {
    Missed,
    CountedTwice,
    Attack,
    Incomplete,
    BlockedSquare,
}

impl Witness {
    pub fn new(kind: WitnessKind, board: &Board, queens: Vec<Position>) -> Self {
        Self { kind, board: board.clone(), queens, marked: Vec::new(), squares: ['.'; 2] }
    }

    /// `None` unless two of the `queens` attack each other.
    pub fn attack(board: &Board, queens: Vec<Position>) -> Option<Self> {
        let mut pairs = (0..queens.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
        let (first, last) = pairs.find(|&(first, last)| attack(queens[first], queens[last]))?;
        let marked = vec![queens[first], queens[last]];
        Some(Self { marked, ..Self::new(WitnessKind::Attack, board, queens) })
    }

    /// The first of the `printed` arrangements that is illegal or repeated, or else the first `wanted` one that they
    /// lack. The queens of each are in reading order.
    pub fn among(
        board: &Board,
        printed: &[Vec<Position>],
        mut wanted: impl Iterator<Item = Vec<Position>>,
    ) -> Option<Self> {
        let of = |kind, queens: &Vec<Position>| Self::new(kind, board, queens.clone());
        let illegal = |queens: &Vec<Position>| {
            let incomplete = (queens.len() < board.size()).then(|| of(WitnessKind::Incomplete, queens));
            Self::attack(board, queens.clone()).or(incomplete)
        };
        let mut seen = HashSet::new();
        (printed.iter().find_map(illegal))
            .or_else(|| {
                Some(of(WitnessKind::CountedTwice, printed.iter().find(|&queens| !seen.insert(queens))?))
            })
            .or_else(|| Some(of(WitnessKind::Missed, &wanted.find(|queens| !seen.contains(queens))?)))
    }

    /// The name that programs may rely on.
    pub fn key(&self) -> &'static str {
        match self.kind {
            WitnessKind::Missed => "missed",
            WitnessKind::CountedTwice => "counted-twice",
            WitnessKind::Attack => "attack",
            WitnessKind::Incomplete => "incomplete",
            WitnessKind::BlockedSquare => "blocked-square",
        }
    }

    /// Whether the cause of this `key` cannot be what it shows, as a bug that only loses placements cannot add one.
    pub fn refutes(&self, key: &str) -> bool {
        let is_diagonal = matches!(self.marked[..], [one, other] if one.0 != other.0 && one.1 != other.1);
        let refuted: &[&str] = match self.kind {
            WitnessKind::Missed => &["missing-diagonal", "missing-column", "unchecked-queen", "ignores-grid"],
            WitnessKind::Attack if !is_diagonal => {
                &["stops-early", "wrong-total", "missing-diagonal", "wrong-diagonal"]
            }
            WitnessKind::Attack | WitnessKind::Incomplete => &["stops-early", "wrong-total"],
            WitnessKind::CountedTwice | WitnessKind::BlockedSquare => &["stops-early"],
        };
        refuted.contains(&key)
    }

    pub fn sentence(&self) -> Text {
        let marked = |index: usize| Text::square(self.marked[index]);
        match self.kind {
            WitnessKind::Missed => text!("it misses this placement", "它漏掉了这个方案"),
            WitnessKind::CountedTwice => text!("it counts this placement twice", "这个方案它算了两次"),
            WitnessKind::Attack => {
                let [one, other] = [0, 1].map(marked);
                text!([one, other]
                    "it accepts this arrangement, although the queens at {one} and at {other} attack each other",
                    "它把这种摆法也算上了，可是{one}和{other}的皇后互相攻击"
                )
            }
            WitnessKind::Incomplete => text!(
                "it accepts this arrangement, which has too few queens",
                "它把这种摆法也算上了，可是皇后不够"
            ),
            WitnessKind::BlockedSquare => {
                let square = marked(0);
                text!([square]
                    "it accepts this arrangement, although the queen at {square} stands on a blocked square",
                    "它把这种摆法也算上了，可是{square}是不能放皇后的"
                )
            }
        }
    }
}
