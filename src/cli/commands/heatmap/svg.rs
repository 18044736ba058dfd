//! Heat maps as one picture, each with its legend.
//!
//! The scale is one hue that only gets darker, and every special square has a mark of its own shape, so
//! that the picture also reads in grey.

use crate::board::{Board, Square};
use crate::cli::commands::heatmap::scale::Scale;
use crate::cli::print::svg;
use crate::question::heatmap::Heatmap;
use crate::support::words;

pub const MOST_BOARDS: usize = 24;
/// Lengths in pixels. Each board is drawn in squares of 1, and scaled to its side.
const MARGIN: usize = 20;
const CAPTION: usize = 28;
const LEGEND_WIDTH: usize = 230;
const LEAST_SIDE: usize = 360;
const LEAST_SQUARE: usize = 20;
const KEY: usize = 22;
/// A number that would be smaller than this is left to the square's tooltip.
const LEAST_FONT: f64 = 8.0;
/// The ends of the scale, as red, green and blue.
const PALEST: [f64; 3] = [207.0, 226.0, 243.0];
const DARKEST: [f64; 3] = [8.0, 48.0, 107.0];

const MARKS: &str = r##"<g id="unused"><path fill="#fff" d="M0 0h1v1H0z"/><circle cx=".5" cy=".5" r=".05" fill="#777"/></g>
<g id="blocked"><path fill="#fff" d="M0 0h1v1H0z"/><path stroke="#888" stroke-width=".07" stroke-linecap="round" d="M.22 .22l.56 .56m0-.56l-.56 .56"/></g>
<g id="given"><path fill="#ffd75e" d="M0 0h1v1H0z"/><use href="#queen"/></g>
<g id="forced"><path fill="#08306b" d="M0 0h1v1H0z"/><circle cx=".5" cy=".5" r=".3" fill="none" stroke="#ffd75e" stroke-width=".12"/></g>
"##;
const KEYS: [(&str, &str); 4] = [
    ("forced", "Forced: in every placement"),
    ("given", "A given queen"),
    ("unused", "In no placement"),
    ("blocked", "Blocked"),
];

/// Each of the `boards` has its number in its input. If the input `has_more`, the picture says so.
pub fn picture(boards: &[(u64, Board, Heatmap)], has_more: bool) -> String {
    let (mut body, mut widest, mut y) = (String::new(), 0, MARGIN);
    for (case, board, heatmap) in boards {
        let (size, scale) = (board.size(), Scale::of(heatmap));
        let square = LEAST_SIDE.div_ceil(size).max(LEAST_SQUARE);
        let title = if boards.len() > 1 { format!("Case {case}: ") } else { String::new() };
        let caption = format!("{title}{size}×{size} board, {}", words::several(heatmap.count(), "placement"));
        body += &format!("<text x=\"{MARGIN}\" y=\"{}\" font-size=\"15\">{caption}</text>\n", y + 14);
        y += CAPTION;
        let group = |x: usize, content| format!("<g transform=\"translate({x} {y})\">\n{content}</g>\n");
        body += &group(MARGIN, squares(board, heatmap, &scale, square));
        body += &group(2 * MARGIN + size * square, legend(&scale));
        (widest, y) = (widest.max(size * square), y + size * square + MARGIN);
    }
    if has_more {
        body += &svg::text(MARGIN, y + 8, "The input has more boards than are shown.");
        y += CAPTION;
    }
    let [palest, darkest] = [0.0, 1.0].map(colour);
    let definitions = format!(
        "{MARKS}<linearGradient id=\"scale\" x1=\"0\" y1=\"1\" x2=\"0\" y2=\"0\"><stop stop-color=\"{palest}\"/>\
         <stop offset=\"1\" stop-color=\"{darkest}\"/></linearGradient>\n"
    );
    svg::opening(3 * MARGIN + widest + LEGEND_WIDTH, y, &definitions) + &body + "</svg>\n"
}

fn colour(shade: f64) -> String {
    let [red, green, blue] =
        [0, 1, 2].map(|part| (PALEST[part] + shade * (DARKEST[part] - PALEST[part])).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The board, with squares of this `side`.
fn squares(board: &Board, heatmap: &Heatmap, scale: &Scale, side: usize) -> String {
    // A digit is about 0.62 times as wide as the font is high.
    let font =
        (0.88 * side as f64 / (0.62 * scale.most.to_string().len() as f64)).min(0.4 * side as f64).min(24.0);
    let mut text = String::new();
    for ((row, column, square), &number) in board.squares().zip(heatmap.rows().flatten()) {
        let (x, y) = (column * side, row * side);
        text += &format!("<g><title>Row {}, column {}: {number}</title>", row + 1, column + 1);
        text += &match (square, scale.shade(number)) {
            (Square::Blocked, _) => mark("blocked", x, y, side),
            (Square::Queen, _) => mark("given", x, y, side),
            (_, None) => mark("unused", x, y, side),
            (_, Some(_)) if scale.is_forced(number) => mark("forced", x, y, side),
            (_, Some(shade)) => {
                let ink = if shade > 0.55 { "#fff" } else { "#000" };
                let middle = side as f64 / 2.0;
                let centre = x as f64 + middle;
                let baseline = y as f64 + middle + 0.35 * font;
                let label = format!(
                    "<text x=\"{centre}\" y=\"{baseline:.1}\" font-size=\"{font:.1}\" text-anchor=\"middle\" fill=\"{ink}\">{number}</text>"
                );
                let label = if font >= LEAST_FONT { label.as_str() } else { "" };
                let fill = colour(shade);
                format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"{fill}\"/>{label}"
                )
            }
        };
        text += "</g>\n";
    }
    let length = board.size() * side;
    let lines: String =
        (0..=length).step_by(side).map(|at| format!("M0 {at}H{length}M{at} 0V{length}")).collect();
    text + &format!("<path d=\"{lines}\" stroke=\"#999\" fill=\"none\" pointer-events=\"none\"/>\n")
}

fn mark(id: &str, x: usize, y: usize, side: usize) -> String {
    format!("<use href=\"#{id}\" transform=\"translate({x} {y}) scale({side})\"/>")
}

fn legend(scale: &Scale) -> String {
    let label = |y: usize, label: &str| svg::text(KEY + 8, y, label);
    let frame = |y: usize, height: usize, fill: &str| {
        format!("<rect y=\"{y}\" width=\"{KEY}\" height=\"{height}\" fill=\"{fill}\" stroke=\"#999\"/>\n")
    };
    let mut text = String::new();
    let mut y = 0;
    // With one placement or none, every square has a mark.
    if scale.most > 0 && !scale.is_forced(scale.most) {
        text += "<text y=\"12\">Placements with a queen there</text>\n";
        y = CAPTION;
        if scale.least == scale.most {
            text += &(frame(y, KEY, &colour(0.5)) + &label(y + 16, &scale.most.to_string()));
            y += KEY + MARGIN;
        } else {
            let height = 6 * KEY;
            text += &frame(y, height, "url(#scale)");
            text += &(label(y + 10, &scale.most.to_string()) + &label(y + height, &scale.least.to_string()));
            y += height + MARGIN;
        }
    }
    for (id, meaning) in KEYS {
        text += &(mark(id, 0, y, KEY) + &frame(y, KEY, "none") + &label(y + 16, meaning));
        y += KEY + 8;
    }
    text
}
