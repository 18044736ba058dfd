//! A bounded run of boards, held as the masks that the searches need.

use crate::board::Board;

/// Enough small boards to fill the sieve's groups at every size, and few enough that their records stay
/// in the cache, and in memory that the allocator reuses.
const MOST_SMALL_BOARDS: usize = 6144;
/// From this mean size on, counting takes far longer than reading. Fewer windows then start fewer threads.
const LARGE_SIZE: usize = 12;
const MOST_ROWS: usize = 1 << 18;

/// Boards that are counted together.
#[derive(Debug, Default)]
pub struct Window {
    masks: Vec<u64>,
    /// Where each board's rows start in `masks`, and how many they are.
    spans: Vec<(u32, u8)>,
    /// Bit k is set if a board has size k + 1.
    sizes: u64,
    /// The masks do not tell a placed queen from a forced one. So for each board with queens, this has its index
    /// and where it starts in `originals`: its rows of free squares, and then those of its queens.
    with_queens: Vec<(usize, usize)>,
    originals: Vec<u64>,
}

impl Window {
    #[inline]
    pub fn push(&mut self, board: &Board) {
        if !board.queens.is_empty() {
            self.with_queens.push((self.len(), self.originals.len()));
            self.originals.extend(board.free.iter().chain(&board.queens));
        }
        self.spans.push((self.masks.len() as u32, board.size() as u8));
        self.sizes |= 1 << (board.size() - 1);
        board.append_masks(&mut self.masks);
    }

    /// Adds a board by the masks that a search needs.
    pub(crate) fn push_rows(&mut self, rows: &[u64]) {
        self.spans.push((self.masks.len() as u32, rows.len() as u8));
        self.sizes |= 1 << (rows.len() - 1);
        self.masks.extend_from_slice(rows);
    }

    /// Adds more boards of the last one's size. `append` is told how many fit, appends the rows of some, and
    /// returns how many boards those are.
    #[inline]
    pub fn push_run(&mut self, append: impl FnOnce(usize, &mut Vec<u64>) -> usize) -> usize {
        let Some(&(_, size)) = self.spans.last() else { return 0 };
        let start = self.masks.len();
        let rows = usize::from(size);
        let by_rows = MOST_ROWS.saturating_sub(start).div_ceil(rows);
        let most = if rows < LARGE_SIZE {
            by_rows.min(MOST_SMALL_BOARDS.saturating_sub(self.len()))
        } else {
            by_rows
        };
        let boards = append(most, &mut self.masks);
        self.spans.extend((0..boards).map(|board| ((start + board * rows) as u32, size)));
        boards
    }

    pub fn clear(&mut self) {
        self.masks.clear();
        self.spans.clear();
        self.sizes = 0;
        self.with_queens.clear();
        self.originals.clear();
    }

    /// The size of the boards, if they all have the same.
    pub fn only_size(&self) -> Option<usize> {
        self.sizes.is_power_of_two().then(|| self.sizes.ilog2() as usize + 1)
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        let boards = self.len();
        let rows = self.masks.len();
        (boards >= MOST_SMALL_BOARDS && rows < LARGE_SIZE * boards) || rows >= MOST_ROWS
    }

    /// The masks of the board at `index`, one for each row.
    #[inline]
    pub fn rows(&self, index: usize) -> &[u64] {
        let (start, size) = self.spans[index];
        &self.masks[start as usize..][..usize::from(size)]
    }

    /// The masks of the boards from `first` to `last`, one after another.
    #[inline]
    pub(crate) fn rows_of_run(&self, first: usize, last: usize) -> &[u64] {
        let (start, size) = self.spans[last];
        &self.masks[self.spans[first].0 as usize..start as usize + usize::from(size)]
    }

    /// The board at `index`, as it was pushed.
    pub fn board(&self, index: usize) -> Board {
        let rows = self.rows(index);
        let Ok(place) = self.with_queens.binary_search_by_key(&index, |&(board, _)| board) else {
            return Board { free: rows.to_vec(), queens: Vec::new() };
        };
        let (free, queens) =
            self.originals[self.with_queens[place].1..][..2 * rows.len()].split_at(rows.len());
        Board { free: free.to_vec(), queens: queens.to_vec() }
    }
}
