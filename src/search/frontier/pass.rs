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
pub(super) const CHUNK: usize = 1024;
/// By then each of up to 32 lanes may have 32 squares left to try. One vector more is padding.
const SLOTS: usize = CHUNK + 32 * 32 + 32;

/// Partial placements, one array for each field. Those from `head` to `tail` are waiting.
pub(super) struct Queue<T, const FIELDS: usize> {
    pub fields: [[T; SLOTS]; FIELDS],
    pub head: usize,
    pub tail: usize,
}

impl<T: SimdIntElement, const FIELDS: usize> Queue<T, FIELDS> {
    pub fn new() -> Self {
        Self { fields: [[T::default(); SLOTS]; FIELDS], head: 0, tail: 0 }
    }

    /// Makes the empty placement on `rows` the only one waiting.
    pub fn start(&mut self, rows: &[Row]) {
        self.fields.iter_mut().for_each(|field| field[0] = T::default());
        for (field, row) in [TOP, SECOND, OPEN].into_iter().zip(rows) {
            self.fields[field][0] = narrow(row.free);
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
    zero.store_slice(&mut from.fields[OPEN][tail..][..V::LEN]);
    from.head = tail;
    let mut lanes = [zero; FIELDS];
    loop {
        let idle = lanes[OPEN].simd_eq(zero);
        if head >= tail || born >= CHUNK {
            // Refill from the padding from now on, until the lanes run dry.
            (from.head, head) = (from.head.min(head), tail);
            if idle.all_true() {
                break;
            }
        }
        head += refill(simd, &mut lanes, idle, &from.fields, head);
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
                let complete = open.min(second).min(top).simd_ne(zero);
                found += u64::from(complete.to_bitmask().count_ones());
                if FIELDS > TRAIL {
                    let queens = marked(marked(child, second, rows[1].index), top, rows[0].index);
                    born += pack(simd, queens, complete, &mut to.fields, born);
                }
            }
            continue;
        }

        child[COLUMNS] |= queen;
        let (leftward, rightward) = (lanes[LEFTWARD] | queen, lanes[RIGHTWARD] | queen);
        (child[LEFTWARD], child[RIGHTWARD]) = (leftward >> distance[0], rightward << distance[0]);
        let next = free[0] & !(child[COLUMNS] | child[LEFTWARD] | child[RIGHTWARD]);
        // The minimum is 0 exactly when some row is empty.
        let mut least = open.min(child[TOP]).min(child[SECOND]);
        let mut covered = child[COLUMNS] | child[TOP] | child[SECOND];
        for ahead in 1..AHEAD {
            let open =
                free[ahead] & !(child[COLUMNS] | leftward >> distance[ahead] | rightward << distance[ahead]);
            (least, covered) = (least.min(open), covered | open);
        }
        // A column that no later row can take must go to the next one, and two cannot.
        let forced = due & !covered;
        child[OPEN] = forced.simd_eq(zero).select(next, next & forced);
        let live = least.min(child[OPEN]).simd_ne(zero) & without_lowest(forced, zero).simd_eq(zero);
        born += pack(simd, child, live, &mut to.fields, born);
    }
    to.tail = born;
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
