//! Cuts a board into pieces of a wanted size, for threads, progress and estimates.

use super::engines::frontier::route;
use super::part::Part;
use super::{Engine, plan, symmetry};

/// A part, with the share of its board's work that it is expected to take.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub part: Part,
    pub share: f64,
}

/// Splits `parts` in the ways that save `engine` work, and shares the whole among them.
pub(crate) fn economise(engine: Engine, parts: impl IntoIterator<Item = Part>) -> Vec<Piece> {
    let parts = parts.into_iter();
    let parts = match engine {
        // The oracle must not depend on what it is there to check.
        Engine::Classic => parts.collect(),
        Engine::Frontier => parts.flat_map(symmetry::split).flat_map(route::narrowed).collect(),
        Engine::Lowbit => parts
            .flat_map(symmetry::split)
            .map(|part| part.cheapest_rotation(|part| plan::nodes(&part.rows)))
            .collect(),
        _ => parts.flat_map(symmetry::split).collect(),
    };
    apportion(parts, 1.0)
}

fn apportion(parts: Vec<Part>, share: f64) -> Vec<Piece> {
    let efforts: Vec<f64> = parts.iter().map(|part| plan::nodes(&part.rows)).collect();
    let total: f64 = efforts.iter().sum();
    parts
        .into_iter()
        .zip(efforts)
        .map(|(part, effort)| Piece { part, share: share * (effort / total) })
        .collect()
}

impl Piece {
    /// Splits where `engine` would branch first, so that no work is added. `None` if too little is left.
    pub fn children(&self, engine: Engine) -> Option<Vec<Self>> {
        let parts = match engine {
            Engine::Frontier => route::branch(&self.part),
            Engine::Constrained => self.part.branch_narrowest(),
            _ => self.part.open_rows().next().map(|(row, _)| self.part.branch(row)),
        };
        parts.map(|parts| apportion(parts, self.share))
    }
}

/// Hands out the pieces of a board depth first, so that few are held at a time.
pub(crate) struct Pieces {
    engine: Engine,
    stack: Vec<Piece>,
}

impl Pieces {
    pub fn new(engine: Engine, mut pieces: Vec<Piece>) -> Self {
        // The largest go first, so that the threads finish together.
        pieces.sort_by(|a, b| a.share.total_cmp(&b.share));
        Self { engine, stack: pieces }
    }

    /// The next piece of at most the `largest` share, or one that cannot be split.
    pub fn next(&mut self, largest: f64) -> Option<Piece> {
        loop {
            let piece = self.stack.pop()?;
            match (piece.share > largest).then(|| piece.children(self.engine)).flatten() {
                Some(children) if !children.is_empty() => self.stack.extend(children),
                _ => return Some(piece),
            }
        }
    }
}
