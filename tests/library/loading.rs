//! Checkpoints and archives, whole and damaged.

use crate::invariants;

fn seeds(reader: &str) -> Vec<Vec<u8>> {
    let files =
        std::fs::read_dir(format!("{}/tests/fuzz/seeds/{reader}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let seeds: Vec<_> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    assert!(seeds.len() >= 3);
    seeds
}

#[test]
fn a_checkpoint_with_any_number_changed_is_refused_or_means_what_it_says() {
    for seed in seeds("checkpoints") {
        invariants::checkpoints(&seed);
        let start = seed.iter().position(|&byte| byte == 0).unwrap();
        let ends_a_number =
            |&place: &usize| seed[place].is_ascii_digit() && !seed[place + 1].is_ascii_digit();
        for (place, turn) in (start..seed.len()).filter(ends_a_number).zip(0..) {
            let mut changed = seed.clone();
            changed[place] = b"0132"[turn % 4];
            invariants::checkpoints(&changed);
        }
    }
}

#[test]
fn no_changed_byte_of_an_archive_changes_its_tests_in_silence() {
    for seed in seeds("archives") {
        invariants::archives(&seed);
    }
    for place in 0..320_u16 {
        // The second turns a dot into a slash.
        for bits in [0x10, 0x01] {
            let files = b"1.in\n4\n\n|1.out\n2\n|22.in\n6\n\n\0";
            invariants::archives(&[&files[..], &place.to_le_bytes(), &[bits]].concat());
        }
    }
}
