//! Moving chosen lanes between vectors and consecutive slots in memory.

use fearless_simd::{Select, Simd, SimdBase, SimdInt, SimdMask};

/// For each choice among eight 16-bit lanes, a byte shuffle.
type Shuffles = [[u8; 16]; 256];

static TO_FRONT: Shuffles = shuffles(true);
static FROM_FRONT: Shuffles = shuffles(false);

const fn shuffles(to_front: bool) -> Shuffles {
    let mut table = [[0; 16]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let choice = entry / 8;
        let lane = entry % 8;
        if choice >> lane & 1 == 1 {
            let slot = (choice % (1_usize << lane)).count_ones() as usize;
            let (to, from) = if to_front { (slot, lane as u8) } else { (lane, slot as u8) };
            (table[choice][2 * to], table[choice][2 * to + 1]) = (2 * from, 2 * from + 1);
        }
        entry += 1;
    }
    table
}

/// AVX2 cannot move 16-bit lanes between its halves, so each half gets its own shuffle and address.
#[inline(always)]
fn by_halves<S: Simd, V: SimdInt<S>>(
    simd: S,
    table: &Shuffles,
    bits: usize,
) -> Option<(V::ByteVector, usize)> {
    if V::LEN != 16 || size_of::<V::Element>() != 2 {
        return None;
    }
    let (low, high) = (bits & 255, bits >> 8 & 255);
    let shuffle = [table[low], table[high]];
    Some((V::ByteVector::from_slice(simd, shuffle.as_flattened()), low.count_ones() as usize))
}

/// Writes the `chosen` lanes of each vector to its array, from `at` on. Returns how many there are.
#[inline(always)]
pub(super) fn pack<S: Simd, V: SimdInt<S>, const FIELDS: usize, const SLOTS: usize>(
    simd: S,
    vectors: [V; FIELDS],
    chosen: V::Mask,
    arrays: &mut [[V::Element; SLOTS]; FIELDS],
    at: usize,
) -> usize {
    let bits = chosen.to_bitmask() as usize;
    assert!(at <= SLOTS - V::LEN);
    let halves = by_halves::<S, V>(simd, &TO_FRONT, bits);
    for field in 0..FIELDS {
        let slots = &mut arrays[field][at..][..V::LEN];
        if let Some((shuffle, middle)) = halves {
            let packed = vectors[field].swizzle_dyn_within_blocks(shuffle);
            slots[..8].copy_from_slice(&packed.as_slice()[..8]);
            slots[middle..][..8].copy_from_slice(&packed.as_slice()[8..]);
        } else {
            vectors[field].compress(chosen).store_slice(slots);
        }
    }
    bits.count_ones() as usize
}

/// Fills the `chosen` lanes of each vector from its array, from `at` on. Returns how many there are.
#[inline(always)]
pub(super) fn refill<S: Simd, V: SimdInt<S>, const FIELDS: usize, const SLOTS: usize>(
    simd: S,
    vectors: &mut [V; FIELDS],
    chosen: V::Mask,
    arrays: &[[V::Element; SLOTS]; FIELDS],
    at: usize,
) -> usize {
    let bits = chosen.to_bitmask() as usize;
    assert!(at <= SLOTS - V::LEN);
    let halves = by_halves::<S, V>(simd, &FROM_FRONT, bits);
    for field in 0..FIELDS {
        let slots = &arrays[field][at..][..V::LEN];
        vectors[field] = if let Some((shuffle, middle)) = halves {
            let mut loaded = [V::Element::default(); 16];
            loaded[..8].copy_from_slice(&slots[..8]);
            loaded[8..].copy_from_slice(&slots[middle..][..8]);
            chosen.select(V::from_slice(simd, &loaded).swizzle_dyn_within_blocks(shuffle), vectors[field])
        } else {
            V::from_slice(simd, slots).expand_merge(chosen, vectors[field])
        };
    }
    bits.count_ones() as usize
}
