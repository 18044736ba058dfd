//! One small counter whose rules can be changed, to predict the answers of a program that has a certain bug.

use crate::board::symmetry::Transform;
use crate::board::{Board, Square, bits};

/// A search is given up after trying this many squares.
const MOST_STEPS: u32 = 3_000_000;

/// A queen, and a square below it that is being tried. Rows and columns count from 0.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub size: i32,
    pub queen: (i32, i32),
    pub square: (i32, i32),
    /// See [`SearchRules::offset`].
    pub offset: i32,
}

impl Pair {
    pub fn down(self) -> i32 {
        self.square.0 - self.queen.0
    }

    pub fn across(self) -> i32 {
        self.square.1 - self.queen.1
    }

    pub fn on_column(self) -> bool {
        self.across() == 0
    }

    /// The diagonal `/`.
    pub fn on_rising(self) -> bool {
        self.across() == -self.down()
    }

    /// The diagonal `\`.
    pub fn on_falling(self) -> bool {
        self.across() == self.down()
    }

    pub fn on_diagonal(self) -> bool {
        self.on_rising() || self.on_falling()
    }

    pub fn on_line(self) -> bool {
        self.on_column() || self.on_diagonal()
    }
}

/// A board as the search meets it, which is turned if the program goes by columns or from another side.
pub(super) struct Grid {
    pub size: i32,
    blocked: Vec<u64>,
    given: Vec<(i32, i32)>,
}

impl Grid {
    pub fn new(board: &Board, turn: Transform) -> Self {
        let size = board.size();
        let mut grid = Self { size: size as i32, blocked: vec![0; size], given: Vec::new() };
        for (row, column, square) in board.squares().filter(|&(.., square)| square != Square::Free) {
            let (row, column) = turn.apply((row, column), size);
            grid.blocked[row] |= u64::from(square == Square::Blocked) << column;
            grid.given.extend((square == Square::Queen).then_some((row as i32, column as i32)));
        }
        grid
    }

    /// A square outside the board is free, as it is in an array of zeros.
    pub fn is_free(&self, row: i32, column: i32) -> bool {
        let is_inside = (0..self.size).contains(&row) && (0..self.size).contains(&column);
        !is_inside || self.blocked[row as usize] >> column & 1 == 0
    }
}

/// What becomes of the marks that a queen sets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    /// They go with the queen, so only [`SearchRules::attacks`] matters.
    Undone,
    /// Of its column, rising diagonal and falling diagonal, those stay that have a bit here.
    KeptLines(u8),
    /// The three lines of every square that is tried are cleared, whether it got a queen or not.
    ClearedLines,
    /// It marks the squares that it attacks below, for good.
    KeptSquares,
    /// It marks the squares that it attacks, and clears them although other queens attack them too.
    ClearedSquaresBelow,
    ClearedSquaresAround,
}

#[derive(Clone, Copy)]
pub(super) struct SearchRules {
    pub attacks: fn(Pair) -> bool,
    /// Whether a blocked square stops an attack.
    pub has_walls: bool,
    pub marks: Marks,
    /// Whether the program takes a square for a free one. The last argument is the `offset`.
    pub sees_free: fn(&Grid, i32, i32, i32) -> bool,
    /// A number for the functions here, so that one row of the table can stand for several.
    pub offset: i32,
    /// From the size, how many of them the search visits.
    pub rows: fn(i32) -> i32,
    pub columns: fn(i32) -> i32,
    pub tries_one_square: bool,
    /// How often a placement counts, from the size and the column of its first queen.
    pub weight: fn(i32, i32) -> i128,
}

impl SearchRules {
    pub const RIGHT: Self = Self {
        attacks: Pair::on_line,
        has_walls: false,
        marks: Marks::Undone,
        sees_free: |grid, row, column, _| grid.is_free(row, column),
        offset: 0,
        rows: |size| size,
        columns: |size| size,
        tries_one_square: false,
        weight: |_, _| 1,
    };

    /// The count, or any number above `enough` if it is larger than that, and the columns of the last arrangement that
    /// was counted. `None` if it takes too long.
    pub fn search(&self, grid: &Grid, enough: i128) -> Option<(i128, Vec<i32>)> {
        let rows = (self.rows)(grid.size);
        let columns = (self.columns)(grid.size);
        let usable = |row: i32| {
            let given = grid.given.iter().find(|given| given.0 == row);
            let is_usable = |&column: &i32| {
                (self.sees_free)(grid, row, column, self.offset)
                    && given.is_none_or(|given| given.1 == column)
            };
            (0..columns).filter(is_usable).map(|column| 1 << column).sum()
        };
        let usable: Vec<u64> = (0..rows).map(usable).collect();
        let mut search = Backtracking {
            rules: self,
            grid,
            usable: &usable,
            queens: Vec::new(),
            attacks: vec![None; (columns * rows * rows) as usize],
            lines: [0; 3],
            squares: vec![0; usable.len()],
            found: 0,
            last_found: Vec::new(),
            enough,
            steps: 0,
        };
        search.fill_row();
        (search.steps < MOST_STEPS).then_some((search.found, search.last_found))
    }
}

