//! The frontier's inner loop: from the partial placements waiting at one row to those of the next.
//!
//! For one placement at a time, a pass would be:
//!
//! ```text
//! for each parent in the queue of the current row:
//!     for each queen in parent.open, lowest first:
//!         child = parent with that queen
//!         drop it if a held row, or one of the next AHEAD rows, has no open square
//!         uncovered = the columns that only the next row could still take
//!         drop it if there are two; if there is one, the next row's queen must go there
//!         push child onto the queue of the next row
//! ```
//!
//! The held rows are the top two, which are filled last; [`super::route`] says why. In the last
//! row before them there is no next queue: the pass fills them too, and counts.
//!
//! Here each lane runs the inner loop for one parent, and each field of the placements is one vector.
//! A round places one queen in every lane. With four lanes, and two fields shown:
//!
//! ```text
//!                     lane 0   lane 1   lane 2   lane 3
//! parent              a        b        c        d
//! OPEN                0110     0000     1000     0000     b and d have nothing left to try
//!
//! refill   parent     a        e        c        f        e and f were next in the queue
//!          OPEN       0110     0001     1000     1010
//! place    queen      0010     0001     1000     0010     the lowest open square
//!          OPEN       0100     0000     0000     1000
//! test     live       yes      no       yes      yes
//! pack     next queue ... a' c' f'                        the live children, side by side
//! ```
//!
//! No step branches on a lane. When the queue runs out, or the next one is full, idle lanes are refilled
//! with padding, which has no children, until every lane is idle. So a parent is either finished or
//! still in its queue when the pass ends.

use fearless_simd::{Select, Simd, SimdInt, SimdIntElement, SimdMask};

use super::lanes::{pack, refill};
use super::route::{HELD, Row};
use crate::support::test_assert;

/// The fields of a partial placement. The first three are those of the lowbit search.
const COLUMNS: usize = 0;
const LEFTWARD: usize = 1;
const RIGHTWARD: usize = 2;
/// The squares still to try in the current row. A lane is idle when there are none.
const OPEN: usize = 3;
/// The open squares of the two rows that are held back.
const TOP: usize = 4;
const SECOND: usize = 5;
/// Any further fields record the queens: field `TRAIL + k` has the columns whose row has bit k set.
pub(super) const TRAIL: usize = 6;

/// A pass stops taking work once the next queue holds this many.
pub(super) const CHUNK: usize = 4096;
/// The bits of the widest vector, and its number of 16-bit lanes.
const MOST_BITS: usize = 512;
const MOST_LANES: usize = MOST_BITS / 16;
/// Past a chunk, the lanes may still make one child for each of their bits. Two more vectors hold the
/// children of the rounds just before, and one the padding.
const SLOTS: usize = CHUNK + MOST_BITS + 3 * MOST_LANES;

/// Partial placements, one array for each field. Those from `head` to `tail` are waiting.
pub(super) struct Queue<T, const FIELDS: usize> {
    slots: Vec<T>,
    pub head: usize,
    pub tail: usize,
}

impl<T: SimdIntElement, const FIELDS: usize> Queue<T, FIELDS> {
    pub fn new() -> Self {
        Self { slots: vec![T::default(); FIELDS * SLOTS], head: 0, tail: 0 }
    }

    #[inline(always)]
    pub fn fields(&mut self) -> &mut [[T; SLOTS]; FIELDS] {
        self.slots.as_chunks_mut().0.first_chunk_mut().expect("there are slots for every field")
    }

    /// Makes the empty placement on `rows` the only one waiting.
    pub fn start(&mut self, rows: &[Row]) {
        self.fields().iter_mut().for_each(|field| field[0] = T::default());
        for (field, row) in [TOP, SECOND, OPEN].into_iter().zip(rows) {
            self.fields()[field][0] = narrow(row.free);
        }
        (self.head, self.tail) = (0, 1);
    }
}

fn narrow<T: SimdIntElement>(mask: u64) -> T {
    T::try_from(mask).expect("the part fits the lanes")
}

/// What a pass needs to know of the other rows. It is apart from the pass, which is compiled in many variants.
struct Surroundings {
    /// The place of the current row on the board.
    here: u32,
    /// How far up it is from here to the second row, and from that to the top row.
    to_second: u32,
    to_top: u32,
    /// Columns that must get their queen within the rows we look at, because no later row has a free square in them.
    needed_columns: u64,
}

impl Surroundings {
    fn of(rows: &[Row], current: usize, ahead: usize, lane_bits: usize) -> Self {
        test_assert!(current >= HELD);
        test_assert!((ahead == 0) == (current + 1 == rows.len()), "only the last row has none ahead");
        let here = rows[current].index;
        let to_second = here - rows[1].index;
        let to_top = rows[1].index - rows[0].index;
        test_assert!(
            (to_second.max(to_top).max(rows[current + ahead].index - here) as usize) < lane_bits,
            "a shift by the lane's width would wrap around"
        );
        let union = |rows: &[Row]| rows.iter().fold(0, |columns, row| columns | row.free);
        Self { here, to_second, to_top, needed_columns: union(rows) & !union(&rows[current + 1 + ahead..]) }
    }
}

