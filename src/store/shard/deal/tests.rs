use std::collections::HashSet;

use super::*;
use crate::board::column_sets::{self, ColumnSet, ColumnSets};
use crate::board::full_row;
use crate::cases::{Generator, Recipe};

fn random(size: usize, density: f64, count: usize) -> Vec<Vec<u64>> {
    let mut generator = Generator::new(Recipe { sizes: size..=size, density, solvable: true }, 1);
    (0..count).map(|_| generator.board().masks()).collect()
}

fn open(size: usize) -> Vec<u64> {
    vec![full_row(size); size]
}

fn deal(run: &[Vec<u64>], index: u32, of: u32) -> Vec<(Piece, u32)> {
    Dealer::new(Shard::new(index, of).unwrap()).deal(run)
}

#[test]
#[ignore = "slow"]
fn every_column_set_is_in_exactly_one_piece() {
    for (rows, of) in [(open(17), 5), (open(18), 1000), (random(17, 0.1, 1).remove(0), 3)] {
        let mut dealt = HashSet::new();
        for tile in (0..of).flat_map(|index| tiles::of_board(&rows, Place { index, of })) {
            for (&west, &east) in
                tile.west.iter().flat_map(|west| tile.east.iter().map(move |east| (west, east)))
            {
                assert!(dealt.insert((tile.rows.clone(), tile.weight, west, east)));
            }
        }
        for (rows, weight) in column_sets::parts(&rows) {
            let (sets, size) = (ColumnSets::new(&rows), rows.len());
            let [top, bottom] = [&rows[..size / 2], &rows[size / 2..]]
                .map(|half| half.iter().fold(0, |all, free| all | free));
            let is_possible = |set: &u64| set & !top == 0 && set | bottom == full_row(size);
            for columns in
                (0..1_u64 << size).filter(|set| set.count_ones() as usize == size / 2).filter(is_possible)
            {
                let set = ColumnSet::of_mask(columns, size);
                assert!(sets.weight(set) == 0 || dealt.contains(&(rows.clone(), weight, set.west, set.east)));
            }
        }
    }
}

/// Each is work that every shard would otherwise repeat, or do in pieces too short to repay their start.
#[test]
fn most_of_many_shards_do_nothing_for_a_short_count() {
    for (run, most) in [(random(28, 0.72, 200), 300), (vec![open(19)], 300), (random(17, 0.1, 100), 60)] {
        let pieces: usize = (1..=1000).map(|index| deal(&run, index, 1000).len()).sum();
        assert!((20..=most).contains(&pieces), "{pieces} pieces of size {}", run[0].len());
    }
}

#[test]
fn a_long_count_gives_every_shard_a_piece() {
    let seemingly_quick = random(30, 0.85, 1);
    for run in [vec![open(22)], vec![open(26)], random(20, 0.1, 100), seemingly_quick] {
        for index in [1, 1000] {
            let own = deal(&run, index, 1000);
            assert!(matches!(own[..], [(_, 1000)]), "size {}", run[0].len());
        }
    }
}

/// These figures pin format 3. They may change only with a new format.
#[test]
fn the_pieces_of_a_shard_are_frozen() {
    let half_turn: Vec<u64> = (0..19).map(|row| full_row(19) ^ 1 << [2, 9, 16][row * 3 / 19]).collect();
    let mixed =
        [random(9, 0.1, 7), random(18, 0.15, 9), random(30, 0.6, 2), random(21, 0.2, 1), random(19, 0.45, 3)];
    let runs = [
        vec![open(18)],
        vec![open(21)],
        vec![half_turn],
        random(26, 0.7, 2),
        random(20, 0.1, 70),
        mixed.concat(),
    ];
    let fingerprint = |run: &[Vec<u64>]| {
        let mut numbers: Vec<u64> = Vec::new();
        for (piece, of) in [(2, 5), (77, 300)].into_iter().flat_map(|(index, of)| deal(run, index, of)) {
            let (kind, boards, parts, tiles) = match piece {
                Piece::Whole(board) => (1, vec![board], vec![], vec![]),
                Piece::Parts(board, parts) => (2, vec![board], parts, vec![]),
                Piece::Tiles(board, tiles) => (3, vec![board], vec![], tiles),
                Piece::OpenParts(boards, parts) => (4, boards, parts, vec![]),
            };
            numbers.extend([kind, of.into()].into_iter().chain(boards.into_iter().map(|board| board as u64)));
            numbers
                .extend(parts.into_iter().flat_map(|Part { rows, weight }| rows.into_iter().chain([weight])));
            for Tile { rows, weight, west, east, .. } in tiles {
                let (sets, set) = (ColumnSets::new(&rows), ColumnSet { west: west[0], east: east[0] });
                numbers.extend([weight, sets.weight(set), sets.rank_limit(set).unwrap_or(9999).into()]);
                numbers.extend(rows.into_iter().chain(west.into_iter().chain(east).map(u64::from)));
            }
        }
        (numbers.len(), numbers.into_iter().fold(0, |hash, number| (hash * 1_000_003 + number) % 999_999_937))
    };
    let fingerprints = runs.map(|run| fingerprint(&run));
    let largest = [vec![open(25)], vec![open(28)], random(26, 0.1, 2)].map(|run| fingerprint(&run));
    assert_eq!(largest, [(37029, 581367081), (18132, 870708349), (45692, 847288616)]);
    assert_eq!(
        fingerprints,
        [
            (1006, 408536269),
            (9925, 978431394),
            (2707, 488213600),
            (2361, 842385217),
            (3924, 520499946),
            (13216, 855026791)
        ]
    );
}
