//! The causes that a changed rule stands for. A new one is a row here, and costs no further run of the program.

use super::counter::Marks::{self, *};
use super::counter::{Grid, Pair, SearchRules};
use crate::board::symmetry::Transform;
use crate::format::Writer;
use crate::format::listing::Selection;
use crate::problem::Problem;
use crate::support::text::{Text, text};

pub(super) struct KnownCause {
    pub key: &'static str,
    /// What is said if the bugs that fit have no one description of their own.
    pub fault: Text,
    pub advice: Text,
    pub bugs: Vec<Bug>,
}

#[derive(Clone)]
pub(super) struct Bug {
    pub model: Model,
    pub description: Option<Text>,
    /// The ways in which a program may go over the board, where they lead to different answers.
    pub turns: &'static [Transform],
    /// Programs differ at odd sizes, so it says nothing about those.
    pub is_for_even_sizes: bool,
    /// The key of another cause that can give the very same answers, and that its advice speaks of too.
    pub covers: Option<&'static str>,
    /// It must predict this many wrong answers.
    pub min_wrong: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Model {
    Search(SearchRules),
    /// A right search, and the answer from its size and count.
    Total(fn(usize, i128) -> i128),
}

const RIGHT: SearchRules = SearchRules::RIGHT;

fn bug(model: Model) -> Bug {
    let turns = &[Transform::IDENTITY];
    Bug { model, description: None, turns, is_for_even_sizes: false, covers: None, min_wrong: 3 }
}

fn search(rules: SearchRules) -> Bug {
    bug(Model::Search(rules))
}

fn total(answer: fn(usize, i128) -> i128) -> Bug {
    bug(Model::Total(answer))
}

fn attacking(attacks: fn(Pair) -> bool) -> Bug {
    search(SearchRules { attacks, ..RIGHT })
}

fn seeing(sees_free: fn(&Grid, i32, i32, i32) -> bool) -> Bug {
    search(SearchRules { sees_free, ..RIGHT })
}

fn marking(marks: Marks) -> Bug {
    search(SearchRules { marks, ..RIGHT }).any_way()
}

impl Bug {
    fn any_way(self) -> Self {
        Self { turns: &Transform::ALL, ..self }
    }

    fn is(self, description: Text) -> Self {
        Self { description: Some(description), ..self }
    }