/// Places a queen in `rows[current]`, for placements from `from`, until that is empty or `to` is full.
/// In the last row it fills the held rows too, and returns how many placements are complete.
///
/// It looks `AHEAD` rows down. `ADJACENT` says that no row is skipped among them, which makes
/// the shifts constant.
#[inline(always)]
pub(super) fn pass<S: Simd, V: SimdInt<S>, const FIELDS: usize, const AHEAD: usize, const ADJACENT: bool>(
    simd: S,
    rows: &[Row],
    current: usize,
    from: &mut Queue<V::Element, FIELDS>,
    to: &mut Queue<V::Element, FIELDS>,
) -> u64 {
    test_assert!(from.head < from.tail && to.tail < CHUNK, "there is work, and room for its children");
    let Surroundings { here, to_second, to_top, needed_columns } =
        Surroundings::of(rows, current, AHEAD, 8 * size_of::<V::Element>());
    let to_top = if ADJACENT { 1 } else { to_top };
    let needed_columns = V::splat(simd, narrow(needed_columns));
    let zero = V::splat(simd, V::Element::default());
    let mut free = [zero; AHEAD];
    let mut distance = [0; AHEAD];
    for ahead in 0..AHEAD {
        let row = rows[current + 1 + ahead];
        free[ahead] = V::splat(simd, narrow(row.free));
        distance[ahead] = if ADJACENT { ahead as u32 + 1 } else { row.index - here };
    }

    let mut head = from.head;
    let tail = from.tail;
    let mut next_slot = to.tail;
    let mut found = 0;
    let parents = from.fields();
    let children = to.fields();
    // Where the next pass over this queue starts.
    let mut first_unread = tail;
    // The padding has nothing to try, and with its top row closed it has no children either.
    for field in [OPEN, TOP] {
        zero.store_slice(&mut parents[field][tail..][..V::LEN]);
    }
    let mut lanes = [zero; FIELDS];
    // Children are packed one round late, so that packing overlaps the next round's long chain of steps.
    let mut unpacked = lanes;
    let mut live = zero.simd_ne(zero);
    loop {
        let idle = lanes[OPEN].simd_eq(zero);
        if head >= tail || next_slot >= CHUNK {
            // Refill from the padding from now on, until every lane is idle.
            (first_unread, head) = (first_unread.min(head), tail);
            if idle.all_true() {
                break;
            }
        }
        head += refill(simd, &mut lanes, idle, parents, head);
        if AHEAD > 0 {
            next_slot += pack(simd, unpacked, live, children, next_slot);
        }
        let open = lanes[OPEN];
        test_assert!((open & lanes[COLUMNS]).simd_eq(zero).all_true(), "no open square is in a taken column");
        lanes[OPEN] = without_lowest(open, zero);
        let queen = open ^ lanes[OPEN];

        let mut child = with_trail(lanes, queen, here);
        let (left, right) = (queen >> to_second, queen << to_second);
        child[SECOND] &= !(queen | left | right);
        child[TOP] &= !(queen | left >> to_top | right << to_top);
        if AHEAD == 0 {
            // Two columns remain, so the second row has at most two squares to try.
            let high = without_lowest(child[SECOND], zero);
            for second in [child[SECOND] ^ high, high] {
                let top = child[TOP] & !(second | second >> to_top | second << to_top);
                let complete = second.min(top).simd_ne(zero);
                found += u64::from(complete.to_bitmask().count_ones());
                if FIELDS > TRAIL {
                    let queens = with_trail(with_trail(child, second, rows[1].index), top, rows[0].index);
                    next_slot += pack(simd, queens, complete, children, next_slot);
                }
            }
            continue;
        }

        child[COLUMNS] |= queen;
        let (leftward, rightward) = (lanes[LEFTWARD] | queen, lanes[RIGHTWARD] | queen);
        (child[LEFTWARD], child[RIGHTWARD]) = (leftward >> distance[0], rightward << distance[0]);
        let next = free[0] & !(child[COLUMNS] | child[LEFTWARD] | child[RIGHTWARD]);
        // The minimum is 0 exactly when some row is empty.
        let mut emptiest = child[TOP].min(child[SECOND]);
        let mut covered = child[COLUMNS] | child[TOP] | child[SECOND];
        for ahead in 1..AHEAD {
            let open =
                free[ahead] & !(child[COLUMNS] | leftward >> distance[ahead] | rightward << distance[ahead]);
            (emptiest, covered) = (emptiest.min(open), covered | open);
        }
        // A needed column that none of those rows can take must go to the next row, which cannot take two.
        let uncovered = needed_columns & !covered;
        child[OPEN] = uncovered.simd_eq(zero).select(next, next & uncovered);
        live = emptiest.min(child[OPEN]).simd_ne(zero) & without_lowest(uncovered, zero).simd_eq(zero);
        unpacked = child;
    }
    next_slot += pack(simd, unpacked, live, children, next_slot);
    test_assert!(next_slot + V::LEN <= SLOTS, "the next pass has room for its padding");
    (from.head, to.tail) = (first_unread, next_slot);
    found
}

#[inline(always)]
fn without_lowest<S: Simd, V: SimdInt<S>>(mask: V, zero: V) -> V {
    mask & (mask + !zero)
}

/// Records in the trail, if there is one, that `queen` stands in `row`.
#[inline(always)]
fn with_trail<S: Simd, V: SimdInt<S>, const FIELDS: usize>(
    mut lanes: [V; FIELDS],
    queen: V,
    row: u32,
) -> [V; FIELDS] {
    for bit in 0..FIELDS - TRAIL {
        let none = V::Element::default();
        lanes[TRAIL + bit] |= queen & if row >> bit & 1 == 1 { !none } else { none };
    }
    lanes
}
