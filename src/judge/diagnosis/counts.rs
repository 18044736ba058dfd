//! Experiments for faults in the counting, each of which predicts the wrong answers exactly.

use anyhow::Result;

use super::Occasion;
use super::lab::{Lab, all, numbers, random_boards};
use super::other_problem::hint;
use crate::board::symmetry::Transform;
use crate::board::{Board, Square};
use crate::format::Format;
use crate::generate::with_blocked;
use crate::judge::run::Run;
use crate::judge::text::{Text, text};
use crate::judge::verdict::Verdict;

const CONFIRMING_BOARDS: usize = 4;

pub(super) fn swapped_squares(lab: &mut Lab, _: &Run) -> Result<Option<Text>> {
    if !lab.problem.writer.holds_blocked_squares() || !lab.fails_every_probe()? {
        return Ok(None);
    }
    let swapped = |board: &Board| {
        let free = board.squares().filter(|&(.., square)| square == Square::Free);
        with_blocked(board.size(), free.map(|(row, column, _)| (row, column)))
    };
    let boards: Vec<Board> =
        lab.probes()?[..CONFIRMING_BOARDS].iter().flat_map(|probe| [swapped(probe), probe.clone()]).collect();
    let shown = all(&boards, |board| {
        let count = lab.count(&swapped(board))?;
        lab.answers(board, count)
    })?;
    let [free, blocked] = lab.problem.writer.squares;
    let meaning = match lab.problem.writer.has_grids() {
        true => format!("Here `{free}` is free and `{blocked}` is blocked, so swap the two in your code"),
        false => "The squares in the input are the blocked ones, and all others are free".to_owned(),
    };
    Ok(shown.then(|| {
        Text::verbatim(format!(
            "it takes blocked squares for free ones, and free ones for blocked. {meaning}"
        ))
    }))
}

pub(super) fn ignores_grid(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let is_open = |board: &Board| board.blocked().next().is_none();
    if failure.culprit().map_or_else(|| failure.boards.iter().all(is_open), |(_, board)| is_open(board)) {
        return Ok(None);
    }
    // The heavily blocked boards tell this fault from one that overlooks only some squares.
    let boards = lab.probes()?.into_iter().chain(random_boards(lab.problem, [7, 8], 0.7).take(2));
    let shown = all(boards, |board| {
        let count = lab.count(&with_blocked(board.size(), []))?;
        lab.answers(&board, count)
    })?;
    let explanation = "it ignores the blocked squares: its answers are those of boards with every square free. \
                       Check that a square is free before you put a queen on it";
    let may_be_of_sizes = shown && lab.occasion == Occasion::Stress;
    let hint = if may_be_of_sizes { hint(lab, Format::Sizes)? } else { Text::default() };
    Ok(shown.then(|| Text::verbatim(explanation).then(hint)))
}

/// Doubling the placements whose first queen is in one half of its line is right only on a mirrored board.
/// Programs differ in the line and the half, and in what they do at odd sizes, so only even sizes are tried.
pub(super) fn assumes_symmetry(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let Some((_, culprit)) = failure.culprit().filter(|_| lab.problem.writer.holds_blocked_squares()) else {
        return Ok(None);
    };
    for transform in Transform::ALL {
        // Under `transform`, the line is the first row and the half is its left one.
        let at = |row: usize, column: usize, size: usize| transform.apply((row, column), size);
        let mirror_pairs = |size: usize| {
            (0..size * size)
                .map(move |square| (square / size, square % size))
                .map(move |(row, column)| (at(row, column, size), at(row, size - 1 - column, size)))
        };
        let is_mirrored = |board: &Board| {
            mirror_pairs(board.size())
                .all(|(one, other)| board.get(one.0, one.1) == board.get(other.0, other.1))
        };
        let mirrored = |board: &Board| {
            let pairs = mirror_pairs(board.size())
                .filter(|&((row, column), _)| board.square(row, column) == Square::Blocked);
            with_blocked(board.size(), pairs.flat_map(<[_; 2]>::from))
        };
        let halved = |board: &Board| {
            let size = board.size();
            with_blocked(size, board.blocked().chain((size / 2..size).map(|column| at(0, column, size))))
        };
        if is_mirrored(culprit) {
            continue;
        }
        let mut confirming = Vec::new();
        for board in random_boards(lab.problem, [8, 8], 0.06) {
            let doubled = 2 * lab.count(&halved(&board))?;
            if doubled != lab.count(&board)? {
                confirming.push((board, doubled));
            }
            if confirming.len() == CONFIRMING_BOARDS {
                break;
            }
        }
        if confirming.len() == CONFIRMING_BOARDS
            && all(&confirming, |(board, doubled)| lab.answers(board, *doubled))?
            && all(&confirming, |(board, _)| Ok(lab.run(&[mirrored(board)])?.passed()))?
        {
            let explanation = "it tries only half of the squares for its first queen and doubles the count. \
                               That is right only if the board equals its mirror image, so try them all";
            return Ok(Some(Text::verbatim(explanation)));
        }
    }
    Ok(None)
}

pub(super) fn overflow(lab: &mut Lab, failure: &Run) -> Result<Option<Text>> {
    let (Some((_, culprit)), Verdict::WrongAnswer(mismatch)) = (failure.culprit(), &failure.verdict) else {
        return Ok(None);
    };
    let got = mismatch.got.as_deref().and_then(|got| numbers(got).pop());
    let right = lab.count(culprit)?;
    // A signed and an unsigned counter differ by a multiple of the same power of two.
    let is_cut = |got: i128, right: u128, bits: u32| {
        let range = 1_i128 << bits;
        let right = right as i128;
        got != right && (-range / 2..range).contains(&got) && (right - got) % range == 0
    };
    let Some(bits) = [16, 8].into_iter().find(|&bits| got.is_some_and(|got| is_cut(got, right, bits))) else {
        return Ok(None);
    };
    let mut counts = vec![right];
    let limit = lab.limit_like(failure);
    for board in with_more_placements(lab, culprit) {
        let right = lab.count(&board)?;
        if counts.len() > 2 || counts.contains(&right) {
            continue;
        }
        let run = lab.run_as(lab.problem, &[board], limit)?;
        match numbers(&run.stdout.start).pop() {
            _ if run.verdict == Verdict::TimeLimit => break,
            Some(got) if run.ended_well() && is_cut(got, right, bits) => counts.push(right),
            // This count may be small enough to fit.
            _ if run.passed() && right < 1 << bits => {}
            _ => return Ok(None),
        }
    }
    // One match in 16 bits is no coincidence, but one in 8 could be.
    let shown = bits == 16 || counts.len() > 1;
    Ok(shown.then(|| {
        text!("its answers are the right ones cut to {bits} bits, because the counter is too small. Use a 32-bit or 64-bit integer", "它的答案是正确答案截断到 {bits} 位的结果，因为计数器的类型太小。请改用 32 位或 64 位整数")
    }))
}

/// Boards like `board` whose counts are about as large, or larger.
fn with_more_placements(lab: &Lab, board: &Board) -> Vec<Board> {
    let size = board.size();
    let mut boards = vec![with_blocked(size, [])];
    if lab.problem.writer.holds_blocked_squares() {
        boards.extend((0..size.min(4)).map(|column| with_blocked(size, [(0, column)])));
    } else if size < Board::MAX_SIZE {
        boards.push(with_blocked(size + 1, []));
    }
    boards
}
