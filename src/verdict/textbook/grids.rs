//! Finds boards that are drawn as grids, whatever their symbols and borders.
//!
//! A reading cuts each line into cells, and takes some texts for empty squares and one for a queen. The longest run of
//! such cells in a line is a row, so labels and prompts fall away by themselves.
//!
//! ```text
//! line     3 | . | Q | . | . |
//! cells    3   .   Q   .   .      cut into words
//! row          0   1   0   0      with `.` for empty and `Q` for the queen
//! ```

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::boards::Boards;

/// The readings are tried on the start of the output, and only the best on all of it.
const SAMPLE_LINES: usize = 150;
const SAMPLE_BYTES: usize = 12 << 10;
/// A label or the end of a prompt may look like this many more cells.
const MOST_EXTRA_CELLS: usize = 3;
/// What may stand between two cells.
const BORDERS: &str = "|│║┃,[(";

#[derive(Clone, Copy)]
enum Cut {
    Characters,
    /// Characters, where a space is an empty square too.
    Columns,
    Words,
    /// Words, where every number but 0 is the same cell, since some programs number their queens.
    NumberedWords,
    /// At this border, so that a cell may be blank.
    At(char),
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A line with no queen is a rule or a spacer.
    Spaced,
    Dense,
    /// Spaced, with the same row of several boards on a line.
    SideBySide,
}

/// The texts of the light and the dark squares, and of a queen.
type Symbols<'t> = ([&'t str; 2], &'t str);

struct Line<'t> {
    span: Range<usize>,
    text: &'t str,
    cells: Vec<&'t str>,
}

pub(super) fn read(text: &str, sizes: RangeInclusive<usize>) -> Option<Boards> {
    let sample = &text[..(0..=SAMPLE_BYTES).rfind(|&end| text.is_char_boundary(end))?];
    let borders = BORDERS.chars().filter(|&border| sample.contains(border));
    let mut best = None;
    for cut in [Cut::Characters, Cut::Columns, Cut::Words, Cut::NumberedWords]
        .into_iter()
        .chain(borders.map(Cut::At))
    {
        let lines: Vec<Line> = cut.lines(sample).take(SAMPLE_LINES).collect();
        for symbols in likely_symbols(&lines) {
            // A square of these is a board even if it has no queen, and not an ornament.
            let is_plain = matches!(symbols.0, ["0", "0"] | [".", "."]);
            let runs: Vec<Vec<bool>> = lines.iter().map(|line| line.run(symbols)).collect();
            let longest = runs.iter().map(Vec::len).max().unwrap_or(0);
            let layouts = [Layout::Spaced, Layout::Dense, Layout::SideBySide];
            for (size, layout) in sizes.clone().flat_map(|size| layouts.map(|layout| (size, layout))) {
                let boards = (size <= longest).then(|| assemble(&lines, &runs, size, layout)).flatten();
                let score = boards.map(|boards| boards.score()).filter(|&score| score > 0 || is_plain);
                if score > best.map(|(score, _)| score) {
                    best = score.map(|score| (score, (cut, symbols, size, layout)));
                }
            }
        }
    }
    let (_, (cut, symbols, size, layout)) = best?;
    let lines: Vec<Line> = cut.lines(text).collect();
    assemble(&lines, &Vec::from_iter(lines.iter().map(|line| line.run(symbols))), size, layout)
}

impl Cut {
    fn lines(self, text: &str) -> impl Iterator<Item = Line<'_>> {
        text.split_inclusive('\n').scan(0, move |end, text| {
            let span = std::mem::replace(end, *end + text.len())..*end;
            Some(Line { span, text, cells: self.cells(text) })
        })
    }

    fn cells(self, line: &str) -> Vec<&str> {
        let is_gap =
            |next: char| next.is_whitespace() || BORDERS.contains(next) || "'\"]){}\u{FE0F}".contains(next);
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        let is_numbered = |word: &str| word.contains(|next| ('1'..='9').contains(&next));
        match self {
            Self::Characters => line.matches(|next| !is_gap(next)).collect(),
            Self::Columns => line.matches(|next| !"\r\n".contains(next)).collect(),
            Self::Words => words.collect(),
            Self::NumberedWords => words.map(|word| if is_numbered(word) { "1" } else { word }).collect(),
            Self::At(border) => {
                let cells = line.trim().split(border).filter(|cell| !cell.is_empty());
                cells.map(|cell| cell.trim_matches(is_gap)).collect()
            }
        }
    }
}

