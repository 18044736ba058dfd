//! How shards share out the column sets of a board. Frozen: see the parent module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Place;
use crate::board::column_sets::{self, ColumnSets, Tile};

/// Tiles are made as large as they can be, while each piece still gets about this many.
const TILES_IN_A_PIECE: usize = 32;

/// Cuts the column sets into square tiles, and deals each, the heaviest first, to the piece that has least so far.
pub(super) fn of_board(rows: &[u64], place: Place) -> Vec<Tile> {
    let parts = column_sets::parts(rows);
    let mut blocks = Vec::new();
    for (rows, weight) in &parts {
        let sets = ColumnSets::new(rows);
        blocks.extend((0..=rows.len() / 2).map(|queens| (rows, *weight, sets.halves(queens), sets.clone())));
    }
    let all_sets: usize = blocks.iter().map(|(_, _, (west, east), _)| west.len() * east.len()).sum();
    let side = (all_sets / (TILES_IN_A_PIECE * place.of as usize)).isqrt().max(shortest_side(rows.len()));

    let mut tiles = Vec::new();
    for (rows, weight, (west, east), sets) in &blocks {
        for west in west.chunks(side) {
            tiles.extend(
                east.chunks(side).map(|east| (sets.effort(west, east) as u128, rows, *weight, west, east)),
            );
        }
    }
    tiles.sort_by_key(|&(effort, ..)| Reverse(effort));
    let mut loads: BinaryHeap<Reverse<(u128, u32)>> =
        (0..place.of).map(|piece| Reverse((0, piece))).collect();
    let mut own = Vec::new();
    for (effort, rows, weight, west, east) in tiles {
        let mut lightest = loads.peek_mut().expect("there is at least one piece");
        let Reverse((load, piece)) = &mut *lightest;
        *load += effort;
        if *piece == place.index {
            own.push(Tile {
                rows: rows.to_vec(),
                weight,
                west: west.to_vec(),
                east: east.to_vec(),
                slice: Vec::new(),
            });
        }
    }
    own
}

/// Listing the quarters of a smaller tile would be much of its time.
fn shortest_side(size: usize) -> usize {
    match size {
        ..=18 => 8,
        19 => 14,
        20 | 21 => 4,
        _ => 2,
    }
}
