//! Little-endian bit streams of any word width, from 1 to 64.

use super::prelude::*;

pub(super) const fn mask(width: usize) -> u64 {
    u64::MAX >> (64 - width)
}

/// Word `index` of the stream. Bits past the end are zero.
pub(super) fn word(bytes: &[u8], width: usize, index: usize) -> u64 {
    let start = index * width;
    let window = bytes.iter().skip(start / 8).take(9).rev();
    let window = window.fold(0u128, |window, &byte| window << 8 | u128::from(byte));
    (window >> (start % 8)) as u64 & mask(width)
}

/// Every word that holds a bit of `bytes`.
pub(super) fn words(bytes: &[u8], width: usize) -> impl ExactSizeIterator<Item = u64> {
    (0..(8 * bytes.len()).div_ceil(width)).map(move |index| word(bytes, width, index))
}

/// The stream of the low `width` bits of each word, padded with zeros to a whole byte.
pub(super) fn stream(words: impl IntoIterator<Item = u64>, width: usize) -> Buffer {
    let words = words.into_iter();
    let mut bytes = Buffer::new(Vec::with_capacity((words.size_hint().0 * width).div_ceil(8)));
    let (mut pending, mut count) = (0u128, 0);
    for word in words {
        pending |= u128::from(word & mask(width)) << count;
        count += width;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    if count > 0 {
        bytes.push(pending as u8);
    }
    bytes
}

/// The low `width` bits of `word`, read as two's complement.
pub(super) const fn sign_extend(word: u64, width: usize) -> i64 {
    ((word << (64 - width)) as i64) >> (64 - width)
}