/// An empty square is a common cell. A queen, or a square of the other colour, is commonly beside it.
fn likely_symbols<'t>(lines: &[Line<'t>]) -> Vec<Symbols<'t>> {
    let mut symbols = Vec::new();
    for empty in most_common(lines.iter().flat_map(|line| line.cells.iter().copied()), 8) {
        let pairs = lines.iter().flat_map(|line| line.cells.windows(2)).filter(|pair| pair.contains(&empty));
        let beside = most_common(pairs.flatten().copied().filter(|&cell| cell != empty), 3);
        symbols.extend(beside.iter().chain([&"\n"]).map(|&queen| ([empty; 2], queen)));
        symbols.extend(beside.iter().skip(1).map(|&queen| ([empty, beside[0]], queen)));
    }
    symbols
}

fn most_common<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| !count);
    counts.into_iter().take(most).map(|(item, _)| item).collect()
}

impl Line<'_> {
    /// For each cell of its longest run of `symbols`, whether that is a queen.
    fn run(&self, (empty, queen): Symbols) -> Vec<bool> {
        let runs = self.cells.split(|cell| *cell != queen && !empty.contains(cell));
        runs.max_by_key(|run| run.len()).unwrap_or_default().iter().map(|&cell| cell == queen).collect()
    }
}

/// `None` unless the `runs` make whole boards.
fn assemble(lines: &[Line], runs: &[Vec<bool>], size: usize, layout: Layout) -> Option<Boards> {
    let mut boards = Boards::new(size);
    let (mut rows, mut start, mut too_long): (Vec<&[bool]>, _, _) = (Vec::new(), 0, 0);
    let has_queen = |rows: &[&[bool]]| rows.iter().any(|row| row.contains(&true));
    for (line, run) in lines.iter().zip(runs) {
        let queens = run.iter().filter(|&&is_queen| is_queen).count();
        // A list in a program's own notation has several rows on a line.
        let is_square = run.len().is_multiple_of(size * size) && (size - 1..=run.len() / 3).contains(&queens);
        let is_list = line.text.contains(',') || is_square || layout == Layout::SideBySide;
        let count = (run.len() / size).min(if is_list { usize::MAX } else { 1 });
        let extra = if count > size { 0 } else { run.len() - count * size };
        // Only a first row may come after a prompt or a heading. Otherwise some letters of any text would do for a row.
        let is_in_text = !rows.is_empty() && line.cells.len() > run.len() + 2 * MOST_EXTRA_CELLS;
        if count == 0 || is_in_text || extra > MOST_EXTRA_CELLS || (layout != Layout::Dense && queens == 0) {
            // Borders and blank lines may come between the rows of a board, and text may not. The sample may end anywhere.
            if line.text.contains(char::is_alphanumeric) && line.text.ends_with('\n') {
                (!has_queen(&rows)).then(|| rows.clear())?;
            }
            continue;
        }
        too_long += usize::from(extra > 0);
        for row in run[extra..].chunks_exact(if layout == Layout::SideBySide { count * size } else { size }) {
            start = if rows.is_empty() { line.span.start } else { start };
            rows.push(row);
            if rows.len() == size {
                for left in (0..rows.iter().map(|row| row.len()).min()?).step_by(size) {
                    let squares = (0..size * size).filter(|square| rows[square / size][left + square % size]);
                    let queens = squares.map(|square| ((square / size) as i32, (square % size) as i32));
                    boards.push(start..line.span.end, queens);
                }
                rows.clear();
            }
        }
    }
    // The text may have been cut off after several boards.
    let is_whole =
        (!has_queen(&rows) || boards.all.len() > 1) && (layout != Layout::SideBySide || boards.has_legal());
    (is_whole && !boards.all.is_empty() && 2 * too_long <= size * boards.all.len()).then_some(boards)
}
