//! Seeded inputs, in which each square is blocked by its own draw.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use rand_mt::Mt;

/// The stream of Python's `random.Random(seed).random()`, so that a script can make the same boards.
pub struct Draws(Mt);

impl Draws {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new_with_key([seed]))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.fraction() * limit as f64) as usize
    }

    pub fn fraction(&mut self) -> f64 {
        let (high, low) = (self.0.next_u32() >> 5, self.0.next_u32() >> 6);
        (f64::from(high) * f64::from(1 << 26) + f64::from(low)) / (1_u64 << 53) as f64
    }
}

/// Writes one board for each of `sizes`. A prefix of the sizes gives a prefix of the boards.
pub fn write(path: &str, sizes: impl IntoIterator<Item = usize>, blocked: f64) -> Result<()> {
    let (mut file, mut draws) = (BufWriter::new(File::create(path)?), Draws::new(1));
    for size in sizes {
        writeln!(file, "{size}")?;
        for _ in 0..size {
            let row: String = (0..size).map(|_| if draws.fraction() < blocked { '.' } else { '*' }).collect();
            writeln!(file, "{row}")?;
        }
    }
    Ok(file.flush()?)
}

/// This number of sizes from 4 to 14, equally many of each, shuffled.
pub fn shuffled_sizes(count: usize) -> Vec<usize> {
    let (mut sizes, mut draws): (Vec<usize>, _) = ((4..=14).cycle().take(count).collect(), Draws::new(2));
    (1..count).rev().for_each(|last| sizes.swap(last, (draws.fraction() * (last + 1) as f64) as usize));
    sizes
}
