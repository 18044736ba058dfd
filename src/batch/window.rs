//! A bounded run of boards, held as the masks that the searches need.

use crate::board::Board;

/// Enough small boards to fill the sieve's groups at every size, and few enough that their records stay
/// in the cache, and in memory that the allocator reuses.
const MOST_SMALL_BOARDS: usize = 3072;
/// From this mean size on, counting takes far longer than reading. Fewer windows then start fewer threads.
const LARGE_SIZE: usize = 12;
const MOST_ROWS: usize = 1 << 18;

/// Boards that are counted together.
#[derive(Debug, Default)]
pub struct Window {
    masks: Vec<u64>,
    /// Where each board's rows start in `masks`, and how many they are.
    spans: Vec<(u32, u8)>,
}

impl Window {
    #[inline]
    pub fn push(&mut self, board: &Board) {
        self.spans.push((self.masks.len() as u32, board.size() as u8));
        board.append_masks(&mut self.masks);
    }

    /// Adds a board by the masks that a search needs.
    pub(crate) fn push_rows(&mut self, rows: &[u64]) {
        self.spans.push((self.masks.len() as u32, rows.len() as u8));
        self.masks.extend_from_slice(rows);
    }

    pub fn clear(&mut self) {
        self.masks.clear();
        self.spans.clear();
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        let (boards, rows) = (self.len(), self.masks.len());
        (boards >= MOST_SMALL_BOARDS && rows < LARGE_SIZE * boards) || rows >= MOST_ROWS
    }

    /// The masks of the board at `index`, one for each row.
    #[inline]
    pub fn rows(&self, index: usize) -> &[u64] {
        let (start, size) = self.spans[index];
        &self.masks[start as usize..][..usize::from(size)]
    }
}
