//! Counts the pairs from two halves whose keys are too long to sort by.
//!
//! Two words fit on a diagonal unless both take it. So the pairs fall into two smaller problems, in neither of which
//! that diagonal matters any more:
//!
//! ```text
//!                       shorter list
//!                    takes it   does not
//! longer   takes it   clash   |    1
//! list     does not   ------- 2 -------
//! ```
//!
//! Each such split leaves out a quarter of the pairs, and shortens the key by its highest bit. Both lists are
//! partitioned in place, as in quicksort. At size 28, a dozen splits leave a key and lists like those of size 22,
//! which fit the cache and go to the usual matching.

use fearless_simd::{Simd, SimdInt};

use super::set::{PairCounter, weighted};
use super::word::{Key, Shape, Word};
use crate::engine::shared::buffer::grow;
use crate::engine::{Control, Stopped};

/// Marks a placement whose rows rank at the column set's limit.
const AT_LIMIT: u64 = 1 << 63;
/// The splitting ends when the key has at most this many bits, and the longer list this many words for each value.
const LONGEST_KEY: usize = 11;
const WORDS_PER_KEY: usize = 32;
/// This many pairs are tested one by one.
const FEW_PAIRS: usize = 2048;

#[derive(Default)]
pub(super) struct WideBuffers {
    /// The placements of the top and the bottom half, with how many of them are in use.
    halves: [(Vec<u64>, usize); 2],
    /// Of two lists that are ready for the matching, the placements below the limit and at it.
    ready: [[Vec<u64>; 2]; 2],
    key: Key,
}

impl WideBuffers {
    pub fn clear(&mut self, half: usize) {
        self.halves[half].1 = 0;
    }

    /// Adds those of the `words` to a `half` that have all the `required` bits.
    pub fn add<W: Word>(&mut self, half: usize, words: &[W], required: u64, is_at_limit: bool) {
        let (all, length) = &mut self.halves[half];
        let mark = if is_at_limit { AT_LIMIT } else { 0 };
        grow(all, *length + words.len());
        let (slots, mut end) = (&mut all[..], *length);
        for &word in words {
            slots[end] = word.into() | mark;
            end += usize::from(word.into() & required == required);
        }
        *length = end;
    }

    pub fn count<S: Simd, B: SimdInt<S, Element = u32>>(
        &mut self,
        simd: S,
        shape: Shape,
        has_limit: bool,
        pairs: &mut PairCounter,
        control: Control,
    ) -> Result<u64, Stopped> {
        let Self { halves, ready, key } = self;
        let [top, bottom] = halves.each_mut().map(|(words, length)| &mut words[..*length]);
        split(top, bottom, shape.key_bits, &mut |lists, key_bits| {
            if lists[0].len() * lists[1].len() <= FEW_PAIRS {
                return Ok(one_by_one(lists, shape.tag(), has_limit));
            }
            control.check()?;
            let kept = (1 << (u64::KEY_SHIFT + key_bits)) - 1;
            for (words, [below, at]) in lists.into_iter().zip(&mut *ready) {
                below.clear();
                at.clear();
                below.extend(words.iter().map(|word| word & (kept | AT_LIMIT)));
                if has_limit {
                    take_out_marked(below, at);
                }
            }
            key.order.clear();
            key.order.extend((0..key_bits).map(|bit| 1 << bit));
            let lists = ready.each_ref().map(|[below, at]| [&below[..], &at[..]]);
            Ok(weighted(
                pairs.count::<S, B, u64>(simd, (&Shape { key_bits, ..shape }, key), lists, control)?,
                has_limit,
            ))
        })
    }
}

/// Counts two lists whose keys have this number of bits.
type Matching<'a> = dyn FnMut([&[u64]; 2], usize) -> Result<u64, Stopped> + 'a;

fn split(
    one: &mut [u64],
    other: &mut [u64],
    key_bits: usize,
    matching: &mut Matching,
) -> Result<u64, Stopped> {
    let (longer, shorter) = if one.len() < other.len() { (other, one) } else { (one, other) };
    let is_sortable = key_bits <= LONGEST_KEY && longer.len() >= WORDS_PER_KEY << key_bits;
    if is_sortable || key_bits == 0 || longer.len() * shorter.len() <= FEW_PAIRS {
        return matching([longer, shorter], key_bits);
    }
    let bit = 1 << (u64::KEY_SHIFT + key_bits - 1);
    let (longer_without, longer_with) = partition(longer, bit);
    let first = split(longer_with, partition(shorter, bit).0, key_bits - 1, matching)?;
    Ok(first + split(longer_without, shorter, key_bits - 1, matching)?)
}

/// The words without the `bit`, and those with it. Each is swapped in any case, so that there is no branch to mispredict.
fn partition(words: &mut [u64], bit: u64) -> (&mut [u64], &mut [u64]) {
    let mut without = 0;
    for index in 0..words.len() {
        let word = words[index];
        words.swap(index, without);
        without += usize::from(word & bit == 0);
    }
    words.split_at_mut(without)
}

/// Few words are marked, so they are looked for many at a time.
fn take_out_marked(words: &mut Vec<u64>, marked: &mut Vec<u64>) {
    const AT_ONCE: usize = 16;
    for start in (0..words.len()).step_by(AT_ONCE).rev() {
        let end = words.len().min(start + AT_ONCE);
        if words[start..end].iter().fold(0, |all, word| all | word) & AT_LIMIT != 0 {
            for index in (start..end).rev() {
                if words[index] & AT_LIMIT != 0 {
                    marked.push(words.swap_remove(index) ^ AT_LIMIT);
                }
            }
        }
    }
}

fn one_by_one([longer, shorter]: [&[u64]; 2], tag: u64, has_limit: bool) -> u64 {
    let pairs = shorter.iter().flat_map(|&one| longer.iter().map(move |&other| (one, other)));
    let fitting = pairs.filter(|(one, other)| one & other & !AT_LIMIT == tag);
    fitting.map(|(one, other)| 1 + u64::from(has_limit && (one | other) & AT_LIMIT == 0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The matching would silently drop the high bits of a key that is too long.
    #[test]
    fn lists_are_split_until_their_key_is_short() {
        let key_bits = LONGEST_KEY + 2;
        let each_key = |times: usize| -> Vec<u64> {
            (0..times << key_bits).map(|word| (word as u64 % (1 << key_bits)) << u64::KEY_SHIFT).collect()
        };
        let mut keys_seen = Vec::new();
        let pairs =
            split(&mut each_key(WORDS_PER_KEY), &mut each_key(1), key_bits, &mut |[one, other], key_bits| {
                keys_seen.push(key_bits);
                Ok((one.len() * other.len()) as u64)
            });
        assert_eq!(keys_seen, [LONGEST_KEY; 4]);
        // Each of the two splits leaves three quarters of the pairs.
        assert_eq!(pairs, Ok(((WORDS_PER_KEY as u64) << (2 * key_bits)) / 16 * 9));
    }
}