struct Backtracking<'a> {
    rules: &'a SearchRules,
    grid: &'a Grid,
    /// The columns of each row that the program tries.
    usable: &'a [u64],
    /// The column of each queen so far.
    queens: Vec<i32>,
    /// The columns that a queen attacks in a row, once they were needed: by its column, its row, and that row.
    attacks: Vec<Option<u64>>,
    /// The marks, for the rules that have any.
    lines: [u64; 3],
    squares: Vec<u64>,
    found: i128,
    last_found: Vec<i32>,
    enough: i128,
    steps: u32,
}

impl Backtracking<'_> {
    fn fill_row(&mut self) {
        let Some(&columns) = self.usable.get(self.queens.len()) else {
            self.found += self.queens.first().map_or(1, |&first| (self.rules.weight)(self.grid.size, first));
            return self.last_found.clone_from(&self.queens);
        };
        let row = self.queens.len() as i32;
        let attacked = if self.rules.marks == Marks::Undone { self.attacked_by_queens() } else { 0 };
        self.steps += columns.count_ones();
        for column in bits(columns & !attacked).map(|column| column as i32) {
            if self.steps >= MOST_STEPS || self.found > self.enough {
                return;
            }
            let is_safe = !self.is_marked((row, column));
            if is_safe {
                self.mark((row, column), true);
                self.queens.push(column);
                self.fill_row();
                self.queens.pop();
            }
            if is_safe || self.rules.marks == Marks::ClearedLines {
                self.mark((row, column), false);
            }
            if is_safe && self.rules.tries_one_square {
                return;
            }
        }
    }

    fn pair(&self, queen: (i32, i32), square: (i32, i32)) -> Pair {
        Pair { size: self.grid.size, queen, square, offset: self.rules.offset }
    }

    fn bits_of_lines(&self, (row, column): (i32, i32)) -> [u64; 3] {
        [column, row + column, row - column + self.grid.size].map(|line| 1 << line)
    }

    /// The columns of the next row that the queens attack.
    fn attacked_by_queens(&mut self) -> u64 {
        let rows = self.usable.len();
        let row = self.queens.len();
        let mut attacked = 0;
        for (queen_row, &column) in self.queens.iter().enumerate() {
            let slot = (column as usize * rows + queen_row) * rows + row;
            let columns =
                self.attacks[slot].unwrap_or_else(|| self.attacked_by((queen_row as i32, column), row));
            self.attacks[slot] = Some(columns);
            attacked |= columns;
        }
        attacked
    }

    fn attacked_by(&self, queen: (i32, i32), row: usize) -> u64 {
        let is_attacked = |&column: &usize| {
            let pair = self.pair(queen, (row as i32, column as i32));
            let is_open =
                |step: i32| self.grid.is_free(queen.0 + step, queen.1 + step * pair.across().signum());
            (self.rules.attacks)(pair) && (!self.rules.has_walls || (1..pair.down()).all(is_open))
        };
        bits(self.usable[row]).filter(is_attacked).map(|column| 1 << column).sum()
    }

    fn is_marked(&self, square: (i32, i32)) -> bool {
        match self.rules.marks {
            Marks::Undone => false,
            Marks::KeptLines(_) | Marks::ClearedLines => {
                self.lines.iter().zip(self.bits_of_lines(square)).any(|(marks, bit)| marks & bit != 0)
            }
            _ => self.squares[square.0 as usize] >> square.1 & 1 == 1,
        }
    }

    /// Sets the marks of a `queen`, or takes them back as far as the rules do.
    fn mark(&mut self, queen: (i32, i32), is_set: bool) {
        let change =
            |marks: &mut u64, bits: u64| *marks = if is_set { *marks | bits } else { *marks & !bits };
        match self.rules.marks {
            Marks::Undone => {}
            Marks::KeptSquares if !is_set => {}
            marks @ (Marks::KeptLines(_) | Marks::ClearedLines) => {
                for (line, bit) in self.bits_of_lines(queen).into_iter().enumerate() {
                    if is_set || !matches!(marks, Marks::KeptLines(kept) if kept >> line & 1 == 1) {
                        change(&mut self.lines[line], bit);
                    }
                }
            }
            marks => {
                let first = if marks == Marks::ClearedSquaresAround { 0 } else { queen.0 + 1 };
                for row in first..self.grid.size {
                    let attacked = (0..self.grid.size)
                        .filter(|&column| row == queen.0 || self.pair(queen, (row, column)).on_line());
                    let bits = attacked.map(|column| 1 << column).sum();
                    change(&mut self.squares[row as usize], bits);
                }
            }
        }
    }
}
