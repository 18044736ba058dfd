//! Placements as one picture.

use anyhow::Result;

use crate::board::{Board, Square};
use crate::cli::print::out::Out;
use crate::cli::print::svg;

/// Lengths in pixels. Each board is drawn in squares of 1, and scaled to its tile.
const GAP: usize = 16;
const CAPTION: usize = 22;
const LEAST_SIDE: usize = 160;
const LEAST_WIDTH: usize = 300;
const MOST_ACROSS: usize = 6;
const USUAL_TILES: u64 = 24;

const DEFINITIONS: &str = r##"<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path fill="#f0dfc0" d="M0 0h2v2H0z"/><path fill="#c29a6b" d="M1 0h1v1H1zM0 1h1v1H0z"/></pattern>
<g id="blocked"><path fill="#5b6270" d="M0 0h1v1H0z"/><path stroke="#d5d9e0" stroke-width=".07" stroke-linecap="round" d="M.3 .3l.4 .4m0-.4l-.4 .4"/></g>
"##;

/// The picture's size must be known before it is drawn, so its placements are collected first.
pub struct PlacementPicture {
    /// The most placements of each board. Without it, there is a limit for the whole picture.
    most_of_each: Option<u64>,
    /// Each board with its title, and its placements one after another.
    boards: Vec<(String, Board, Vec<u8>)>,
    pub tiles: u64,
    /// Whether some placement was left out.
    has_more: bool,
}

impl PlacementPicture {
    pub fn new(most_of_each: Option<u64>) -> Self {
        Self { most_of_each, boards: Vec::new(), tiles: 0, has_more: false }
    }

    fn room(&self) -> u64 {
        self.most_of_each.unwrap_or(USUAL_TILES.saturating_sub(self.tiles))
    }

    /// One more placement than there is room for shows that some are left out.
    pub fn wanted(&self) -> u64 {
        if self.room() == 0 && self.has_more { 0 } else { self.room().saturating_add(1) }
    }

    pub fn start(&mut self, title: String, board: Board) {
        self.boards.push((title, board, Vec::new()));
    }

    pub fn add(&mut self, more: &[u8]) {
        self.boards.last_mut().expect("a board was started").2.extend_from_slice(more);
    }

    /// Gives the latest board a tile for each placement, or one if it `has_none`.
    pub fn end(&mut self, has_none: bool) {
        let (title, board, mut placements) = self.boards.pop().expect("a board was started");
        let found = (placements.len() / board.size()) as u64;
        let tiles = found.max(has_none.into()).min(self.room());
        self.has_more |= found > tiles;
        if tiles > 0 {
            placements.truncate(tiles as usize * board.size());
            self.tiles += tiles;
            self.boards.push((title, board, placements));
        }
    }

    pub fn print(&self, out: &mut Out) -> Result<()> {
        let side = self.boards.iter().map(|(_, board, _)| 14 * board.size()).fold(LEAST_SIDE, usize::max);
        let tiles = self.tiles as usize;
        let across = tiles.clamp(1, MOST_ACROSS);
        let (step_x, step_y) = (side + GAP, side + CAPTION + GAP);
        let width = (GAP + across * step_x).max(LEAST_WIDTH);
        let bottom = GAP + tiles.div_ceil(across) * step_y;
        let height = bottom + if self.has_more { CAPTION } else { 0 };
        out.push(&svg::opening(width, height, DEFINITIONS));
        let all = self.boards.iter().flat_map(|(title, board, placements)| {
            let captioned = move |(columns, number)| (format!("{title}#{number}"), columns);
            let numbered = placements.chunks(board.size()).zip(1..).map(captioned);
            let none = placements.is_empty().then(|| (format!("{title}no placement"), &[][..]));
            numbered.chain(none).map(move |(caption, columns)| (caption, board, columns))
        });
        for (index, (caption, board, columns)) in all.enumerate() {
            let (x, y) = (GAP + index % across * step_x, GAP + index / across * step_y);
            out.push(&tile(board, columns, x, y, side));
            out.push(&svg::text(x, y + side + CAPTION - 6, &caption));
            out.flush_if_full()?;
        }
        if self.has_more {
            out.push(&svg::text(GAP, bottom + 6, "More placements exist than are shown."));
        }
        out.print("</svg>\n")
    }
}

/// A chessboard. Queens that were given are blue, and those found are black.
fn tile(board: &Board, columns: &[u8], x: usize, y: usize, side: usize) -> String {
    let size = board.size();
    let mut text = format!(
        "<g transform=\"translate({x} {y}) scale({:.4})\"><rect width=\"{size}\" height=\"{size}\" fill=\"url(#squares)\"/>",
        side as f64 / size as f64
    );
    for (row, column, square) in board.squares() {
        let shape = match square {
            Square::Blocked => "\"#blocked\"",
            Square::Queen => "\"#queen\" fill=\"#1450b4\"",
            _ if columns.get(row) == Some(&(column as u8)) => "\"#queen\"",
            _ => continue,
        };
        text += &format!("<use href={shape} x=\"{column}\" y=\"{row}\"/>");
    }
    text + "</g>\n"
}
