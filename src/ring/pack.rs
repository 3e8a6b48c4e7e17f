//! `pack_w` and its inverse: coefficient i takes bits w·i to w·i + w − 1 of a little-endian stream.
//!
//! Eight coefficients fill exactly w bytes, so both directions work on such groups, held in four
//! 32-bit words.

use super::Poly;
use crate::params::Width;

/// Packs the low `W::BITS` bits of each coefficient.
#[inline(never)]
pub(crate) fn pack<W: Width>(poly: &Poly, packed: &mut W::Packed) {
    for (i, group) in poly.0.as_chunks::<8>().0.iter().enumerate() {
        let mut words = [0u32; 4];
        for (j, &c) in group.iter().enumerate() {
            let (c, (word, shift)) = (u32::from(c & W::MASK), position::<W>(j));
            words[word] |= c << shift;
            if shift + W::BITS > 32 {
                words[(word + 1) & 3] |= c >> (32 - shift);
            }
        }
        let bytes = words.map(u32::to_le_bytes);
        packed.as_mut()[i * W::BITS..][..W::BITS].copy_from_slice(&bytes.as_flattened()[..W::BITS]);
    }
}

/// Unpacks into coefficients below `2^W::BITS`.
#[inline(never)]
pub(crate) fn unpack<W: Width>(packed: &W::Packed, poly: &mut Poly) {
    for (i, group) in poly.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (out, c) in group.iter_mut().zip(unpack_group::<W>(packed.as_ref(), i)) {
            *out = c;
        }
    }
}

/// Coefficients `8·i` to `8·i + 7`.
#[inline(always)]
pub(crate) fn unpack_group<W: Width>(packed: &[u8], i: usize) -> impl Iterator<Item = u16> {
    let mut bytes = [[0; 4]; 4];
    bytes.as_flattened_mut()[..W::BITS].copy_from_slice(&packed[i * W::BITS..][..W::BITS]);
    (0..8).map(move |j| {
        let (word, shift) = position::<W>(j);
        let mut c = u32::from_le_bytes(bytes[word]) >> shift;
        if shift + W::BITS > 32 {
            c |= u32::from_le_bytes(bytes[(word + 1) & 3]) << (32 - shift);
        }
        c as u16 & W::MASK
    })
}

/// The word in which coefficient `j` of a group starts, and the bit.
#[inline(always)]
const fn position<W: Width>(j: usize) -> (usize, usize) {
    (((j * W::BITS) >> 5) & 3, (j * W::BITS) & 31)
}
