//! Which shade each number of a heat map gets.

use crate::question::heatmap::Heatmap;

/// From the least number above 0 to the greatest. Forced squares are left out of that, or they would
/// crowd all the others into the palest shades.
pub struct Scale {
    pub least: u128,
    pub most: u128,
    count: u128,
}

impl Scale {
    pub fn of(heatmap: &Heatmap) -> Self {
        let count = heatmap.count();
        let numbers = || heatmap.rows().flatten().copied().filter(|&number| 0 < number && number < count);
        Self { least: numbers().min().unwrap_or(count), most: numbers().max().unwrap_or(count), count }
    }

    /// Whether every placement has a queen on a square with this `number`.
    pub fn is_forced(&self, number: u128) -> bool {
        number > 0 && number == self.count
    }

    /// From 0 to 1, or `None` for a square that is never used.
    pub fn shade(&self, number: u128) -> Option<f64> {
        match number {
            0 => None,
            _ if self.is_forced(number) => Some(1.0),
            _ if self.least == self.most => Some(0.5),
            _ => Some((number - self.least) as f64 / (self.most - self.least) as f64),
        }
    }
}
