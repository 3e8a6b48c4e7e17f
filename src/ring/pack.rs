//! `pack_w` and its inverse: coefficient i takes bits w·i to w·i + w − 1 of a little-endian stream.
//!
//! Eight coefficients fill exactly w bytes, so both directions work on such groups.

use super::Poly;
use crate::params::Width;

/// Packs the low `W::BITS` bits of each coefficient.
pub(crate) fn pack<W: Width>(poly: &Poly, packed: &mut W::Packed) {
    for (i, group) in poly.0.as_chunks::<8>().0.iter().enumerate() {
        let mut bits = 0;
        for (j, &c) in group.iter().enumerate() {
            bits |= u128::from(c & W::MASK) << (j * W::BITS);
        }
        packed.as_mut()[i * W::BITS..][..W::BITS].copy_from_slice(&bits.to_le_bytes()[..W::BITS]);
    }
}

/// Unpacks into coefficients below `2^W::BITS`.
pub(crate) fn unpack<W: Width>(packed: &W::Packed, poly: &mut Poly) {
    for (i, group) in poly.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *group = unpack_group::<W>(packed, i);
    }
}

/// Coefficients `8·i` to `8·i + 7`.
#[inline(always)]
pub(super) fn unpack_group<W: Width>(packed: &W::Packed, i: usize) -> [u16; 8] {
    let mut bytes = [0; 16];
    bytes[..W::BITS].copy_from_slice(&packed.as_ref()[i * W::BITS..][..W::BITS]);
    let bits = u128::from_le_bytes(bytes);
    core::array::from_fn(|j| (bits >> (j * W::BITS)) as u16 & W::MASK)
}