    fn with_offsets(self, offsets: impl IntoIterator<Item = i32>) -> impl Iterator<Item = Self> {
        offsets.into_iter().map(move |offset| match self.model {
            Model::Search(rules) => {
                Self { model: Model::Search(SearchRules { offset, ..rules }), ..self.clone() }
            }
            Model::Total(_) => self.clone(),
        })
    }
}

pub(super) fn causes(Problem { format, writer, .. }: Problem) -> Vec<KnownCause> {
    let mut causes: Vec<KnownCause> = of_attacks().into_iter().chain(of_the_search()).collect();
    if format.listing().is_none_or(|listing| matches!(listing.selection, Selection::FirstAndTotal(_))) {
        causes.extend(of_the_total());
    }
    if writer.holds_blocked_squares() {
        causes.extend(of_the_grid(writer));
    } else {
        causes.push(middle_column());
    }
    causes
}

fn of_attacks() -> [KnownCause; 4] {
    let by_rows_or_columns =
        |attacks| Bug { turns: &[Transform::IDENTITY, Transform::TRANSPOSED], ..attacking(attacks) };
    [
        KnownCause {
            key: "missing-diagonal",
            fault: text!(
                "it lets queens share a diagonal in one of the two directions",
                "它漏判了两个方向中的一种对角线"
            ),
            advice: text!(
                "Check that both `row + column` and `row - column` are tested and marked, or that you compare distances with `abs`",
                "请检查 `行 + 列` 和 `行 - 列` 是否都做了判断和标记，或者比较距离时是否用了 `abs`"
            ),
            bugs: vec![
                by_rows_or_columns(|pair| pair.on_column() || pair.on_falling()).is(text!(
                    "it lets queens share a diagonal that runs from bottom left to top right, like /",
                    "它漏判了从左下到右上的对角线（/）"
                )),
                by_rows_or_columns(|pair| pair.on_column() || pair.on_rising()).is(text!(
                    "it lets queens share a diagonal that runs from top left to bottom right, like \\",
                    "它漏判了从左上到右下的对角线（\\）"
                )),
                by_rows_or_columns(Pair::on_column).is(text!(
                    "it lets queens share diagonals of both directions",
                    "它两个方向的对角线都没有判断"
                )),
            ],
        },
        KnownCause {
            key: "missing-column",
            fault: text!("it lets queens share a column", "它允许多个皇后在同一列"),
            advice: text!(
                "Check that this line is both tested and marked for each queen",
                "请检查放每个皇后时，是否对这条线做了判断和标记"
            ),
            bugs: vec![
                attacking(Pair::on_diagonal),
                Bug { turns: &[Transform::TRANSPOSED], ..attacking(Pair::on_diagonal) }
                    .is(text!("it lets queens share a row", "它允许多个皇后在同一行")),
                attacking(|_| false).any_way().is(text!(
                    "it lets queens share a row or a column, and diagonals too",
                    "它允许多个皇后在同一行或同一列，也没有判断对角线"
                )),
            ],
        },
        KnownCause {
            key: "wrong-diagonal",
            fault: text!("its rule for diagonals is wrong", "它判断对角线的规则有误"),
            advice: text!(
                "Two queens share a diagonal, however far apart, just when their `row + column` or their `row - column` is the same",
                "不管相距多远，两个皇后在同一条对角线上，当且仅当 `行 + 列` 相等或 `行 - 列` 相等"
            ),
            bugs: wrong_diagonals(),
        },
        KnownCause {
            key: "unchecked-queen",
            fault: text!(
                "it does not check a new queen against all the earlier ones",
                "放新皇后时，它没有和之前的所有皇后比较"
            ),
            advice: text!(
                "Check both ends of the loop over the earlier queens",
                "请检查遍历已放皇后的那个循环的起点和终点"
            ),
            bugs: vec![
                attacking(|pair| pair.queen.0 > 0 && pair.on_line()).any_way().is(text!(
                    "it never checks a new queen against the first one",
                    "放新皇后时，它没有和第一个皇后比较"
                )),
                attacking(|pair| pair.down() > 1 && pair.on_line()).any_way().is(text!(
                    "it never checks a new queen against the one just before it",
                    "放新皇后时，它没有和上一个皇后比较"
                )),
                attacking(|pair| pair.down() == 1 && pair.on_line()).any_way().is(text!(
                    "it checks a new queen only against the one just before it",
                    "放新皇后时，它只和上一个皇后比较"
                )),
                attacking(|pair| pair.queen.0 == 0 && pair.on_line()).any_way().is(text!(
                    "it checks a new queen only against the first one",
                    "放新皇后时，它只和第一个皇后比较"
                )),
            ],
        },
    ]
}

fn wrong_diagonals() -> Vec<Bug> {
    let one_array = attacking(|pair @ Pair { size, queen, square, offset }| {
        let rising = |(row, column): (i32, i32)| row + column;
        let falling = |(row, column): (i32, i32)| row - column + size + offset;
        pair.on_line() || rising(queen) == falling(square) || falling(queen) == rising(square)
    });
    let one_array = one_array.is(text!(
        "it marks both directions of diagonal in one array, so they get mixed up",
        "它用同一个数组标记两个方向的对角线，两者混在了一起"
    ));
    // The offset has a bit for each direction whose scan is too short.
    let short_scan = attacking(|pair @ Pair { size, queen: (row, column), offset, .. }| {
        let reaches =
            |bit: i32, edge: i32| offset & bit == 0 || (column != edge && (offset & 4 == 0 || row > 0));
        pair.on_column() || (pair.on_falling() && reaches(1, 0)) || (pair.on_rising() && reaches(2, size - 1))
    });
    let at_edge = text!(
        "it overlooks a diagonal attack from a queen on the edge of the board",
        "它漏判了棋盘边上的皇后沿对角线的攻击"
    );
    let bugs = [
        attacking(|pair @ Pair { queen, square, .. }| {
            pair.on_line() || (queen.0 - queen.1).abs() == (square.0 - square.1).abs()
        })
        .is(text!(
            "it numbers the diagonals by `abs(row - column)`, which gives two of them the same number",
            "它用 `abs(行 - 列)` 给对角线编号，两条不同的对角线会得到同一个编号"
        )),
        attacking(|pair| pair.on_column() || (pair.down() == 1 && pair.on_diagonal()))
            .is(text!("it checks the diagonals only in the row above", "它只在上一行检查对角线")),
        attacking(|pair| pair.across().abs() <= 1)
            .is(text!("its diagonal marks do not move on from row to row", "它的对角线标记没有逐行移动")),
        attacking(|pair| pair.on_column() || pair.across().abs() == pair.down() - 1).is(text!(
            "its diagonal marks lag one square behind, as with `left << 1 | queen`",
            "它的对角线标记慢了一格，比如写成了 `left << 1 | queen`"
        )),
        attacking(|pair| {
            pair.on_column() || pair.on_rising() || (pair.across() - pair.down()) % pair.size == 0
        })
        .is(text!(
            "a diagonal wraps around the edge of the board, as a negative index does in a list of n",
            "它的对角线在棋盘边上绕了回来，就像长度为 n 的列表遇到负数下标那样"
        )),
        attacking(|pair| pair.on_column() || (pair.queen.0 > 0 && pair.on_diagonal())).is(at_edge.clone()),
    ];
    let bugs = bugs
        .into_iter()
        .chain(one_array.with_offsets(-3..=1))
        .chain(short_scan.is(at_edge).with_offsets([1, 3, 5, 7]));
    bugs.map(Bug::any_way).collect()
}

fn of_the_search() -> [KnownCause; 8] {
    let half = |weight| search(SearchRules { weight, ..RIGHT }).any_way();
    let as_wide_as_a_word = SearchRules { columns: |_| 32, ..RIGHT };
    [
        KnownCause {
            key: "no-undo",
            fault: text!(
                "it keeps a queen's marks after the recursive call",
                "递归返回后，它没有撤销皇后留下的标记"
            ),
            advice: text!(
                "After that call, take back everything that you set before it",
                "递归返回后，请把递归前做的每一处修改都还原"
            ),
            // A column that stays marked gives the answers of a search that tries one square a row.
            bugs: [KeptLines(0b010), KeptLines(0b100), KeptLines(0b110), KeptSquares].map(marking).into(),
        },
        KnownCause {
            key: "no-undo",
            fault: text!("it clears marks that belong to other queens", "它把别的皇后留下的标记也清掉了"),
            advice: text!(
                "Clear marks only for a queen that you placed. If you mark squares, count the attacks on each",
                "只在真正放了皇后之后才撤销标记；如果标记的是格子，请记录每个格子被攻击的次数"
            ),
            bugs: [ClearedSquaresBelow, ClearedSquaresAround, ClearedLines].map(marking).into(),
        },
        KnownCause {
            key: "stops-early",
            fault: text!("it stops before it has tried every square", "它没有试完所有格子就停下了"),
            advice: text!(
                "Add up the counts of all safe squares. Look for a `return` or `break` in the loop, or an `=` for `+=`",
                "应该把所有可放位置的方案数加起来。请检查循环里是否有多余的 `return` 或 `break`，是否把 `+=` 写成了 `=`"
            ),
            bugs: vec![
                total(|_, count| count.min(1))
                    .is(text!("it stops at the first placement", "它找到第一个方案就停下了")),
                seeing(|grid, row, column, _| (0..=column).all(|before| grid.is_free(row, before)))
                    .any_way()
                    .is(text!(
                        "it gives up a row at its first blocked square",
                        "每一行遇到第一个不能放的格子，它就不再往后试了"
                    )),
            ],
        },
        KnownCause {
            key: "stops-early",
            fault: text!(
                "in effect, it tries only one safe square of each row",
                "每一行它实际上只试了一个可放的位置"
            ),
            advice: text!(
                "Either marks are not undone after the recursive call, or the other squares are lost: through a `return` or \
                 `break` in the loop, a global loop variable, or an `=` for `+=`",
                "要么是递归返回后没有撤销标记，要么是别的位置被丢掉了：循环里有多余的 `return` 或 `break`、循环变量是全局的，或者把 `+=` 写成了 `=`"
            ),
            bugs: vec![Bug {
                covers: Some("no-undo"),
                ..search(SearchRules { tries_one_square: true, ..RIGHT }).any_way()
            }],
        },
        KnownCause {
            key: "last-row",
            fault: text!(
                "it counts a placement one row early, so one row has no queen",
                "它少放一行就把方案算上了，有一行没有皇后"
            ),
            advice: text!(
                "Check the row at which the search starts, and the test that ends it",
                "请检查搜索从哪一行开始，以及递归的结束条件"
            ),
            bugs: vec![search(SearchRules { rows: |size| size - 1, ..RIGHT }).any_way()],
        },
        KnownCause {
            key: "off-board",
            fault: text!("it puts queens beyond the edge of the board", "它把皇后放到了棋盘外面"),
            advice: text!(
                "Check the end of the loop over the columns, or that your mask has exactly n bits",
                "请检查枚举列的循环的范围，或者掩码是否恰好有 n 位"
            ),
            bugs: [
                SearchRules { columns: |size| size + 1, ..RIGHT },
                SearchRules { rows: |size| size + 1, columns: |size| size + 1, ..RIGHT },
                as_wide_as_a_word,
                // Shifting a negative mask to the right brings in ones.
                SearchRules {
                    attacks: |pair| pair.on_line() || (pair.queen.1 == 31 && pair.across() >= -pair.down()),
                    ..as_wide_as_a_word
                },
            ]
            .map(|rules| search(rules).any_way())
            .into(),
        },
        KnownCause {
            key: "fixed-size",
            fault: text!("it is written for a board of 8", "它是按 8×8 的棋盘写的"),
            advice: text!(
                "Use the size from the input wherever your code has that number",
                "请把代码里这个固定的数都换成输入的 n"
            ),
            bugs: [
                SearchRules { columns: |_| 8, ..RIGHT },
                SearchRules { rows: |_| 8, ..RIGHT },
                SearchRules { rows: |_| 8, columns: |_| 8, ..RIGHT },
            ]
            .map(|rules| search(rules).any_way())
            .into(),
        },
        KnownCause {
            key: "assumes-symmetry",
            fault: text!(
                "it tries only half of the squares for its first queen and doubles the count",
                "第一个皇后它只试了一半的位置，再把方案数乘 2"
            ),
            advice: text!(
                "That is right only if the board equals its mirror image, so try them all",
                "只有棋盘左右对称时这样才对，请把所有位置都试一遍"
            ),
            bugs: vec![Bug {
                is_for_even_sizes: true,
                ..half(|size, column| 2 * i128::from(2 * column < size))
            }],
        },
    ]
}

fn of_the_total() -> [KnownCause; 2] {
    let cut = |bits: u32, min_wrong: usize, answer| {
        Bug { min_wrong, ..total(answer) }.is(text!(
            "its answers are the right ones cut to {bits} bits, because the counter is too small",
            "它的答案是正确答案截断到 {bits} 位的结果，因为计数器的类型太小"
        ))
    };
    [
        KnownCause {
            key: "overflow",
            fault: text!("its counter is too small", "它的计数器类型太小"),
            advice: text!("Use a 32-bit or 64-bit integer", "请改用 32 位或 64 位整数"),
            // One match in 16 bits is no coincidence, but one in 8 could be.
            bugs: vec![
                cut(16, 1, |_, count| (count as i16).into()),
                cut(16, 1, |_, count| (count as u16).into()),
                cut(8, 2, |_, count| (count as i8).into()),
                cut(8, 2, |_, count| (count as u8).into()),
            ],
        },
        KnownCause {
            key: "wrong-total",
            fault: text!("it finds the placements, but its total is wrong", "它能找到方案，但总数算错了"),
            advice: text!(
                "Check where the counter starts, where it grows, and what you print",
                "请检查计数器的初值、累加的位置和最后输出的内容"
            ),
            bugs: vec![
                total(|_, count| count + 1)
                    .is(text!("each of its answers is 1 too large", "它的每个答案都大了 1")),
                total(|_, count| count - 1)
                    .is(text!("each of its answers is 1 too small", "它的每个答案都小了 1")),
                total(|_, count| 2 * count).is(text!(
                    "each of its answers is twice the right one",
                    "它的每个答案都是正确答案的 2 倍"
                )),
                total(|size, count| size as i128 * count).is(text!(
                    "each of its answers is n times the right one",
                    "它的每个答案都是正确答案的 n 倍"
                )),
                total(|size, count| (1..=size as i128).fold(count, i128::saturating_mul)).is(text!(
                    "it counts a placement once for each order of its queens",
                    "同一个方案里皇后的每种放置顺序，它都算了一次"
                )),
            ],
        },
    ]
}

/// On a board with blocked squares, the doubling itself is the fault.
fn middle_column() -> KnownCause {
    let half = |weight| Bug { min_wrong: 2, ..search(SearchRules { weight, ..RIGHT }) };
    KnownCause {
        key: "middle-column",
        fault: text!(
            "it doubles the count of half the first row, and at odd sizes gets the middle square wrong",
            "它把第一行一半位置的方案数乘 2，但 n 是奇数时没有处理好正中间的位置"
        ),
        advice: text!(
            "Count the placements with a queen there exactly once",
            "皇后放在正中间的方案应该恰好算一次"
        ),
        bugs: vec![
            half(|size, column| 2 * i128::from(2 * column < size)),
            half(|size, column| 2 * i128::from(column < size / 2)),
        ],
    }
}

fn of_the_grid(writer: Writer) -> [KnownCause; 6] {
    let [free, blocked] = writer.squares;
    [
        KnownCause {
            key: "swapped-squares",
            fault: text!(
                "it takes blocked squares for free ones, and free ones for blocked",
                "它把能放和不能放的格子弄反了"
            ),
            advice: match writer.format.has_grids() {
                true => text!(
                    "Here `{free}` is free and `{blocked}` is blocked, so swap the two in your code",
                    "这道题里 `{free}` 能放，`{blocked}` 不能放，请在代码里把两者对调"
                ),
                false => text!(
                    "The squares in the input are the blocked ones, and all others are free",
                    "输入给出的是不能放的格子，其余的都能放"
                ),
            },
            bugs: vec![seeing(|grid, row, column, _| !grid.is_free(row, column))],
        },
        KnownCause {
            key: "ignores-grid",
            fault: text!(
                "it ignores the blocked squares: its answers are those of boards with every square free",
                "它没有管不能放的格子，答案都是所有格子都能放时的方案数"
            ),
            advice: text!(
                "Check that a square is free before you put a queen on it",
                "放皇后之前，请先判断这个格子能不能放"
            ),
            bugs: vec![seeing(|_, _, _, _| true)],
        },
        KnownCause {
            key: "grid-shifted",
            fault: text!("it looks the grid up one square off", "它查棋盘时错开了一格"),
            advice: text!(
                "Count rows and columns from the same number when you read and when you search",
                "读入和搜索时，行号和列号要从同一个数开始"
            ),
            bugs: [
                seeing(|grid, row, column, offset| grid.is_free(row + offset, column))
                    .is(text!("it looks the grid up one row off", "它查棋盘时错开了一行")),
                seeing(|grid, row, column, offset| grid.is_free(row, column + offset))
                    .is(text!("it looks the grid up one column off", "它查棋盘时错开了一列")),
                seeing(|grid, row, column, offset| grid.is_free(row + offset, column + offset)).is(text!(
                    "it looks the grid up one row and one column off",
                    "它查棋盘时行和列各错开了一格"
                )),
                seeing(|grid, row, column, offset| grid.is_free(row + offset, column - offset)),
            ]
            .into_iter()
            .flat_map(|bug| bug.with_offsets([-1, 1]))
            .collect(),
        },
        KnownCause {
            key: "grid-misread",
            fault: text!("it keeps only a part of the grid", "它只保存了棋盘的一部分"),
            advice: text!(
                "Print the grid back after reading it, and compare",
                "读入之后把棋盘打印出来，和输入对照一下"
            ),
            bugs: misread_grids(),
        },
        KnownCause {
            key: "walls",
            fault: text!("it lets a blocked square stop an attack", "它让不能放的格子挡住了皇后的攻击"),
            advice: text!("Queens attack straight through blocked squares", "皇后的攻击可以穿过不能放的格子"),
            bugs: vec![search(SearchRules { has_walls: true, ..RIGHT })],
        },
        KnownCause {
            key: "walls",
            fault: text!(
                "it lets a blocked square attack like a queen",
                "它让不能放的格子像皇后一样攻击别的格子"
            ),
            advice: text!(
                "Store blocked squares and queens as different values",
                "不能放的格子和皇后要用不同的值来表示"
            ),
            bugs: vec![
                seeing(|grid, row, column, _| {
                    (0..=row).all(|up| {
                        [-up, 0, up].into_iter().all(|across| grid.is_free(row - up, column + across))
                    })
                })
                .any_way(),
            ],
        },
    ]
}

fn misread_grids() -> Vec<Bug> {
    // The offset is 1 if a line end is left from the size. A line end passes for a free square or for a blocked one.
    fn by_character(grid: &Grid, row: i32, column: i32, offset: i32) -> Option<bool> {
        let place = row * grid.size + column - offset;
        let column = place.rem_euclid(grid.size + 1);
        (column < grid.size).then(|| grid.is_free(place / (grid.size + 1), column))
    }
    let line_ends =
        text!("it reads the line ends as squares of the grid", "它把换行符也当成棋盘的格子读进来了");
    let bugs = [
        seeing(|grid, row, column, _| {
            grid.is_free(row, column) || (column + 1..grid.size).any(|later| !grid.is_free(row, later))
        })
        .any_way()
        .is(text!(
            "it keeps only one blocked square of each row, as with `=` for `|=`",
            "每一行它只记住了一个不能放的格子，比如把 `|=` 写成了 `=`"
        )),
        seeing(|grid, _, column, _| grid.is_free(grid.size - 1, column))
            .any_way()
            .is(text!("it uses one line of the grid for all of them", "它把棋盘的某一行当成了每一行")),
        seeing(|grid, row, column, _| (0..=row).all(|above| grid.is_free(above, column))).is(text!(
            "a blocked square stays blocked in all the rows below it",
            "一个格子不能放，它下面各行的同一列也都被当成不能放"
        )),
        seeing(|grid, row, column, _| row == 0 || grid.is_free(row, column))
            .is(text!("it ignores the blocked squares of the first row", "它没有管第一行里不能放的格子")),
        seeing(|grid, row, column, _| row == grid.size - 1 || grid.is_free(row, column))
            .is(text!("it ignores the blocked squares of the last row", "它没有管最后一行里不能放的格子")),
        seeing(|grid, row, column, _| column == 0 || grid.is_free(row, column))
            .is(text!("it ignores the blocked squares of the first column", "它没有管第一列里不能放的格子")),
        seeing(|grid, row, column, _| column == grid.size - 1 || grid.is_free(row, column))
            .is(text!("it ignores the blocked squares of the last column", "它没有管最后一列里不能放的格子")),
    ];
    let by_character = [
        seeing(|grid, row, column, offset| by_character(grid, row, column, offset).unwrap_or(true)),
        seeing(|grid, row, column, offset| by_character(grid, row, column, offset).unwrap_or(false)),
    ];
    bugs.into_iter()
        .chain(by_character.into_iter().flat_map(|bug| bug.is(line_ends.clone()).with_offsets([0, 1])))
        .collect()
}
