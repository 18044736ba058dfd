//! Which work each shard holds, in format 3.
//!
//! Shards from unlike machines and releases must add up, so this folder is frozen, and its arithmetic is only what
//! IEEE 754 rounds exactly. It relies on [`crate::board::column_sets`], on how a [`Part`] settles and branches, and on
//! `split_by_orbits`. The fingerprints in the tests pin them all: any change to the pieces needs a new format.
//!
//! The input is taken in runs of boards. Each count in a run is cut into pieces, at most one for each
//! shard, and none so short that finding it would be much of its time. The pieces go to the shards in
//! rotation, so a shard with no piece of a board does nothing for it. A count is one of these:
//!
//! - Several boards of one size from 17 to 20. A piece is some parts of the open board, for the sieve.
//! - A large board with few blocked squares. A piece is some tiles of column sets, for the join.
//! - Any other board. A piece is some of its parts.

mod cost;
mod parts;
mod tiles;

use std::ops::RangeInclusive;

use super::Shard;
use crate::board::column_sets::Tile;
use crate::engine::Part;

pub(super) const BOARDS_IN_A_RUN: usize = 4096;
/// A board up to this size takes a fraction of a second, and is never cut.
const LARGEST_UNCUT: usize = 16;
const SIEVED_SIZES: RangeInclusive<usize> = 17..=20;
/// The shortest piece, in seconds by [`cost`]. Up to size 18 the tiles are few, and quick to deal, so their
/// pieces may be shorter, as may those of the sieve.
const SHORTEST_PIECE: f64 = 0.15;
const SHORTEST_QUICK_PIECE: f64 = 0.04;
const LARGEST_WITH_FEW_TILES: usize = 18;
/// The cost of a shaped board can be far too low. With at most this many boards, it is cheap to cut them all anyway.
const FEW_BOARDS: usize = 8;

/// A shard's piece of one count. Boards are given by their place in the run.
#[derive(Debug, PartialEq)]
pub(super) enum Piece {
    Whole(usize),
    Parts(usize, Vec<Part>),
    Tiles(usize, Vec<Tile>),
    /// It adds to each board the placements on these parts that fit one of its eight images, over 8.
    OpenParts(Vec<usize>, Vec<Part>),
}

/// Piece number `index`, from 0, among `of` pieces.
#[derive(Clone, Copy)]
struct Place {
    index: u32,
    of: u32,
}

/// Goes through an input for one shard.
pub(super) struct Dealer {
    shard: Shard,
    /// The shard that gets the next piece, from 0.
    turn: u32,
    is_first_run: bool,
}

impl Dealer {
    pub fn new(shard: Shard) -> Self {
        Self { shard, turn: 0, is_first_run: true }
    }

    /// This shard's pieces of the next `run`, which only at the end of the input may be short. Each comes
    /// with the number of pieces that its count has.
    pub fn deal(&mut self, run: &[Vec<u64>]) -> Vec<(Piece, u32)> {
        let cuts_all = std::mem::take(&mut self.is_first_run) && run.len() <= FEW_BOARDS;
        let seconds: Vec<f64> =
            run.iter().map(|rows| if rows.len() > LARGEST_UNCUT { cost::alone(rows) } else { 0.0 }).collect();
        let mut own = Vec::new();
        let mut is_sieved = vec![false; run.len()];
        for size in SIEVED_SIZES {
            let sieve = cost::Sieve::new(size);
            let gains =
                |&board: &usize| run[board].len() == size && seconds[board] > sieve.group_of_64 / 64.0;
            let boards: Vec<usize> = (0..run.len()).filter(gains).collect();
            let together = sieve.together(boards.len());
            if boards.iter().map(|&board| seconds[board]).sum::<f64>() > together {
                boards.iter().for_each(|&board| is_sieved[board] = true);
                let place = self.take_turn(together / SHORTEST_QUICK_PIECE);
                own.extend(
                    place
                        .map(|place| (Piece::OpenParts(boards, parts::of_open_board(size, place)), place.of)),
                );
            }
        }
        for (board, rows) in run.iter().enumerate().filter(|&(board, _)| !is_sieved[board]) {
            let has_tiles = cost::suits_the_join(rows);
            let pieces = match has_tiles {
                true if rows.len() <= LARGEST_WITH_FEW_TILES => seconds[board] / SHORTEST_QUICK_PIECE,
                false if cuts_all && rows.len() > LARGEST_UNCUT => f64::INFINITY,
                true | false => seconds[board] / SHORTEST_PIECE,
            };
            let Some(place) = self.take_turn(pieces) else { continue };
            let piece = match has_tiles {
                _ if place.of == 1 => Piece::Whole(board),
                true => Piece::Tiles(board, tiles::of_board(rows, place)),
                false => Piece::Parts(board, parts::of_board(rows, place)),
            };
            own.push((piece, place.of));
        }
        own
    }

    /// Deals about this number of `pieces`. Returns the place of this shard's, if it gets one.
    fn take_turn(&mut self, pieces: f64) -> Option<Place> {
        let Shard { index, of: shards } = self.shard;
        let place =
            Place { index: (index - 1 + shards - self.turn) % shards, of: (pieces as u32).clamp(1, shards) };
        self.turn = (self.turn + place.of) % shards;
        (place.index < place.of).then_some(place)
    }
}

#[cfg(test)]
mod tests;
