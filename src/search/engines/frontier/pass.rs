//! The frontier's inner loop: from the partial placements waiting at one row to those of the next.

use fearless_simd::{Select, Simd, SimdInt, SimdIntElement, SimdMask};

use super::lanes::{pack, refill};
use super::route::Row;

/// The fields of a partial placement. The first three are those of the lowbit search.
const COLUMNS: usize = 0;
const LEFTWARD: usize = 1;
const RIGHTWARD: usize = 2;
/// The squares still to try in the current row.
const OPEN: usize = 3;
/// The open squares of the two rows that are held back.
const TOP: usize = 4;
const SECOND: usize = 5;
/// Any further fields record the queens: field `TRAIL + k` has the columns whose row has bit k set.
pub(super) const TRAIL: usize = 6;

/// A pass stops taking work once the next queue holds this many.
pub(super) const CHUNK: usize = 4096;
/// By then the lanes may have one square left to try for each of their 512 bits. The rest is for the
/// children not yet packed, and for padding.
const SLOTS: usize = CHUNK + 512 + 96;

/// Partial placements, one array for each field. Those from `head` to `tail` are waiting.
pub(super) struct Queue<T, const FIELDS: usize> {
    /// Zeroed by the system as it is touched, so a small board pays only for what it uses.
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
    let zero = V::splat(simd, V::Element::default());
    let (here, below) = (rows[current].index, &rows[current + 1..]);
    let (mut free, mut distance) = ([zero; AHEAD], [0; AHEAD]);
    for ahead in 0..AHEAD {
        free[ahead] = V::splat(simd, narrow(below[ahead].free));
        distance[ahead] = if ADJACENT { ahead as u32 + 1 } else { below[ahead].index - here };
    }
    let (up, gap) = (here - rows[1].index, if ADJACENT { 1 } else { rows[1].index - rows[0].index });
    let union = |rows: &[Row]| rows.iter().fold(0, |columns, row| columns | row.free);
    // The columns that no row out of sight can take.
    let due = V::splat(simd, narrow(union(rows) & !union(&below[AHEAD..])));

    let (mut head, tail, mut born, mut found) = (from.head, from.tail, to.tail, 0);
    let (parents, children, mut unread) = (from.fields(), to.fields(), tail);
    // The padding has nothing to try, and with its top row closed it has no children either.
    for field in [OPEN, TOP] {
        zero.store_slice(&mut parents[field][tail..][..V::LEN]);
    }
    let mut lanes = [zero; FIELDS];
    // Children are packed one round late, so that packing overlaps the next round's long chain of steps.
    let (mut unpacked, mut live) = (lanes, zero.simd_ne(zero));
    loop {
        let idle = lanes[OPEN].simd_eq(zero);
        if head >= tail || born >= CHUNK {
            // Refill from the padding from now on, until the lanes run dry.
            (unread, head) = (unread.min(head), tail);
            if idle.all_true() {
                break;
            }
        }
        head += refill(simd, &mut lanes, idle, parents, head);
        if AHEAD > 0 {
            born += pack(simd, unpacked, live, children, born);
        }
        let open = lanes[OPEN];
        lanes[OPEN] = without_lowest(open, zero);
        let queen = open ^ lanes[OPEN];

        let mut child = marked(lanes, queen, here);
        let (left, right) = (queen >> up, queen << up);
        child[SECOND] &= !(queen | left | right);
        child[TOP] &= !(queen | left >> gap | right << gap);
        if AHEAD == 0 {
            // Two columns remain, so the second row has at most two squares to try.
            let high = without_lowest(child[SECOND], zero);
            for second in [child[SECOND] ^ high, high] {
                let top = child[TOP] & !(second | second >> gap | second << gap);
                let complete = second.min(top).simd_ne(zero);
                found += u64::from(complete.to_bitmask().count_ones());
                if FIELDS > TRAIL {
                    let queens = marked(marked(child, second, rows[1].index), top, rows[0].index);
                    born += pack(simd, queens, complete, children, born);
                }
            }
            continue;
        }

        child[COLUMNS] |= queen;
        let (leftward, rightward) = (lanes[LEFTWARD] | queen, lanes[RIGHTWARD] | queen);
        (child[LEFTWARD], child[RIGHTWARD]) = (leftward >> distance[0], rightward << distance[0]);
        let next = free[0] & !(child[COLUMNS] | child[LEFTWARD] | child[RIGHTWARD]);
        // The minimum is 0 exactly when some row is empty.
        let mut least = child[TOP].min(child[SECOND]);
        let mut covered = child[COLUMNS] | child[TOP] | child[SECOND];
        for ahead in 1..AHEAD {
            let open =
                free[ahead] & !(child[COLUMNS] | leftward >> distance[ahead] | rightward << distance[ahead]);
            (least, covered) = (least.min(open), covered | open);
        }
        // A column that no later row can take must go to the next one, and two cannot.
        let forced = due & !covered;
        child[OPEN] = forced.simd_eq(zero).select(next, next & forced);
        live = least.min(child[OPEN]).simd_ne(zero) & without_lowest(forced, zero).simd_eq(zero);
        unpacked = child;
    }
    born += pack(simd, unpacked, live, children, born);
    (from.head, to.tail) = (unread, born);
    found
}

#[inline(always)]
fn without_lowest<S: Simd, V: SimdInt<S>>(mask: V, zero: V) -> V {
    mask & (mask + !zero)
}

/// Records in the trail, if there is one, that `queen` stands in `row`.
#[inline(always)]
fn marked<S: Simd, V: SimdInt<S>, const FIELDS: usize>(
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
