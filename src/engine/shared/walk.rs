//! The lowbit search in a form that can pause, for listing.
//!
//! Each row holds a short run of consecutive partial placements, and the deepest run goes first, which
//! keeps the order. Extending a whole run needs no branch that depends on the board.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::control::{NodeCounter, Step, Visit};

/// Visits the placements in lexicographic order.
pub(crate) fn list(_: Level, rows: &[u64], visit: Visit) -> ControlFlow<()> {
    let mut walk = Walk::new(rows.to_vec());
    while let Some(step) = walk.advance() {
        visit(step)?;
    }
    ControlFlow::Continue(())
}

/// A partial placement: the attacks on its next row, and that row's squares still to try.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    columns: u64,
    leftward: u64,
    rightward: u64,
    open: u64,
    /// Where the placement without the last queen is, in the run above.
    parent: usize,
}

/// Consecutive partial placements of one length. Those from `head` to `tail` are waiting.
#[derive(Clone, Debug, Default)]
struct Run {
    nodes: Vec<Node>,
    head: usize,
    tail: usize,
}

/// Finds the placements on a board, in lexicographic order.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    rows: Vec<u64>,
    /// One for each row, and one for the complete placements.
    runs: Vec<Run>,
    row: usize,
    pub last_placement: Vec<u8>,
    nodes: NodeCounter,
}

impl Walk {
    const LONGEST_RUN: usize = 256;

    pub fn new(rows: Vec<u64>) -> Self {
        let mut runs = vec![Run::default(); rows.len() + 1];
        runs[0] = Run {
            nodes: vec![Node { open: rows[0], ..Node::default() }],
            head: 0,
            tail: usize::from(rows[0] != 0),
        };
        Self { last_placement: vec![0; rows.len()], rows, runs, row: 0, nodes: NodeCounter::default() }
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn advance(&mut self) -> Option<Step<'_>> {
        loop {
            let run = &mut self.runs[self.row];
            if run.head == run.tail {
                self.row = self.row.checked_sub(1)?;
            } else if self.row == self.rows.len() {
                let node = run.nodes[run.head];
                run.head += 1;
                return Some(Step::Found(self.trace(node)));
            } else {
                let parents = self.extend();
                if self.nodes.check_is_due_after(parents) {
                    return Some(Step::Working);
                }
            }
        }
    }

    /// The queens of a complete placement.
    fn trace(&mut self, mut node: Node) -> &[u8] {
        for (queen, run) in self.last_placement.iter_mut().zip(&self.runs).rev() {
            let parent = run.nodes[node.parent];
            *queen = (node.columns ^ parent.columns).trailing_zeros() as u8;
            node = parent;
        }
        &self.last_placement
    }

    /// Refills the next run with the children of this one's, and moves on to it.
    /// Returns how many parents that used up.
    fn extend(&mut self) -> usize {
        let [from, to, ..] = &mut self.runs[self.row..] else { unreachable!("a run follows each row") };
        // Runs start short, so that a small board and a first placement stay cheap.
        to.nodes.resize((2 * to.nodes.len()).clamp(4, Self::LONGEST_RUN), Node::default());
        self.row += 1;
        // A child needs an open square in each of the next three rows, where there are such.
        let [(next, no_next), (second, no_second), (third, no_third)] =
            [0, 1, 2].map(|down| self.rows.get(self.row + down).map_or((0, 1), |&free| (free, 0)));
        let parents = &mut from.nodes[..from.tail];
        let children = &mut to.nodes[..];
        let mut head = from.head;
        let mut child_count = 0;
        while let (Some(parent), Some(child)) = (parents.get_mut(head), children.get_mut(child_count)) {
            let queen = parent.open & parent.open.wrapping_neg();
            parent.open ^= queen;
            let columns = parent.columns | queen;
            let (leftward, rightward) = ((parent.leftward | queen) >> 1, (parent.rightward | queen) << 1);
            let open = |free: u64, down: u32| free & !(columns | leftward >> down | rightward << down);
            *child = Node { columns, leftward, rightward, open: open(next, 0), parent: head };
            let least =
                (child.open | no_next).min(open(second, 1) | no_second).min(open(third, 2) | no_third);
            child_count += usize::from(least != 0);
            head += usize::from(parent.open == 0);
        }
        (to.head, to.tail) = (0, child_count);
        head - std::mem::replace(&mut from.head, head)
    }
}
